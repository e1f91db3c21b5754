"""Players who cannot see the stock: the names of the built-in ones, and what a user's own is shown."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import TypeAlias

from golfsolve.errors import IllegalMoveError
from golfsolve.game.cards import CARD_CODES
from golfsolve.game.position import Position
from golfsolve.game.rules import Rules

PLAYER_NAMES = ("casual", "longest-run", "planner", "expert", "perfect")


@dataclass(frozen=True, slots=True)
class View:
    """All that a player knows when it is to move. It holds no link to the deal."""

    columns: tuple[tuple[str, ...], ...]
    """The cards left in each column, from the buried one to the exposed one."""
    foundation: str
    unseen: tuple[str, ...]
    """The cards that have not been turned up, sorted by rank and suit."""
    legal_moves: str
    """Never empty. Columns come first, then `D`."""
    moves: str
    """The game so far."""
    rules: Rules
    random: Random = field(compare=False, repr=False)
    """One generator for the whole game, seeded by the player's seed and the face-up cards."""


Strategy: TypeAlias = Callable[[View], str]
"""A function that picks one of a view's legal moves."""


def strategy_line(start: Position, strategy: Strategy, seed: int) -> str:
    """The moves of a game that `strategy` plays to its end."""
    position, moves, dealt = start, "", tuple(map(tuple, start.deal.columns))
    generator = Random(f"{seed} {dealt} {start.foundation}")
    stock = start.deal.stock
    while legal := position.legal_moves():
        columns = tuple(column[:height] for column, height in zip(dealt, position.heights, strict=True))
        unseen = tuple(sorted(stock[position.draws :], key=CARD_CODES.__getitem__))
        move = strategy(View(columns, position.foundation, unseen, legal, moves, start.rules, generator))
        if str(move) not in list(legal):
            raise IllegalMoveError(
                f"at move {len(moves) + 1} the strategy returned {move!r}, not one of {', '.join(legal)}"
            )
        position, moves = position.after(str(move)), moves + str(move)
    return moves
