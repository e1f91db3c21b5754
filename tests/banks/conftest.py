import shutil

import pytest

from helpers import run


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built") / "banks"
    run("bank", "build", "--out", folder, "--size", 12)
    return folder


@pytest.fixture
def banks(built, tmp_path):
    """A copy that the test may change."""
    return shutil.copytree(built, tmp_path / "banks")
