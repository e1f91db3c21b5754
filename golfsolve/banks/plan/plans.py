"""A plan: the banks of a set, and what each should hold. The four usual banks are the default plan."""

from dataclasses import dataclass, field, replace
from typing import TypeAlias

from golfsolve.banks.plan.conditions import SHARES_OF_SOME_GAMES, Condition
from golfsolve.game.rules import Rules
from golfsolve.rating.measures import MEASURES
from golfsolve.rating.model import CLASSIC_MODEL, Band

BANK_NAMES = ("winnable", "easy", "medium", "hard")
PLAYERS = ("expert", "perfect")
BALANCED = "balanced"
ANY_DIFFICULTY = Band(0, 100)

_BALANCED_CONDITIONS = {
    "easy": Condition("beginner_win", 0.5, 1),
    "medium": Condition("regular_win", 0.3, 0.6),
    "hard": Condition("regular_win", 0, 0.2),
}
_ROUNDING = 1e-6  # A figure stays near its target however a reader rounds the target.


@dataclass(frozen=True, slots=True)
class BankPlan:
    """One bank, as first built. Without a `ramp` or a `cycle`, it takes any deals in its `bands`.

    A stopped build is known by the repr of its plan, so later fields stay out of that.
    """

    name: str
    size: int
    bands: tuple[Band, ...]
    """Ranges of the column `by`."""
    ramp: tuple[float, ...] | None = None
    cycle: tuple[float, ...] | None = None
    won_by: str | None = None
    by: str = field(default="difficulty", repr=False)
    where: tuple[Condition, ...] = field(default=(), repr=False)

    @property
    def is_ordered(self) -> bool:
        """Whether each entry has a target of its own."""
        return bool(self.ramp or self.cycle)

    @property
    def is_tier(self) -> bool:
        """Whether it is one of the four banks of the default plan or of the balanced one."""
        usual = (*default_plan(self.size), *_balanced_plan(self.size, self.won_by))
        return self in usual

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns that choose its deals."""
        named = [self.by, *(condition.column for condition in self.where)]
        return tuple(dict.fromkeys(named + ["regular_win" for name in named if name in SHARES_OF_SOME_GAMES]))

    def target(self, index: int) -> float | None:
        """The figure that entry `index`, counted from 0, lies near. Past its end, a ramp stays level."""
        if not self.ramp:
            return self.cycle[index % len(self.cycle)] if self.cycle else None
        (first, last), steps = self.ramp, max(self.size - 1, 1)
        if index >= self.size:
            return last
        if self.by == "solutions":  # They span many powers of ten.
            return float(f"{first * (last / first) ** (index / steps):.6g}")
        return first + (last - first) * index / steps

    def reach(self, target: float, safely: bool = False) -> tuple[float, float]:
        """The figures that may stand for a target. `safely` leaves half to a sampled figure's noise."""
        measure = MEASURES[self.by]
        if self.by == "solutions":
            return measure.around(target)
        if measure.kind == "count":
            return target - 0.5, target + 0.5
        tolerance = measure.tolerance / 2 if safely and measure.sampled else measure.tolerance
        return target - tolerance, target + tolerance

    def is_near(self, figure: float, target: float, safely: bool = False) -> bool:
        """Whether a deal with this figure may stand for a target."""
        lowest, highest = self.reach(target, safely)
        margin = -_ROUNDING if MEASURES[self.by].kind == "count" else _ROUNDING
        return lowest + margin < figure < highest - margin

    def band_around(self, lowest: float, highest: float, safely: bool = False) -> Band:
        """The figures that may stand for the targets from `lowest` to `highest`."""
        start, end = round(self.reach(lowest, safely)[0], 6), round(self.reach(highest, safely)[1], 6)
        greatest = 100 if self.by == "difficulty" else 1 if MEASURES[self.by].kind == "share" else end
        return Band(max(start, 0), min(end, greatest))

    def table(self) -> dict[str, object]:
        """The table that spells it in a plan."""
        is_range = not self.is_ordered and len(self.bands) == 1
        stated = {
            "name": self.name,
            "size": self.size,
            "difficulty": list(self.bands[0][:2]) if is_range else None,
            "spread": None if is_range or self.is_ordered else list(map(list, self.bands)),
            "by": None if self.by == "difficulty" else self.by,
            "ramp": self.ramp and list(self.ramp),
            "cycle": self.cycle and list(self.cycle),
            "where": {condition.column: condition.to_json() for condition in self.where} or None,
            "won_by": self.won_by,
        }
        return {key: value for key, value in stated.items() if value is not None}

    def outline(self) -> "BankPlan":
        """As much of it as earlier releases can read: they choose by one range of difficulty alone."""
        if self.by != "difficulty":
            return BankPlan(self.name, self.size, (ANY_DIFFICULTY,), won_by=self.won_by)
        span = Band(min(band.lowest for band in self.bands), max(band.highest for band in self.bands))
        return replace(self, bands=(span,), where=())

    def shape(self, outlined: bool) -> dict[str, object]:
        """What the bank's file says that it holds. A bank of a recipe's `plan` is `outlined`."""
        table, outline = self.table(), self.outline() if outlined else self
        prefix = "" if self.by == "difficulty" else "by_"
        return {
            "bands": [band._asdict() for band in outline.bands],
            **dict.fromkeys(("ramp", "cycle", "won_by", "where", "by", "by_ramp", "by_cycle")),
            **{key: table.get(key) for key in ("won_by", "where", "by")},
            **{prefix + key: table.get(key) for key in ("ramp", "cycle")},
        }


Plan: TypeAlias = tuple[BankPlan, ...]


def default_plan(size: int) -> Plan:
    """Winnable, Easy, Medium and Hard, by difficulty."""
    return tuple(BankPlan(name, size, CLASSIC_MODEL.bank_bands[name]) for name in BANK_NAMES)


def balanced_plan(size: int, rules: Rules) -> Plan:
    """The same four banks, by how players of each skill fare. The expert plays only classic Golf."""
    return _balanced_plan(size, "expert" if rules.variant.is_classic else None)


def is_sampled(plan: Plan) -> bool:
    """Whether simulated games choose any of its deals."""
    return any(MEASURES[column].sampled for bank in plan for column in bank.columns)


def _balanced_plan(size: int, won_by: str | None) -> Plan:
    return (
        replace(default_plan(size)[0], won_by=won_by),
        *(
            BankPlan(name, size, (ANY_DIFFICULTY,), won_by=won_by, where=(condition,))
            for name, condition in _BALANCED_CONDITIONS.items()
        ),
    )
