"""The game under `draw any` as tables, read forward from the deal or backward from the win.

Of two ways to the same layout and foundation rank, the one with fewer draws can copy whatever the other
does. So every move is "take the card of column c", at a *price*: the fewest draws, in all, at which that
can happen. A *move* is a rank and its price, and two tables say all that follows from it:

    prices[move]   for each rank as the next card, its move; the lower price is the lower number
    slacks[move]   what to add to the slack of the columns to get the slack of the whole position

The backward side plays the same lines in reverse. It takes each column's buried card first, counts draws
from the end of the stock, and ends each run on the stock card (or the starter) that began it. It fills the
same two tables, so one search serves both sides.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import FOUNDATION, HEIGHTS, NEVER, NO_RANK, SPOTS, STOCK, accepts_table
from golfsolve.engine.runtime.arrays import Array, aligned_zeros, per_thread
from golfsolve.engine.runtime.compile import step
from golfsolve.engine.runtime.intrinsics import (
    Pointer,
    Vector,
    add,
    filled_like,
    greatest,
    least,
    load,
    lowest_bit,
    pointer,
    store,
    subtract,
)
from golfsolve.engine.supply import DEMAND, SETS, SUPPLY, UNDRAWN, slack_table
from golfsolve.game.deal import COLUMN_CARDS, COLUMNS, STOCK_SIZE
from golfsolve.game.rules import Rules

FORWARD, BACKWARD = 0, 1
UNPLAYED = 2  # Tables with which the backward side takes a card for nothing, as one that the line leaves.
PRICES = 16  # Lanes in a row of prices: one for each rank, and spare ones that stay at NEVER.
MOVES = (NEVER + 1) * PRICES  # A move is price * PRICES + rank.
_RANKS = np.arange(PRICES, dtype=np.int16)


class Sides(NamedTuple):
    """The tables of both sides for one board at a time. The last three have a first index for the side."""

    slack_table: Array
    followers: Array  # For each rank: 0 for the ranks that play on it, and NEVER * PRICES for the rest.
    leaders: Array  # For each rank: 0 for the ranks that it plays on, and NEVER * PRICES for the rest.
    rank_at: Array
    prices: Array
    slacks: Array


@per_thread
def thread_sides(rules: Rules) -> Sides:
    """This thread's tables for `rules`, ready for `fill_sides`."""
    accepts = np.zeros(PRICES, np.int64)
    accepts[: NO_RANK + 1] = accepts_table(rules)
    followers = np.where(accepts[:, None] >> np.arange(PRICES) & 1, 0, NEVER * PRICES).astype(np.int16)
    table = slack_table(rules)
    slacks = aligned_zeros(np.int8, 3, MOVES, SETS)
    slacks[:] = table[UNDRAWN + NEVER]
    slacks[UNPLAYED, :NO_RANK] = COLUMN_CARDS
    prices = aligned_zeros(np.int16, 3, MOVES, PRICES)
    prices[UNPLAYED] = np.arange(PRICES)
    return Sides(table, followers, followers.T.copy(), np.zeros((2, SPOTS), np.uint8), prices, slacks)


@step
def _as_moves(prices: Vector) -> Vector:
    """From price * PRICES in each lane to that lane's move."""
    return add(prices, load(pointer(_RANKS), 0, PRICES))


@step
def _fill_forward(sides: Sides, board: Pointer) -> None:
    table, followers = pointer(sides.slack_table), pointer(sides.followers)
    prices, slacks = pointer(sides.prices[FORWARD]), pointer(sides.slacks[FORWARD])
    by_drawing = load(followers, NO_RANK, PRICES)
    for draws in range(STOCK_SIZE, -1, -1):
        now = filled_like(by_drawing, draws * PRICES)
        undrawn = load(table, UNDRAWN + draws, SETS)
        for rank in range(NO_RANK):
            move = draws * PRICES + rank
            store(prices, move, _as_moves(least(by_drawing, greatest(load(followers, rank, PRICES), now))))
            store(slacks, move, add(undrawn, load(table, DEMAND + rank, SETS)))
        by_drawing = least(by_drawing, greatest(load(followers, board[FOUNDATION + draws], PRICES), now))


@step
def _fill_backward(sides: Sides, board: Pointer) -> None:
    table, leaders = pointer(sides.slack_table), pointer(sides.leaders)
    prices, slacks = pointer(sides.prices[BACKWARD]), pointer(sides.slacks[BACKWARD])
    for rank in range(NO_RANK):
        may_precede = load(leaders, rank, PRICES)
        earlier_cards = load(table, SUPPLY + NO_RANK, SETS)
        by_ending_the_run = NEVER
        for price in range(STOCK_SIZE, -1, -1):
            run_starter = board[STOCK + STOCK_SIZE - 1 - price]
            if leaders[rank * PRICES + run_starter] == 0:
                by_ending_the_run = price + 1
            in_the_run = greatest(may_precede, filled_like(may_precede, price * PRICES))
            move = price * PRICES + rank
            in_another_run = filled_like(may_precede, by_ending_the_run * PRICES)
            store(prices, move, _as_moves(least(in_the_run, in_another_run)))
            earlier_cards = add(earlier_cards, load(table, SUPPLY + run_starter, SETS))
            store(slacks, move, subtract(earlier_cards, load(table, SUPPLY + rank, SETS)))


@step
def fill_sides(sides: Sides, board: Pointer, layout: int) -> None:
    """Fill in both sides. `read_columns` and `start_slack` must have run for the forward side."""
    _fill_forward(sides, board)
    _fill_backward(sides, board)
    forward, backward = pointer(sides.rank_at[FORWARD]), pointer(sides.rank_at[BACKWARD])
    for column in range(COLUMNS):
        empty = column * HEIGHTS
        height = lowest_bit(layout >> empty)
        backward[empty] = NO_RANK
        for row in range(height):
            backward[empty + height - row] = forward[empty + 1 + row]
