"""Which deals of a chunk some bank may want. Only the columns that are needed are measured, the cheap first.

A sampled column is measured in stages. Each early stage plays a few games with random numbers of its own, and
gives an interval for the figure: a deal leaves once that misses every wanted range. The last stage gives the
figure that is recorded. A deal whose figure lies outside its own intervals is dropped whatever is wanted, so
the picks never depend on how much was still wanted when a chunk was started.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from golfsolve.banks.plan.conditions import GAMES, SHARES_OF_SOME_GAMES, Condition
from golfsolve.banks.plan.plans import ANY_DIFFICULTY
from golfsolve.engine.dealing import start_boards
from golfsolve.engine.runtime.arrays import Array
from golfsolve.game.players import DEFAULT_GAMES
from golfsolve.game.rules import Rules
from golfsolve.rating.measures import MEASURES
from golfsolve.rating.measuring import measure_decks
from golfsolve.rating.model import Band
from golfsolve.rating.playtesting import variant_difficulty
from golfsolve.rating.screening import screen_winnable

_EARLY_GAMES = (
    16,
    64,
    256,
)  # Each is its stage's seed too. The last stage has `playtest`'s seed, 0.
_STANDARD_ERRORS = 3
_OF_THE_REGULARS = ("regular_win", *SHARES_OF_SOME_GAMES, "longest_streak")  # The same games give them all.


class Want(NamedTuple):
    """What a bank still takes: a deal that meets `where`, and has its figure `by` in one of `bands`."""

    where: tuple[Condition, ...]
    by: str
    bands: tuple[Band, ...]

    def ranges(self) -> list[tuple[str, list[Condition]]]:
        """Each column, with ranges of which the figure must meet one."""
        ranges = [(condition.column, [condition.narrowed()]) for condition in self.where]
        if (self.by, self.bands) != ("difficulty", (ANY_DIFFICULTY,)):
            ranges.append((self.by, [Condition(self.by, *band[:2]) for band in self.bands]))
        if any(column in SHARES_OF_SOME_GAMES for column, _ in ranges):
            ranges.append(("regular_win", [Condition("regular_win", 0, 1)]))
        return ranges


class Stage(NamedTuple):
    """One measurement of a column. `games` is 0 if it is not sampled."""

    column: str
    games: int

    @property
    def cost(self) -> float:
        """As `Measure.cost`."""
        return MEASURES[self.column].cost * (self.games / DEFAULT_GAMES or 1)


@dataclass
class Tally:
    """How many deals came to each test, and how many passed it."""

    tested: Counter[tuple[object, Stage]] = field(default_factory=Counter)
    passed: Counter[tuple[object, Stage]] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        """Count in another tally's deals."""
        self.tested.update(other.tested)
        self.passed.update(other.passed)

    def note(self, owner: object, stage: Stage, tested: int, passed: int) -> None:
        """Count some deals of one test. Its `owner` is a `where`, a player, or None for every bank."""
        self.tested[owner, stage] += tested
        self.passed[owner, stage] += passed

    def rates(self, owner: object) -> dict[str, float]:
        """For each column, the share of the deals that passed all of its stages."""
        rates: dict[str, float] = defaultdict(lambda: 1.0)
        for key, tested in self.tested.items():
            if key[0] == owner and tested:
                rates[key[1].column] *= self.passed[key] / tested
        return dict(rates)


