"""The benchmark's yardstick: a plain compiled search of every legal move, memoised, with no pruning."""

import numpy as np

from golfsolve.engine.board import (
    FOUNDATION,
    LAYOUTS,
    NEVER,
    PLAY,
    SPOTS,
    accepts_table,
    exposed_spot,
    read_columns,
)
from golfsolve.engine.runtime.arrays import Array, per_thread
from golfsolve.engine.runtime.compile import Kernel
from golfsolve.engine.runtime.pointers import pointer
from golfsolve.game.deal import COLUMNS, DECK_SIZE, STOCK_SIZE
from golfsolve.game.rules import Rules


@per_thread
def _workspace() -> tuple[Array, Array, Array, Array]:
    rank_at, stack = np.zeros(SPOTS, np.uint8), np.zeros((DECK_SIZE * (COLUMNS + 1), 3), np.int64)
    return rank_at, stack, np.zeros((LAYOUTS, NEVER), np.uint16), np.zeros(LAYOUTS * NEVER, np.int32)


def classify_plainly(boards: Array, rules: Rules) -> list[bool]:
    """Whether each board can be won."""
    return [_can_win(board, accepts_table(rules), rules.draw == "any", *_workspace()) for board in boards]


@Kernel
def _can_win(
    board: Array, accepts: Array, draw_any: bool, rank_at: Array, stack: Array, seen: Array, marked: Array
) -> bool:
    """`seen` is all zero between boards. Only the entries listed in `marked` need wiping."""
    start, _ = read_columns(pointer(board), pointer(rank_at))
    stack[0, 0], stack[0, 1], stack[0, 2], size = start, 0, board[FOUNDATION], 1
    won, marks = False, 0
    while size and not won:
        size -= 1
        layout, draws, top = stack[size, 0], stack[size, 1], stack[size, 2]
        won = layout >> SPOTS == 0
        if seen[layout >> SPOTS, draws] >> top & 1:
            continue
        if not seen[layout >> SPOTS, draws]:
            marked[marks] = (layout >> SPOTS) * NEVER + draws
            marks += 1
        seen[layout >> SPOTS, draws] |= 1 << top
        plays = 0
        for column in range(COLUMNS):
            plays |= (accepts[top] >> rank_at[exposed_spot(layout, column)] & 1) << column
        if draws < STOCK_SIZE and (draw_any or not plays):
            stack[size, 0], stack[size, 1], stack[size, 2] = layout, draws + 1, board[FOUNDATION + draws + 1]
            size += 1
        for column in range(COLUMNS):
            if plays >> column & 1:
                spot = exposed_spot(layout, column)
                stack[size, 0], stack[size, 1], stack[size, 2] = layout - PLAY[spot], draws, rank_at[spot]
                size += 1
    for mark in range(marks):
        pointer(seen)[marked[mark]] = 0
    return won
