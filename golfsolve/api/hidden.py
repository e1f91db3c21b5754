"""The functions for a player who cannot see the stock."""

from typing import TYPE_CHECKING

from golfsolve.api.deals import PositionLike, check
from golfsolve.batch.dealing import DealerLike
from golfsolve.game.position import parse_moves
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

    position = check(deal, moves, dealer=dealer, rules=rules).filled_in()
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

    start, moves = check(deal, dealer=dealer, rules=rules), parse_moves(moves)
    positions = start.along(moves)  # An illegal move raises here, before the long work.
    if estimate:
        along = [estimated_odds(position.filled_in()) for position in positions]
    else:
        along = odds_along(start.filled_in(), moves, memory=memory, jobs=jobs, progress=progress)
    return review_line(start, moves, along)
