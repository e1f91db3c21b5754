"""The simulated players, and their exact chances of a win.

All three draw only when nothing plays, and none sees the order of the stock.

    casual       picks uniformly among the playable columns.
    longest run  picks uniformly among the columns that begin a longest run.
    planner      scores where each run ends, by the cards cleared, how level the columns are, and the cards
                 still unseen. It favours the columns that lead to the best scores, and sometimes errs.

No game is sampled. A pass from the last node of the stuck graph to the first gives each player's chance from
every position, so the figures have no noise and need no seed. The same pass counts the graph's solutions.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.engine.arrays import Array, aligned_zeros, per_thread
from golfsolve.engine.board import HEIGHTS, SPOTS, exposed_spot
from golfsolve.engine.compile import Kernel, step
from golfsolve.engine.intrinsics import (
    Pointer,
    add,
    add_wide,
    count_bits,
    filled_like,
    load,
    lowest_bit,
    pointer,
    store,
)
from golfsolve.engine.stuck import FIRST_NODE, LOST, WON, Built, Graph, build_graph, new_graph, unpack_state, useful_draws
from golfsolve.engine.supply import IN_COLUMN, SETS, UNDRAWN, slack_table, start_slack, tightness
from golfsolve.engine.board import accepts_table
from golfsolve.game.deal import COLUMN_CARDS, COLUMN_HEIGHT, COLUMNS, STOCK_SIZE
from golfsolve.game.rules import Rules

# The planner's score for the end of a run. A change here changes ratings: see `rating.model`.
TUNE=np.array([24,2,32,6,2])
_WINNING_SCORE = 1 << 14
_DOUBT = 0.875  # A column whose score is one point lower is this much less likely to be picked.
_PLANNER_WEIGHTS = np.cumprod([1.0, *[_DOUBT] * 255])

_FIRST_CAPACITY = 1 << 17
_HALVES = 2


class Played(NamedTuple):
    """For each board: the exact measures under `draw stuck`, and each player's chance of a win."""

    min_cards_left: Array
    min_draws: Array  # NEVER if there is no win.
    solutions: Array  # The low and high 64 bits.
    branching: Array
    casual_win: Array
    longest_run_win: Array
    planner_win: Array


class _Values(NamedTuple):
    """For each node of a graph, and then for the root's columns."""

    run_length: Array
    run_score: Array
    longest_run_win: Array
    planner_win: Array
    solutions: Array
    column_slack: Array  # For each spot: the slack of its card and of those under it.
    choice_lengths: Array
    choice_scores: Array
    tune: Array


def _new_room(capacity: int) -> tuple[Graph, _Values]:
    return new_graph(capacity), _Values(
        run_length=aligned_zeros(np.int8, capacity),
        run_score=aligned_zeros(np.int16, capacity),
        longest_run_win=aligned_zeros(np.float64, capacity),
        planner_win=aligned_zeros(np.float64, capacity),
        solutions=aligned_zeros(np.uint64, capacity, _HALVES),
        column_slack=aligned_zeros(np.int8, SPOTS, SETS),
        choice_lengths=aligned_zeros(np.int64, COLUMNS),
        choice_scores=aligned_zeros(np.int64, COLUMNS),
        tune=TUNE,
    )


@per_thread
def _usual_room() -> tuple[Graph, _Values]:
    return _new_room(_FIRST_CAPACITY)


def play_out(boards: Array, rules: Rules) -> Played:
    """Let the simulated players play each board. The draw rule makes no difference to them."""
    return _play_in_order(_with_sorted_columns(boards), rules, even_if_lost=False)[0]


def next_play_chances(board: Array, rules: Rules) -> dict[str, list[float]]:
    """Each player's chance of picking each playable column, on a board where some card plays."""
    _, (graph, values) = _play_in_order(board[None], rules, even_if_lost=True)
    state = int(graph.states[FIRST_NODE])
    choices = (state & int(graph.playable_on[state >> SPOTS + 5])).bit_count()
    lengths, scores = values.choice_lengths[:choices], values.choice_scores[:choices]
    weights = {
        "casual": np.ones(choices),
        "longest_run": lengths == lengths.max(),
        "planner": _PLANNER_WEIGHTS[np.minimum(scores.max() - scores, len(_PLANNER_WEIGHTS) - 1)],
    }
    return {player: (weight / weight.sum()).tolist() for player, weight in weights.items()}


def _with_sorted_columns(boards: Array) -> Array:
    """Rounding follows the order of the sums. This makes even the last bit independent of column order."""
    columns = boards[:, :COLUMN_CARDS].reshape(-1, COLUMNS, COLUMN_HEIGHT)
    order = (columns @ 16 ** np.arange(COLUMN_HEIGHT)).argsort(axis=1)
    in_order = np.take_along_axis(columns, order[:, :, None], axis=1).reshape(-1, COLUMN_CARDS)
    return np.hstack([in_order, boards[:, COLUMN_CARDS:]])


def _play_in_order(boards: Array, rules: Rules, even_if_lost: bool) -> tuple[Played, tuple[Graph, _Values]]:
    count = len(boards)
    played = Played(
        np.zeros(count, np.int64),
        np.zeros(count, np.int64),
        np.zeros((count, _HALVES), np.uint64),
        *(np.zeros(count) for _ in range(4)),
    )
    accepts, table, room = accepts_table(rules), slack_table(rules), _usual_room()
    done = 0
    while (done := _play(boards, done, accepts, table, even_if_lost, *room, played)) < count:
        room = _new_room(4 * len(room[0].children))
    return played, room


