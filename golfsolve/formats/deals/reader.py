"""Deals from a file or from standard input, in any format that golfsolve reads."""

import logging
import os
from collections.abc import Callable, Iterator

from golfsolve.errors import InputError
from golfsolve.formats.deals.detection import read_detected
from golfsolve.formats.deals.entry import Entry
from golfsolve.formats.notation.foreign import HOW_TO_WRITE, is_shuffled_deck
from golfsolve.formats.text.input import OnText, open_input
from golfsolve.formats.text.rows import valid_only
from golfsolve.game.deal import DECK_SIZE
from golfsolve.game.variant import CLASSIC, Variant
from golfsolve.messages import error_at

_NO_DEALS = "no deals found: expected seeds, card strings, boards or JSON"
_log = logging.getLogger("golfsolve")


def read_entries(
    source: str | os.PathLike[str],
    *,
    check_seed: Callable[[int], None] | None = None,
    on_invalid: Callable[[InputError], None] | None = None,
    in_progress: bool = False,
    variant: Variant = CLASSIC,
    warn: bool = True,
    on_text: OnText = None,
) -> Iterator[Entry]:
    """Stream the deals in a file, or in standard input for `-`. Every error starts with its place.

    `check_seed` may raise InputError for a seed that comes without cards. A bad row or board raises,
    unless there is an `on_invalid` to pass it to. A fault of the whole input always raises.
    A game in progress, or a board with a hidden stock, is a bad board unless `in_progress`.
    A deal that is recorded as one of another variant is a bad row.
    Turn `warn` off when reading a file only to count it.
    """

    def checked(item: Entry | InputError) -> Entry | InputError:
        if check_seed and isinstance(item, Entry) and item.deal is None and item.seed is not None:
            try:
                check_seed(item.seed)
            except InputError as error:
                return error_at(item.place, error)
        return item

    with open_input(source, on_text=on_text) as opened:
        first: list[Entry] = []  # Enough of them to tell one deck from a list of seeds.
        items = map(checked, read_detected(opened, variant, in_progress))
        for entry in valid_only(items, on_invalid, opened, "deals", _NO_DEALS):
            if len(first) <= DECK_SIZE:
                first.append(entry)
            yield entry
        if warn and is_shuffled_deck(seeds := [entry.seed or 0 for entry in first if not entry.deal]):
            looks = f"{min(seeds)} to {max(seeds)}, each once, looks like one deck, and was read as 52 seeds"
            _log.warning("%s: %s. If it is a deal, %s", opened.name, looks, HOW_TO_WRITE)
