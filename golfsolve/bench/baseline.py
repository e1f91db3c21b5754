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
from golfsolve.engine.runtime.arrays import Array
from golfsolve.engine.runtime.compile import Kernel
from golfsolve.engine.runtime.intrinsics import pointer
from golfsolve.game.deal import COLUMNS, DECK_SIZE, STOCK_SIZE
from golfsolve.game.rules import Rules


def classify_plainly(boards: Array, rules: Rules) -> list[bool]:
    """Whether each board can be won."""
    accepts, rank_at = accepts_table(rules), np.zeros(SPOTS, np.uint8)
    stack = np.zeros((DECK_SIZE * (COLUMNS + 1), 3), np.int64)
    return [
        _can_win(board, accepts, rules.draw == "any", rank_at, stack, np.zeros((LAYOUTS, NEVER), np.uint16))
        for board in boards
    ]


@Kernel
def _can_win(board: Array, accepts: Array, draw_any: bool, rank_at: Array, stack: Array, seen: Array) -> bool:
    start, _ = read_columns(pointer(board), pointer(rank_at))
    stack[0, 0], stack[0, 1], stack[0, 2], size = start, 0, board[FOUNDATION], 1
    while size:
        size -= 1
        layout, draws, top = stack[size, 0], stack[size, 1], stack[size, 2]
        if layout >> SPOTS == 0:
            return True
        if seen[layout >> SPOTS, draws] >> top & 1:
            continue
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
    return False
