"""Saying early that a build will take long, and which condition holds it up."""

import math
from collections.abc import Collection

from golfsolve.banks.scan.places import Gap, Places
from golfsolve.banks.scan.sieve import Tally

LONG_SECONDS = 120
_SECONDS_WITH_NONE = 10  # A range that has had no deal for so long may have none at all.
_BUSY_SHARE = 0.05  # While the banks take more of the deals than this, the speed says little of the rest.
_MOST_BANKS_NAMED = 8


def long_build_notice(
    banks: Collection[Places], scanned: int, speed: float, left: int | None, tally: Tally
) -> str | None:
    """A notice if the scarcest range, at its rate so far, needs long at `speed` deals a second.

    `left` is how many more deals the source has, if that is known.
    """
    # What the banks before one take now, it will get once they are full.
    figures: dict[object, list[float]] = {}
    for places in banks:
        picked = (pick.candidate.figures[places.plan.by] for pick in places.picks)
        figures.setdefault(_kind(places), []).extend(picked)
    forecasts = []
    for places in banks:
        for gap in places.gaps():
            found = sum(map(gap.band.holds, figures[_kind(places)]))
            forecasts.append((gap.missing * scanned / max(found, 1), found, places, gap))
    if not forecasts:
        return None
    needed, found, places, gap = max(forecasts, key=lambda forecast: (forecast[0], -forecast[1]))
    seconds = min(needed, math.inf if left is None else left) / speed
    if seconds < LONG_SECONDS and (found or seconds < _SECONDS_WITH_NONE):
        return None
    if left is not None and left < needed:
        outlook = f"The {left:,} deals that are left will take {_duration(seconds)}, and may not be enough."
    elif found and sum(len(each.picks) for each in banks) > _BUSY_SHARE * scanned:
        outlook = (
            f"Expect about {_rounded(needed)} more deals, which go by faster once the other banks are full."
        )
    elif found:
        outlook = f"Expect about {_rounded(needed)} more deals: {_duration(seconds)} at this speed."
    else:
        outlook = (
            f"Expect over {_rounded(needed)} more deals, if it can be filled at all: --tune may fill it."
        )
    return (
        f"This build will take long: {places.plan.name} needs {gap.missing:,} more of {_asked(places, gap)}, "
        f"and {scanned:,} deals have given {found:,}. {_scarce_condition(places, tally)}{outlook} "
        "Ctrl-C stops it, and the same command goes on from there."
    )


def shortfall_text(short: list[Places], tally: Tally) -> str:
    """Sentences on what some banks lack."""
    phrases = []
    for places in short[:_MOST_BANKS_NAMED]:
        gaps = "; ".join(_asked(places, gap) + gap.entries for gap in places.gaps())
        phrases.append(f"{places.plan.name} is short by {places.missing:,} ({gaps})")
    others = f", and so are {len(short) - len(phrases):,} more banks" * (len(short) > len(phrases))
    return (
        f"{', '.join(phrases)}{others}. {_scarce_condition(max(short, key=lambda each: each.missing), tally)}"
    )


def _kind(places: Places) -> object:
    return places.plan.won_by, places.plan.where, places.plan.by


def _asked(places: Places, gap: Gap) -> str:
    return " and ".join(map(str, gap.conditions(places.plan)))


def _scarce_condition(places: Places, tally: Tally) -> str:
    """A sentence on the test that the fewest deals pass, unless that is the bank's only range."""
    plan = places.plan
    names = {condition.column: str(condition) for condition in plan.where}
    names |= {"winnable": "a win that passes up no play", "won_by": f"won_by {plan.won_by}"}
    rates = tally.rates((plan.where, plan.by)) | tally.rates(plan.name) | tally.rates(None)
    if not rates:
        return ""
    column = min(rates, key=lambda column: rates[column])
    if column == plan.by and not plan.where and not plan.won_by:
        return ""
    rate = rates[column]
    share = "none" if not rate else f"1 in {_rounded(1 / rate)}" if rate < 0.1 else f"{rate:.0%}"
    name = names.get(column) or f"its range of {column}"
    return f"The scarcest condition for {plan.name} is {name}, met by {share} of the deals tested. "


def _rounded(count: float) -> str:
    return f"{float(f'{count:.2g}'):,.0f}"


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} seconds"
    minutes = round(seconds / 60)
    return f"{minutes} minutes" if minutes < 120 else f"{_rounded(minutes / 60)} hours"
