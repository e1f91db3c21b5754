"""The plot of a calibration: the win rate that a column predicts, against the one observed."""

import io

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from golfsolve.calibration.curve import LEVELS, Curve
from golfsolve.calibration.report import Calibration, rules_of
from golfsolve.messages import counted

_OBSERVED, _FITTED, _LIMIT, _GUIDE = "#222222", "#0072b2", "#d55e00", "#8c8c8c"


def plot_calibration(calibration: Calibration, curve: Curve | None, format: str) -> bytes:
    """The image, in one of Matplotlib's formats."""
    axes = (figure := Figure(figsize=(6.4, 6.4), layout="constrained")).subplots()
    axes.plot([0, 1], [0, 1], "--", color=_GUIDE, linewidth=1, label="As predicted")
    _draw_bands(axes, calibration)
    if curve:
        _draw_curve(axes, calibration, curve)
    games = counted(sum(band.games for band in calibration.bands.values()), "game")
    axes.set_title(
        f"{games} on deals that a bank could hold{': too few to fit a curve' * calibration.too_small}\n"
        f"{rules_of(calibration)}",
        fontsize="medium",
        parse_math=False,  # A variant's name may hold dollar signs.
    )
    predictor = "100 less the difficulty" if calibration.by == "difficulty" else calibration.by
    axes.set(xlabel=f"Predicted win rate: {predictor}", ylabel="Observed win rate")
    axes.set(xlim=(0, 1), ylim=(-0.02, 1.02))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    image = io.BytesIO()
    # A fixed salt and no date, so that the same log gives the same file.
    with matplotlib.rc_context({"svg.hashsalt": "golfsolve"}):
        figure.savefig(image, format=format, dpi=150, metadata={"Date": None})
    return image.getvalue()


def _draw_bands(axes: Axes, calibration: Calibration) -> None:
    bands = [
        (band.predicted, band.win_rate, *band.interval)
        for band in calibration.bands.values()
        if band.interval
    ]
    predicted, rates, lows, highs = np.array(bands).reshape(-1, 4).T
    bars = np.abs([rates - lows, highs - rates])
    axes.errorbar(predicted, rates, bars, fmt="o", color=_OBSERVED, label="Observed, with 95% interval")


def _draw_curve(axes: Axes, calibration: Calibration, curve: Curve) -> None:
    easiest, hardest = curve.span
    seen = (easiest <= LEVELS) & (hardest >= LEVELS)
    predicted, chances = 1 - LEVELS[seen] / 100, curve.chances[:, seen]
    low, high = np.quantile(chances[1:], (0.025, 0.975), axis=0)
    axes.fill_between(predicted, low, high, color=_FITTED, alpha=0.15, linewidth=0)
    axes.plot(predicted, chances[0], color=_FITTED, label="Fitted, with 95% band")
    limits = {int(rate) / 100: limit for rate, limit in calibration.limits.items() if limit is not None}
    label = f"Limit, with its {calibration.by}"
    for number, (rate, limit) in enumerate(limits.items()):
        place = 1 - limit / 100 if calibration.by == "difficulty" else limit, rate
        axes.plot(*place, "D", color=_LIMIT, zorder=3, label=None if number else label)
        axes.annotate(f"{limit:g}", place, (8, -12), textcoords="offset points", color=_LIMIT)
