"""The names and places of bank files."""

from pathlib import Path

BANK_FORMAT = 1
BANK_NAMES = ("winnable", "easy", "medium", "hard")


def bank_path(folder: Path, name: str) -> Path:
    """Where the bank `name` lies in a folder of banks."""
    return folder / f"{name}.json"


def shipped_banks() -> Path:
    """The folder of the banks that come with golfsolve, in a wheel or in a checkout."""
    here = Path(__file__).resolve().parent
    return here / "shipped" if (here / "shipped").is_dir() else here.parents[1] / "banks"
