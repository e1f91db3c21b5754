"""The plots of a bank report, as SVG text."""

import io
import math
import warnings
from collections.abc import Iterator, Mapping
from itertools import cycle

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from golfsolve.banks.plan.plans import BankPlan
from golfsolve.rating.ratings import Ratings

TOLERANCE = 3

PLAYERS = {"casual_win": "Casual", "longest_run_win": "Longest run", "planner_win": "Planner"}

# Colours that stay apart for colour-blind readers.
_BANK_COLOURS = ("#8c8c8c", "#009e73", "#0072b2", "#d55e00", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_PLAYER_COLOURS = ("#c6dbef", "#6baed6", "#08519c")


def difficulty_by_bank(banks: Mapping[str, Ratings]) -> str:
    """A histogram of difficulty for each bank, on one scale."""
    figure = _figure(0.6 + 1.05 * len(banks))
    rows = figure.subplots(len(banks), sharex=True, squeeze=False)[:, 0]
    for axes, (label, ratings, colour) in zip(rows, _styled(banks), strict=True):
        axes.hist(ratings.difficulty, bins=range(101), color=colour)
        axes.set_title(label, loc="left", fontsize="medium", pad=2)
        axes.locator_params(axis="y", integer=True, nbins=3)
        _tidy(axes)
    rows[-1].set(xlabel="Difficulty", xlim=(0, 100))
    figure.supylabel("Deals", fontsize="medium")
    return _svg(figure)


def difficulty_in_order(plan: BankPlan, ratings: Ratings) -> str:
    """Each entry of a ramp or a cycle beside its target."""
    axes = (figure := _figure(3.6)).subplots()
    numbers = np.arange(len(ratings)) + 1
    targets = np.array([plan.target(index) for index in range(len(ratings))], float)
    allowed = f"Within {TOLERANCE} of the target"
    axes.bar(numbers, 2 * TOLERANCE, 1, targets - TOLERANCE, color="#c6dbef", label=allowed, rasterized=True)
    axes.scatter(
        numbers, ratings.difficulty, s=9, color="#08519c", linewidths=0, label="Deal", rasterized=True
    )
    axes.set(xlabel="Entry", ylabel="Difficulty", ylim=(0, 100))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    figure.legend(loc="outside upper center", ncols=2, frameon=False, markerscale=2)
    _tidy(axes)
    return _svg(figure)


def win_rate_by_bank(banks: Mapping[str, Ratings]) -> str:
    """Each simulated player's mean chance of a win in each bank."""
    axes = (figure := _figure(1 + 0.8 * len(banks))).subplots()
    for offset, ((column, player), colour) in enumerate(zip(PLAYERS.items(), _PLAYER_COLOURS, strict=True)):
        rates = [getattr(ratings, column).mean() for ratings in banks.values()]
        bars = axes.barh(np.arange(len(banks)) + 0.27 * (offset - 1), rates, 0.27, label=player, color=colour)
        axes.bar_label(bars, fmt="{:.0%}", padding=2)
    axes.set_yticks(range(len(banks)), [label for label, _, _ in _styled(banks)])
    axes.set(xlabel="Games won", xlim=(0, 1.05), ylim=(len(banks) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(title="Simulated player", loc="outside upper center", ncols=len(PLAYERS), frameon=False)
    _tidy(axes)
    return _svg(figure)


def solutions_against_difficulty(banks: Mapping[str, Ratings]) -> str:
    """Every deal's solution count, on a log scale, against its difficulty."""
    axes = (figure := _figure()).subplots()
    labels, marks = [], []
    for label, ratings, colour in _styled(banks):
        digits = [math.log10(count) for count in ratings.solutions]
        style = {"s": 9, "alpha": 0.5, "linewidths": 0, "rasterized": True}
        labels.append(label)
        marks.append(axes.scatter(ratings.difficulty, digits, color=colour, **style))  # type: ignore[arg-type]
    axes.set(xlabel="Difficulty", ylabel="Winning lines", xlim=(0, 100))
    axes.locator_params(axis="y", integer=True)
    axes.yaxis.set_major_formatter("$10^{{{x:.0f}}}$")
    figure.legend(
        marks, labels, loc="outside upper center", ncols=min(len(banks), 4), frameon=False, markerscale=3
    )
    _tidy(axes)
    return _svg(figure)


def _styled(banks: Mapping[str, Ratings]) -> Iterator[tuple[str, Ratings, str]]:
    """Each bank's label, ratings and colour. Matplotlib would read dollar signs as mathematics."""
    return zip((name.replace("$", r"\$") for name in banks), banks.values(), cycle(_BANK_COLOURS))


def _figure(height: float = 4.4) -> Figure:
    return Figure(figsize=(8, height), layout="constrained")


def _tidy(axes: Axes) -> None:
    axes.spines[["top", "right"]].set_visible(False)


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    # A fixed salt and no date, so that the same banks give the same page.
    # Text stays text, so that the browser finds a font for a bank's name in any script.
    with (
        matplotlib.rc_context({"svg.hashsalt": "golfsolve", "svg.fonttype": "none"}),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure.savefig(text, format="svg", dpi=150, metadata={"Date": None})
    return text.getvalue()
