import os
import subprocess
import sys

import click
import pytest

import golfsolve
from golfsolve.cli import main

from helpers import run, start


def command_paths(group, path=()):
    yield path
    for name, command in group.commands.items():
        yield from (
            command_paths(command, (*path, name)) if isinstance(command, click.Group) else [(*path, name)]
        )


@pytest.mark.parametrize("path", list(command_paths(main)), ids=" ".join)
def test_every_help_has_an_example(path):
    assert f"golfsolve {' '.join(path)}" in run(*path, "--help").stdout.partition("Example")[2]


@pytest.mark.parametrize(
    "command", ["--help", "rate --help", "deal 1-3", "check 1 --moves D", "identify 1 --help"]
)
def test_light_commands_import_neither_numba_nor_numpy(command):
    arguments = [sys.executable, "-X", "importtime", "-m", "golfsolve", *command.split()]
    log = subprocess.run(arguments, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not imported & {"numba", "numpy"}


def test_version():
    assert run("--version").stdout == f"golfsolve, version {golfsolve.__version__}\n"


def test_shell_completion():
    asking = {
        "_GOLFSOLVE_COMPLETE": "bash_complete",
        "COMP_WORDS": "golfsolve rate --ranks w",
        "COMP_CWORD": "3",
    }
    assert start(env=os.environ | asking).communicate()[0] == "plain,wrap\n"


def test_a_missing_cluster_extra_names_its_install_command(monkeypatch):
    for module in ("distributed", "distributed.utils"):
        monkeypatch.setitem(sys.modules, module, None)
    assert 'pip install ".[cluster]"' in run("classify", 1, "--scheduler", "unused", status=2).stderr
