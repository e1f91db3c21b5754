"""The exact number of winning move strings under `draw any`, counted backward from the win.

Let ways(L, d, r) be the number of wins from layout L with d cards drawn and rank r on the foundation:

    ways(L, d, r)     = by_drawing(L, d) + the ways after each play that r accepts
    by_drawing(L, d)  = the ways after each play on the card of each draw later than d

Each level puts one card back, and the ways after a play are kept only inside its window (see `windows`).

For example, let the last three draws turn up a 6, a 4 and a K, and let one card remain, a 5. Its play wins
at once, in 1 way, at any draw count. If lines first reach this layout after 13 draws, then

    draws                          13   14   15   16
    card turned up                       6    4    K
    the 5 on that card                   1    1    0
    by_drawing                      2    1    0    0
    after playing a 9 just before   2    1             the 9's window is 13 to 14
    after playing a 4 just before   3    2    1    1   a 4 accepts the 5, so its window is 13 to 16

Lanes hold 64 bits, and nearly every count fits. One that does not is counted again under two more moduli,
and put together from its three remainders.
"""

import math
from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import FOUNDATION, NEVER, NO_RANK, WIDEST_LEVEL
from golfsolve.engine.measures.sweep import Swept
from golfsolve.engine.measures.windows import (
    RANK_OF_MOVE,
    WINNING_DRAWS,
    Windows,
    earliest_draws,
    list_plays_with_a_window,
    new_windows,
)
from golfsolve.engine.runtime.arrays import Array, aligned_zeros, per_thread
from golfsolve.engine.runtime.compile import Kernel, step
from golfsolve.engine.runtime.intrinsics import (
    WORDS,
    Pointer,
    Vector,
    add,
    bit_length,
    both,
    either,
    filled_like,
    first_lane_everywhere,
    load,
    load_from,
    lowest_bit,
    nonzero_lanes,
    only_lanes,
    pointer,
    shifted_down,
    store,
    store_from,
    subtract,
    sums_upward,
)
from golfsolve.engine.search.frontier import (
    BACKWARD_ROOT,
    SLOTS,
    Level,
    Nodes,
    make_level,
    put_roots,
    thread_nodes,
    unpacked,
)
from golfsolve.engine.search.sides import RANK_CODES, RANK_LANES, Sides, thread_sides
from golfsolve.game.deal import COLUMN_CARDS, COLUMN_HEIGHT, COLUMNS, STOCK_SIZE
from golfsolve.game.rules import Rules

# Each modulus is 2^bits - 1, which a shift and an addition reduce by. They have no common factor.
_MODULUS_BITS = (56, 55, 53)
_MODULI = [2**bits - 1 for bits in _MODULUS_BITS]
_ORDERS_OF_PLAYS = math.factorial(COLUMN_CARDS) // math.factorial(COLUMN_HEIGHT) ** COLUMNS
_MOST_MOVE_STRINGS = _ORDERS_OF_PLAYS * math.comb(COLUMN_CARDS + STOCK_SIZE, STOCK_SIZE)
assert math.prod(_MODULI) == math.lcm(*_MODULI) > _MOST_MOVE_STRINGS, "the remainders must fix the count"
assert 2 * max(_MODULI) * COLUMNS * NEVER < 2**64, "a lane must hold the sum over every play and draw"

_MARGIN = NEVER + WORDS  # A vector of ways may start before its window, or end after it.
_WAYS_IN_A_LEVEL = WIDEST_LEVEL * COLUMNS * NEVER + 2 * _MARGIN

# A play's record is packed into one word:  [ origin | window | rank ]
_WINDOW, _ORIGIN = 8, 32
_BELOW_THE_WINDOW = (1 << _WINDOW) - 1
_RECORD_OF_MOVE = (WINNING_DRAWS << _WINDOW) + RANK_OF_MOVE
assert _WINDOW + NEVER + WORDS <= _ORIGIN, "a vector's worth of bits past a window must be clear"


class _Record(NamedTuple):
    rank: int
    window: int  # Bit d stands for d draws.
    origin: int  # `ways[origin + d]` is the ways after the play at d draws.


class _Plays(NamedTuple):
    """The plays from the nodes of one level, which the level before it listed."""

    summaries: Array  # [offset]: the union of its plays' windows << _WINDOW | a mask of their columns
    records: Array  # [offset, column]
    ways: Array


