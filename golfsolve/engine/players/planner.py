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
    NEVER,
    NO_RANK,
    PLAY,
    SPOTS,
    STOCK,
    accepts_table,
    find_playable_spots,
    find_taking_draws,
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
_ODD_SETS = "A K A3 JK A35 9JK A357 79JK A3579 579JK A3579J 3579JK A3579JK 3 5 7"
_EVEN_SETS = "2 Q 24 TQ 246 8TQ 2468 68TQ 2468T 468TQ 2468TQ 4 6 8 T 46"
_RANK_SETS = (*_ODD_SETS.split(), *_EVEN_SETS.split())  # Its own, so that tuning a prune changes no rating.
_WIN, _FORBIDDEN = 1 << 20, -(1 << 20)

# The same points as tables. For each spot, and for each number of unseen cards and of useful ones among them.
_COLUMN_POINTS = np.tile(
    [_CARD_LEFT * h + _SQUARED_HEIGHT * h * h + _OPEN_COLUMN * (h > 0) for h in range(HEIGHTS)], COLUMNS
)
_DRAW_POINTS = _NEXT_DRAW_PLAYS * np.arange(NEVER) // np.arange(NEVER).clip(1)[:, None]

_DOUBT = 0.875  # An end with one point fewer is this much less likely to be picked.
_WEIGHTS = np.append(np.cumprod([1.0, *[_DOUBT] * 62]), 0.0)
_RAREST = 1 / 1024
_STUCK = 1 << 62  # Marks a layout where some run gets stuck. It lies above every bit of a layout.


class PlannerScratch(NamedTuple):
    """The tables for one board at a time, and room for the planner's choices."""

    accepts: Array
    slack_table: Array
    rank_at: Array
    playable_on: Array
    taken_at: Array
    column_slack: Array  # For each spot: the slack of its card and of those under it.
    ends: Array  # Where the runs from one layout can end.
    end_weights: Array
    playable_at: Array  # By layout index. All zero between listings.
    layouts: Array  # Where the planner may stand before a draw.
    chances: Array
    reached: Array  # Where it may stand after the next run.
    chance_at: Array  # By layout index. All zero between draws.


