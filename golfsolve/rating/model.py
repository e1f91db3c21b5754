"""The difficulty model: its weights, the tier limits and the banks' bands, under one version.

Difficulty is the percentage of games that a good simulated player is predicted to lose.
`scripts/fit_difficulty.py` refits the weights. Raise RATING_VERSION with any change here or to a player.
"""

import math
from types import ModuleType
from typing import NamedTuple

RATING_VERSION = 1


class Evidence(NamedTuple):
    """What difficulty is worked out from."""

    solutions: int
    branching: float
    casual_win: float
    longest_run_win: float
    planner_win: float

    def features(self, maths: ModuleType = math) -> dict[str, float]:
        """The model's inputs. Small floors keep a chance of zero from swamping the rest.

        With NumPy as `maths`, the evidence may be arrays.
        """
        return {
            "constant": 1.0,
            "log solutions": maths.log10(self.solutions),
            "branching": self.branching,
            "log casual": maths.log10(self.casual_win + 1e-4),
            "root longest run": maths.sqrt(self.longest_run_win),
            "log planner": maths.log10(self.planner_win + 1e-3),
            "planner": self.planner_win,
        }


# Of a logistic model of the chance of a win.
WEIGHTS = {
    "constant": 0.444,
    "log solutions": 0.149,
    "branching": -1.025,
    "log casual": 0.105,
    "root longest run": 0.319,
    "log planner": 1.477,
    "planner": 1.496,
}

# The highest difficulty in each tier. Above the last lies `expert`.
TIER_LIMITS = {"easy": 35.0, "medium": 72.0, "hard": 96.0}
TIERS = (*TIER_LIMITS, "expert", "unwinnable")


class Band(NamedTuple):
    """A range of difficulty, ends included, and the share of a bank that it should fill."""

    lowest: float
    highest: float
    share: float = 1.0

    def holds(self, difficulty: float) -> bool:
        """Whether `difficulty` lies in the range."""
        return self.lowest <= difficulty <= self.highest


DEFAULT_BANK_SIZE = 2000

# Each tier's bank takes the core of the tier, so that neighbouring banks feel different.
# Winnable comes last, so that it takes only what they do not need.
BANK_BANDS = {
    "easy": (Band(0, 22),),
    "medium": (Band(45, 62),),
    "hard": (Band(82, 93),),
    "winnable": (Band(0, 22, 0.2), Band(22, 45, 0.35), Band(45, 62, 0.25), Band(62, 82, 0.2)),
}


def unrounded_difficulty(evidence: Evidence, maths: ModuleType = math) -> float:
    """The model itself. NumPy's last bits may differ from one machine to the next, so no rating uses it."""
    log_odds = sum(WEIGHTS[name] * value for name, value in evidence.features(maths).items())
    difficulty: float = 100 / (1 + maths.exp(log_odds))
    return difficulty


def difficulty_of(evidence: Evidence) -> float:
    """The difficulty of a winnable deal, from 0 to 100, to two decimals."""
    return round(unrounded_difficulty(evidence), 2)


def tier_of(difficulty: float, needs_a_pass: bool) -> str:
    """The tier of a winnable deal. One that can be won only by passing up a play is `expert`."""
    if needs_a_pass:
        return "expert"
    return next((tier for tier, limit in TIER_LIMITS.items() if difficulty <= limit), "expert")