class _Scratch(NamedTuple):
    accepted: Array  # [rank]: the two ranks that play on it, or NO_RANK in place of either
    taken_at: Array  # [rank]: the draws whose card accepts it
    windows: Windows
    placed: Array  # For each listed play: its record.
    after_rank: Array  # [rank]: the ways after the plays of that rank, from the node in hand
    plays: _Plays
    spare_plays: _Plays


def _new_plays() -> _Plays:
    summaries, records = aligned_zeros(np.int32, WIDEST_LEVEL), aligned_zeros(np.int64, WIDEST_LEVEL, SLOTS)
    return _Plays(summaries, records, aligned_zeros(np.uint64, _WAYS_IN_A_LEVEL))


@per_thread
def _scratch(rules: Rules) -> _Scratch:
    accepted = np.full((RANK_CODES, 2), NO_RANK, np.uint8)
    for top in range(NO_RANK):
        ranks = [rank for rank in range(NO_RANK) if rules.plays_on(rank, top)]
        accepted[top, : len(ranks)] = ranks
    return _Scratch(
        accepted=accepted,
        taken_at=aligned_zeros(np.int64, NO_RANK),
        windows=new_windows(),
        placed=aligned_zeros(np.int64, WIDEST_LEVEL, COLUMNS),
        after_rank=aligned_zeros(np.uint64, RANK_CODES, WORDS),
        plays=_new_plays(),
        spare_plays=_new_plays(),
    )


def count_solutions(boards: Array, rules: Rules, swept: Swept) -> list[int]:
    """The count for each of the boards that `swept` has just covered."""
    room = thread_sides(rules), thread_nodes(), _scratch(rules)

    def remainders(wanted: Array, bits: int) -> tuple[list[int], Array]:
        found, reduced = np.zeros((len(boards), WORDS), np.uint64), np.zeros(len(boards), np.bool_)
        _count(boards, wanted, bits, swept.arrivals, *room, found, reduced)
        return found[:, 0].tolist(), reduced

    counts, too_large = remainders(swept.min_draws != NEVER, _MODULUS_BITS[0])
    if too_large.any():
        others = [remainders(too_large, bits)[0] for bits in _MODULUS_BITS[1:]]
        for lane in np.flatnonzero(too_large).tolist():
            counts[lane] = _from_remainders([counts[lane], *(found[lane] for found in others)])
    return counts


