"""The planner: a simulated player who weighs every run before each draw, and cannot see the stock's order.

It lists where each run from the foundation can end, stopping short included where the rules allow. It scores
each end by the cards cleared, the shape of the columns and the cards still unseen. Then it picks an end by
chance, favouring the best scores: it plays well, and sometimes errs.

No game is sampled. The chance of standing at each layout is carried from draw to draw, so the figure needs no
seed. To bound the work, layouts rarer than _RAREST pool their chances and a few of them stand for the rest.
A change to any constant here changes ratings, and needs a new version in `rating.model`.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import (
    FOUNDATION,
    HEIGHTS,
    LAYOUTS,
    NO_RANK,
    PLAY,
    SPOTS,
    STOCK,
    accepts_table,
    exposed_spot,
    find_playable_spots,
    read_columns,
    useful_draws,
    with_sorted_columns,
)
from golfsolve.engine.runtime.arrays import Array, aligned_zeros, per_thread
from golfsolve.engine.runtime.compile import Kernel, step
from golfsolve.engine.runtime.intrinsics import (
    Pointer,
    add,
    count_bits,
    filled_like,
    load,
    lowest_bit,
    pointer,
    store,
)
from golfsolve.engine.supply import IN_COLUMN, SETS, UNDRAWN, slack_table, start_slack, tightness
from golfsolve.game.deal import COLUMNS, STOCK_SIZE
from golfsolve.game.rules import Rules

# Points for the end of a run.
_CARD_LEFT = -24
_SQUARED_HEIGHT = -1
_OPEN_COLUMN = 16
_NEXT_DRAW_PLAYS = 32  # Times the share of unseen cards on which something would play.
_SHORT_OF_SPARES = -3  # For each neighbour that a set of ranks lacks to have _SPARES spare ones.
_SHORT_OF_NEIGHBOURS = -48  # For each one that it lacks to be cleared at all.
_SPARES = 2
_WIN, _FORBIDDEN = 1 << 20, -(1 << 20)

_DOUBT = 0.875  # An end with one point fewer is this much less likely to be picked.
_WEIGHTS = np.append(np.cumprod([1.0, *[_DOUBT] * 62]), 0.0)
_RAREST = 1 / 1024
_STUCK = 1 << 62  # Marks a layout where some run gets stuck. It lies above every bit of a layout.


class _Scratch(NamedTuple):
    rank_at: Array
    playable_on: Array
    playable_on_stock: Array
    column_slack: Array  # For each spot: the slack of its card and of those under it.
    ends: Array  # Where the runs from one layout can end.
    end_weights: Array
    playable_at: Array  # By layout index. All zero between listings.
    layouts: Array  # Where the planner may stand before a draw.
    chances: Array
    reached: Array  # Where it may stand after the next run.
    chance_at: Array  # By layout index. All zero between draws.


@per_thread
def _scratch() -> _Scratch:
    return _Scratch(
        rank_at=aligned_zeros(np.uint8, SPOTS),
        playable_on=aligned_zeros(np.int64, NO_RANK + 1),
        playable_on_stock=aligned_zeros(np.int64, STOCK_SIZE),
        column_slack=aligned_zeros(np.int8, SPOTS, SETS),
        ends=aligned_zeros(np.int64, LAYOUTS + 1),
        end_weights=aligned_zeros(np.float64, LAYOUTS),
        playable_at=aligned_zeros(np.int64, LAYOUTS),
        layouts=aligned_zeros(np.int64, LAYOUTS),
        chances=aligned_zeros(np.float64, LAYOUTS),
        reached=aligned_zeros(np.int64, LAYOUTS + 1),
        chance_at=aligned_zeros(np.float64, LAYOUTS),
    )


def planner_wins(boards: Array, rules: Rules) -> Array:
    """The planner's chance of a win on each board."""
    return _run(with_sorted_columns(boards), rules, STOCK_SIZE)[0]


def planner_choice(board: Array, rules: Rules) -> dict[int, float]:
    """The planner's next decision: the chance of each layout at which it ends the present run."""
    _, size = _run(board[None], rules, 0)
    return dict(zip(_scratch().layouts[:size].tolist(), _scratch().chances[:size].tolist(), strict=True))


def _run(boards: Array, rules: Rules, most_draws: int) -> tuple[Array, int]:
    wins = np.zeros(len(boards))
    accepts, draw_any = accepts_table(rules), rules.draw == "any"
    return wins, _plan(boards, accepts, slack_table(rules), draw_any, most_draws, _scratch(), wins)


@step
def _read_board(scratch: _Scratch, board: Pointer, accepts: Pointer, table: Pointer) -> tuple[int, int]:
    """Fill in the tables for a board. Returns its layout and the size of its stock."""
    rank_at = pointer(scratch.rank_at)
    layout, _ = read_columns(board, rank_at)
    find_playable_spots(rank_at, accepts, pointer(scratch.playable_on))
    stock_size = 0
    for draw in range(STOCK_SIZE):
        scratch.playable_on_stock[draw] = scratch.playable_on[board[STOCK + draw]]
        stock_size += board[STOCK + draw] != NO_RANK
    below = empty = filled_like(start_slack(board, rank_at, table), 0)
    for spot in range(SPOTS):
        below = add(below, load(table, IN_COLUMN + rank_at[spot], SETS)) if spot % HEIGHTS else empty
        store(pointer(scratch.column_slack), spot, below)
    return layout, stock_size


