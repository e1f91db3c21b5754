"""The shape that a Golf layout must have, whichever format spells it."""

from collections.abc import Sequence

from golfsolve.errors import InputError
from golfsolve.game.deal import COLUMNS
from golfsolve.messages import counted

BLACK_HOLE_PILES = 17
_BLACK_HOLE_PILE_HEIGHT = 3


def refuse_black_hole(pile_heights: Sequence[int]) -> None:
    """Raise InputError for Black Hole, whose solvers use the same two formats."""
    if list(pile_heights) == [_BLACK_HOLE_PILE_HEIGHT] * BLACK_HOLE_PILES:
        raise InputError(
            f"this is a Black Hole board ({BLACK_HOLE_PILES} piles of {_BLACK_HOLE_PILE_HEIGHT}), "
            "and golfsolve solves only Golf"
        )


def check_column_count(count: int) -> None:
    """Raise InputError unless a layout has Golf's seven columns."""
    if count != COLUMNS:
        raise InputError(f"the board has {counted(count, 'column')}, not {COLUMNS}")


def check_pile(name: str, cards: Sequence[str], size: int) -> None:
    """Raise InputError unless the pile that messages call `name` has `size` cards."""
    if len(cards) != size:
        raise InputError(f"{name} has {counted(len(cards), 'card')}, not {size}")
