"""A set of banks in the smaller forms that a game or a spreadsheet takes."""

import json
import logging
from collections.abc import Mapping, Sequence

from golfsolve.banks.scan.provenance import seed_in
from golfsolve.banks.store.entries import BankDeal, json_seed
from golfsolve.formats.results.columns import Column
from golfsolve.formats.results.writing import Layout

_ENTRY_KEYS = ("seed", "id", "cards", "solution", "difficulty", "par")
_CSV_COLUMNS = tuple(Column(name, "text") for name in ("bank", "number", *_ENTRY_KEYS))
_log = logging.getLogger("golfsolve")


def seed_lists(banks: Mapping[str, Sequence[BankDeal]]) -> str:
    """One JSON object: for each bank's name, its seeds in order. A deal with no seed gives its id."""
    if unseeded := sum(deal.seed is None for deals in banks.values() for deal in deals):
        _log.warning("%s of the deals have no seed, so the lists give their input's ids.", f"{unseeded:,}")
    lists = {name: list(map(_seed_or_id, deals)) for name, deals in banks.items()}
    return json.dumps(lists, separators=(",", ":")) + "\n"


def csv_table(banks: Mapping[str, Sequence[BankDeal]]) -> str:
    """A row for each entry, with its bank and its number there, counted from 1."""
    layout = Layout(_CSV_COLUMNS, as_csv=True)
    text = layout.header()
    for name, deals in banks.items():
        values: dict[str, list[object]] = {
            "bank": [name] * len(deals),
            "number": list(range(1, len(deals) + 1)),
        }
        text += layout.rows(values | {key: [getattr(deal, key) for deal in deals] for key in _ENTRY_KEYS})
    return text.decode()


def _seed_or_id(deal: BankDeal) -> int | str | None:
    if deal.seed is None and str(seed_in(deal.id or "")) != deal.id:
        return deal.id
    return json_seed(seed_in(deal.id or "") if deal.seed is None else deal.seed)


EXPORTERS = {"seeds": seed_lists, "csv": csv_table}
