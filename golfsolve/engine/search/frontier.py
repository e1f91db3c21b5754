"""One level of a search under `draw any`: the layouts with the same number of cards taken.

A *node* is a layout with the cheapest move of each rank (see `sides`). Ways to the same layout merge by
taking the cheaper of each, so no layout is visited twice.

Each loop does one small job for a whole level, and has no branch that depends on the cards: it writes its
result, and then moves on by the number of results that it keeps.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import (
    FOUNDATION,
    HEIGHTS,
    LAYOUTS,
    LEVEL_KEYS,
    NEVER,
    NO_RANK,
    SPOTS,
    WIDEST_LEVEL,
    read_columns,
)
from golfsolve.engine.runtime.arrays import Array, aligned_zeros, per_thread
from golfsolve.engine.runtime.compile import step
from golfsolve.engine.runtime.intrinsics import (
    WORDS,
    Pointer,
    Vector,
    add,
    add_saturating,
    both,
    count_bits,
    filled_like,
    greatest,
    least_unsigned,
    load,
    load_from,
    look_up,
    negative_lanes,
    nonzero_lanes,
    pointer,
    store,
    store_from,
    subtract,
)
from golfsolve.engine.search.sides import (
    EXPOSED,
    HEIGHT,
    HOPELESS,
    NO_MOVE,
    RANK_CODES,
    RANK_LANES,
    SHAPE,
    UNEVENNESS,
    Side,
    Sides,
    fill_sides,
    moves_at,
)
from golfsolve.engine.supply import SETS, position_slack, start_slack
from golfsolve.game.deal import COLUMN_HEIGHT, COLUMNS, STOCK_SIZE

# Each side meets a layout once at most.
FORWARD_ROOT, BACKWARD_ROOT, NODES = (side * LAYOUTS for side in range(3))

# A *play* is one word:  [ node | column | key of the layout that it leaves ]
_KEY_BITS, _COLUMN_BITS = 16, 3
SLOTS = 1 << _COLUMN_BITS  # In a row with something for each column.
_KEY_STEP = np.array([HEIGHTS**column % LEVEL_KEYS for column in range(SLOTS)], np.int64)
_UNSEEN = (1 << _KEY_BITS) - 1
assert max(WIDEST_LEVEL, LEVEL_KEYS) < _UNSEEN == np.iinfo(np.uint16).max, "offsets and keys must fit"

# For each mask of hopeless columns: what to add to a node and its key for the play of each other column.
_HOPEFUL_FIRST = np.argsort(np.arange(1 << SLOTS)[:, None] >> np.arange(SLOTS) & 1, kind="stable")
_HOPEFUL_PLAYS = (_HOPEFUL_FIRST << _KEY_BITS) + _KEY_STEP[_HOPEFUL_FIRST]

# A probe's score for a play: the lower, the more promising.
_SET_WITHOUT_SLACK, _DRAW, _SQUARED_HEIGHT = 3, 3, 1
_SCORES = _SET_WITHOUT_SLACK * SETS + _DRAW * STOCK_SIZE + _SQUARED_HEIGHT * COLUMNS * COLUMN_HEIGHT**2 + 1
assert min(_SET_WITHOUT_SLACK, _DRAW, _SQUARED_HEIGHT) >= 0, "a score is an index"
assert np.iinfo(np.uint16).max >= _SCORES, "a score is held in `notes`"


class Nodes(NamedTuple):
    """Room for every node of both sides, and for the plays from one level to the next."""

    shapes: Array
    keys: Array  # The sum of _KEY_STEP over the cards taken.
    next_moves: Array  # [node, rank]
    slacks: Array  # Of the columns alone.
    moves: Array  # [node, column]: the move of its exposed card
    short_sets: Array  # [offset in the level, column]: the sets that its play leaves below the reserve
    plays: Array
    notes: Array  # For each play: its score, and later the offset of the node that it leads to.
    first_plays: Array  # For each node of the new level, a play that leads to it.
    histogram: Array  # All zero between steps.
    offset_of_key: Array  # All _UNSEEN between steps.


class Level(NamedTuple):
    """Where one search stands."""

    first: int  # Its first node.
    size: int
    taken: int  # Cards, since the root.
    most_slack: Vector  # For each set, the greatest slack after any play that led here.


@per_thread
def thread_nodes() -> Nodes:
    """This thread's room. Only the pages that a search touches take up memory."""
    return Nodes(
        shapes=aligned_zeros(np.uint8, NODES, SHAPE),
        keys=aligned_zeros(np.uint16, NODES),
        next_moves=aligned_zeros(np.uint8, NODES, RANK_LANES),
        slacks=aligned_zeros(np.int8, NODES, SETS),
        moves=aligned_zeros(np.uint8, NODES + 1, SLOTS),
        short_sets=aligned_zeros(np.uint32, WIDEST_LEVEL, SLOTS),
        plays=aligned_zeros(np.int64, WIDEST_LEVEL, SLOTS),
        notes=aligned_zeros(np.uint16, WIDEST_LEVEL, SLOTS),
        first_plays=aligned_zeros(np.int64, WIDEST_LEVEL + 1),
        histogram=aligned_zeros(np.uint32, _SCORES),
        offset_of_key=np.full(LEVEL_KEYS, _UNSEEN, np.uint16),
    )


