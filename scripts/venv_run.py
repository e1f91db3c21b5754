"""Run a command in the project's own environment, `.venv`, which is set up first if need be.

python3 scripts/venv_run.py golfsolve rate 1-20
python3 scripts/venv_run.py pytest
"""

import compileall
import os
import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
ENVIRONMENT = PROJECT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def install(extra: str) -> None:
    """Install the project, unless this `pyproject.toml` is installed already."""
    receipt, wanted = ENVIRONMENT / f"installed{extra}.toml", (PROJECT / "pyproject.toml").read_bytes()
    if receipt.exists() and receipt.read_bytes() == wanted:
        return
    print(f"Installing golfsolve{extra} in {ENVIRONMENT}", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extra}"], cwd=PROJECT, stdout=sys.stderr):
        sys.exit("The installation failed: see the messages from pip above.")
    compileall.compile_dir(PROJECT / "golfsolve", quiet=1)  # pip leaves this out of an editable install.
    receipt.write_bytes(wanted)


def main(program: str, *arguments: str) -> None:
    """Only golfsolve itself runs without the developers' tools."""
    install("" if program == "golfsolve" else "[dev]")
    command = [str(PROGRAMS / program), *arguments]
    try:
        if os.name == "nt":
            sys.exit(subprocess.call(command))
        os.execv(command[0], command)
    except OSError as error:
        sys.exit(f"Cannot run {command[0]}: {error.strerror}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
