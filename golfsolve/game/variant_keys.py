"""The keys of a variant, and what each may hold."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from graphlib import CycleError
from numbers import Real
from typing import Any

from golfsolve.arguments import whole_number
from golfsolve.errors import InputError
from golfsolve.game.cards import CARD_CODES
from golfsolve.game.tableau import exposed_first
from golfsolve.messages import shown

RANK_RULES = ("standard", "no-queens-on-kings", "wrap")
DRAW_RULES = ("any", "stuck")
STARTS = ("dealt", "free")

MOST_TABLEAU_CARDS = 64  # The kernels hold a tableau in one word.
MOST_DECKS, MOST_JOKERS, LARGEST_STOCK = 4, 8, 128
_LONGEST_NAME, _FARTHEST_POINT = 60, 100
# Not `isprintable`, which would refuse a no-break space and the joiner in an emoji.
_CONTROL = re.compile(r"[\0-\x1f\x7f-\x9f\u2028-\u202e\ud800-\udfff]")


class VariantError(InputError):
    """A fault in a variant. `key` says where, so that a file's reader can give the line."""

    def __init__(self, cause: object, key: str = "") -> None:
        super().__init__(str(cause))
        self.key = key


def checked(key: str, value: object) -> Any:
    """The value of a key, with tuples for its lists. Raises VariantError if the key cannot hold it."""
    try:
        return _CHECKS[key](value, f"`{key}`")
    except InputError as error:
        raise VariantError(error, key) from None


def one_of(value: object, name: str, choices: Sequence[str]) -> str:
    """`value`, if it is among `choices`."""
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {shown(value)}")
    return value


def _columns(value: object, name: str) -> tuple[int, ...]:
    heights = _list(value, f"{name} must list the height of each column, such as [5, 5, 5]")
    columns = tuple(whole_number(height, f"a height in {name}", 1, MOST_TABLEAU_CARDS) for height in heights)
    _check_size(sum(columns))
    return columns


def _covered_by(value: object, name: str) -> tuple[tuple[int, ...], ...]:
    shape = f"{name} must have a list for each card, such as [[2, 3], [], []]"
    cards = [_list(covers, shape) for covers in _list(value, shape)]
    _check_size(len(cards))
    covered_by = tuple(
        tuple(
            sorted(
                {whole_number(cover, f"a card that covers card {number}", 1, len(cards)) for cover in covers}
            )
        )
        for number, covers in enumerate(cards, start=1)
    )
    try:
        exposed_first([[cover - 1 for cover in covers] for covers in covered_by])
    except CycleError as error:
        circle = " covers ".join(str(place + 1) for place in error.args[1])
        raise InputError(f"cards cover each other in a circle, so none is ever exposed: {circle}") from None
    return covered_by


def _coordinates(value: object, name: str) -> tuple[tuple[float, float], ...]:
    shape = (
        f"{name} must have two numbers from 0 to {_FARTHEST_POINT} for each card, such as [[0.5, 0], [0, 1]]"
    )
    points = [_list(point, shape) for point in _list(value, shape)]
    for point in points:
        numbers = all(isinstance(part, Real) and not isinstance(part, bool) for part in point)
        if len(point) != 2 or not numbers or not all(0 <= part <= _FARTHEST_POINT for part in point):
            raise InputError(f"{shape}, not {shown(point)}")
    return tuple((float(across), float(down)) for across, down in points)


def _truth(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"{name} must be true or false, not {shown(value)}")
    return value


def _card(value: object, name: str) -> str:
    if not isinstance(value, str) or (card := value.upper().replace("10", "T")) not in CARD_CODES:
        raise InputError(f'{name} must be a card, such as "AS", not {shown(value)}')
    return card


def _name(value: object, name: str) -> str:
    if not isinstance(value, str) or len(value) > _LONGEST_NAME or _CONTROL.search(value):
        raise InputError(f"{name} must be one line of at most {_LONGEST_NAME} characters")
    return value


def _list(value: object, complaint: str) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise InputError(f"{complaint}, not {shown(value)}")
    return value


def _check_size(cards: int) -> None:
    if not 1 <= cards <= MOST_TABLEAU_CARDS:
        raise InputError(f"a tableau may have 1 to {MOST_TABLEAU_CARDS} cards, and this one has {cards:,}")


_CHECKS: dict[str, Callable[[object, str], object]] = {
    "name": _name,
    "columns": _columns,
    "covered_by": _covered_by,
    "coordinates": _coordinates,
    "face_down": _truth,
    "decks": partial(whole_number, least=1, most=MOST_DECKS),
    "jokers": partial(whole_number, least=0, most=MOST_JOKERS),
    "stock": partial(whole_number, least=0, most=LARGEST_STOCK),
    "start": partial(one_of, choices=STARTS),
    "starter": _card,
    "ranks": partial(one_of, choices=RANK_RULES),
    "draw": partial(one_of, choices=DRAW_RULES),
}
VARIANT_KEYS = tuple(_CHECKS)
