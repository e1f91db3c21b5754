"""Working out only the measures that are asked for."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from golfsolve.engine.crowd.games import Tally, tally_games
from golfsolve.engine.dealing import start_boards
from golfsolve.engine.players.greedy import Played, play_out
from golfsolve.engine.players.planner import planner_wins
from golfsolve.engine.runtime.arrays import Array
from golfsolve.engine.solver import Measures, classify_boards, measure_boards
from golfsolve.game.players import DEFAULT_GAMES
from golfsolve.game.rules import Rules
from golfsolve.rating.measures import measure_named
from golfsolve.rating.playtesting import how_games_went, win_shares
from golfsolve.rating.ratings import rate_decks


def measure_decks(
    names: Iterable[str],
    decks: Array,
    rules: Rules,
    *,
    games: int = DEFAULT_GAMES,
    seed: int = 0,
    memory: float | None = None,
) -> dict[str, Array]:
    """For each name, a float for each row of card codes, rounded as `rate` or `playtest` writes it.

    It is NaN where a deal has no such figure. `games` and `seed` are for the sampled measures.
    """
    work, figures = _Work(decks, rules, games, seed, memory), {}
    for measure in [measure_named(name, rules) for name in names]:
        values = np.asarray(work.figures(measure.name), float)
        if measure.digits:
            values = np.array([float(format(value, measure.digits)) for value in values.tolist()])
        figures[measure.name] = values
    return figures


@dataclass
class _Work:
    """The searches and the games behind the measures. Each is run at most once, and only if needed."""

    decks: Array
    rules: Rules
    games: int
    seed: int
    memory: float | None

    def figures(self, name: str) -> Array:
        match name:
            case "winnable":
                return self._winnable
            case "needs_pass":
                return np.asarray(self._winnable & ~classify_boards(self._boards, self._stuck))
            case "par":
                return np.where(self._played.min_cards_left == 0, self._played.min_draws, np.nan)
            case "branching" | "casual_win" | "longest_run_win":
                return np.asarray(getattr(self._played, name))
            case "planner_win":
                return planner_wins(self._boards, self.rules)
            case "min_cards_left":
                return self._exact.min_cards_left
            case "min_draws":
                return np.where(self._exact.min_cards_left == 0, self._exact.min_draws, np.nan)
            case "solutions":
                return np.array(self._exact.solutions, float)
            case "difficulty":
                return rate_decks(self.decks, self.rules).difficulty
            case "regular_win":
                return self._regulars.wins / self.games
            case "beginner_win" | "skilled_win" | "expert_win":
                return win_shares(self._boards, self.rules, name.removesuffix("_win"), self.games, self.seed)
        return how_games_went(self._regulars, self.games)[name]

    @cached_property
    def _boards(self) -> Array:
        return start_boards(self.decks, self.rules.variant)

    @property
    def _stuck(self) -> Rules:
        return replace(self.rules, draw="stuck")

    @cached_property
    def _winnable(self) -> Array:
        return classify_boards(self._boards, self.rules)

    @cached_property
    def _played(self) -> Played:
        return play_out(self._boards, self.rules)

    @cached_property
    def _exact(self) -> Measures:
        return measure_boards(self._boards, self.rules)

    @cached_property
    def _regulars(self) -> Tally:
        return tally_games(self._boards, self.rules, "regular", self.games, self.seed)
