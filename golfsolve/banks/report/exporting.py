"""A set of banks in the smaller forms that a game or a spreadsheet takes."""

import json
import logging
from collections.abc import Mapping, Sequence

from golfsolve.banks.scan.provenance import seed_in
from golfsolve.banks.store.entries import GIVEN, BankDeal, json_seed
from golfsolve.errors import InputError
from golfsolve.formats.results.columns import Column
from golfsolve.formats.results.writing import Layout
from golfsolve.rating.measures import MEASURES

_ENTRY_KEYS = ("seed", "id", "cards", "solution", "difficulty", "par", "min_draws")
_log = logging.getLogger("golfsolve")


def seed_lists(banks: Mapping[str, Sequence[BankDeal]]) -> str:
    """One JSON object: for each bank's name, its seeds in order. A deal with no seed gives its id."""
    for name, deals in banks.items():
        for number, deal in enumerate(deals, start=1):
            if deal.tuned_from or deal.id == GIVEN:
                how = "was tuned" if deal.tuned_from else "was given as cards"
                raise InputError(
                    f"entry {number} of {name} {how}, so no seed deals it: "
                    "load each entry's `cards` in your game, from the banks or from `--format csv`"
                )
    if unseeded := sum(deal.seed is None for deals in banks.values() for deal in deals):
        _log.warning("%s of the deals have no seed, so the lists give their input's ids.", f"{unseeded:,}")
    lists = {name: list(map(_seed_or_id, deals)) for name, deals in banks.items()}
    return json.dumps(lists, separators=(",", ":")) + "\n"


def csv_table(banks: Mapping[str, Sequence[BankDeal]]) -> str:
    """A row for each entry, with its bank and its number there, counted from 1."""
    rows = [
        {"bank": name, "number": number, **{key: getattr(deal, key) for key in _ENTRY_KEYS}, **deal.chosen_by}
        for name, deals in banks.items()
        for number, deal in enumerate(deals, start=1)
    ]
    names = dict.fromkeys(name for row in rows for name in row)
    is_truth = {name: name in MEASURES and MEASURES[name].kind == "truth" for name in names}
    layout = Layout(tuple(Column(name, "truth" if is_truth[name] else "text") for name in names), as_csv=True)
    text = layout.header() + layout.rows({name: [row.get(name) for row in rows] for name in names})
    return text.decode()


def _seed_or_id(deal: BankDeal) -> int | str | None:
    if deal.seed is None and str(seed_in(deal.id or "")) != deal.id:
        return deal.id
    return json_seed(seed_in(deal.id or "") if deal.seed is None else deal.seed)


EXPORTERS = {"seeds": seed_lists, "csv": csv_table}
