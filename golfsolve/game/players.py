"""Players who cannot see the stock: the names of the built-in ones, and what a user's own is shown."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import TypeAlias

from golfsolve.errors import IllegalMoveError
from golfsolve.game.position import Position

SKILLS = ("beginner", "regular", "skilled")  # Each is a crowd of players, who play any variant.
PLAYER_NAMES = ("casual", "longest-run", "planner", "expert", "perfect")

PLAYTEST_VERSION = 1  # Of how the crowds play. A stored share means the same only under the same version.
DEFAULT_GAMES = 300  # For each skill. The standard error of a share is then at most 0.029.
MOST_GAMES = 1_000_000


@dataclass(frozen=True, slots=True)
class View:
    """All that a player knows when it is to move. The order of the stock is nowhere in it."""

    position: Position
    """With its stock hidden, as `odds` takes it."""
    moves: str
    """The game so far."""
    random: Random = field(compare=False, repr=False)
    """One generator for the whole game, seeded by the player's seed and the face-up cards."""

    @property
    def columns(self) -> list[list[str]]:
        """What is left of each column, from its buried card to its exposed card."""
        return self.position.columns

    @property
    def foundation(self) -> str:
        """The card to play on."""
        return self.position.foundation

    @property
    def unseen(self) -> list[str]:
        """The cards that have not been turned up, by rank."""
        return self.position.unseen

    def legal_moves(self) -> str:
        """Every legal move, columns first. There is always one."""
        return self.position.legal_moves()


Strategy: TypeAlias = Callable[[View], str]
"""A function that picks one of a view's legal moves."""


def strategy_line(start: Position, strategy: Strategy, seed: int) -> str:
    """The moves of a game that `strategy` plays to its end."""
    position, moves = start, ""
    generator = Random(f"{seed} {start.columns} {start.foundation}")
    while legal := position.legal_moves():
        move = strategy(View(position.with_stock_hidden(), moves, generator))
        if str(move) not in list(legal):
            raise IllegalMoveError(
                f"at move {len(moves) + 1} the strategy returned {move!r}, not one of {', '.join(legal)}"
            )
        position, moves = position.after(str(move)), moves + str(move)
    return moves
