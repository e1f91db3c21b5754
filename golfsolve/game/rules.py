"""The six rule sets: three ways for ranks to join, and two ways to draw."""

from dataclasses import dataclass

from golfsolve.errors import InputError
from golfsolve.game.cards import KING

RANK_RULES = ("standard", "no-queens-on-kings", "wrap")
DRAW_RULES = ("any", "stuck")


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
        return f"ranks {self.ranks}, draw {self.draw}"

    def plays_on(self, rank: int, foundation_rank: int) -> bool:
        """Whether a card of `rank` (0 to 12) may go on a foundation card of `foundation_rank`."""
        if self.ranks == "no-queens-on-kings" and foundation_rank == KING:
            return False
        gap = abs(rank - foundation_rank)
        return gap == 1 or (self.ranks == "wrap" and gap == KING)


def require_rules(rules: object) -> Rules:
    """`rules`, if that is what it is. A name such as "wrap" is an easy slip."""
    if not isinstance(rules, Rules):
        raise InputError(f'rules must be a Rules, such as Rules(ranks="wrap"), not {rules!r}')
    return rules


DEFAULT_RULES = Rules()
ALL_RULES = tuple(Rules(ranks, draw) for draw in DRAW_RULES for ranks in RANK_RULES)
