"""Deals in notations that golfsolve does not read, such as a game's own card numbers.

Each game numbers its cards and orders its piles in its own way, so reading them would be a guess.
"""

import re
from collections.abc import Iterable, Sequence

from golfsolve.game.cards import DECK, RANKS, SUITS

HOW_TO_WRITE = (
    "write each card as rank and suit (7C 2D 10H): each column from buried to exposed, "
    "then the starter, then the stock as it is drawn"
)
FOREIGN_DEAL = f"this looks like a deal in a notation that golfsolve does not read: {HOW_TO_WRITE}"

_PILE_KEY = re.compile("tableau|column|pile|stock|waste|talon|foundation|deck|board|layout|suit")
_WIDEST_CARD = 4


def is_foreign_deal(text: str) -> bool:
    """Whether `text` is 52 different numbers or characters, with or without separators."""
    pieces = re.findall(r"[^\s,;|\"'\[\]]+", text)
    if len(pieces) == 1:
        width, rest = divmod(len(pieces[0]), len(DECK))
        if rest or not 0 < width <= _WIDEST_CARD:
            return False
        pieces = re.findall("." * width, pieces[0])
    is_coded = all(piece.isdigit() or len(piece) == 1 for piece in pieces)
    return is_coded and len(pieces) == len(set(pieces)) == len(DECK)


def names_piles(keys: Iterable[str]) -> bool:
    """Whether a JSON object with these lower-case keys may be the state of a game."""
    return any(map(_PILE_KEY.search, keys))


def as_shuffled_deck(numbers: Sequence[int]) -> str | None:
    """What makes `numbers` look like a shuffled deck, with its cards or its ranks numbered, if they do."""
    in_order = sorted(numbers)
    if in_order == numbers:
        return None
    first = in_order[0]
    if in_order == list(range(first, first + len(DECK))) and first in (0, 1):
        return f"{first} to {in_order[-1]}, each once"
    if in_order == [first + rank for rank in range(len(RANKS)) for _ in SUITS] and first in (0, 1, 2):
        return f"{first} to {in_order[-1]}, four times each"
    return None
