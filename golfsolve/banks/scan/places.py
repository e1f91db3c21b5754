"""The places that one bank still has open, and which of them a deal may take."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, Protocol

from golfsolve.banks.plan.conditions import Condition
from golfsolve.banks.plan.plans import ANY_DIFFICULTY, BankPlan
from golfsolve.banks.scan.candidates import Candidate
from golfsolve.formats.notation.seeds import format_seed_ranges
from golfsolve.rating.model import Band

_SPARE = -1
_MOST_RUNS_NAMED = 5


class Pick(NamedTuple):
    """A candidate that a bank keeps, and in a bank with a `won_by`, that player's game."""

    bank: str
    candidate: Candidate
    player_moves: str | None


class Gap(NamedTuple):
    """Open places that need deals from one range of their bank's column."""

    band: Band
    missing: int
    entries: str = ""
    """Which they are, if the bank has an order."""

    def conditions(self, plan: BankPlan) -> list[Condition]:
        """All that a deal must meet. Any difficulty at all is no condition, unless it is the only one."""
        is_any = plan.where and (plan.by, self.band) == ("difficulty", ANY_DIFFICULTY)
        return [*([] if is_any else [Condition(plan.by, *self.band[:2])]), *plan.where]


class Places(Protocol):
    """One bank as it fills. Its wants only ever shrink."""

    plan: BankPlan
    picks: list[Pick]
    missing: int

    def wanted(self) -> list[Band]:
        """Ranges that hold every figure for which there is a place."""

    def gaps(self) -> list[Gap]:
        """What is still open."""

    def singly(self) -> Iterator[Gap]:
        """A gap for each open place."""

    def find(self, figure: float) -> int | None:
        """The place for a deal with this figure in the bank's column, if there is one."""

    def put(self, place: int, pick: Pick) -> None:
        """Fill a place that `find` has just given."""

    def finish(self) -> None:
        """No more deals will come: put `picks` in their final order."""


def places_for(plan: BankPlan, held: Sequence[float], count: int) -> Places:
    """`count` places at the end of a bank whose entries have the difficulties `held`."""
    return _Targets(plan, len(held), count) if plan.is_ordered else _Shares(plan, held, count)


class _Shares:
    """Any deals from the bands, in the order that they come, up to each band's share."""

    def __init__(self, plan: BankPlan, held: Sequence[float], count: int) -> None:
        self.plan, self.missing = plan, count
        self.picks: list[Pick] = []
        self._spares: list[Pick] = []
        taken, size = Counter(map(self._band_of, held)), len(held) + count
        self._room = [math.ceil(round(band.share * size, 6)) - taken[n] for n, band in enumerate(plan.bands)]

    def wanted(self) -> list[Band]:
        return (
            list(self.plan.bands) if len(self._spares) < self.missing else [gap.band for gap in self.gaps()]
        )

    def gaps(self) -> list[Gap]:
        return [
            Gap(band, min(room, self.missing))
            for band, room in zip(self.plan.bands, self._room, strict=True)
            if room > 0 and self.missing
        ]

    def singly(self) -> Iterator[Gap]:
        return islice((Gap(gap.band, 1) for gap in self.gaps() for _ in range(gap.missing)), self.missing)

    def find(self, figure: float) -> int | None:
        band = self._band_of(figure)
        if band is None or not self.missing:
            return None
        return band if self._room[band] > 0 else _SPARE if len(self._spares) < self.missing else None

    def put(self, place: int, pick: Pick) -> None:
        if place == _SPARE:
            self._spares.append(pick)
        else:
            self.picks.append(pick)
            self._room[place] -= 1
            self.missing -= 1

    def finish(self) -> None:
        # A full bank matters more than the shares of its bands.
        spares = self._spares[: self.missing]
        self.picks += spares
        self.missing -= len(spares)

    def _band_of(self, difficulty: float) -> int | None:
        return next((n for n, band in enumerate(self.plan.bands) if band.holds(difficulty)), None)


class _Targets:
    """A target for each entry. A deal takes the open place whose target is nearest."""

    def __init__(self, plan: BankPlan, first: int, count: int) -> None:
        self.plan, self.missing = plan, count
        self.picks: list[Pick] = []
        self._indexes: list[int] = []
        self._open = sorted((plan.target(index) or 0, index) for index in range(first, first + count))

    def wanted(self) -> list[Band]:
        return [self.plan.band_around(group[0][0], group[-1][0], safely=True) for group in self._groups()]

    def gaps(self) -> list[Gap]:
        return [
            Gap(band, len(group), _entry_numbers(sorted(index + 1 for _, index in group)))
            for band, group in zip(self.wanted(), self._groups(), strict=True)
        ]

    def singly(self) -> Iterator[Gap]:
        return (Gap(self.plan.band_around(target, target, safely=True), 1) for target, _ in self._open)

    def find(self, figure: float) -> int | None:
        above = bisect_left(self._open, (figure,))
        either_side = [target for target, _ in self._open[max(above - 1, 0) : above + 1]]
        near = [target for target in either_side if self.plan.is_near(figure, target, safely=True)]
        return (
            bisect_left(self._open, (min(near, key=lambda target: abs(target - figure)),)) if near else None
        )

    def put(self, place: int, pick: Pick) -> None:
        self._indexes.append(self._open.pop(place)[1])
        self.picks.append(pick)
        self.missing -= 1

    def finish(self) -> None:
        if self.plan.ramp:
            # Swapping two entries that are out of order takes neither past the larger of their two distances.
            first, last = self.plan.ramp
            self.picks.sort(key=lambda pick: pick.candidate.figures[self.plan.by], reverse=first > last)
        else:
            self.picks = [pick for _, pick in sorted(zip(self._indexes, self.picks, strict=True))]

    def _groups(self) -> list[list[tuple[float, int]]]:
        """The open places, split wherever the ranges of two neighbours do not meet."""
        groups: list[list[tuple[float, int]]] = []
        for place in self._open:
            if not groups or self.plan.reach(place[0], True)[0] > self.plan.reach(groups[-1][-1][0], True)[1]:
                groups.append([])
            groups[-1].append(place)
        return groups


def _entry_numbers(numbers: list[int]) -> str:
    runs: list[range] = []
    for number in numbers:
        start = runs.pop().start if runs and runs[-1].stop == number else number
        runs.append(range(start, number + 1))
    named = format_seed_ranges(runs[:_MOST_RUNS_NAMED]) + (
        f",...,{numbers[-1]}" if runs[_MOST_RUNS_NAMED:] else ""
    )
    return f" for {'entry' if len(numbers) == 1 else 'entries'} {named}"
