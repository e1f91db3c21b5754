"""What a deal is tuned to: a range for each of some columns. A target that no deal can meet is refused."""

import math
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import NamedTuple, TypeAlias

from golfsolve.errors import InputError
from golfsolve.formats.results.columns import column_name
from golfsolve.game.rules import Rules
from golfsolve.messages import error_at, quoted, suggestion
from golfsolve.rating.measures import Measure, measure_named
from golfsolve.rating.model import model_for

TargetLike: TypeAlias = float | str | Sequence[float | None]
"""A value, a pair of the lowest and the highest, or the text of either: `0.7`, `0.6:0.8`, `0.6:`."""

# A tuned deal can be won without passing up a play, which narrows what these columns can be.
_IN_A_TUNED_DEAL = {
    "winnable": (1, 1),
    "needs_pass": (0, 0),
    "min_cards_left": (0, 0),
    "solutions": (1, math.inf),
}
_TRUTHS = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}


class Range(NamedTuple):
    """The figures that meet a target, ends included."""

    lowest: float
    highest: float

    def __str__(self) -> str:
        if self.highest == math.inf:
            return f"{self.lowest:g} or more"
        return f"{self.lowest:g}" + f" to {self.highest:g}" * (self.highest != self.lowest)

    def holds(self, figure: float | None) -> bool:
        """Whether there is a figure, and it lies in the range."""
        return figure is not None and self.lowest <= figure <= self.highest

    def within(self, other: tuple[float, float]) -> "Range | None":
        """What this range shares with another."""
        shared = Range(max(self.lowest, other[0]), min(self.highest, other[1]))
        return shared if shared.lowest <= shared.highest else None


Targets: TypeAlias = dict[str, Range]


def parse_targets(texts: Iterable[str], rules: Rules) -> Targets:
    """The targets of some texts such as `beginner_win=0.7`."""
    pairs = []
    for text in texts:
        column, equals, value = text.partition("=")
        if not equals or column.endswith(("<", ">")):
            raise InputError(f"{quoted(text)} is not a target: write COLUMN=VALUE or COLUMN=LOW:HIGH")
        pairs.append((column, value))
    return _combined(pairs, rules)


def targets_of(given: Mapping[str, TargetLike], rules: Rules) -> Targets:
    """The targets that a caller of the Python API gave."""
    if not isinstance(given, Mapping):
        raise InputError(f'the targets must be a dict such as {{"beginner_win": 0.7}}, not {given!r}')
    if not given:
        raise InputError('give at least one target. To repair a deal, give {"winnable": True}')
    return _combined(given.items(), rules)


def _combined(pairs: Iterable[tuple[str, TargetLike]], rules: Rules) -> Targets:
    targets: Targets = {}
    for column, value in pairs:
        name = column_name(str(column))
        measure = measure_named("difficulty" if name == "tier" else name, rules)
        try:
            wanted = _tier_range(value, rules) if name == "tier" else _range_of(value, measure, rules)
        except InputError as error:
            raise error_at(f"the target for `{name}`", error) from None
        earlier = targets.get(measure.name, wanted)
        if not (shared := wanted.within(earlier)):
            raise InputError(f"`{measure.name}` cannot be both {earlier} and {wanted}")
        targets[measure.name] = shared
    _refuse_contradictions(targets, rules)
    return targets


def _tier_range(tier: TargetLike, rules: Rules) -> Range:
    ranges = model_for(rules).tier_ranges()
    if (name := str(tier).strip().lower()) not in ranges:
        raise InputError(f"{quoted(str(tier))} is not the tier of a tuned deal: {suggestion(name, ranges)}")
    return Range(*map(float, ranges[name]))


def _range_of(value: TargetLike, measure: Measure, rules: Rules) -> Range:
    ends = value.split(":") if isinstance(value, str) else value if isinstance(value, Sequence) else [value]
    if len(ends) == 1:
        asked = Range(*[_number(ends[0], measure)] * 2)
        wanted = Range(*measure.around(asked.lowest))
    elif len(ends) == 2:
        wanted = asked = Range(_number(ends[0], measure, -math.inf), _number(ends[1], measure, math.inf))
    else:
        raise InputError("give one value, or the lowest and the highest")
    if asked.lowest > asked.highest:
        raise InputError(f"{asked} runs backwards: put the lowest first")

    limits = Range(*_IN_A_TUNED_DEAL.get(measure.name, measure.limits(rules.variant)))
    if not asked.within(limits):
        if measure.name in _IN_A_TUNED_DEAL:
            raise InputError("it cannot be met, since a tuned deal can be won under both draw rules")
        advice = f". For {asked.lowest:g}%, write {asked.lowest / 100:g}"
        is_percentage = measure.kind == "share" and 2 <= asked.lowest <= 100
        raise InputError(f"it cannot be met, since the column runs from {limits}" + advice * is_percentage)
    wanted = wanted.within(limits) or wanted
    if measure.kind in ("count", "truth") and math.ceil(wanted.lowest) > wanted.highest:
        raise InputError(f"it cannot be met, since the column is a whole number, and never {asked}")
    return Range(float(wanted.lowest), float(wanted.highest))


def _number(value: object, measure: Measure, if_blank: float = math.nan) -> float:
    number = math.nan
    if value is None or (isinstance(value, str) and not value.strip()):
        number = if_blank
    elif isinstance(value, str) and measure.kind == "truth":
        number = _TRUTHS.get(value.strip().lower(), _decimal(value))
    elif isinstance(value, str):
        is_percentage = measure.kind == "share" and value.rstrip().endswith("%")
        number = round(_decimal(value.rstrip()[:-1]) / 100, 12) if is_percentage else _decimal(value)
    elif isinstance(value, Real):
        number = _decimal(value)
    if math.isnan(number) or (math.isinf(number) and number != if_blank):
        expected = "true or false" if measure.kind == "truth" else "a number such as 12 or 0.7"
        raise InputError(f"{quoted(str(value))} is not {expected}")
    return number


def _decimal(value: str | Real) -> float:
    try:
        return float(value)
    except (ValueError, OverflowError):
        return math.nan


def _refuse_contradictions(targets: Targets, rules: Rules) -> None:
    par, min_draws = targets.get("par"), targets.get("min_draws")
    if par and min_draws and min_draws.lowest > par.highest:
        raise InputError(f"`min_draws` is never above `par`, so they cannot be {min_draws} and {par}")
    if par and min_draws and rules.draw == "stuck" and not par.within(min_draws):
        raise InputError(f"under `draw stuck`, `min_draws` is `par`, so they cannot be {min_draws} and {par}")
    difficulty, skilled = targets.get("difficulty"), targets.get("skilled_win")
    if (
        difficulty
        and skilled
        and not rules.variant.is_classic
        and not skilled.within(skilled_wins(difficulty))
    ):
        cause = "a variant's `difficulty` is the percentage of games that skilled players lose"
        raise InputError(f"{cause}, so it cannot be {difficulty} while `skilled_win` is {skilled}")


def skilled_wins(difficulty: Range) -> Range:
    """The range of `skilled_win` that gives a variant's deal this difficulty."""
    return Range(round(1 - difficulty.highest / 100, 12), round(1 - difficulty.lowest / 100, 12))
