"""One level of a search under `draw any`: the layouts with the same number of cards taken.

A *node* is a layout with its prices (see `sides`). Ways to the same layout merge by taking the lower price
of each rank, so no layout is visited twice. The loops have no branch that depends on the cards: each writes
its result and then moves on by 0 or 1.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import HEIGHTS, SPOT_BITS, SPOTS, WIDEST_LEVEL, exposed_spot, unevenness
from golfsolve.engine.runtime.arrays import Array, aligned_zeros, per_thread
from golfsolve.engine.runtime.compile import step
from golfsolve.engine.runtime.intrinsics import (
    Pointer,
    Vector,
    add,
    any_negative,
    filled_like,
    greatest,
    least,
    load,
    local_like,
    lowest_bit,
    pointer,
    store,
)
from golfsolve.engine.search.sides import MOVES, PRICES, Sides
from golfsolve.engine.supply import SETS, tightness, without_card
from golfsolve.game.deal import COLUMNS, STOCK_SIZE

LEVELS_HELD = 6  # Three searches at once, each with the level that it reads and the level that it writes.

# Within a level, six heights fix the seventh, so a layout's key leaves it out and the table stays small.
_KEYS: int = HEIGHTS ** (COLUMNS - 1)
_KEY_STEP = np.array([HEIGHTS**column % _KEYS for column in range(COLUMNS)], np.int64)
_UNSEEN = 0xFFFF
_TOPS = 8
_SCORES = 512


class Nodes(NamedTuple):
    """Room for LEVELS_HELD levels, and for the plays from one level to the next."""

    layouts: Array
    keys: Array
    tops: Array  # The exposed rank of each column.
    prices: Array
    slacks: Array  # Of the columns alone.
    unevenness: Array
    plays: Array  # node << 12 | column << 9 | move
    notes: Array  # For each play: its score, and later the node that it leads to.
    first_plays: Array
    histogram: Array  # All zero between steps.
    node_of_key: Array  # All _UNSEEN between steps.


@per_thread
def thread_nodes() -> Nodes:
    """This thread's room. Only the pages that a search touches take up memory."""
    nodes, plays = LEVELS_HELD * WIDEST_LEVEL, COLUMNS * WIDEST_LEVEL + 1
    return Nodes(
        layouts=aligned_zeros(np.int64, nodes),
        keys=aligned_zeros(np.int32, nodes),
        tops=aligned_zeros(np.uint8, nodes, _TOPS),
        prices=aligned_zeros(np.uint16, nodes, PRICES),
        slacks=aligned_zeros(np.int8, nodes, SETS),
        unevenness=aligned_zeros(np.uint8, nodes),
        plays=aligned_zeros(np.uint32, plays),
        notes=aligned_zeros(np.uint16, plays),
        first_plays=aligned_zeros(np.uint32, WIDEST_LEVEL + 1),
        histogram=aligned_zeros(np.uint32, _SCORES),
        node_of_key=np.full(_KEYS, _UNSEEN, np.uint16),
    )


@step
def put_root(nodes: Nodes, node: int, rank_at: Pointer, layout: int, slack: Vector, prices: Vector) -> None:
    """Write the one node of a side's first level."""
    pointer(nodes.layouts)[node] = layout
    pointer(nodes.keys)[node] = (layout >> SPOTS) % _KEYS
    pointer(nodes.unevenness)[node] = unevenness(layout)
    store(pointer(nodes.slacks), node, slack)
    store(pointer(nodes.prices), node, prices)
    for column in range(COLUMNS):
        pointer(nodes.tops)[node * _TOPS + column] = rank_at[exposed_spot(layout, column)]


@step
def _unpack(play: int) -> tuple[int, int, int]:
    return play >> 12, play >> 9 & 7, play & 511


@step
def list_plays(nodes: Nodes, first: int, size: int, move_slacks: Pointer, reserve: Vector) -> int:
    """List a level's plays whose slack, with `reserve` added, is nowhere negative. Returns how many.

    An empty column, or a card that no draw can take, has a hopeless slack and fails the same test.
    """
    tops, prices, plays = pointer(nodes.tops), pointer(nodes.prices), pointer(nodes.plays)
    offered, hopeful = local_like(plays, COLUMNS), local_like(plays, COLUMNS)
    count = 0
    for node in range(first, first + size):
        slack = add(load(pointer(nodes.slacks), node, SETS), reserve)
        for column in range(COLUMNS):
            rank = tops[node * _TOPS + column]
            move = prices[node * PRICES + rank]
            offered[column] = (node << 12) + (column << 9) + move
            hopeful[column] = not any_negative(add(slack, load(move_slacks, move, SETS)))
        # Stores come last, so that no load waits to learn where they go.
        for column in range(COLUMNS):
            plays[count] = offered[column]
            count += hopeful[column]
    return count


