"""Spikes: levels that some skill finds much harder or easier than those around them."""

from collections.abc import Mapping, Sequence
from statistics import fmean, linear_regression

from golfsolve.banks.plan.plans import BankPlan
from golfsolve.game.players import SKILLS

WIN_RATES = tuple(f"{skill}_win" for skill in SKILLS)
SPIKE = 0.3
"""How far a win rate must lie from that of the neighbours."""
GAMES = 512  # The standard error of a win rate is then under a tenth of a spike.

_NEIGHBOURS = 10
_FEWEST_NEIGHBOURS = 3

WinRates = Mapping[str, float]


def neighbours(plan: BankPlan, count: int) -> list[list[int]]:
    """For each of `count` levels, the others with the nearest targets. In a cycle, they share its day."""
    if not plan.is_ordered or count <= _FEWEST_NEIGHBOURS:
        return [[] for _ in range(count)]
    order = sorted(range(count), key=lambda index: plan.target(index) or 0)
    found = {}
    for rank, index in enumerate(order):
        start = max(min(rank - _NEIGHBOURS // 2, count - _NEIGHBOURS - 1), 0)
        found[index] = [other for other in order[start : start + _NEIGHBOURS + 1] if other != index]
    return [found[index] for index in range(count)]


def expected_rates(plan: BankPlan, index: int, others: Mapping[int, WinRates]) -> WinRates:
    """What a straight line through the `others`, given by their indexes, gives at a level's target."""
    targets, expected = [plan.target(other) or 0 for other in others], {}
    for column in WIN_RATES if others else ():
        rates = [each[column] for each in others.values()]
        slope, level = linear_regression(targets, rates) if len(set(targets)) > 1 else (0, fmean(rates))
        expected[column] = min(max(level + slope * (plan.target(index) or 0), 0), 1)
    return expected


def spike_in(rates: WinRates, expected: WinRates) -> tuple[str, float] | None:
    """The column that lies furthest from what is expected, and by how much, if that is a spike."""
    gaps = [(column, rates[column] - expected[column]) for column in expected]
    return max((gap for gap in gaps if abs(gap[1]) >= SPIKE), key=lambda gap: abs(gap[1]), default=None)


def spikes(plan: BankPlan, rates: Sequence[WinRates]) -> dict[int, tuple[str, float]]:
    """By its index, each level that is a spike, as `spike_in` gives it."""
    found = {
        index: spike_in(rates[index], expected_rates(plan, index, {other: rates[other] for other in others}))
        for index, others in enumerate(neighbours(plan, len(rates)))
    }
    return {index: spike for index, spike in found.items() if spike}