@step
def _score_run_end(graph: Graph, values: _Values, table: Pointer, layout: int, draws: int) -> int:
    """How the planner likes being stuck here. It counts the undrawn cards, and ignores their order."""
    slack = load(table, UNDRAWN + draws, SETS)
    cards = squares = 0
    for column in range(COLUMNS):
        spot = exposed_spot(layout, column)
        slack = add(slack, load(pointer(values.column_slack), spot, SETS))
        cards += spot - column * HEIGHTS
        squares += (spot - column * HEIGHTS) ** 2
    T=pointer(values.tune)
    next_draw_plays = T[2] * count_bits(useful_draws(graph, layout, draws)) // max(STOCK_SIZE - draws, 1)
    return int(next_draw_plays - T[0] * cards - T[1] * squares - T[3] * tightness(slack, T[4]))


@step
def _weigh_choices(graph: Graph, values: _Values, table: Pointer, node: int, first_edge: int) -> None:
    """The length and the score of the best run that each playable column begins."""
    layout, draws, playable = unpack_state(graph, pointer(graph.states)[node])
    longest, best = 0, -_WINNING_SCORE
    for choice in range(count_bits(playable)):
        spot = lowest_bit(playable)
        playable &= playable - 1
        after, child = layout - (1 << spot >> 1), pointer(graph.children)[first_edge + choice]
        if child == WON:
            length, score = 1, _WINNING_SCORE
        elif after & pointer(graph.playable_on)[pointer(graph.rank_at)[spot]]:
            length, score = 1 + pointer(values.run_length)[child], pointer(values.run_score)[child]
        else:
            length, score = 1, _score_run_end(graph, values, table, after, draws)
        pointer(values.choice_lengths)[choice], pointer(values.choice_scores)[choice] = length, score
        longest, best = max(longest, length), max(best, score)
    pointer(values.run_length)[node], pointer(values.run_score)[node] = longest, best


@step
def _back_up(graph: Graph, values: _Values, node: int, first_edge: int, choices: int) -> None:
    """A node's chances and solutions, from those of its children."""
    solutions = pointer(values.solutions)
    ways = filled_like(load(solutions, LOST, _HALVES), 0)
    longest_wins = longest_weights = planner_wins = planner_weights = 0.0
    for choice in range(choices):
        child = pointer(graph.children)[first_edge + choice]
        ways = add_wide(ways, load(solutions, child, _HALVES))
        weight = 1.0 * (pointer(values.choice_lengths)[choice] == pointer(values.run_length)[node])
        longest_wins += weight * pointer(values.longest_run_win)[child]
        longest_weights += weight
        behind = pointer(values.run_score)[node] - pointer(values.choice_scores)[choice]
        weight = pointer(_PLANNER_WEIGHTS)[min(behind, len(_PLANNER_WEIGHTS) - 1)]
        planner_wins += weight * pointer(values.planner_win)[child]
        planner_weights += weight
    store(solutions, node, ways)
    pointer(values.longest_run_win)[node] = longest_wins / longest_weights
    pointer(values.planner_win)[node] = planner_wins / planner_weights


@step
def _pass_backward(graph: Graph, values: _Values, table: Pointer, board: Pointer, built: Built) -> None:
    below = filled_like(start_slack(board, pointer(graph.rank_at), table), 0)
    for spot in range(SPOTS):
        below = add(below, load(table, IN_COLUMN + graph.rank_at[spot], SETS))
        below = below if spot % HEIGHTS else filled_like(below, 0)
        store(pointer(values.column_slack), spot, below)
    values.longest_run_win[WON] = values.planner_win[WON] = values.solutions[WON, 0] = 1
    first_edge = built.edges
    for node in range(built.nodes - 1, FIRST_NODE - 1, -1):
        choices = count_bits(unpack_state(graph, pointer(graph.states)[node])[2])
        first_edge -= choices
        _weigh_choices(graph, values, table, node, first_edge)
        _back_up(graph, values, node, first_edge, choices)


@Kernel
def _play(
    boards: Array,
    first: int,
    accepts: Array,
    table: Array,
    even_if_lost: bool,
    graph: Graph,
    values: _Values,
    played: Played,
) -> int:
    """Play the boards from `first` on. Returns the first one whose graph does not fit, or their number."""
    for deal in range(first, len(boards)):
        built = build_graph(graph, pointer(boards[deal]), pointer(accepts))
        if built.nodes == 0:
            return deal
        played.min_cards_left[deal], played.min_draws[deal] = built.min_cards_left, built.min_draws
        played.branching[deal], played.casual_win[deal] = built.branching, graph.casual_chance[WON]
        if built.min_cards_left == 0 or even_if_lost:
            _pass_backward(graph, values, pointer(table), pointer(boards[deal]), built)
            store(pointer(played.solutions), deal, load(pointer(values.solutions), built.root, _HALVES))
            played.longest_run_win[deal] = values.longest_run_win[built.root]
            played.planner_win[deal] = values.planner_win[built.root]
    return len(boards)