@step
def keep_promising(nodes: Nodes, count: int, width: int, move_slacks: Pointer, reserve: Vector) -> int:
    """Keep the `width` best plays, and any that tie with the last. This may drop a win."""
    plays, scores, histogram = pointer(nodes.plays), pointer(nodes.notes), pointer(nodes.histogram)
    best, worst = _SCORES, 0
    for index in range(count):
        node, column, move = _unpack(plays[index])
        slack = add(add(load(pointer(nodes.slacks), node, SETS), reserve), load(move_slacks, move, SETS))
        height = lowest_bit(pointer(nodes.layouts)[node] >> column * HEIGHTS)
        uneven = pointer(nodes.unevenness)[node] - 2 * height + 1
        score = 3 * (tightness(slack, 1) + move // PRICES) + uneven
        scores[index] = score
        histogram[score] += 1
        best, worst = min(best, score), max(worst, score)
    limit, kept = best, 0
    for score in range(best, worst + 1):
        limit = score if kept < width else limit
        kept += histogram[score]
        histogram[score] = 0
    kept = 0
    for index in range(count):
        plays[kept] = plays[index]
        kept += scores[index] <= limit
    return kept


@step
def _number_children(nodes: Nodes, count: int) -> int:
    """Note for each play the number of the layout that it reaches, and keep the first play to each."""
    keys, node_of_key = pointer(nodes.keys), pointer(nodes.node_of_key)
    size = 0
    for index in range(count):
        play = pointer(nodes.plays)[index]
        node, column, _ = _unpack(play)
        key = keys[node] - pointer(_KEY_STEP)[column]
        known = int(node_of_key[key])
        pointer(nodes.notes)[index] = node_of_key[key] = min(known, size)
        pointer(nodes.first_plays)[size] = play
        size += known == _UNSEEN
    return size


@step
def _write_children(nodes: Nodes, first: int, size: int, rank_at: Pointer, table: Pointer) -> None:
    layouts, keys, tops = pointer(nodes.layouts), pointer(nodes.keys), pointer(nodes.tops)
    prices, slacks, uneven = pointer(nodes.prices), pointer(nodes.slacks), pointer(nodes.unevenness)
    never = filled_like(load(prices, 0, PRICES), MOVES)
    for child in range(first, first + size):
        node, column, move = _unpack(pointer(nodes.first_plays)[child - first])
        height = lowest_bit(layouts[node] >> column * HEIGHTS)
        spot_below = column * HEIGHTS + height - 1
        layouts[child] = layouts[node] - (1 << spot_below)
        key = keys[child] = keys[node] - pointer(_KEY_STEP)[column]
        pointer(nodes.node_of_key)[key] = _UNSEEN
        store(tops, child, load(tops, node, _TOPS))
        tops[child * _TOPS + column] = rank_at[spot_below]
        uneven[child] = uneven[node] - 2 * height + 1
        store(slacks, child, without_card(table, load(slacks, node, SETS), move % PRICES))
        store(prices, child, never)


@step
def make_level(
    nodes: Nodes, count: int, first: int, sides: Sides, side: int, tables: int
) -> tuple[int, Vector]:
    """Make the listed plays into a level at `first`. Returns its size, and each set's greatest slack."""
    size = _number_children(nodes, count)
    _write_children(nodes, first, size, pointer(sides.rank_at[side]), pointer(sides.slack_table))
    prices, slacks = pointer(nodes.prices), pointer(nodes.slacks)
    move_prices, move_slacks = pointer(sides.prices[tables]), pointer(sides.slacks[tables])
    most_slack = filled_like(load(slacks, 0, SETS), 0)
    for index in range(count):
        node, _, move = _unpack(pointer(nodes.plays)[index])
        child = first + pointer(nodes.notes)[index]
        store(prices, child, least(load(prices, child, PRICES), load(move_prices, move, PRICES)))
        most_slack = greatest(most_slack, add(load(slacks, node, SETS), load(move_slacks, move, SETS)))
    return size, most_slack


@step
def meeting_point(nodes: Nodes, count: int, back_first: int, back_size: int, start_layout: int) -> int:
    """A layout from which a listed play reaches the backward level without overspending the stock, or 0.

    The two sides must have taken every card between them but the one that is played.
    """
    keys, prices, node_of_key = pointer(nodes.keys), pointer(nodes.prices), pointer(nodes.node_of_key)
    start_key = (start_layout >> SPOTS) % _KEYS
    for offset in range(back_size):
        node_of_key[start_key - keys[back_first + offset]] = offset
    met = 0
    for index in range(count):
        node, column, move = _unpack(pointer(nodes.plays)[index])
        offset = node_of_key[keys[node] - pointer(_KEY_STEP)[column]]
        draws, rank = move // PRICES, move % PRICES
        if (
            offset != _UNSEEN
            and draws + prices[(back_first + offset) * PRICES + rank] // PRICES <= STOCK_SIZE
        ):
            met = pointer(nodes.layouts)[node] & SPOT_BITS
            break
    for offset in range(back_size):
        node_of_key[start_key - keys[back_first + offset]] = _UNSEEN
    return met
