"""A summary of verdicts, ratings or games, in constant memory. Rows of different rules are never pooled."""

import math
import os
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import accumulate
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, TypeAlias, overload

from golfsolve.errors import InputError
from golfsolve.formats.results.reading import is_game, read_results
from golfsolve.formats.results.rows import Row
from golfsolve.game.position import DRAW
from golfsolve.game.rules import Rules, describe_rules, require_rules, stated_rules, stated_variant
from golfsolve.game.variant import CLASSIC, Variant
from golfsolve.notebook import ShownAsRow
from golfsolve.progress import progress_bar
from golfsolve.rating.model import TIERS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from golfsolve.batch.games import Games
    from golfsolve.rating.ratings import Ratings

Results: TypeAlias = "str | os.PathLike[str] | Ratings | Games | NDArray[np.bool_]"

HISTOGRAM_BINS = 10
_Z = NormalDist().inv_cdf(0.975)
_ROWS_AN_UPDATE = 4096


@dataclass(frozen=True, slots=True)
class Summary(ShownAsRow):
    """How many deals can be won, and how hard they are."""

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
    ranks: str | None = None
    """This and `draw` name the rules. None if the rows do not state them."""
    draw: str | None = None
    variant: dict[str, Any] | None = None
    """The keys of the variant. None for classic Golf, or if the rows do not state one."""
    undecided: int = 0
    """How many deals have no verdict, since their search ran out of memory. No other figure counts them."""


@dataclass(frozen=True, slots=True)
class GameSummary(ShownAsRow):
    """How many games were won, and how they scored.

    A loss scores the cards left in the columns, and a win minus the cards left in the stock.
    """

    deals: int
    won: int
    win_rate: float
    interval: tuple[float, float]
    """Wilson's 95% interval for the win rate."""
    mean_cards_left: float
    mean_score: float
    score_deviation: float
    score_quartiles: tuple[int, int, int]
    scores: dict[int, int]
    """How many games made each score, from the best."""
    ranks: str | None = None
    """This and `draw` name the rules. None if the rows do not state them."""
    draw: str | None = None
    variant: dict[str, Any] | None = None
    """The keys of the variant. None for classic Golf, or if the rows do not state one."""


class _DealTally:
    def __init__(self) -> None:
        self.deals = self.winnable = self.undecided = 0
        self.tiers, self.histogram, self.total_difficulty = dict.fromkeys(TIERS, 0), [0] * HISTOGRAM_BINS, 0.0

    def add(self, row: Row) -> None:
        if not row["winnable"]:
            self.undecided += 1
            return
        self.deals += 1
        self.winnable += row["winnable"] == "true"
        if (tier := row.get("tier")) in self.tiers:
            self.tiers[tier] += 1
        if row.get("difficulty"):
            difficulty = float(row["difficulty"])
            self.histogram[min(int(difficulty * HISTOGRAM_BINS / 100), HISTOGRAM_BINS - 1)] += 1
            self.total_difficulty += difficulty

    def summary(self, rules: Mapping[str, Any]) -> Summary:
        if not self.deals:
            raise InputError("no deal has a verdict, since every search ran out of memory")
        rated = sum(self.histogram)
        return Summary(
            self.deals,
            self.winnable,
            self.winnable / self.deals,
            wilson_interval(self.winnable, self.deals),
            self.tiers if any(self.tiers.values()) else {},
            self.histogram if rated else [],
            self.total_difficulty / rated if rated else None,
            undecided=self.undecided,
            **rules,
        )


class _GameTally:
    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.scores: Counter[int] = Counter()

    def add(self, row: Row) -> None:
        score, moves = int(row["cards_left"]), row.get("moves", "")
        if score == 0 and self.variant.plays_in(moves) == self.variant.tableau_size:  # Else a win scores 0.
            score = min(moves.count(DRAW) - self.variant.stock_size, 0)
        self.scores[score] += 1

    def summary(self, rules: Mapping[str, Any]) -> GameSummary:
        scores, games = dict(sorted(self.scores.items())), self.scores.total()
        won = sum(count for score, count in scores.items() if score <= 0)
        mean = sum(score * count for score, count in scores.items()) / games
        so_far = list(accumulate(scores.values()))
        low, median, high = (list(scores)[bisect_left(so_far, games * part / 4)] for part in (1, 2, 3))
        return GameSummary(
            games,
            won,
            won / games,
            wilson_interval(won, games),
            sum(max(score, 0) * count for score, count in scores.items()) / games,
            mean,
            math.sqrt(sum((score - mean) ** 2 * count for score, count in scores.items()) / games),
            (low, median, high),
            scores,
            **rules,
        )


