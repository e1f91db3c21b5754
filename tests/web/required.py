"""What a test does on a machine that lacks a program which it needs."""

import os

import pytest


def unavailable(reason):
    if os.environ.get("GOLFSOLVE_REQUIRE_BROWSER") == "1":
        pytest.fail(f"GOLFSOLVE_REQUIRE_BROWSER is set, but {reason}", pytrace=False)
    pytest.skip(reason, allow_module_level=True)
