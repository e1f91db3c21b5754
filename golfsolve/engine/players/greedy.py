"""Two simulated players who draw only when nothing plays, and the exact measures under `draw stuck`.

    casual       picks uniformly among the playable columns.
    longest run  picks uniformly among the columns that begin a longest run.

No game is sampled. Building the stuck graph gives the casual player's chance of a win. A pass from its last
node to its first gives the other's, and counts the solutions.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import accepts_table, with_sorted_columns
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


def _new_room(capacity: int) -> _Room:
    return _Room(
        graph=new_graph(capacity),
        run_length=aligned_zeros(np.int8, capacity),
        longest_run_win=aligned_zeros(np.float64, capacity),
        solutions=aligned_zeros(np.uint64, capacity, HALVES),
    )


_thread_room = per_thread(_new_room)


def play_out(boards: Array, rules: Rules) -> Played:
    """Let both players play each board. A graph that outgrows the thread's room gets more of its own."""
    boards, count = with_sorted_columns(boards), len(boards)
    counts = np.zeros(count, np.int64), np.zeros(count, np.int64), np.zeros((count, HALVES), np.uint64)
    played = Played(*counts, np.zeros(count), np.zeros(count), np.zeros(count))
    done, room = 0, _thread_room(_USUAL_CAPACITY)
    while (done := _play(boards, done, accepts_table(rules), room, played)) < count:
        room = _new_room(4 * len(room.run_length))
    return played


@step
def _back_up(room: _Room, node: int, stop_edge: int) -> int:
    """Work out a node's values from those of its children. Returns the node's first edge."""
    graph = room.graph
    layout, _, playable = unpack_state(graph, graph.states[node])
    first_edge: int = stop_edge - count_bits(playable)
    ways = load(room.solutions, LOST, HALVES)
    longest, ties, wins = 0, 0, 0.0
    for edge in range(first_edge, stop_edge):
        spot, child = lowest_bit(playable), graph.children[edge]
        playable &= playable - 1
        ways = add_wide(ways, load(room.solutions, child, HALVES))
        run_goes_on = layout - (1 << spot >> 1) & graph.playable_on[graph.rank_at[spot]] != 0
        length = 1 + run_goes_on * room.run_length[child]
        if length > longest:
            longest, ties, wins = length, 0, 0.0
        if length == longest:
            ties, wins = ties + 1, wins + room.longest_run_win[child]
    store(room.solutions, node, ways)
    room.run_length[node], room.longest_run_win[node] = longest, wins / ties
    return first_edge


@step
def _pass_backward(room: _Room, built: Built) -> None:
    room.longest_run_win[WON] = room.solutions[WON * HALVES] = 1
    edge = built.edges
    for node in range(built.nodes - 1, FIRST_NODE - 1, -1):
        edge = _back_up(room, node, edge)


@Kernel
def _play(boards: Array, first: int, accepts: Array, arrays: _Room, played: Played) -> int:
    """Play the boards from `first` on. Returns the first one whose graph does not fit, or their number."""
    room = pointer(arrays)
    for deal in range(first, len(boards)):
        built = build_graph(room.graph, len(arrays.run_length), pointer(boards[deal]), pointer(accepts))
        if built.nodes == 0:
            return deal
        played.min_cards_left[deal], played.min_draws[deal] = built.min_cards_left, built.min_draws
        played.branching[deal], played.casual_win[deal] = built.branching, room.graph.casual_chance[WON]
        if built.min_cards_left == 0:
            _pass_backward(room, built)
            store(pointer(played.solutions), deal, load(room.solutions, built.root, HALVES))
            played.longest_run_win[deal] = room.longest_run_win[built.root]
    return len(boards)
