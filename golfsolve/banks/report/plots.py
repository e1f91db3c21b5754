"""The plots of a bank report, as SVG text."""

import io
import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from golfsolve.banks.report.levels import MeasuredBank
from golfsolve.banks.report.tables import SKILL_NAMES
from golfsolve.rating.measures import MEASURES

Deals = Sequence[Mapping[str, float]]
"""The figures of each."""

# Colours that stay apart for colour-blind readers.
_BANK_COLOURS = ("#8c8c8c", "#009e73", "#0072b2", "#d55e00", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_SKILL_COLOURS = ("#009e73", "#56b4e9", "#08306b")
_SPIKE_COLOUR = "#f9c5a8"


def difficulty_by_bank(banks: Mapping[str, Deals]) -> str:
    """A histogram of difficulty for each bank, on one scale."""
    figure = _figure(0.6 + 1.05 * len(banks))
    rows = figure.subplots(len(banks), sharex=True, squeeze=False)[:, 0]
    for axes, (label, deals, colour) in zip(rows, _styled(banks), strict=True):
        axes.hist(_column(deals, "difficulty"), bins=range(101), color=colour)
        axes.set_title(label, loc="left", fontsize="medium", pad=2)
        axes.locator_params(axis="y", integer=True, nbins=3)
        _tidy(axes)
    rows[-1].set(xlabel="Difficulty", xlim=(0, 100))
    figure.supylabel("Deals", fontsize="medium")
    return _svg(figure)


def levels_in_order(each: MeasuredBank) -> str:
    """Each entry of a ramp or a cycle beside its target, over each skill's win rate and the spikes."""
    plan, numbers = each.bank.plan, np.arange(len(each.deals)) + 1
    above, below = (figure := _figure(5.6)).subplots(2, sharex=True, height_ratios=(2, 3))
    lowest, highest = np.array([plan.reach(plan.target(index) or 0) for index in range(len(numbers))]).T
    edges = np.arange(len(numbers) + 1) + 0.5
    above.stairs(highest, edges, baseline=lowest, fill=True, color="#d8dde0", label="Near the target")
    recorded = [deal.figures.get(plan.by, math.nan) for deal in each.deals]
    above.scatter(numbers, recorded, s=9, color="black", linewidths=0, label="Deal", rasterized=True)
    above.set(ylabel=plan.by, yscale="log" if plan.by == "solutions" else "linear")
    above.use_sticky_edges = False
    if MEASURES[plan.by].kind == "share":
        above.yaxis.set_major_formatter(PercentFormatter(1))
    for (column, skill), colour in zip(SKILL_NAMES.items(), _SKILL_COLOURS, strict=True):
        below.plot(numbers, each.column(column), color=colour, linewidth=1, label=skill)
    if each.spikes:
        spans = [(index + 0.5, 1) for index in each.spikes]
        below.broken_barh(spans, (0, 1), color=_SPIKE_COLOUR, zorder=0, label="Spike")
    below.set(xlabel="Level", ylabel="Games won", xlim=(edges[0], edges[-1]), ylim=(0, 1.01))
    below.xaxis.set_major_locator(MaxNLocator(integer=True))
    below.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside upper center", ncols=6, frameon=False, markerscale=2, columnspacing=1.2)
    _tidy(above)
    _tidy(below)
    return _svg(figure)


def win_rate_by_bank(banks: Mapping[str, Deals]) -> str:
    """Each skill's mean win rate in each bank."""
    axes = (figure := _figure(1.2 + 0.8 * len(banks))).subplots()
    for offset, ((column, skill), colour) in enumerate(zip(SKILL_NAMES.items(), _SKILL_COLOURS, strict=True)):
        rates = [np.mean(_column(deals, column)) for deals in banks.values()]
        bars = axes.barh(np.arange(len(banks)) + 0.27 * (offset - 1), rates, 0.27, label=skill, color=colour)
        axes.bar_label(bars, fmt="{:.0%}", padding=2)
    axes.set_yticks(range(len(banks)), [label for label, _, _ in _styled(banks)])
    axes.set(xlabel="Games won", xlim=(0, 1.05), ylim=(len(banks) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(
        title="Simulated players", loc="outside upper center", ncols=len(SKILL_NAMES), frameon=False
    )
    _tidy(axes)
    return _svg(figure)


def solutions_against_difficulty(banks: Mapping[str, Deals]) -> str:
    """Every deal's solution count, on a log scale, against its difficulty."""
    axes = (figure := _figure()).subplots()
    labels, marks = [], []
    for label, deals, colour in _styled(banks):
        digits = [math.log10(count) for count in _column(deals, "solutions")]
        style = {"s": 9, "alpha": 0.5, "linewidths": 0, "rasterized": True}
        labels.append(label)
        marks.append(axes.scatter(_column(deals, "difficulty"), digits, color=colour, **style))  # type: ignore[arg-type]
    axes.set(xlabel="Difficulty", ylabel="Winning lines", xlim=(0, 100))
    axes.locator_params(axis="y", integer=True)
    axes.yaxis.set_major_formatter("$10^{{{x:.0f}}}$")
    figure.legend(
        marks, labels, loc="outside upper center", ncols=min(len(banks), 4), frameon=False, markerscale=3
    )
    _tidy(axes)
    return _svg(figure)


def _column(deals: Deals, name: str) -> list[float]:
    return [figures[name] for figures in deals]


def _styled(banks: Mapping[str, Deals]) -> Iterator[tuple[str, Deals, str]]:
    """Each bank's label, deals and colour. Matplotlib would read dollar signs as mathematics."""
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
