"""A summary of a `classify` or `rate` output, in constant memory."""

import math
import os
from dataclasses import dataclass
from statistics import NormalDist

from golfsolve.formats.results.reading import read_results
from golfsolve.progress import progress_bar
from golfsolve.rating.model import TIERS

HISTOGRAM_BINS = 10
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Summary:
    """How many deals of a result file can be won, and how hard they are."""

    deals: int
    winnable: int
    win_rate: float
    interval: tuple[float, float]
    """Wilson's 95% interval for the win rate."""
    tiers: dict[str, int]
    """Empty if the file has no tiers."""
    histogram: list[int]
    """The deals in each tenth of the difficulty scale. Empty if the file has no difficulties."""
    mean_difficulty: float | None


def stats(path: str | os.PathLike[str], *, progress: bool = False) -> Summary:
    """Summarise the output of `classify` or `rate`. `-` is standard input."""
    deals = winnable = 0
    tiers, histogram, total_difficulty = dict.fromkeys(TIERS, 0), [0] * HISTOGRAM_BINS, 0.0
    with progress_bar(progress, "stats", None) as bar:
        for _, row in read_results(path):
            deals += 1
            winnable += row["winnable"] == "true"
            if (tier := row.get("tier")) in tiers:
                tiers[tier] += 1
            if row.get("difficulty"):
                difficulty = float(row["difficulty"])
                histogram[min(int(difficulty * HISTOGRAM_BINS / 100), HISTOGRAM_BINS - 1)] += 1
                total_difficulty += difficulty
            if deals % 4096 == 0:
                bar.update(4096)
        bar.update(deals % 4096)
    rated = sum(histogram)
    return Summary(
        deals,
        winnable,
        winnable / deals,
        wilson_interval(winnable, deals),
        tiers if any(tiers.values()) else {},
        histogram if rated else [],
        total_difficulty / rated if rated else None,
    )


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest for small samples and for rates near 0 or 1."""
    centre = (successes + _Z**2 / 2) / (trials + _Z**2)
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / (trials + _Z**2)
    return max(centre - spread, 0.0), min(centre + spread, 1.0)
