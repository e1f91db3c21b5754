"""An exact, fast Golf solitaire solver and difficulty rater.

The names in `__all__` are the public API. Every module of this package is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from golfsolve.engine.runtime import forking  # noqa: F401  Its hooks must be there before the first call.
from golfsolve.errors import GolfError, IllegalMoveError, InputError
from golfsolve.formats.deals.entry import Entry
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import Dealer
from golfsolve.game.position import Position
from golfsolve.game.rules import Rules
from golfsolve.game.variant import Variant
from golfsolve.version import __version__

if TYPE_CHECKING:
    from golfsolve.api.banks import build_banks, export_banks, extend_banks, replace_in_bank
    from golfsolve.api.batches import write_results
    from golfsolve.api.calibration import calibrate
    from golfsolve.api.dealers import identify, nearest_dealer
    from golfsolve.api.deals import check, deal, hint, read_deals, solve
    from golfsolve.api.design import explain, tune, tune_many
    from golfsolve.api.hidden import odds, review
    from golfsolve.api.variants import variants
    from golfsolve.banks.check.verification import Verification, verify_banks
    from golfsolve.banks.report.page import report_banks
    from golfsolve.banks.store.reading import shipped_banks
    from golfsolve.batch.arrays import classify, playtest, rate, simulate
    from golfsolve.batch.dealer_command import DealerCommand
    from golfsolve.batch.games import Games
    from golfsolve.batch.summary import GameSummary, Summary, stats
    from golfsolve.bench.suite import run_benchmark
    from golfsolve.calibration.report import Calibration
    from golfsolve.design.explaining import Explanation
    from golfsolve.design.traps import Trap
    from golfsolve.design.tuning import Tuning
    from golfsolve.game.identifying import NearMatch
    from golfsolve.game.players import View
    from golfsolve.hidden.odds import MoveOdds, Odds
    from golfsolve.hidden.review import Review, ReviewedMove
    from golfsolve.rating.advice import Choice, Hint, Solution
    from golfsolve.rating.playtesting import Playtests
    from golfsolve.rating.ratings import Rating, Ratings
    from golfsolve.web.module import write_module
    from golfsolve.web.server import serve
    from golfsolve.web.site import write_site
else:
    # These load on first use, so that a command imports only what it runs.
    _LAZY = {
        "api.banks": ["build_banks", "export_banks", "extend_banks", "replace_in_bank"],
        "api.batches": ["write_results"],
        "api.calibration": ["calibrate"],
        "api.dealers": ["identify", "nearest_dealer"],
        "api.deals": ["check", "deal", "hint", "read_deals", "solve"],
        "api.design": ["explain", "tune", "tune_many"],
        "api.hidden": ["odds", "review"],
        "api.variants": ["variants"],
        "banks.check.verification": ["Verification", "verify_banks"],
        "banks.report.page": ["report_banks"],
        "banks.store.reading": ["shipped_banks"],
        "batch.arrays": ["classify", "playtest", "rate", "simulate"],
        "batch.dealer_command": ["DealerCommand"],
        "batch.games": ["Games"],
        "batch.summary": ["GameSummary", "Summary", "stats"],
        "bench.suite": ["run_benchmark"],
        "calibration.report": ["Calibration"],
        "design.explaining": ["Explanation"],
        "design.traps": ["Trap"],
        "design.tuning": ["Tuning"],
        "game.identifying": ["NearMatch"],
        "game.players": ["View"],
        "hidden.odds": ["MoveOdds", "Odds"],
        "hidden.review": ["Review", "ReviewedMove"],
        "rating.advice": ["Choice", "Hint", "Solution"],
        "rating.playtesting": ["Playtests"],
        "rating.ratings": ["Rating", "Ratings"],
        "web.module": ["write_module"],
        "web.server": ["serve"],
        "web.site": ["write_site"],
    }

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                return getattr(import_module(f"golfsolve.{module}"), name)
        raise AttributeError(f"module 'golfsolve' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Calibration",
    "Choice",
    "Deal",
    "Dealer",
    "DealerCommand",
    "Entry",
    "Explanation",
    "GameSummary",
    "Games",
    "GolfError",
    "Hint",
    "IllegalMoveError",
    "InputError",
    "MoveOdds",
    "NearMatch",
    "Odds",
    "Playtests",
    "Position",
    "Rating",
    "Ratings",
    "Review",
    "ReviewedMove",
    "Rules",
    "Solution",
    "Summary",
    "Trap",
    "Tuning",
    "Variant",
    "Verification",
    "View",
    "__version__",
    "build_banks",
    "calibrate",
    "check",
    "classify",
    "deal",
    "explain",
    "export_banks",
    "extend_banks",
    "hint",
    "identify",
    "nearest_dealer",
    "odds",
    "playtest",
    "rate",
    "read_deals",
    "replace_in_bank",
    "report_banks",
    "review",
    "run_benchmark",
    "serve",
    "shipped_banks",
    "simulate",
    "solve",
    "stats",
    "tune",
    "tune_many",
    "variants",
    "verify_banks",
    "write_module",
    "write_results",
    "write_site",
]
