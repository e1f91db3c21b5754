"""The graph of every position that a player reaches who draws only when nothing plays.

It is small, a few thousand positions for most deals, and is built level by level with no pruning. Draws are
forced, so they are folded into the play before them: a *node* is a position where some card plays, and an
*edge* is a play. Two more nodes stand for every win and every loss. A node's children come after it, so one
pass in either direction can carry values along the edges.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import (
    EMPTY_LAYOUT,
    FOUNDATION,
    NEVER,
    NO_RANK,
    SPOT_BITS,
    SPOTS,
    find_playable_spots,
    find_taking_draws,
    read_columns,
    useful_draws,
)
from golfsolve.engine.runtime.arrays import Array, aligned_zeros
from golfsolve.engine.runtime.compile import step
from golfsolve.engine.runtime.intrinsics import (
    Pointer,
    bit_length,
    count_bits,
    lowest_bit,
)
from golfsolve.game.deal import COLUMNS, STOCK_SIZE

LOST, WON, FIRST_NODE = 0, 1, 2
_DRAW_BITS = NEVER.bit_length()
_DRAW_MASK = (1 << _DRAW_BITS) - 1
_TOP_SHIFT = SPOTS + _DRAW_BITS
_SCRAMBLE = 0x2545F4914F6CDD1D


class Graph(NamedTuple):
    """Room for the graph of one board."""

    rank_at: Array
    playable_on: Array
    taken_at: Array
    states: Array  # For each node: foundation rank << 47 | draws << 42 | the layout's spots
    casual_chance: Array  # For each node: the chance that the casual player gets there
    children: Array  # The edges of the nodes in turn, each node's from its first column to its last.
    slots: Array  # A hash table of the nodes of the level being built.


class Built(NamedTuple):
    """What building a graph shows. `nodes` is 0 if the room was too small."""

    nodes: int
    edges: int
    root: int
    min_cards_left: int
    min_draws: int
    branching: float


def new_graph(capacity: int) -> Graph:
    """Room for `capacity` edges, and as many nodes. It must be a power of two."""
    return Graph(
        rank_at=aligned_zeros(np.uint8, SPOTS),
        playable_on=aligned_zeros(np.int64, NO_RANK + 1),
        taken_at=aligned_zeros(np.int64, SPOTS),
        states=aligned_zeros(np.int64, capacity),
        casual_chance=aligned_zeros(np.float64, capacity),
        children=aligned_zeros(np.int32, capacity),
        slots=aligned_zeros(np.int32, 2 * capacity),
    )


@step
def unpack_state(graph: Graph, state: int) -> tuple[int, int, int]:
    """A node's layout, its draws, and the spots that play there."""
    return state & SPOT_BITS, state >> SPOTS & _DRAW_MASK, state & graph.playable_on[state >> _TOP_SHIFT]


@step
def _settle(graph: Graph, board: Pointer, layout: int, draws: int, top: int) -> int:
    """The state after any forced draws. Its draw count is NEVER if the stock runs out first."""
    if layout & graph.playable_on[top] == 0:
        draws = min(draws + 1 + lowest_bit(useful_draws(graph.taken_at, layout) >> draws + 1), NEVER)
        top = board[FOUNDATION + min(draws, STOCK_SIZE)]
    return top << _TOP_SHIFT | draws << SPOTS | layout


@step
def _find_or_add(graph: Graph, state: int, slot_mask: int, free_node: int) -> int:
    graph.states[free_node], graph.casual_chance[free_node] = state, 0.0
    slot = state * _SCRAMBLE >> 36 & slot_mask
    while True:
        node: int = graph.slots[slot] or free_node
        if graph.states[node] == state:
            graph.slots[slot] = node
            return node
        slot = slot + 1 & slot_mask


@step
def build_graph(graph: Graph, capacity: int, board: Pointer, accepts: Pointer) -> Built:
    """Build the graph of a board. The casual player's chance of a win is left in `casual_chance[WON]`."""
    states, chance = graph.states, graph.casual_chance
    start, cards_left = read_columns(board, graph.rank_at)
    find_playable_spots(graph.rank_at, accepts, graph.playable_on)
    find_taking_draws(board, graph.rank_at, accepts, graph.taken_at)

    states[FIRST_NODE] = _settle(graph, board, start & SPOT_BITS, 0, board[FOUNDATION])
    root = (
        WON if cards_left == 0 else LOST if states[FIRST_NODE] >> SPOTS & _DRAW_MASK == NEVER else FIRST_NODE
    )
    chance[WON], chance[root] = 0.0, 1.0
    min_draws = 0 if root == WON else NEVER
    first, stop = FIRST_NODE, FIRST_NODE + (root == FIRST_NODE)
    edges, turns, choices = 0, 0.0, 0.0
    while first < stop:
        most_edges = COLUMNS * (stop - first)
        if FIRST_NODE + 1 + edges + most_edges >= capacity:
            return Built(0, 0, 0, 0, 0, 0.0)
        slot_count = 1 << bit_length(most_edges)
        for slot in range(slot_count):
            graph.slots[slot] = 0
        next_stop = stop
        for node in range(first, stop):
            layout, draws, playable = unpack_state(graph, states[node])
            turns += chance[node]
            choices += chance[node] * count_bits(playable)
            share = chance[node] / count_bits(playable)
            while playable:
                spot = lowest_bit(playable)
                playable &= playable - 1
                after = layout - (1 << spot >> 1)
                state = _settle(graph, board, after, draws, graph.rank_at[spot])
                if state >> SPOTS & _DRAW_MASK != NEVER:
                    child = _find_or_add(graph, state, slot_count - 1, next_stop)
                    next_stop += child == next_stop
                elif after == EMPTY_LAYOUT:
                    child, min_draws = WON, min(min_draws, draws)
                else:
                    child = LOST
                chance[child] += share
                graph.children[edges] = child
                edges += 1
        first, stop = stop, next_stop
        cards_left -= 1
    return Built(stop, edges, root, cards_left, min_draws, choices / turns if turns else 0.0)