@step
def _score(scratch: _Scratch, table: Pointer, layout: int, draws: int, unseen: int) -> int:
    """How the planner likes ending a run here. It counts the undrawn cards, and ignores their order."""
    if layout >> SPOTS == 0:
        return _WIN
    slack = load(table, UNDRAWN + draws, SETS)
    useful = count_bits(useful_draws(pointer(scratch.playable_on_stock), layout, draws))
    score: int = _NEXT_DRAW_PLAYS * useful // max(unseen, 1)
    for column in range(COLUMNS):
        spot = exposed_spot(layout, column)
        height = spot - column * HEIGHTS
        slack = add(slack, load(pointer(scratch.column_slack), spot, SETS))
        score += _CARD_LEFT * height + _SQUARED_HEIGHT * height * height + _OPEN_COLUMN * (height > 0)
    return score + _SHORT_OF_SPARES * tightness(slack, _SPARES) + _SHORT_OF_NEIGHBOURS * tightness(slack, 0)


@step
def _weigh_ends(
    scratch: _Scratch, table: Pointer, start: int, top: int, draws: int, unseen: int, may_stop: bool
) -> tuple[int, float]:
    """List and weigh where a run can end, breadth first. Returns how many places, and their total weight."""
    ends, weights, playable_at = (
        pointer(scratch.ends),
        pointer(scratch.end_weights),
        pointer(scratch.playable_at),
    )
    playable_on, rank_at = pointer(scratch.playable_on), pointer(scratch.rank_at)
    ends[0] = start
    playable_at[start >> SPOTS] = playable_on[top] | _STUCK * (playable_on[top] & start == 0)
    done, size, best = 0, 1, _FORBIDDEN
    while done < size:
        layout = ends[done]
        playable = playable_at[layout >> SPOTS] & layout
        can_end = may_stop or playable_at[layout >> SPOTS] & _STUCK != 0
        playable_at[layout >> SPOTS] = 0
        score = weights[done] = _score(scratch, table, layout, draws, unseen) if can_end else _FORBIDDEN
        best = max(best, score)
        while playable:
            spot = lowest_bit(playable)
            playable &= playable - 1
            after = ends[size] = layout - PLAY[spot]
            following = playable_on[rank_at[spot]] & after
            size += playable_at[after >> SPOTS] == 0
            playable_at[after >> SPOTS] |= following or _STUCK
        done += 1
    total = 0.0
    for end in range(size):
        weights[end] = pointer(_WEIGHTS)[min(best - int(weights[end]), len(_WEIGHTS) - 1)]
        total += weights[end]
    return size, total


@step
def _pool_rare_layouts(scratch: _Scratch, reached: int) -> int:
    """Move the reached layouts to `layouts`. A rare one stays each time that the pool fills up."""
    size, pool = 0, _RAREST / 2
    for index in range(reached):
        layout = pointer(scratch.reached)[index]
        chance = pointer(scratch.chance_at)[layout >> SPOTS]
        pointer(scratch.chance_at)[layout >> SPOTS] = 0
        if chance < _RAREST:
            pool += chance
            if pool < _RAREST:
                continue
            chance, pool = _RAREST, pool - _RAREST
        pointer(scratch.layouts)[size], pointer(scratch.chances)[size] = layout, chance
        size += 1
    return size


@Kernel
def _plan(
    boards: Array,
    accepts: Array,
    slack_rows: Array,
    draw_any: bool,
    most_draws: int,
    scratch: _Scratch,
    wins: Array,
) -> int:
    """Returns the number of layouts at which the last board's play may have ended."""
    table, chance_at = pointer(slack_rows), pointer(scratch.chance_at)
    size = 0
    for deal in range(len(boards)):
        board = pointer(boards[deal])
        scratch.layouts[0], stock_size = _read_board(scratch, board, pointer(accepts), table)
        scratch.chances[0], size = 1.0, 1
        for draws in range(min(stock_size, most_draws) + 1):
            top, unseen, reached = board[FOUNDATION + draws], stock_size - draws, 0
            for index in range(size):
                start, may_stop = pointer(scratch.layouts)[index], draw_any and unseen > 0
                ends, total = _weigh_ends(scratch, table, start, top, draws, unseen, may_stop)
                share = pointer(scratch.chances)[index] / total
                for end in range(ends):
                    layout = pointer(scratch.reached)[reached] = pointer(scratch.ends)[end]
                    chance = share * pointer(scratch.end_weights)[end]
                    reached += (chance > 0) & (chance_at[layout >> SPOTS] == 0)
                    chance_at[layout >> SPOTS] += chance
            wins[deal] = min(chance_at[0], 1.0)
            size = _pool_rare_layouts(scratch, reached)
    return size
