"""Writing a set of banks: all four files, or none."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from golfsolve.atomic import check_writable, replace_files
from golfsolve.banks.reading import BANK_NAMES, BankDeal, bank_path
from golfsolve.errors import InputError
from golfsolve.formats.deals.banks import BANK_FORMAT

_LARGEST_JAVASCRIPT_INTEGER = 2**53 - 1


def format_bank(name: str, header: Mapping[str, object], deals: Sequence[BankDeal]) -> bytes:
    """A bank file, with one deal a line so that changes read well in a diff."""
    members = {"format": BANK_FORMAT, "tier": name, **header}
    head = "".join(f' "{key}": {json.dumps(value)},\n' for key, value in members.items())
    entries = ",\n".join(f"  {json.dumps(_entry(deal), separators=(',', ':'))}" for deal in deals)
    return f'{{\n{head} "deals": [\n{entries}\n ]\n}}\n'.encode()


def check_destination(folder: Path) -> None:
    """Fail before the long work if the banks could not be written."""
    for name in BANK_NAMES:
        if bank_path(folder, name).is_dir():
            raise InputError(f"cannot write {bank_path(folder, name)}: it is a folder")
    check_writable(folder)


def write_banks(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Write each bank, by its name. A failure leaves the old ones in place."""
    replace_files(folder, {bank_path(folder, name).name: content for name, content in contents.items()})


def _entry(deal: BankDeal) -> dict[str, object]:
    too_long = deal.seed is not None and deal.seed > _LARGEST_JAVASCRIPT_INTEGER
    name = {} if deal.id is None else {"id": deal.id}
    seed = str(deal.seed) if too_long else deal.seed
    return {
        "seed": seed,
        **name,
        "cards": deal.cards,
        "solution": deal.solution,
        "difficulty": deal.difficulty,
    }
