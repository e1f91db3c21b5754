"""The plots of a bank report, as SVG text."""

import io
import math
from collections.abc import Mapping

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from golfsolve.rating.ratings import Ratings

PLAYERS = {"casual_win": "Casual", "longest_run_win": "Longest run", "planner_win": "Planner"}

# Colours that stay apart for colour-blind readers.
_BANK_COLOURS = {"winnable": "#8c8c8c", "easy": "#009e73", "medium": "#0072b2", "hard": "#d55e00"}
_PLAYER_COLOURS = ("#c6dbef", "#6baed6", "#08519c")


def difficulty_by_tier(banks: Mapping[str, Ratings]) -> str:
    """A histogram of difficulty for each bank, on one scale."""
    figure = _figure()
    rows = figure.subplots(len(banks), sharex=True)
    for axes, (name, ratings) in zip(rows, banks.items(), strict=True):
        axes.hist(ratings.difficulty, bins=range(101), color=_BANK_COLOURS[name])
        axes.set_ylabel(name.title())
        axes.locator_params(axis="y", integer=True, nbins=3)
        _tidy(axes)
    rows[-1].set(xlabel="Difficulty", xlim=(0, 100))
    figure.supylabel("Deals", fontsize="medium")
    return _svg(figure)


def win_rate_by_tier(banks: Mapping[str, Ratings]) -> str:
    """Each simulated player's mean chance of a win in each bank."""
    axes = (figure := _figure()).subplots()
    for offset, ((column, player), colour) in enumerate(zip(PLAYERS.items(), _PLAYER_COLOURS, strict=True)):
        rates = [getattr(ratings, column).mean() for ratings in banks.values()]
        bars = axes.bar(np.arange(len(banks)) + 0.27 * (offset - 1), rates, 0.27, label=player, color=colour)
        axes.bar_label(bars, fmt="{:.0%}", padding=2)
    axes.set_xticks(range(len(banks)), [name.title() for name in banks])
    axes.set(ylabel="Games won", ylim=(0, 1.05))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(title="Simulated player", frameon=False)
    _tidy(axes)
    return _svg(figure)


def solutions_against_difficulty(banks: Mapping[str, Ratings]) -> str:
    """Every deal's solution count, on a log scale, against its difficulty."""
    axes = (figure := _figure()).subplots()
    for name, ratings in banks.items():
        digits = [math.log10(count) for count in ratings.solutions]
        style = {"s": 9, "alpha": 0.5, "linewidths": 0, "rasterized": True}
        axes.scatter(ratings.difficulty, digits, color=_BANK_COLOURS[name], label=name.title(), **style)  # type: ignore[arg-type]
    axes.set(xlabel="Difficulty", ylabel="Winning lines", xlim=(0, 100))
    axes.locator_params(axis="y", integer=True)
    axes.yaxis.set_major_formatter("$10^{{{x:.0f}}}$")
    figure.legend(loc="outside upper center", ncols=len(banks), frameon=False, markerscale=3)
    _tidy(axes)
    return _svg(figure)


def _figure() -> Figure:
    return Figure(figsize=(8, 4.4), layout="constrained")


def _tidy(axes: Axes) -> None:
    axes.spines[["top", "right"]].set_visible(False)


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    # A fixed salt and no date, so that the same banks give the same page.
    with matplotlib.rc_context({"svg.hashsalt": "golfsolve"}):
        figure.savefig(text, format="svg", dpi=150, metadata={"Date": None})
    return text.getvalue()