@per_thread
def planner_scratch(rules: Rules) -> PlannerScratch:
    """This thread's room."""
    return PlannerScratch(
        accepts=accepts_table(rules),
        slack_table=slack_table(rules, _RANK_SETS),
        rank_at=aligned_zeros(np.uint8, SPOTS),
        playable_on=aligned_zeros(np.int64, NO_RANK + 1),
        taken_at=aligned_zeros(np.int64, SPOTS),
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
    scratch, size = planner_scratch(rules), _run(board[None], rules, 0)[1]
    return dict(zip(scratch.layouts[:size].tolist(), scratch.chances[:size].tolist(), strict=True))


def _run(boards: Array, rules: Rules, most_draws: int) -> tuple[Array, int]:
    wins = np.zeros(len(boards))
    return wins, _plan(boards, rules.draw == "any", most_draws, planner_scratch(rules), wins)


@step
def read_board(scratch: PlannerScratch, board: Pointer) -> tuple[int, int]:
    """Fill in the tables for a board. Returns its layout and the size of its stock."""
    rank_at, table = scratch.rank_at, scratch.slack_table
    layout, _ = read_columns(board, rank_at)
    find_playable_spots(rank_at, scratch.accepts, scratch.playable_on)
    find_taking_draws(board, rank_at, scratch.accepts, scratch.taken_at)
    stock_size = 0
    for draw in range(STOCK_SIZE):
        stock_size += board[STOCK + draw] != NO_RANK
    below = empty = filled_like(start_slack(board, rank_at, table), 0)
    for spot in range(SPOTS):
        below = add(below, load(table, IN_COLUMN + rank_at[spot], SETS)) if spot % HEIGHTS else empty
        store(scratch.column_slack, spot, below)
    return layout, stock_size


@step
def _score(scratch: PlannerScratch, layout: int, draws: int, unseen: int) -> int:
    """How the planner likes ending a run here. It counts the undrawn cards, and ignores their order."""
    if layout >> SPOTS == 0:
        return _WIN
    slack = load(scratch.slack_table, UNDRAWN + draws, SETS)
    useful = count_bits(useful_draws(scratch.taken_at, layout) >> draws + 1)
    score: int = pointer(_DRAW_POINTS)[unseen * NEVER + useful]
    for _ in range(COLUMNS):
        slack = add(slack, load(scratch.column_slack, lowest_bit(layout), SETS))
        score += pointer(_COLUMN_POINTS)[lowest_bit(layout)]
        layout &= layout - 1
    return score + _SHORT_OF_SPARES * tightness(slack, _SPARES) + _SHORT_OF_NEIGHBOURS * tightness(slack, 0)


@step
def weigh_ends(
    scratch: PlannerScratch, start: int, top: int, draws: int, unseen: int, may_stop: bool
) -> tuple[int, float]:
    """List and weigh where a run can end, breadth first. Returns how many places, and their total weight."""
    ends, weights = scratch.ends, scratch.end_weights
    playable_on, playable_at = scratch.playable_on, scratch.playable_at
    ends[0] = start
    playable_at[start >> SPOTS] = playable_on[top] | _STUCK * (playable_on[top] & start == 0)
    done, size, best = 0, 1, _FORBIDDEN
    while done < size:
        layout = ends[done]
        playable = playable_at[layout >> SPOTS] & layout
        can_end = may_stop or playable_at[layout >> SPOTS] & _STUCK != 0
        playable_at[layout >> SPOTS] = 0
        score = weights[done] = _score(scratch, layout, draws, unseen) if can_end else _FORBIDDEN
        best = max(best, score)
        while playable:
            spot = lowest_bit(playable)
            playable &= playable - 1
            after = ends[size] = layout - pointer(PLAY)[spot]
            following = playable_on[scratch.rank_at[spot]] & after
            size += playable_at[after >> SPOTS] == 0
            playable_at[after >> SPOTS] |= following or _STUCK
        done += 1
    total = 0.0
    for end in range(size):
        weights[end] = pointer(_WEIGHTS)[min(best - int(weights[end]), len(_WEIGHTS) - 1)]
        total += weights[end]
    return size, total


@step
def _pool_rare_layouts(scratch: PlannerScratch, reached: int) -> int:
    """Move the reached layouts to `layouts`. A rare one stays each time that the pool fills up."""
    size, pool = 0, _RAREST / 2
    for index in range(reached):
        layout = scratch.reached[index]
        chance = scratch.chance_at[layout >> SPOTS]
        scratch.chance_at[layout >> SPOTS] = 0
        if chance < _RAREST:
            pool += chance
            if pool < _RAREST:
                continue
            chance, pool = _RAREST, pool - _RAREST
        scratch.layouts[size], scratch.chances[size] = layout, chance
        size += 1
    return size


@Kernel
def _plan(boards: Array, draw_any: bool, most_draws: int, room: PlannerScratch, wins: Array) -> int:
    """Returns the number of layouts at which the last board's play may have ended."""
    scratch = pointer(room)
    chance_at, size = scratch.chance_at, 0
    for deal in range(len(boards)):
        board = pointer(boards[deal])
        scratch.layouts[0], stock_size = read_board(scratch, board)
        scratch.chances[0], size = 1.0, 1
        for draws in range(min(stock_size, most_draws) + 1):
            top, unseen, reached = board[FOUNDATION + draws], stock_size - draws, 0
            for index in range(size):
                start, may_stop = scratch.layouts[index], draw_any and unseen > 0
                ends, total = weigh_ends(scratch, start, top, draws, unseen, may_stop)
                share = scratch.chances[index] / total
                for end in range(ends):
                    layout = scratch.reached[reached] = scratch.ends[end]
                    chance = share * scratch.end_weights[end]
                    reached += (chance > 0) & (chance_at[layout >> SPOTS] == 0)
                    chance_at[layout >> SPOTS] += chance
            wins[deal] = min(chance_at[0], 1.0)
            size = _pool_rare_layouts(scratch, reached)
    return size