class Sieve:
    """The figures of some deals. A figure that is not known is NaN.

    Classic deals, and any whose exact figures are wanted, must be winnable without a pass.
    """

    def __init__(self, decks: Array, rules: Rules, memory: float | None, tally: Tally) -> None:
        self._decks, self._rules, self._memory, self._tally = decks, rules, memory, tally
        self.figures: dict[str, Array] = defaultdict(lambda: np.full(len(decks), np.nan))
        self.ran_out = False
        """Whether a search needed more memory."""
        self._intervals: dict[str, Array] = defaultdict(lambda: np.tile([[0.0], [1.0]], len(decks)))

    def wanted_rows(self, wants: Sequence[Want]) -> list[int]:
        """The rows that some want may take. Each has its figures for that want, and its difficulty."""
        alive = np.ones((len(wants), len(self._decks)), bool)
        tests: dict[Stage, list[tuple[int, list[Condition]]]] = defaultdict(list)
        for index, want in enumerate(wants):
            for column, ranges in want.ranges():
                for stage in _stages(column):
                    tests[stage].append((index, ranges))
        for stage in sorted(tests, key=lambda stage: (stage.cost, stage)):
            asked = [condition for _, ranges in tests[stage] for condition in ranges]
            least, most = self._measure(stage, alive[[index for index, _ in tests[stage]]].any(axis=0), asked)
            for index, ranges in tests[stage]:
                tested = int(alive[index].sum())
                alive[index] &= np.any(
                    [(least <= each.highest) & (each.lowest <= most) for each in ranges], 0
                )
                self._tally.note(
                    (wants[index].where, wants[index].by), stage, tested, int(alive[index].sum())
                )
        kept = alive.any(axis=0)
        self._measure(Stage("difficulty", 0), kept, [Condition("difficulty", *ANY_DIFFICULTY[:2])])
        return np.flatnonzero(kept & ~np.isnan(self.figures["difficulty"])).tolist()

    def figures_of(self, row: int) -> dict[str, float]:
        """One deal's known figures. One that lies outside its own interval counts as not known."""
        known = {column: float(values[row]) for column, values in self.figures.items()}
        for column, interval in self._intervals.items():
            if not interval[0, row] <= known.get(column, math.nan) <= interval[1, row]:
                known.pop(column, None)
        return {column: figure for column, figure in known.items() if not math.isnan(figure)}

    def _measure(self, stage: Stage, chosen: Any, asked: Sequence[Condition]) -> tuple[Array, Array]:
        """The least and the most that each deal's figure may be, once the `chosen` have been measured."""
        column, games = stage
        if games in _EARLY_GAMES:
            rows, interval = np.flatnonzero(chosen), self._intervals[column]
            least, most = _wilson_interval(self._figures([column], rows, games, games)[column], games)
            interval[:, rows] = np.maximum(interval[0, rows], least), np.minimum(interval[1, rows], most)
            return interval[0], interval[1]
        rows = np.flatnonzero(chosen & np.isnan(self.figures[column]))
        if column == "difficulty" and self._rules.variant.is_classic:
            self._screen(rows, [Band(each.lowest, each.highest) for each in asked])
        elif column == "difficulty":
            boards = start_boards(self._decks[rows], self._rules.variant)
            self.figures[column][rows] = variant_difficulty(boards, self._rules)
        else:
            columns = _OF_THE_REGULARS if column in _OF_THE_REGULARS else [column]
            for name, values in self._figures(columns, rows, games or DEFAULT_GAMES, 0).items():
                self.figures[name][rows] = values
                self.ran_out |= not games and bool(np.isnan(values).any())
        return self.figures[column], self.figures[column]

    def _figures(self, columns: Sequence[str], rows: Array, games: int, seed: int) -> dict[str, Array]:
        if not len(rows):
            return {column: np.empty(0) for column in columns}
        decks = self._decks[rows]
        return measure_decks(columns, decks, self._rules, games=games, seed=seed, memory=self._memory)

    def _screen(self, rows: Array, bands: Sequence[Band]) -> None:
        if len(rows):
            for index, screened in screen_winnable(
                start_boards(self._decks[rows]), self._rules, bands
            ).items():
                for column, figure in screened._asdict().items():
                    self.figures[column][rows[index]] = figure


def _stages(column: str) -> list[Stage]:
    if not MEASURES[column].sampled:
        return [Stage(column, 0)]
    is_win_rate = MEASURES[column].kind == "share" and column not in SHARES_OF_SOME_GAMES
    return [Stage(column, games) for games in (*_EARLY_GAMES * is_win_rate, GAMES)]


def _wilson_interval(shares: Array, games: int) -> tuple[Array, Array]:
    weight = _STANDARD_ERRORS**2 / games
    spread = np.sqrt(weight * (shares * (1 - shares) + weight / 4))
    ends = ((shares + weight / 2 + side * spread) / (1 + weight) for side in (-1, 1))
    least, most = (end.round(6) for end in ends)  # So that 0 and 1 are within reach.
    return least, most
