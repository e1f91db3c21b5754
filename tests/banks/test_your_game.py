"""The page "Use it in your game", followed step by step with real Node."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "your-game.md").read_text(encoding="utf-8")
FILES = re.findall(r"^```(?:js|toml)\n(?://|#) (\S+)\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
CONSOLE = "".join(re.findall(r"^```console\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL))

# CI sets the variable, so that a missing Node fails there.
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not shutil.which("node") and not os.environ.get("GOLFSOLVE_REQUIRE_BROWSER"), reason="needs Node.js"
    ),
]


@pytest.fixture
def shell(tmp_path):
    """Runs a command in a folder that holds the page's files."""
    for name, text in FILES:
        (tmp_path / name).write_text(text)
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    return lambda command: subprocess.run(
        command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True
    )


def test_every_step_gives_what_the_page_shows(shell):
    assert [name for name, _ in FILES] == ["game.mjs", "deal.mjs", "check.mjs", "plan.toml"]
    for example in re.split(r"^\$ ", CONSOLE, flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        done = shell(command)
        assert done.returncode == 0, done.stderr
        assert doctest.OutputChecker().check_output(expected, done.stdout, doctest.ELLIPSIS), done.stdout


def test_the_check_catches_a_stock_drawn_from_the_other_end(shell, tmp_path):
    (tmp_path / "deal.mjs").write_text(dict(FILES)["deal.mjs"].replace(".reverse()", ""))
    (tmp_path / "plan.toml").write_text('[[bank]]\nname = "any"\nsize = 3\ndifficulty = [0, 100]')
    assert (
        shell('golfsolve bank build --out banks --plan plan.toml --dealer-command "node deal.mjs"').returncode
        == 0
    )
    assert re.search(r"Error: seed \d+ fails", shell("node check.mjs banks/any.json").stderr)
