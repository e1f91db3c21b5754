"""The game under `draw any` as tables, read forward from the deal or backward from the win.

Of two ways to the same layout and foundation rank, the one with fewer draws can copy whatever the other
does. So every move is "take the card of column c", at a *price*: the fewest draws, in all, at which that
can happen. A *move* is a rank and its price, and a side's tables say all that follows from it.

The backward side plays the same lines in reverse. It takes each column's buried card first, counts draws
from the end of the stock, and ends each run on the stock card (or the starter) that began it. It fills the
same tables, so one search serves both sides.

For example, let the last three draws turn up a 9, a 4 and a K, and let a 5 be played after the 9:

    forward, 14 draws before it   the next card may be a 4 or a 6, in the same run     price 14
                                  a 3 or a 5, on the 4                                 price 15
                                  a Q, on the K                                        price 16

Or let the 5 be played after the 4:

    backward, 1 draw after it     the card before may be a 4 or a 6, in the same run   price 1
                                  any other, since the 5 plays on the drawn 4          price 2
"""

from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import FOUNDATION, HEIGHTS, NEVER, NO_RANK, SPOTS, accepts_table
from golfsolve.engine.runtime.arrays import Array, aligned_zeros, per_thread
from golfsolve.engine.runtime.compile import step
from golfsolve.engine.runtime.intrinsics import (
    Pointer,
    Vector,
    add,
    filled_like,
    greatest_unsigned,
    least_unsigned,
    load,
    pointer,
    store,
    subtract,
)
from golfsolve.engine.supply import DEMAND, IN_COLUMN, SETS, STRETCHES, SUPPLY, UNDRAWN, slack_table
from golfsolve.game.cards import RANKS
from golfsolve.game.deal import COLUMNS, STOCK_SIZE
from golfsolve.game.rules import Rules

# A move is the byte price * RANK_CODES + rank, so of two moves of one rank the cheaper is the lower.
RANK_CODES = NO_RANK + 1
_MOVES = (NEVER + 1) * RANK_CODES
NO_MOVE = _MOVES - 1
assert np.iinfo(np.uint8).max >= NO_MOVE, "a move is held in a byte"
RANK_LANES = 16  # In a row of moves: one for each rank code, and spare ones.
_NEVER_JOINS = NEVER * RANK_CODES
_RANK_OF_LANE = np.minimum(np.arange(RANK_LANES), NO_RANK).astype(np.uint8)

# A layout's *shape* is a row of bytes, so that a play changes all of it with one subtraction:
#     [ exposed rank of each column | spare | height of each column | sum of the squared heights ]
SHAPE = RANK_LANES
EXPOSED, HEIGHT, UNEVENNESS = 0, SHAPE // 2, SHAPE - 1

# Slack is added with saturation, so these two outweigh any slack and any reserve.
HOPELESS, _CERTAIN = -128, 127

