"""Which kernel answers which question."""

import numpy as np

from golfsolve.engine.arrays import Array
from golfsolve.engine.depth_first import best_line, classify_depth_first
from golfsolve.engine.meet import find_waypoints
from golfsolve.game.rules import Rules

# Past this many cards left, starting the backward side from every ending costs more than it saves.
_MOST_CARDS_LEFT_TO_MEET = 6


def classify_boards(boards: Array, rules: Rules) -> Array:
    """Whether each board can be won."""
    if rules.draw == "stuck":
        return classify_depth_first(boards, rules)
    return np.not_equal(find_waypoints(boards, rules), 0)


def solve_board(board: Array, rules: Rules) -> str:
    """A move string that wins, or else leaves the fewest cards.

    Under `draw any` the level search first proves how many cards must stay and names a layout on the way,
    so that the depth-first search has only a line to find and nothing to refute.
    """
    if rules.draw == "stuck":
        return best_line(board, rules)
    for leave in range(_MOST_CARDS_LEFT_TO_MEET + 1):
        if waypoint := int(find_waypoints(board[None], rules, leave)[0]):
            return best_line(board, rules, at_least=leave, waypoint=waypoint)
    return best_line(board, rules, at_least=_MOST_CARDS_LEFT_TO_MEET + 1)
