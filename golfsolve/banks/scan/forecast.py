"""Saying early that a build will take long, and why."""

import math
from collections.abc import Collection

from golfsolve.banks.scan.places import Places

LONG_SECONDS = 120


def long_build_notice(banks: Collection[Places], scanned: int, speed: float, left: int | None) -> str | None:
    """A notice if the scarcest range, at its rate so far, needs long at `speed` deals a second.

    `left` is how many more deals the source has, if that is known.
    """
    forecasts = []
    for places in banks:
        # What the banks before it take now, it will get once they are full.
        alike = [pick for other in banks if other.plan.won_by == places.plan.won_by for pick in other.picks]
        for gap in places.gaps():
            found = sum(gap.band.holds(pick.candidate.difficulty) for pick in alike)
            forecasts.append((gap.missing * scanned / max(found, 1), found, places.plan.name, gap))
    if not forecasts:
        return None
    needed, found, name, gap = max(forecasts)
    seconds = min(needed, math.inf if left is None else left) / speed
    if seconds < LONG_SECONDS:
        return None
    if left is not None and left < needed:
        outlook = f"The {left:,} deals that are left will take {_duration(seconds)}, and may not be enough."
    else:
        about = "about" if found else "over"
        outlook = f"Expect {about} {_rounded(needed)} more deals: {_duration(seconds)} at this speed."
    return (
        f"This build will take long: {name} needs {gap.missing:,} more of {gap.range_text}, and {scanned:,} "
        f"deals have given {found:,}. {outlook} Ctrl-C stops it, and the same command goes on from there."
    )


def _rounded(count: float) -> str:
    return f"{float(f'{count:.2g}'):,.0f}"


def _duration(seconds: float) -> str:
    minutes = round(seconds / 60)
    return f"{minutes} minutes" if minutes < 120 else f"{_rounded(minutes / 60)} hours"
