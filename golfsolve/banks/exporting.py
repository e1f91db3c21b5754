"""A set of banks in the smaller forms that a game or a spreadsheet takes."""

import json
import logging
from collections.abc import Mapping, Sequence

from golfsolve.banks.entries import BankDeal, json_seed
from golfsolve.banks.provenance import seed_in
from golfsolve.formats.results.columns import csv_text

_CSV_COLUMNS = ("seed", "id", "cards", "solution", "difficulty", "par")
_log = logging.getLogger("golfsolve")


def seed_lists(banks: Mapping[str, Sequence[BankDeal]]) -> str:
    """One JSON object: for each bank's name, its seeds in order. An id stands in for a deal that has none."""
    if unseeded := sum(deal.seed is None for deals in banks.values() for deal in deals):
        _log.warning("%s of the deals have no seed, so the lists give their input's ids.", f"{unseeded:,}")
    lists = {name: list(map(_seed_or_id, deals)) for name, deals in banks.items()}
    return json.dumps(lists, separators=(",", ":")) + "\n"


def csv_table(banks: Mapping[str, Sequence[BankDeal]]) -> str:
    """A row for each entry, with its bank and its number there, counted from 1."""
    rows = [["bank", "number", *_CSV_COLUMNS]]
    for name, deals in banks.items():
        for number, deal in enumerate(deals, start=1):
            values = (name, number, *(getattr(deal, column) for column in _CSV_COLUMNS))
            rows.append(["" if value is None else csv_text(str(value)) for value in values])
    return "".join(",".join(row) + "\n" for row in rows)


def _seed_or_id(deal: BankDeal) -> int | str | None:
    if deal.seed is None and str(seed_in(deal.id or "")) != deal.id:
        return deal.id
    return json_seed(seed_in(deal.id or "") if deal.seed is None else deal.seed)


EXPORTERS = {"seeds": seed_lists, "csv": csv_table}
