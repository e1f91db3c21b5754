"""The only way into the searches: which kernel answers which question."""

from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import NO_RANK, STOCK, accepts_table
from golfsolve.engine.measures.count import count_solutions
from golfsolve.engine.measures.sweep import LANES, sweep
from golfsolve.engine.players.greedy import Played, play_out
from golfsolve.engine.runtime.arrays import Array
from golfsolve.engine.search.depth_first import best_line, classify_depth_first
from golfsolve.engine.search.meet import classify_by_meeting, line_by_meeting
from golfsolve.game.rules import Rules

# Past this many cards left, starting the backward side from every ending costs more than it saves.
_MOST_CARDS_LEFT_TO_MEET = 6


def classify_boards(boards: Array, rules: Rules) -> Array:
    """Whether each board can be won."""
    if rules.draw == "stuck":
        return classify_depth_first(boards, rules)
    return classify_by_meeting(boards, rules)


def solve_board(board: Array, rules: Rules) -> str:
    """A move string that wins, or else leaves the fewest cards."""
    if rules.draw == "stuck":
        return best_line(board, rules)
    for leave in range(_MOST_CARDS_LEFT_TO_MEET + 1):
        if (line := line_by_meeting(board, rules, leave)) is not None:
            return line
    return best_line(board, rules, at_least=_MOST_CARDS_LEFT_TO_MEET + 1)


def line_within(board: Array, rules: Rules, draws: int) -> str:
    """The best line among those with at most `draws` draws."""
    cut = board.copy()
    cut[STOCK + draws :] = NO_RANK
    return solve_board(cut, rules)


def fewest_draws_line(board: Array, rules: Rules) -> str:
    """A win with the fewest draws, or else a line that leaves the fewest cards."""
    return line_within(board, rules, measure_boards(board[None], rules).min_draws[0])


class Measures(NamedTuple):
    """The exact measures of each board."""

    min_cards_left: Array
    min_draws: Array  # NEVER if there is no win.
    solutions: list[int]


def measure_boards(boards: Array, rules: Rules, played: Played | None = None) -> Measures:
    """Measure each board. Under `draw stuck`, `played` saves playing the same boards out again."""
    if rules.draw == "stuck":
        cards_left, draws, counts, *_ = played or play_out(boards, rules)
        return Measures(cards_left, draws, [low + (high << 64) for low, high in counts.tolist()])
    measures = Measures(np.empty(len(boards), np.int64), np.empty(len(boards), np.int64), [])
    for start in range(0, len(boards), LANES):
        lanes = slice(start, start + LANES)
        swept = sweep(boards[lanes], accepts_table(rules))
        measures.min_cards_left[lanes], measures.min_draws[lanes] = swept.min_cards_left, swept.min_draws
        measures.solutions.extend(count_solutions(boards[lanes], rules, swept))
    return measures
