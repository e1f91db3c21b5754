"""The functions for a player who cannot see the stock."""

from typing import TYPE_CHECKING

from golfsolve.api.deals import PositionLike, check
from golfsolve.batch.dealing import DealerLike
from golfsolve.formats.notation.moves import moves_from
from golfsolve.game.position import Position
from golfsolve.game.rules import DEFAULT_RULES, Rules

if TYPE_CHECKING:
    from golfsolve.hidden.odds import Odds
    from golfsolve.hidden.review import Review


def odds(
    deal: PositionLike,
    moves: str = "",
    *,
    dealer: DealerLike = "mulberry32",
    rules: Rules = DEFAULT_RULES,
    estimate: bool = False,
    memory: float | None = None,
    jobs: int | None = None,
    progress: bool = False,
) -> "Odds":
    """The best chance of a win after `moves`, and that of each legal move. The stock's order is ignored.

    Exact work that needs more than `memory` GB raises GolfError at once. `estimate` asks the expert instead.
    """
    from golfsolve.hidden.odds import estimated_odds, exact_odds

    position = check(_classic_start(deal, dealer, rules, "`odds`"), moves).filled_in()
    if estimate:
        return estimated_odds(position)
    return exact_odds(position, memory=memory, jobs=jobs, progress=progress)


def review(
    deal: PositionLike,
    moves: str,
    *,
    dealer: DealerLike = "mulberry32",
    rules: Rules = DEFAULT_RULES,
    estimate: bool = False,
    memory: float | None = None,
    jobs: int | None = None,
    progress: bool = False,
) -> "Review":
    """What each of `moves` did to the chance of a win, and whether the moves or the cards decided it."""
    from golfsolve.hidden.odds import estimated_odds, odds_along
    from golfsolve.hidden.review import review_line

    start = _classic_start(deal, dealer, rules, "`review`")
    moves = moves_from(start, moves)
    positions = start.along(moves)  # An illegal move raises here, before the long work.
    if estimate:
        along = [estimated_odds(position.filled_in()) for position in positions]
    else:
        along = odds_along(start.filled_in(), moves, memory=memory, jobs=jobs, progress=progress)
    return review_line(start, moves, along)


def require_classic(rules: Rules, command: str) -> None:
    """Raise InputError unless the rules are classic Golf's, for which alone the odds are worked out."""
    rules.variant.require_classic(command, "`solve`, `hint`, `explain` or `playtest`")


def _classic_start(deal: PositionLike, dealer: DealerLike, rules: Rules, command: str) -> Position:
    start = check(deal, dealer=dealer, rules=rules)
    require_classic(start.rules, command)
    return start