@overload
def stats(
    path: "Ratings | NDArray[np.bool_]", *, rules: Rules | None = None, progress: bool = False
) -> Summary: ...
@overload
def stats(path: "Games", *, rules: Rules | None = None, progress: bool = False) -> GameSummary: ...
@overload
def stats(
    path: str | os.PathLike[str], *, rules: Rules | None = None, progress: bool = False
) -> Summary | GameSummary: ...
def stats(path: Results, *, rules: Rules | None = None, progress: bool = False) -> Summary | GameSummary:
    """Summarise what `classify`, `rate` or `simulate` has returned, or written to a file.

    `-` is standard input. If a file holds rows of several rule sets, `rules` must pick one.
    """
    wanted = rules and require_rules(rules)
    found = summaries(path, progress, wanted.variant if wanted else CLASSIC)
    picked = [summary for summary in found if not wanted or _is_under(summary, wanted)]
    if len(picked) == 1:
        return picked[0]
    held = "; ".join(map(rules_text, found))
    if not picked:
        raise InputError(f"no row was made with {wanted}. The rows have: {held}")
    if len({rules_text(summary) for summary in picked}) == 1:
        raise InputError("some rows are deals and some are games: summarise them apart")
    raise InputError(f"the rows have different rules, so pick one set with `rules=`: {held}")


def summaries(
    results: Results, progress: bool = False, assumed: Variant = CLASSIC
) -> list[Summary | GameSummary]:
    """A summary for each rule set, in the order in which they first appear.

    Rows that state no rules are taken to be of the variant `assumed`.
    """
    tallies: dict[tuple[bool, tuple[tuple[str, str], ...]], _DealTally | _GameTally] = {}
    unstated = {} if assumed.is_classic else {"variant": assumed.as_cell}
    done = 0
    with progress_bar(progress, "stats", None) as bar:
        for done, row in enumerate(_rows_of(results), start=1):
            rules = stated_rules(row) or unstated
            if (kind := (is_game(row), tuple(rules.items()))) not in tallies:
                tallies[kind] = _GameTally(stated_variant(rules) or CLASSIC) if is_game(row) else _DealTally()
            tallies[kind].add(row)
            if done % _ROWS_AN_UPDATE == 0:
                bar.update(_ROWS_AN_UPDATE)
        bar.update(done % _ROWS_AN_UPDATE)
    if not tallies:
        raise InputError("there are no deals to summarise")
    return [tally.summary(_record_of(dict(rules))) for (_, rules), tally in tallies.items()]


def rules_text(summary: Summary | GameSummary) -> str:
    """The rules of a summary, as far as its rows state them."""
    return describe_rules(asdict(summary))


def variant_of(summary: Summary | GameSummary) -> Variant:
    """The game that a summary is of."""
    return Variant.from_record(summary.variant or {})


def _is_under(summary: Summary | GameSummary, rules: Rules) -> bool:
    only_the_variant = summary.variant and not summary.ranks
    same_rules = (summary.ranks, summary.draw) == (rules.ranks, rules.draw)
    return variant_of(summary) == rules.variant and bool(same_rules or only_the_variant)


def _record_of(cells: Mapping[str, str]) -> dict[str, Any]:
    return {**cells, "variant": variant.to_record()} if (variant := stated_variant(cells)) else dict(cells)


def _rows_of(results: Results) -> Iterable[Row]:
    if isinstance(results, str | os.PathLike):
        return (row for _, row in read_results(results))
    return _rows_in_memory(results)


def _rows_in_memory(results: "Ratings | Games | NDArray[np.bool_]") -> Iterator[Row]:
    # These import NumPy and the kernels, which a file's summary does without.
    import numpy as np

    from golfsolve.batch.games import Games
    from golfsolve.rating.ratings import Ratings

    verdicts = {True: "true", False: "false", None: ""}
    if isinstance(results, Games):
        rules = results.rules.to_cells()
        for won, cards_left, moves in zip(results.won, results.cards_left, results.moves, strict=True):
            yield {"won": verdicts[won], "cards_left": str(cards_left), "moves": moves, **rules}
    elif isinstance(results, Ratings):
        rules = results.rules.to_cells() if results.rules else {}
        for rating in results:
            rated = "" if rating.difficulty is None else str(rating.difficulty)
            yield {"winnable": verdicts[rating.winnable], "tier": rating.tier, "difficulty": rated, **rules}
    elif isinstance(results, np.ndarray) and results.dtype == bool and results.ndim == 1:
        yield from ({"winnable": verdicts[winnable]} for winnable in results.tolist())
    else:
        raise InputError(
            f"expected a path, a Ratings, a Games or an array of verdicts, not {type(results).__name__}"
        )


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest for small samples and for rates near 0 or 1."""
    centre = (successes + _Z**2 / 2) / (trials + _Z**2)
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / (trials + _Z**2)
    return max(centre - spread, 0.0), min(centre + spread, 1.0)
