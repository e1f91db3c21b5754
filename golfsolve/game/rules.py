"""The six rule sets: three ways for ranks to join, and two ways to draw."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from golfsolve.errors import InputError
from golfsolve.game.cards import KING

RANK_RULES = ("standard", "no-queens-on-kings", "wrap")
DRAW_RULES = ("any", "stuck")
RULE_KEYS = ("ranks", "draw")


@dataclass(frozen=True, slots=True)
class Rules:
    """Which ranks join (`standard`, `no-queens-on-kings`, `wrap`) and when to draw (`any`, `stuck`)."""

    ranks: str = "standard"
    draw: str = "any"

    def __post_init__(self) -> None:
        for name, value, allowed in (("ranks", self.ranks, RANK_RULES), ("draw", self.draw, DRAW_RULES)):
            if value not in allowed:
                raise InputError(f"{name} must be one of {', '.join(allowed)}, not {value!r}")

    def __str__(self) -> str:
        return describe_rules(self.to_record())

    def to_record(self) -> dict[str, Any]:
        """What a rating, a bank or a stopped run stores of the rules."""
        return {name: getattr(self, name) for name in RULE_KEYS}

    def as_stated_in(self, record: Mapping[str, Any]) -> Self:
        """These rules, changed by whatever a record or a row states. Blanks and other keys are ignored."""
        return replace(self, **stated_rules(record))

    @property
    def flags(self) -> str:
        """The options that give these rules on the command line."""
        return " ".join(f"--{name} {value}" for name, value in self.to_record().items())

    def plays_on(self, rank: int, foundation_rank: int) -> bool:
        """Whether a card of `rank` (0 to 12) may go on a foundation card of `foundation_rank`."""
        if self.ranks == "no-queens-on-kings" and foundation_rank == KING:
            return False
        gap = abs(rank - foundation_rank)
        return gap == 1 or (self.ranks == "wrap" and gap == KING)


def stated_rules(record: Mapping[str, Any]) -> dict[str, Any]:
    """The part of a record or a row that states rules."""
    return {name: record[name] for name in RULE_KEYS if record.get(name)}


def describe_rules(record: Mapping[str, Any]) -> str:
    """`ranks wrap, draw any`, as far as a record states them."""
    return ", ".join(f"{name} {value}" for name, value in stated_rules(record).items()) or "not stated"


def require_rules(rules: object) -> Rules:
    """`rules`, if that is what it is. A name such as "wrap" is an easy slip."""
    if not isinstance(rules, Rules):
        raise InputError(f'rules must be a Rules, such as Rules(ranks="wrap"), not {rules!r}')
    return rules


DEFAULT_RULES = Rules()
ALL_RULES = tuple(Rules(ranks, draw) for draw in DRAW_RULES for ranks in RANK_RULES)
