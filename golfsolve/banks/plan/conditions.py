"""A plan's conditions on a deal's figures, and how a sampled figure's noise is allowed for."""

import math
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from golfsolve.rating.measures import MEASURES

GAMES = 2048
"""Behind each sampled figure that a bank records. The standard error of a win rate is then at most 0.011."""

SHARES_OF_SOME_GAMES = ("close_win", "near_miss")  # `regular_win` says how many games each is a share of.
_STANDARD_ERRORS = 2
_STREAK_DEVIATION = 2.5  # Of the longest run, from one game to the next.

Figures: TypeAlias = Mapping[str, float]
"""By their columns' names. A figure that a deal does not have, or that was not needed, is left out."""


class Condition(NamedTuple):
    """A range of one column, ends included."""

    column: str
    lowest: float
    highest: float

    def __str__(self) -> str:
        ends = f"{self.lowest:.4g}" + f" to {self.highest:.4g}" * (self.highest != self.lowest)
        return f"{self.column} {ends.replace('to inf', 'or more')}"

    def holds(self, figures: Figures) -> bool:
        """Whether the figure lies in the range."""
        return self.lowest <= figures.get(self.column, math.nan) <= self.highest

    def holds_safely(self, figures: Figures) -> bool:
        """Whether it lies so far inside that other random numbers should leave it there."""
        games: float = GAMES
        if self.column in SHARES_OF_SOME_GAMES:
            won = figures.get("regular_win", 0)
            games *= won if self.column == "close_win" else 1 - won
        return self.narrowed(games).holds(figures)

    def narrowed(self, games: float = GAMES) -> "Condition":
        """The range less two standard errors at each end, though never less than its middle half."""
        measure = MEASURES[self.column]
        if not measure.sampled:
            return self

        def margin(end: float) -> float:
            deviation = (
                math.sqrt(end * (1 - end)) if measure.kind == "share" else _STREAK_DEVIATION * bool(end)
            )
            error = deviation / math.sqrt(max(games, 1))
            return min(_STANDARD_ERRORS * error, (self.highest - self.lowest) / 4)

        return self._replace(
            lowest=self.lowest + margin(self.lowest), highest=self.highest - margin(self.highest)
        )

    def to_json(self) -> list[float | None]:
        """Its ends. JSON has no infinity."""
        return [self.lowest, None if self.highest == math.inf else self.highest]