# The least wastes of two sets are seldom on one line, so a set that joins both parities has a larger reserve
# than its parts. Two such sets stand in for the weakest stretch of each parity.
_SETS = (*STRETCHES[: SETS // 2 - 1], RANKS, *STRETCHES[SETS // 2 : -1], RANKS[:7])


class Side(NamedTuple):
    """One direction of play. Rows for an empty column or the price NEVER have a hopeless slack."""

    next_moves: Pointer  # [move]: the cheapest move of each rank as the next card
    slacks: Pointer  # [move]: what to add to the slack of the columns to get that of the whole position
    shape_steps: Pointer  # [spot]: what taking its card subtracts from a shape
    slack_steps: Pointer  # [spot]: what it subtracts from the slack of the columns
    start: Pointer  # The shape before any card is taken.


class Sides(NamedTuple):
    """The tables for one board at a time."""

    slack_table: Array
    followers: Array  # [rank]: 0 for the ranks that play on it, and _NEVER_JOINS for the rest
    leaders: Array  # [rank]: 0 for the ranks that it plays on, and _NEVER_JOINS for the rest
    rank_at: Array
    forward: Side
    backward: Side
    leaving: Side  # The backward side while it takes, for nothing, the cards that a line leaves.


def _new_side() -> Side:
    next_moves, slacks = aligned_zeros(np.uint8, _MOVES, RANK_LANES), aligned_zeros(np.int8, _MOVES, SETS)
    next_moves[:], slacks[:] = NO_MOVE, HOPELESS
    steps = aligned_zeros(np.uint8, SPOTS, SHAPE), aligned_zeros(np.int8, SPOTS, SETS)
    return Side(next_moves, slacks, *steps, aligned_zeros(np.uint8, SHAPE))


@per_thread
def thread_sides(rules: Rules) -> Sides:
    """This thread's tables for `rules`, ready for `fill_sides`."""
    accepts = np.zeros(RANK_LANES, np.int64)
    accepts[: NO_RANK + 1] = accepts_table(rules)
    followers = np.where(accepts[:, None] >> np.arange(RANK_LANES) & 1, 0, _NEVER_JOINS).astype(np.uint8)
    forward, backward, free = _new_side(), _new_side(), _new_side()
    free.next_moves[:], free.slacks[:NO_RANK] = _RANK_OF_LANE, _CERTAIN
    leaving = backward._replace(next_moves=free.next_moves, slacks=free.slacks)
    rank_at = np.zeros(SPOTS, np.uint8)
    return Sides(
        slack_table(rules, _SETS), followers, followers.T.copy(), rank_at, forward, backward, leaving
    )


@step
def moves_at(price: int) -> Vector:
    """The move of each rank at one price."""
    ranks = load(pointer(_RANK_OF_LANE), 0, RANK_LANES)
    return add(ranks, filled_like(ranks, price * RANK_CODES))


@step
def _joining_moves(joins: Pointer, rank: int, price: int) -> Vector:
    """The move at `price` of each rank that joins `rank`, and at NEVER of the rest."""
    never_or_nothing = load(joins, rank, RANK_LANES)
    return greatest_unsigned(add(never_or_nothing, moves_at(0)), moves_at(price))


@step
def _fill_forward(sides: Sides, board: Pointer) -> None:
    """The next card goes on with the run, or waits for the first later draw that takes it."""
    by_drawing = moves_at(NEVER)
    for price in range(STOCK_SIZE, -1, -1):
        undrawn = load(sides.slack_table, UNDRAWN + price, SETS)
        for rank in range(NO_RANK):
            move, in_the_run = price * RANK_CODES + rank, _joining_moves(sides.followers, rank, price)
            store(sides.forward.next_moves, move, least_unsigned(in_the_run, by_drawing))
            store(sides.forward.slacks, move, add(undrawn, load(sides.slack_table, DEMAND + rank, SETS)))
        by_drawing = least_unsigned(
            by_drawing, _joining_moves(sides.followers, board[FOUNDATION + price], price)
        )


@step
def _fill_backward(sides: Sides, board: Pointer) -> None:
    """The card before lies in the same run, or else before the latest draw that takes this card."""
    for rank in range(NO_RANK):
        own_supply = load(sides.slack_table, SUPPLY + rank, SETS)
        turned_so_far, by_ending_the_run = filled_like(own_supply, 0), NEVER
        for price in range(STOCK_SIZE, -1, -1):
            move, turned = price * RANK_CODES + rank, board[FOUNDATION + STOCK_SIZE - price]
            if sides.leaders[rank * RANK_LANES + turned] == 0:
                by_ending_the_run = price + 1
            in_the_run = _joining_moves(sides.leaders, rank, price)
            store(sides.backward.next_moves, move, least_unsigned(in_the_run, moves_at(by_ending_the_run)))
            # Only what comes before a card can supply the cards up to it.
            turned_so_far = add(turned_so_far, load(sides.slack_table, SUPPLY + turned, SETS))
            store(sides.backward.slacks, move, subtract(turned_so_far, own_supply))


@step
def _fill_steps(sides: Sides, side: Side, buried_first: bool) -> None:
    """Stack each column's cards as this side takes them, and note what each one adds."""
    side.start[UNEVENNESS] = 0
    for column in range(COLUMNS):
        empty, height, exposed = column * HEIGHTS, 0, NO_RANK
        for row in range(1, HEIGHTS):
            rank = sides.rank_at[empty + (HEIGHTS - row if buried_first else row)]
            if rank != NO_RANK:
                height += 1
                spot = empty + height
                side.shape_steps[spot * SHAPE + EXPOSED + column] = rank - exposed
                side.shape_steps[spot * SHAPE + HEIGHT + column] = 1
                side.shape_steps[spot * SHAPE + UNEVENNESS] = 2 * height - 1
                store(side.slack_steps, spot, load(sides.slack_table, IN_COLUMN + rank, SETS))
                exposed = rank
        side.start[EXPOSED + column], side.start[HEIGHT + column] = exposed, height
        side.start[UNEVENNESS] += height * height


@step
def fill_sides(sides: Sides, board: Pointer) -> None:
    """Fill in both sides. `read_columns` and `start_slack` must have run."""
    _fill_forward(sides, board)
    _fill_backward(sides, board)
    for side, buried_first in ((sides.forward, False), (sides.backward, True)):
        _fill_steps(sides, side, buried_first)
