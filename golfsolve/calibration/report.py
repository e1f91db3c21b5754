"""What a log says: win rates by tier, how well difficulty predicts them, and limits for a plan."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from golfsolve.batch.summary import wilson_interval
from golfsolve.calibration.curve import Curve, Interval, fit_curve, interval
from golfsolve.calibration.sample import Sample
from golfsolve.formats.results.logs import AID_COLUMNS
from golfsolve.game.rules import DEFAULT_RULES, Rules
from golfsolve.messages import counted
from golfsolve.rating.model import CLASSIC_MODEL, TIERS

_FEWEST = {"game": 100, "different deal": 20, "won game": 10, "lost game": 10}
_WIDEST_INTERVAL = 30
_MOST_IMPOSSIBLE_WINS = 0.05  # As a share of the wins. A wrong dealer makes it about a half.
_BAND_WIDTH = 10
_RARELY_EASIER = 15
_PLAN_SIZE = 100


@dataclass(frozen=True, slots=True)
class Observed:
    """The games on some deals. If there are none, the rates are None."""

    games: int
    wins: int
    win_rate: float | None
    interval: Interval | None
    """Wilson's 95% interval."""
    predicted: float | None
    """The win rate that the deals' difficulties predict."""


@dataclass(frozen=True, slots=True)
class Calibration:
    """How a log's players fare against `difficulty`."""

    games: int
    """The games that count: unaided, and under the rules named below."""
    tiers: dict[str, Observed]
    limits: dict[str, float | None]
    """For each win rate in per cent, the difficulty at which it is reached. If None, `notes` says why."""
    limit_intervals: dict[str, Interval | None]
    too_small: bool
    """Whether the log is too small to fit a curve to."""
    auc: float | None
    """The chance that a lost game had a higher difficulty than a won one. 0.5 is no use, and 1 is perfect."""
    auc_interval: Interval | None
    bands: dict[str, Observed]
    """By tenth of the scale, the games behind `auc` and `limits`: those on deals that a bank could hold."""
    plan: str
    """A bank plan with a bank between each limit and the next. Empty if there are no limits."""
    notes: list[str]
    aided: int
    """This and `other_rules` count the games that were left out."""
    other_rules: int
    ranks: str
    draw: str
    rating_version: int = CLASSIC_MODEL.version


