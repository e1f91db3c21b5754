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
    STOCK,
    find_playable_spots,
    read_columns,
    useful_draws,
)
from golfsolve.engine.runtime.arrays import Array, aligned_zeros
from golfsolve.engine.runtime.compile import step
from golfsolve.engine.runtime.intrinsics import (
    Pointer,
    count_bits,
    lowest_bit,
    pointer,
)
from golfsolve.game.deal import COLUMNS, STOCK_SIZE

LOST, WON, FIRST_NODE = 0, 1, 2
_TOP_SHIFT = SPOTS + 5
_SCRAMBLE = 0x2545F4914F6CDD1D


class Graph(NamedTuple):
    """Room for the graph of one board."""

    rank_at: Array
    playable_on: Array
    playable_on_stock: Array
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
        playable_on_stock=aligned_zeros(np.int64, STOCK_SIZE),
        states=aligned_zeros(np.int64, capacity),
        casual_chance=aligned_zeros(np.float64, capacity),
        children=aligned_zeros(np.int32, capacity),
        slots=aligned_zeros(np.int32, 2 * capacity),
    )


@step
def unpack_state(graph: Graph, state: int) -> tuple[int, int, int]:
    """A node's layout, its draws, and the spots that play there."""
    return state & SPOT_BITS, state >> SPOTS & 31, state & pointer(graph.playable_on)[state >> _TOP_SHIFT]


@step
def _settle(graph: Graph, board: Pointer, layout: int, draws: int, top: int) -> int:
    """The state after any forced draws. Its draw count is NEVER if the stock runs out first."""
    must_draw = layout & pointer(graph.playable_on)[top] == 0
    drawn_to = min(
        draws + 1 + lowest_bit(useful_draws(pointer(graph.playable_on_stock), layout, draws)), NEVER
    )
    drawn_top = board[FOUNDATION + min(drawn_to, STOCK_SIZE)]
    draws, top = (drawn_to, drawn_top) if must_draw else (draws, top)
    return top << _TOP_SHIFT | draws << SPOTS | layout


@step
def _find_or_add(graph: Graph, state: int, slot_mask: int, free_node: int) -> int:
    slots, states = pointer(graph.slots), pointer(graph.states)
    states[free_node], pointer(graph.casual_chance)[free_node] = state, 0.0
    slot = state * _SCRAMBLE >> 36 & slot_mask
    while True:
        node: int = slots[slot] or free_node
        if states[node] == state:
            slots[slot] = node
            return node
        slot = slot + 1 & slot_mask


@step
def build_graph(graph: Graph, board: Pointer, accepts: Pointer) -> Built:
    """Build the graph of a board. The casual player's chance of a win is left in `casual_chance[WON]`."""
    states, chance, children = pointer(graph.states), pointer(graph.casual_chance), pointer(graph.children)
    start, cards_left = read_columns(board, pointer(graph.rank_at))
    find_playable_spots(pointer(graph.rank_at), accepts, pointer(graph.playable_on))
    for draw in range(STOCK_SIZE):
        graph.playable_on_stock[draw] = graph.playable_on[board[STOCK + draw]]

    states[FIRST_NODE] = _settle(graph, board, start & SPOT_BITS, 0, board[FOUNDATION])
    root = WON if cards_left == 0 else LOST if states[FIRST_NODE] >> SPOTS & 31 == NEVER else FIRST_NODE
    chance[WON], chance[root] = 0.0, 1.0
    min_draws = 0 if root == WON else NEVER
    first, stop = FIRST_NODE, FIRST_NODE + (root == FIRST_NODE)
    edges, turns, choices = 0, 0.0, 0.0
    while first < stop:
        most_edges = COLUMNS * (stop - first)
        if FIRST_NODE + 1 + edges + most_edges >= len(graph.children):
            return Built(0, 0, 0, 0, 0, 0.0)
        slot_count = 16
        while slot_count <= most_edges:
            slot_count *= 2
        for slot in range(slot_count):
            pointer(graph.slots)[slot] = 0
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
                state = _settle(graph, board, after, draws, pointer(graph.rank_at)[spot])
                if state >> SPOTS & 31 != NEVER:
                    child = _find_or_add(graph, state, slot_count - 1, next_stop)
                    next_stop += child == next_stop
                elif after == EMPTY_LAYOUT:
                    child, min_draws = WON, min(min_draws, draws)
                else:
                    child = LOST
                chance[child] += share
                children[edges] = child
                edges += 1
        first, stop = stop, next_stop
        cards_left -= 1
    return Built(stop, edges, root, cards_left, min_draws, choices / turns if turns else 0.0)
