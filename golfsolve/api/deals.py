"""The functions for one deal or position, with the stock known."""

import os
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from golfsolve.batch.sources import DealerLike, DealLike, one_deal
from golfsolve.errors import InputError
from golfsolve.formats.deals.entry import Entry
from golfsolve.formats.deals.reader import read_entries
from golfsolve.game.deal import Deal
from golfsolve.game.position import Position, parse_moves
from golfsolve.game.rules import DEFAULT_RULES, Rules

if TYPE_CHECKING:
    from golfsolve.rating.advice import Hint, Solution
    from golfsolve.rating.explanation import Explanation


def deal(seed: DealLike, *, dealer: DealerLike = "mulberry32") -> Deal:
    """The deal for a seed, or the one that a card string spells."""
    return one_deal(seed, dealer)


def check(
    deal: DealLike, moves: str = "", *, dealer: DealerLike = "mulberry32", rules: Rules = DEFAULT_RULES
) -> Position:
    """The position after `moves`. Raises IllegalMoveError at the first illegal one."""
    return Position.start(one_deal(deal, dealer), rules).after(moves)


def solve(
    deal: DealLike, moves: str = "", *, dealer: DealerLike = "mulberry32", rules: Rules = DEFAULT_RULES
) -> "Solution":
    """A line that wins from the position after `moves`, or else one that leaves the fewest cards."""
    from golfsolve.rating.advice import solve_position

    return solve_position(check(deal, moves, dealer=dealer, rules=rules))


def hint(
    deal: DealLike, moves: str = "", *, dealer: DealerLike = "mulberry32", rules: Rules = DEFAULT_RULES
) -> "Hint":
    """Each legal move after `moves` with its number of wins, and the move that lost the game if one did."""
    from golfsolve.rating.advice import hint_after

    return hint_after(check(deal, dealer=dealer, rules=rules), parse_moves(moves))


def explain(
    deal: DealLike, *, dealer: DealerLike = "mulberry32", rules: Rules = DEFAULT_RULES
) -> "Explanation":
    """A deal's difficulty and tier, with a sentence or two on why."""
    from golfsolve.rating.explanation import explain_deal

    return explain_deal(check(deal, dealer=dealer, rules=rules))


def read_deals(
    path: str | os.PathLike[str], *, on_invalid: Callable[[InputError], None] | None = None
) -> Iterator[Entry]:
    """Stream the deals of a file in any input format. Bad rows raise, or else go to `on_invalid`."""
    return read_entries(path, on_invalid=on_invalid)