def report_on(sample: Sample, win_rates: Sequence[int]) -> tuple[Calibration, Curve | None]:
    """The calibration for `win_rates`, highest first, and its curve if the log can bear one."""
    ratings = sample.ratings
    bankable = ratings.winnable & ~ratings.needs_pass
    difficulty, games, wins = ratings.difficulty[bankable], sample.games[bankable], sample.wins[bankable]
    shortfall = _shortfall(games, wins)
    curve = None if shortfall else fit_curve(difficulty, games, wins)
    mismatch, is_mismatched = _impossible_wins(sample)
    notes = [*_left_out(sample), *filter(None, (mismatch, shortfall))]

    found: dict[int, tuple[float, Interval]] = {}
    if curve and not is_mismatched:
        if interval(curve.aucs)[0] <= 0.5:
            notes.append("No limits: in this log, easier deals are not clearly won more often.")
        else:
            for rate in win_rates:
                limit, bounds = curve.crossing(rate / 100)
                if doubt := _doubt(limit, bounds, *curve.span):
                    notes.append(f"No limit for {rate}%: {doubt}.")
                else:
                    found[rate] = limit, bounds

    band = np.minimum(ratings.difficulty // _BAND_WIDTH * _BAND_WIDTH, 100 - _BAND_WIDTH)
    calibration = Calibration(
        games=int(sample.games.sum()),
        tiers={tier: _observed(sample, ratings.tier == tier) for tier in TIERS},
        limits={str(rate): found[rate][0] if rate in found else None for rate in win_rates},
        limit_intervals={str(rate): found[rate][1] if rate in found else None for rate in win_rates},
        too_small=curve is None,
        auc=float(curve.aucs[0]) if curve else None,
        auc_interval=interval(curve.aucs) if curve else None,
        bands={
            f"{low}-{low + _BAND_WIDTH}": _observed(sample, bankable & (band == low))
            for low in range(0, 100, _BAND_WIDTH)
        },
        plan=_plan({rate: limit for rate, (limit, _) in found.items()}, sample.rules),
        notes=notes,
        aided=sample.aided or 0,
        other_rules=sum(sample.other_rules.values()),
        ranks=sample.rules.ranks,
        draw=sample.rules.draw,
    )
    return calibration, curve


def _observed(sample: Sample, deals: NDArray[np.bool_]) -> Observed:
    games, wins = int(sample.games[deals].sum()), int(sample.wins[deals].sum())
    if not games:
        return Observed(0, 0, None, None, None)
    predicted = np.nansum(sample.games[deals] * (1 - sample.ratings.difficulty[deals] / 100)) / games
    return Observed(games, wins, wins / games, wilson_interval(wins, games), round(float(predicted), 6))


def _left_out(sample: Sample) -> Iterator[str]:
    if sample.aided is None:
        yield f"Every game counts as unaided: the log has none of the columns {', '.join(AID_COLUMNS)}."
    elif sample.aided:
        yield f"Left out: {counted(sample.aided, 'aided game')}."
    for rules, games in sample.other_rules.items():
        yield f"Left out: {counted(games, 'game')} with {rules}."


def _impossible_wins(sample: Sample) -> tuple[str, bool]:
    """A note on the wins of deals that cannot be won, and whether they discredit the whole log."""
    impossible, wins = int(sample.wins[~sample.ratings.winnable].sum()), int(sample.wins.sum())
    if not impossible:
        return "", False
    too_many = impossible > _MOST_IMPOSSIBLE_WINS * wins
    return (
        f"{'No limits' if too_many else 'Check the log'}: it has {counted(impossible, 'win')}, out of "
        f"{wins:,}, on deals that cannot be won. Either the dealer or the rules are not the game's, or the "
        "game gives help that the log does not mark.",
        too_many,
    )


def _shortfall(games: NDArray[np.int64], wins: NDArray[np.int64]) -> str:
    """Why no curve can be fitted to these deals, or nothing."""
    counts = games.sum(), len(games), wins.sum(), (games - wins).sum()
    for (what, fewest), count in zip(_FEWEST.items(), counts, strict=True):
        if count < fewest:
            return (
                f"The log is too small to tell. Among deals that a bank could hold, it has "
                f"{counted(int(count), what)}, and limits need {fewest} or more."
            )
    return ""


def _doubt(limit: float, bounds: Interval, easiest: float, hardest: float) -> str:
    """Why the log does not bear out a limit, or nothing."""
    low, high = bounds
    if high < easiest:
        return f"these players win less often even on the log's easiest deal, of difficulty {easiest:.1f}"
    if low > hardest:
        return f"these players win more often even on the log's hardest deal, of difficulty {hardest:.1f}"
    if high - low > _WIDEST_INTERVAL:
        return f"the log is too small to tell. It may lie anywhere from {low:.0f} to {high:.0f}"
    if not easiest <= limit <= hardest:
        return (
            f"it seems to lie outside the log's difficulties, which run from {easiest:.1f} to {hardest:.1f}"
        )
    return ""


def _plan(limits: dict[int, float], rules: Rules) -> str:
    banks = []
    for (most, low), (least, high) in pairwise([(100, 0.0), *limits.items()]):
        if low < high:
            is_rare = high < _RARELY_EASIER and rules.ranks != "wrap"
            banks.append(
                f'[[bank]]\nname = "wins-{least}-to-{most}"\nsize = {_PLAN_SIZE}\n'
                f"difficulty = [{low:g}, {high:g}]"
                f"{'  # Deals this easy are rare: the build may be long, or fall short.' * is_rare}\n"
            )
    if banks and rules != DEFAULT_RULES:
        banks.insert(0, f"# Build with {rules.flags}\n")
    return "\n".join(banks)