class Whole(NamedTuple):
    """The board before either side has taken a card."""

    cards: int
    key: int
    slack: Vector


@step
def _put_root(nodes: Nodes, node: int, side: Side, column_slack: Vector, moves: Vector) -> None:
    nodes.keys[node] = 0
    store(nodes.shapes, node, load(side.start, 0, SHAPE))
    store(nodes.slacks, node, column_slack)
    store(nodes.next_moves, node, moves)


@step
def put_roots(sides: Sides, nodes: Nodes, board: Pointer) -> Whole:
    """Fill in the tables for a board, and write the one node of each side's first level."""
    layout, cards = read_columns(board, sides.rank_at)
    column_slack = start_slack(board, sides.rank_at, sides.slack_table)
    fill_sides(sides, board)
    on_the_foundation = load(sides.forward.next_moves, board[FOUNDATION], RANK_LANES)
    _put_root(nodes, FORWARD_ROOT, sides.forward, column_slack, on_the_foundation)
    _put_root(nodes, BACKWARD_ROOT, sides.backward, column_slack, moves_at(0))
    whole_slack = position_slack(sides.slack_table, column_slack, board[FOUNDATION], 0)
    return Whole(cards, (layout >> SPOTS) % LEVEL_KEYS, whole_slack)


class Play(NamedTuple):
    """A play's word, unpacked."""

    node: int
    column: int
    key: int
    move: int


@step
def unpacked(nodes: Nodes, word: int) -> Play:
    """The play in a word of `plays`."""
    slot = word >> _KEY_BITS
    return Play(slot >> _COLUMN_BITS, slot & SLOTS - 1, word & _UNSEEN, nodes.moves[slot])


@step
def spot_of(nodes: Nodes, node: int, column: int) -> int:
    """The spot of a column's exposed card, as the node's side has stacked them."""
    return int(column * HEIGHTS + nodes.shapes[node * SHAPE + HEIGHT + column])


@step
def move_of(nodes: Nodes, node: int, column: int) -> int:
    """The cheapest move of a column's exposed card."""
    rank = nodes.shapes[node * SHAPE + EXPOSED + column]
    return NO_MOVE if rank == NO_RANK else int(nodes.next_moves[node * RANK_LANES + rank])


@step
def note_moves(nodes: Nodes, level: Level) -> None:
    """Fill in `moves` for a level."""
    for node in range(level.first, level.first + level.size):
        shape = load(nodes.shapes, node, SHAPE)
        ranks = both(shape, filled_like(shape, RANK_LANES - 1))  # The lanes past the ranks are not needed.
        store_from(nodes.moves, node * SLOTS, look_up(load(nodes.next_moves, node, RANK_LANES), ranks))


@step
def append_plays(nodes: Nodes, count: int, node: int, hopeless: int) -> int:
    """After `count` plays, list those of the columns not in the mask `hopeless`. Returns the new count."""
    start = (node << _COLUMN_BITS + _KEY_BITS) + nodes.keys[node]
    for part in range(0, SLOTS, WORDS):
        plays = load_from(pointer(_HOPEFUL_PLAYS), hopeless * SLOTS + part, WORDS)
        store_from(nodes.plays, count + part, add(plays, filled_like(plays, start)))
    return int(count + COLUMNS - count_bits(hopeless))


@step
def list_plays(nodes: Nodes, level: Level, side: Side, reserve: Vector) -> int:
    """List a level's plays whose slack is nowhere below `reserve`. Returns how many."""
    note_moves(nodes, level)
    for offset in range(level.size):
        node = level.first + offset
        spare = subtract(load(nodes.slacks, node, SETS), reserve)
        for column in range(COLUMNS):
            after = add_saturating(spare, load(side.slacks, nodes.moves[node * SLOTS + column], SETS))
            nodes.short_sets[offset * SLOTS + column] = negative_lanes(after)
    count = 0
    for offset in range(level.size):
        hopeless = nonzero_lanes(load(nodes.short_sets, offset, SLOTS))
        count = append_plays(nodes, count, level.first + offset, hopeless)
    return count


