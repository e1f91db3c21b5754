"""The functions for one deal or position, with the stock known."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

from golfsolve.batch.dealing import DealerLike
from golfsolve.batch.sources import DealLike, one_deal
from golfsolve.errors import InputError
from golfsolve.formats.deals.boards import opens_board, parse_board
from golfsolve.formats.deals.entry import Entry
from golfsolve.formats.deals.reader import read_entries
from golfsolve.formats.notation.cards import parse_deal
from golfsolve.game.deal import Deal
from golfsolve.game.position import Position, parse_moves
from golfsolve.game.rules import DEFAULT_RULES, Rules, require_rules

if TYPE_CHECKING:
    from golfsolve.rating.advice import Hint, Solution
    from golfsolve.rating.explanation import Explanation

PositionLike: TypeAlias = DealLike | Position
"""A deal in any form, the text of a board, or a position, whose own rules then hold."""


def deal(seed: DealLike, *, dealer: DealerLike = "mulberry32") -> Deal:
    """The deal for a seed, or the one that a card string or the text of a board spells."""
    dealt = check(seed, dealer=dealer).deal
    dealt.require_whole()
    return dealt


def check(
    deal: PositionLike, moves: str = "", *, dealer: DealerLike = "mulberry32", rules: Rules = DEFAULT_RULES
) -> Position:
    """The position after `moves`. Raises IllegalMoveError at the first illegal one."""
    return _position_of(deal, dealer, require_rules(rules)).after(moves)


def solve(
    deal: PositionLike,
    moves: str = "",
    *,
    dealer: DealerLike = "mulberry32",
    rules: Rules = DEFAULT_RULES,
    fewest_draws: bool = False,
) -> "Solution":
    """A line that wins from the position after `moves`, or else one that leaves the fewest cards.

    With `fewest_draws`, no win from there draws fewer cards.
    """
    from golfsolve.rating.advice import solve_position

    return solve_position(check(deal, moves, dealer=dealer, rules=rules), fewest_draws)


def hint(
    deal: PositionLike, moves: str = "", *, dealer: DealerLike = "mulberry32", rules: Rules = DEFAULT_RULES
) -> "Hint":
    """Each legal move after `moves` with its number of wins, and the move that lost the game if one did."""
    from golfsolve.rating.advice import hint_after

    return hint_after(check(deal, dealer=dealer, rules=rules), parse_moves(moves))


def explain(
    deal: PositionLike, *, dealer: DealerLike = "mulberry32", rules: Rules = DEFAULT_RULES
) -> "Explanation":
    """A deal's difficulty and tier, with a sentence or two on why. A position stands for its deal."""
    from golfsolve.rating.explanation import explain_deal

    position = check(deal, dealer=dealer, rules=rules)
    return explain_deal(Position.start(position.deal, position.rules))


def read_deals(
    path: str | os.PathLike[str],
    *,
    on_invalid: Callable[[InputError], None] | None = None,
    in_progress: bool = False,
) -> Iterator[Entry]:
    """Stream the deals of a file in any input format. Bad rows raise, or else go to `on_invalid`.

    With `in_progress`, a board may be a game in progress, and its stock may be hidden.
    """
    return read_entries(path, on_invalid=on_invalid, in_progress=in_progress)


def _position_of(given: PositionLike, dealer: DealerLike, rules: Rules) -> Position:
    if isinstance(given, Position):
        if rules is not DEFAULT_RULES and rules != given.rules:
            raise InputError(f"the position has its own rules ({given.rules}): leave out `rules`")
        return given
    if isinstance(given, Entry) and given.position:
        return replace(given.position, rules=rules)
    if isinstance(given, str) and any(map(opens_board, given.splitlines())):
        return replace(parse_board(given), rules=rules)
    # A batch keeps only a card string, which does not say what was filled in.
    if isinstance(given, str):
        given = parse_deal(given)
    elif isinstance(given, Entry) and given.deal:
        given = given.deal
    return Position.start(given if isinstance(given, Deal) else one_deal(given, dealer), rules)