def _from_remainders(remainders: list[int]) -> int:
    """The Chinese remainder theorem."""
    product = math.prod(_MODULI)
    units = [product // modulus * pow(product // modulus, -1, modulus) for modulus in _MODULI]
    return sum(unit * remainder for unit, remainder in zip(units, remainders, strict=True)) % product


@step
def _record(word: int) -> _Record:
    return _Record(word & _BELOW_THE_WINDOW, word >> _WINDOW, word >> _ORIGIN)


@step
def _find_taking_draws(scratch: _Scratch, sides: Sides, board: Pointer) -> None:
    for rank in range(NO_RANK):
        scratch.taken_at[rank] = 0
        for draw in range(1, NEVER):
            plays = sides.leaders[rank * RANK_LANES + board[FOUNDATION + draw]] == 0
            scratch.taken_at[rank] |= plays << draw


@step
def _sum_plays(
    scratch: _Scratch, plays: _Plays, offset: int, draws: int, beyond: Vector
) -> tuple[Vector, Vector]:
    """Fill in `after_rank` for a node, at WORDS draw counts from `draws` up.

    `beyond` is by_drawing at the last of them, in every lane. Returns by_drawing, and the next `beyond` down.
    """
    on_the_drawn_card = nothing = filled_like(beyond, 0)
    for rank in range(NO_RANK):
        store(scratch.after_rank, rank, nothing)
    columns = plays.summaries[offset] & _BELOW_THE_WINDOW
    while columns:
        rank, window, origin = _record(plays.records[offset * SLOTS + lowest_bit(columns)])
        columns &= columns - 1
        ways = only_lanes(load_from(plays.ways, origin + draws, WORDS), window >> draws)
        store(scratch.after_rank, rank, add(load(scratch.after_rank, rank, WORDS), ways))
        on_the_drawn_card = add(on_the_drawn_card, only_lanes(ways, scratch.taken_at[rank] >> draws))
    now_or_later = add(sums_upward(on_the_drawn_card), beyond)
    return subtract(now_or_later, on_the_drawn_card), first_lane_everywhere(now_or_later)


@step
def _ways(scratch: _Scratch, by_drawing: Vector, top: int) -> Vector:
    """ways(L, d, top) for the node and the draw counts that `_sum_plays` last covered."""
    for side in range(2):
        by_drawing = add(by_drawing, load(scratch.after_rank, scratch.accepted[2 * top + side], WORDS))
    return by_drawing


@step
def _beyond_the_stock(scratch: _Scratch, level: Level) -> Vector:
    """At the empty layout the game ends, in one way, however much stock is left."""
    return filled_like(load(scratch.after_rank, 0, WORDS), level.taken == 0)


@step
def _count_level(
    scratch: _Scratch, nodes: Nodes, level: Level, count: int, bits: int, known: _Plays, listed: _Plays
) -> bool:
    """From the `known` plays out of a level, work out the `listed` plays into it. True if any was reduced."""
    start = _beyond_the_stock(scratch, level)
    modulus, excess = filled_like(start, (1 << bits) - 1), filled_like(start, 0)
    first, free = 0, _MARGIN
    while first < count:
        offset = unpacked(nodes, nodes.plays[first]).node - level.first
        stop, earliest = scratch.windows.listed[offset], earliest_draws(scratch.windows, offset)
        width, beyond = bit_length(known.summaries[offset] >> _WINDOW) - earliest, start
        from_earliest = -1 << _WINDOW + earliest | _BELOW_THE_WINDOW
        # Each play gets `width` values. What a vector spills past them is overwritten by a later store.
        for draws in range(earliest + (width - 1) // WORDS * WORDS, earliest - 1, -WORDS):
            by_drawing, beyond = _sum_plays(scratch, known, offset, draws, beyond)
            origin = free - earliest
            for index in range(first, stop):
                record = pointer(_RECORD_OF_MOVE)[unpacked(nodes, nodes.plays[index]).move] & from_earliest
                ways = _ways(scratch, by_drawing, _record(record).rank)
                high = shifted_down(ways, filled_like(ways, bits))
                store_from(listed.ways, origin + draws, add(both(ways, modulus), high))
                scratch.placed[index] = record + (origin << _ORIGIN)
                excess, origin = either(excess, high), origin + width
        first, free = stop, free + (stop - first) * width
    return bool(nonzero_lanes(excess))


@step
def _file_records(scratch: _Scratch, nodes: Nodes, count: int, size: int, listed: _Plays) -> None:
    """File each listed play under the node that it is played from, one of `size`."""
    for offset in range(size):
        listed.summaries[offset] = 0
    for index in range(count):
        offset, column = nodes.notes[index], unpacked(nodes, nodes.plays[index]).column
        record = listed.records[offset * SLOTS + column] = scratch.placed[index]
        listed.summaries[offset] |= record & ~_BELOW_THE_WINDOW | 1 << column


@step
def _count_board(
    scratch: _Scratch, sides: Sides, nodes: Nodes, board: Pointer, bits: int, arrivals: Pointer
) -> tuple[Vector, bool]:
    """The count in lane 0, and whether it is only a remainder. The board must have a win."""
    whole = put_roots(sides, nodes, board)
    _find_taking_draws(scratch, sides, board)
    level, known, listed = Level(BACKWARD_ROOT, 1, 0, whole.slack), scratch.plays, scratch.spare_plays
    known.summaries[0], reduced = (1 << NEVER) - 1 << _WINDOW, False
    while level.taken < whole.cards:
        count = list_plays_with_a_window(scratch.windows, nodes, level, sides.backward, arrivals)
        following = make_level(nodes, level, count, sides.backward, BACKWARD_ROOT, False)
        reduced |= _count_level(scratch, nodes, level, count, bits, known, listed)
        _file_records(scratch, nodes, count, following.size, listed)
        level, known, listed = following, listed, known
    by_drawing = beyond = _beyond_the_stock(scratch, level)
    for draws in range(STOCK_SIZE // WORDS * WORDS, -1, -WORDS):
        by_drawing, beyond = _sum_plays(scratch, known, 0, draws, beyond)
    return _ways(scratch, by_drawing, board[FOUNDATION]), reduced


@Kernel
def _count(
    boards: Array,
    wanted: Array,
    bits: int,
    arrivals: Array,
    tables: Sides,
    levels: Nodes,
    room: _Scratch,
    counts: Array,
    reduced: Array,
) -> None:
    scratch, sides, nodes = pointer(room), pointer(tables), pointer(levels)
    for lane in range(len(boards)):
        if wanted[lane]:
            board, own_arrivals = pointer(boards[lane]), pointer(arrivals[lane])
            count, reduced[lane] = _count_board(scratch, sides, nodes, board, bits, own_arrivals)
            store(pointer(counts), lane, count)