@step
def _score(nodes: Nodes, play: Play, side: Side, reserve: Vector) -> int:
    spare = add(subtract(load(nodes.slacks, play.node, SETS), reserve), load(side.slacks, play.move, SETS))
    shape = play.node * SHAPE
    unevenness = nodes.shapes[shape + UNEVENNESS] - 2 * nodes.shapes[shape + HEIGHT + play.column] + 1
    sets_without_slack, price = SETS - count_bits(nonzero_lanes(spare)), play.move // RANK_CODES
    return int(_SET_WITHOUT_SLACK * sets_without_slack + _DRAW * price + _SQUARED_HEIGHT * unevenness)


@step
def keep_promising(nodes: Nodes, count: int, width: int, side: Side, reserve: Vector) -> int:
    """Keep the `width` best plays, and any that tie with the last. This may drop a win."""
    best, worst = _SCORES, 0
    for index in range(count):
        score = nodes.notes[index] = _score(nodes, unpacked(nodes, nodes.plays[index]), side, reserve)
        nodes.histogram[score] += 1
        best, worst = min(best, score), max(worst, score)
    limit, kept = best, 0
    for score in range(best, worst + 1):
        limit = score if kept < width else limit
        kept += nodes.histogram[score]
        nodes.histogram[score] = 0
    kept = 0
    for index in range(count):
        nodes.plays[kept] = nodes.plays[index]
        kept += nodes.notes[index] <= limit
    return kept


@step
def _number_children(nodes: Nodes, count: int) -> int:
    """Note for each play which new layout it leaves, and keep the first play to each. Returns how many."""
    size = 0
    for index in range(count):
        word = nodes.first_plays[size] = nodes.plays[index]
        key = unpacked(nodes, word).key
        known = nodes.offset_of_key[key]
        nodes.notes[index] = nodes.offset_of_key[key] = min(known, size)
        size += known == _UNSEEN
    return size


@step
def _write_child(nodes: Nodes, child: int, play: Play, side: Side, with_slack: bool) -> None:
    spot, shape = spot_of(nodes, play.node, play.column), load(nodes.shapes, play.node, SHAPE)
    nodes.keys[child], nodes.offset_of_key[play.key] = play.key, _UNSEEN
    store(nodes.shapes, child, subtract(shape, load(side.shape_steps, spot, SHAPE)))
    store(nodes.next_moves, child, filled_like(shape, NO_MOVE))
    if with_slack:
        slack = subtract(load(nodes.slacks, play.node, SETS), load(side.slack_steps, spot, SETS))
        store(nodes.slacks, child, slack)


@step
def make_level(
    nodes: Nodes, level: Level, count: int, side: Side, reusable: int, with_slack: bool = True
) -> Level:
    """Make the listed plays into the next level, and leave in `notes` the offset that each leads to.

    It follows the present one, unless it fits between node `reusable` and that one, where the cache is warm.
    """
    size = _number_children(nodes, count)
    first = reusable if reusable + size <= level.first else level.first + level.size
    for offset in range(size):
        _write_child(nodes, first + offset, unpacked(nodes, nodes.first_plays[offset]), side, with_slack)
    most_slack = filled_like(level.most_slack, HOPELESS)
    for index in range(count):
        play, child = unpacked(nodes, nodes.plays[index]), first + nodes.notes[index]
        offered = load(side.next_moves, play.move, RANK_LANES)
        store(nodes.next_moves, child, least_unsigned(load(nodes.next_moves, child, RANK_LANES), offered))
        if with_slack:
            slack = add(load(nodes.slacks, play.node, SETS), load(side.slacks, play.move, SETS))
            most_slack = greatest(most_slack, slack)
    return Level(first, size, level.taken + 1, most_slack)


class Meeting(NamedTuple):
    """A play that joins a forward node to a backward one. `column` is -1 if there is none."""

    forward_node: int
    column: int
    backward_node: int


@step
def find_meeting(nodes: Nodes, forward: Level, backward: Level, whole_key: int) -> Meeting:
    """A play that joins the two levels without overspending the stock.

    They must have taken every card but one between them. `whole_key` is the key of all the cards.
    """
    meeting = Meeting(0, -1, 0)
    for offset in range(backward.size):
        nodes.offset_of_key[whole_key - nodes.keys[backward.first + offset]] = offset
    for node in range(forward.first, forward.first + forward.size):
        for column in range(COLUMNS):
            price, rank = divmod(move_of(nodes, node, column), RANK_CODES)
            offset = nodes.offset_of_key[nodes.keys[node] + _KEY_STEP[column]] if price < NEVER else _UNSEEN
            if offset != _UNSEEN:
                price_from_behind = (
                    nodes.next_moves[(backward.first + offset) * RANK_LANES + rank] // RANK_CODES
                )
                if price + price_from_behind <= STOCK_SIZE:
                    meeting = Meeting(node, column, backward.first + offset)
        if meeting.column >= 0:
            break
    for offset in range(backward.size):
        nodes.offset_of_key[whole_key - nodes.keys[backward.first + offset]] = _UNSEEN
    return meeting
