"""Deals from a file or from standard input, in any format that golfsolve reads."""

import os
from collections.abc import Callable, Iterator

from golfsolve.errors import InputError
from golfsolve.formats.deals.detection import read_detected
from golfsolve.formats.deals.entry import Entry
from golfsolve.formats.text.input import open_input
from golfsolve.game.variant import CLASSIC, Variant
from golfsolve.messages import error_at


def read_entries(
    source: str | os.PathLike[str],
    *,
    check_seed: Callable[[int], None] | None = None,
    on_invalid: Callable[[InputError], None] | None = None,
    in_progress: bool = False,
    variant: Variant = CLASSIC,
) -> Iterator[Entry]:
    """Stream the deals in a file, or in standard input for `-`. Every error starts with its place.

    `check_seed` may raise InputError for a seed that comes without cards. A bad row or board raises,
    unless there is an `on_invalid` to pass it to. A fault of the whole input always raises.
    A game in progress, or a board with a hidden stock, is a bad board unless `in_progress`.
    """
    with open_input(source) as opened:
        found_valid = found_invalid = False
        for item in read_detected(opened, in_progress):
            if check_seed and isinstance(item, Entry) and item.deal is None and item.seed is not None:
                try:
                    check_seed(item.seed)
                except InputError as error:
                    item = error_at(item.place, error)
            if isinstance(item, Entry):
                found_valid = True
                yield item
            elif on_invalid:
                found_invalid = True
                on_invalid(item)
            else:
                raise item
        if found_invalid and not found_valid:
            raise error_at(opened.name, "no deals are left, since every row is invalid")
        if not found_valid:
            raise error_at(opened.name, "no deals found: expected seeds, card strings, boards or JSON")
