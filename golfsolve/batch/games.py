"""Simulated games: the work of `simulate` on one chunk, and its result."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from golfsolve.arguments import whole_number
from golfsolve.batch.items import Chunk, items_of
from golfsolve.batch.runner import Runner
from golfsolve.batch.work import chunk_decks
from golfsolve.engine.dealing import card_strings_of, start_boards
from golfsolve.engine.players.games import SAMPLED_PLAYERS, sampled_lines
from golfsolve.errors import GolfError, InputError
from golfsolve.formats.results.columns import ID_COLUMN, Column
from golfsolve.formats.results.writing import Values
from golfsolve.game.deal import COLUMN_CARDS, Deal
from golfsolve.game.dealers import Dealer
from golfsolve.game.players import PLAYER_NAMES, Strategy, strategy_line
from golfsolve.game.position import DRAW, Position
from golfsolve.game.rules import Rules, require_rules
from golfsolve.hidden.play import expert_line, perfect_line
from golfsolve.rating.ratings import data_frame
from golfsolve.version import __version__

if TYPE_CHECKING:
    import pandas as pd

_CHUNK_SIZES = dict.fromkeys(SAMPLED_PLAYERS, 1024) | {"expert": 4, "perfect": 1}
_STRATEGY_CHUNK_SIZE = 16


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Games:
    """One simulated game of each deal, in the order given."""

    ids: NDArray[np.object_]
    won: NDArray[np.bool_]
    cards_left: NDArray[np.int64]
    moves: NDArray[np.object_]
    rules: Rules

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<Games: {len(self):,} played, {np.count_nonzero(self.won):,} won; {self.rules}>"

    def to_frame(self) -> "pd.DataFrame":
        """A pandas data frame with the columns of `simulate`."""
        frame = data_frame(
            {"id": self.ids, "won": self.won, "cards_left": self.cards_left, "moves": self.moves}
        )
        return frame.astype({"id": "string", "moves": "string"})


@dataclass(frozen=True)
class GameJob:
    """The `RowJob` of `simulate`, for a batch that was asked to run on `asked`."""

    player: str | Strategy
    player_seed: int
    dealer: Dealer
    rules: Rules
    asked: Runner
    memory: float | None = None

    task = "simulate"
    columns = (ID_COLUMN, Column("won", "truth"), Column("cards_left", "integer"), Column("moves", "text"))

    def __post_init__(self) -> None:
        if not callable(self.player) and self.player not in PLAYER_NAMES:
            raise InputError(
                f"the player must be one of {', '.join(PLAYER_NAMES)}, or a function, not {self.player!r}"
            )
        if callable(self.player) and self.asked.scheduler:
            raise InputError("a strategy function runs in the calling thread: leave out `scheduler`")
        whole_number(self.player_seed, "the player's seed")
        require_rules(self.rules)

    @property
    def chunk_size(self) -> int:
        return _CHUNK_SIZES[self.player] if isinstance(self.player, str) else _STRATEGY_CHUNK_SIZE

    def recipe(self) -> dict[str, object]:
        function = f"function {getattr(self.player, '__qualname__', type(self.player).__qualname__)}"
        return {
            **self.rules.to_record(),
            "player": self.player if isinstance(self.player, str) else function,
            "player_seed": int(self.player_seed),
            "golfsolve": __version__,  # Players may improve from one release to the next.
        }

    def values(self, chunk: Chunk) -> Values:
        if isinstance(self.player, str) and self.player in SAMPLED_PLAYERS:
            boards = start_boards(chunk_decks(chunk, self.dealer))
            lines = sampled_lines(boards, self.rules, self.player, self.player_seed)
        else:
            lines = list(self._lines_in_turn(chunk))
        cards_left = [COLUMN_CARDS - len(line) + line.count(DRAW) for line in lines]
        return {"won": [left == 0 for left in cards_left], "cards_left": cards_left, "moves": lines}

    def _lines_in_turn(self, chunk: Chunk) -> Iterator[str]:
        deals = card_strings_of(chunk_decks(chunk, self.dealer))
        for item, cards in zip(items_of(chunk, self.dealer), deals, strict=True):
            try:
                yield self._line(Position.start(Deal(cards), self.rules))
            except GolfError as error:
                error.args = (f"deal {item.id}: {error}",)
                raise

    def _line(self, start: Position) -> str:
        if callable(self.player):
            return strategy_line(start, self.player, self.player_seed)
        if self.player == "expert":
            return expert_line(start)
        # A cluster's worker already gives each of its threads a game.
        return perfect_line(start, memory=self.memory, jobs=1 if self.asked.scheduler else self.asked.jobs)


def game_runner(player: str | Strategy, asked: Runner) -> Runner:
    """Where a player's chunks should run.

    A perfect game takes gigabytes, so the threads share one game. A strategy need not be thread-safe.
    """
    return Runner(1, asked.scheduler) if player == "perfect" or callable(player) else asked
