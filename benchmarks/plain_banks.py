"""The banks of a plain `bank build`, which are chosen by difficulty alone."""

import tempfile

import golfsolve
from golfsolve.banks.store.reading import Bank, load_banks


def plain_banks() -> dict[str, Bank]:
    """Build them afresh, which takes about a minute."""
    with tempfile.TemporaryDirectory() as folder:
        golfsolve.build_banks(folder, progress=True)
        return load_banks(folder)
