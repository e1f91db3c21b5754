"""Two simulated players who draw only when nothing plays, and the exact measures under `draw stuck`.

    casual       picks uniformly among the playable columns.
    longest run  picks uniformly among the columns that begin a longest run.

No game is sampled. Building the stuck graph gives the casual player's chance of a win. A pass from its last
node to its first gives the other's, and counts the solutions.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import HEIGHTS, accepts_table, with_sorted_columns
from golfsolve.engine.measures.stuck import (
    FIRST_NODE,
    LOST,
    WON,
    Built,
    Graph,
    build_graph,
    new_graph,
    unpack_state,
)
from golfsolve.engine.runtime.arrays import Array, aligned_zeros, per_thread
from golfsolve.engine.runtime.compile import Kernel, step
from golfsolve.engine.runtime.intrinsics import HALVES, add_wide, count_bits, load, lowest_bit, pointer, store
from golfsolve.game.deal import COLUMNS
from golfsolve.game.rules import Rules

_USUAL_CAPACITY = 1 << 17


class Played(NamedTuple):
    """For each board: the exact measures under `draw stuck`, and each player's chance of a win."""

    min_cards_left: Array
    min_draws: Array  # NEVER if there is no win.
    solutions: Array  # The low and high 64 bits.
    branching: Array
    casual_win: Array
    longest_run_win: Array


class _Room(NamedTuple):
    graph: Graph
    run_length: Array  # This and the next two: for each node.
    longest_run_win: Array
    solutions: Array
    column_runs: Array  # The longest run that each column begins, at the node last visited. 0 if none.


def _new_room(capacity: int) -> _Room:
    return _Room(
        graph=new_graph(capacity),
        run_length=aligned_zeros(np.int8, capacity),
        longest_run_win=aligned_zeros(np.float64, capacity),
        solutions=aligned_zeros(np.uint64, capacity, HALVES),
        column_runs=aligned_zeros(np.int64, COLUMNS),
    )


_thread_room = per_thread(_new_room)


def play_out(boards: Array, rules: Rules, capacity: int = _USUAL_CAPACITY) -> Played:
    """Let both players play each board. A graph that outgrows `capacity` gets more room of its own."""
    return _run(with_sorted_columns(boards), rules, capacity, even_if_lost=False)[0]


def column_choices(board: Array, rules: Rules) -> dict[str, list[bool]]:
    """Each player's next decision, on a board where some card plays: the columns that it picks among."""
    runs = _run(board[None], rules, _USUAL_CAPACITY, even_if_lost=True)[1].column_runs
    return {"casual": (runs > 0).tolist(), "longest run": (runs == runs.max()).tolist()}


def _run(boards: Array, rules: Rules, capacity: int, even_if_lost: bool) -> tuple[Played, _Room]:
    count = len(boards)
    counts = np.zeros(count, np.int64), np.zeros(count, np.int64), np.zeros((count, HALVES), np.uint64)
    played = Played(*counts, np.zeros(count), np.zeros(count), np.zeros(count))
    done, room = 0, _thread_room(capacity)
    while (done := _play(boards, done, accepts_table(rules), even_if_lost, room, played)) < count:
        capacity *= 4
        room = _new_room(capacity)
    return played, room


@step
def _back_up(room: _Room, node: int, stop_edge: int) -> int:
    """Work out a node's values from those of its children. Returns the node's first edge."""
    graph, solutions = room.graph, pointer(room.solutions)
    layout, _, playable = unpack_state(graph, pointer(graph.states)[node])
    first_edge: int = stop_edge - count_bits(playable)
    ways = load(solutions, LOST, HALVES)
    longest, ties, wins = 0, 0, 0.0
    for column in range(COLUMNS):
        pointer(room.column_runs)[column] = 0
    for edge in range(first_edge, stop_edge):
        spot, child = lowest_bit(playable), pointer(graph.children)[edge]
        playable &= playable - 1
        ways = add_wide(ways, load(solutions, child, HALVES))
        run_goes_on = (
            layout - (1 << spot >> 1) & pointer(graph.playable_on)[pointer(graph.rank_at)[spot]] != 0
        )
        length = pointer(room.column_runs)[spot // HEIGHTS] = (
            1 + run_goes_on * pointer(room.run_length)[child]
        )
        if length > longest:
            longest, ties, wins = length, 0, 0.0
        if length == longest:
            ties, wins = ties + 1, wins + pointer(room.longest_run_win)[child]
    store(solutions, node, ways)
    pointer(room.run_length)[node], pointer(room.longest_run_win)[node] = longest, wins / ties
    return first_edge


@step
def _pass_backward(room: _Room, built: Built) -> None:
    room.longest_run_win[WON] = room.solutions[WON, 0] = 1
    edge = built.edges
    for node in range(built.nodes - 1, FIRST_NODE - 1, -1):
        edge = _back_up(room, node, edge)


@Kernel
def _play(boards: Array, first: int, accepts: Array, even_if_lost: bool, room: _Room, played: Played) -> int:
    """Play the boards from `first` on. Returns the first one whose graph does not fit, or their number."""
    for deal in range(first, len(boards)):
        built = build_graph(room.graph, pointer(boards[deal]), pointer(accepts))
        if built.nodes == 0:
            return deal
        played.min_cards_left[deal], played.min_draws[deal] = built.min_cards_left, built.min_draws
        played.branching[deal], played.casual_win[deal] = built.branching, room.graph.casual_chance[WON]
        if built.min_cards_left == 0 or even_if_lost:
            _pass_backward(room, built)
            store(pointer(played.solutions), deal, load(pointer(room.solutions), built.root, HALVES))
            played.longest_run_win[deal] = room.longest_run_win[built.root]
    return len(boards)
