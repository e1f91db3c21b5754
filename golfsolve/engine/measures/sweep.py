"""The lane sweep: every layout of 16 boards at once under `draw any`, with no pruning.

Each 16-bit lane of a vector belongs to one board, and holds a set of draw counts: bit k stands for k + 1
cards drawn. For each layout and each column, the sweep knows the draw counts at which a line can arrive by a
play from that column. A card then plays

    at the arrivals from each column whose last card accepts it, and
    at each later draw count than the earliest arrival, if the card drawn there accepts it.

Layouts are visited in falling index order, so every arrival is known before it is needed. A play from column
c is needed exactly 6^c layouts later, and waits in a ring of that size.

A 17th draw count, zero, does not fit in a lane. It belongs only to *openings*, the few layouts that a run on
the first foundation card reaches. They are found board by board, and every draw count is later than theirs.
"""

import math
from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import (
    FOUNDATION,
    HEIGHTS,
    LAYOUTS,
    NEVER,
    NO_RANK,
    PLAY,
    SPOTS,
    accepts_table,
    exposed_spot,
    find_taking_draws,
    read_columns,
)
from golfsolve.engine.runtime.arrays import Array, aligned_zeros, per_thread
from golfsolve.engine.runtime.compile import Kernel, step
from golfsolve.engine.runtime.intrinsics import (
    Pointer,
    Vector,
    both,
    differ,
    either,
    filled_like,
    load,
    local_like,
    lowest_bit,
    only_lanes,
    pointer,
    prefetch,
    store,
    store_transposed,
    subtract,
    unrolled,
)
from golfsolve.game.deal import COLUMN_CARDS, COLUMNS
from golfsolve.game.rules import Rules

LANES = 16

_RING_SIZE = np.array([HEIGHTS**column for column in range(COLUMNS)], np.int64)
_RING_START = np.cumsum(_RING_SIZE) - _RING_SIZE
_BY_DRAWING = SPOTS  # In `joins`, the source that stands for the stock.
_SOURCES = SPOTS + 1

# The inner loops run over a *block*: the heights of the first two columns. `near` is `joins` cut down to
# their spots, the present spot of each other column and the stock, so that masks lie at fixed addresses.
_INNER_COLUMNS = 2
_INNER_SPOTS = _INNER_COLUMNS * HEIGHTS
_BLOCK: int = HEIGHTS**_INNER_COLUMNS
_NEAR_BY_DRAWING = _INNER_SPOTS + COLUMNS - _INNER_COLUMNS
_NEAR = _NEAR_BY_DRAWING + 1
_ARRIVALS_ROOM = COLUMNS * LANES

# Arrivals are turned round, a few blocks at a time, so that a board's table is small enough to stay cached.
_TURNED_AT_ONCE = math.lcm(_BLOCK, LANES)
assert LAYOUTS % _TURNED_AT_ONCE == 0
_ARRIVALS_IN_A_LANE = LAYOUTS + int(_RING_SIZE.max())  # A reader may look one card above any layout.


class _Scratch(NamedTuple):
    rank_at: Array
    taken_at: Array
    joins: Array  # [spot to play, spot that the last play uncovered]: the draw counts at which it plays
    near: Array
    spots: Array  # What each row of `near` stands for.
    rings: Array  # All zero between sweeps, since an empty column plays nothing.
    opening_lanes: Array  # All zero between sweeps.
    opening_tops: Array  # All zero between boards.
    queue: Array
    by_cards_left: Array
    latest_arrivals: Array  # [layout index % _TURNED_AT_ONCE, lane]
    arrivals: Array


@per_thread
def _scratch() -> _Scratch:
    return _Scratch(
        rank_at=aligned_zeros(np.uint8, SPOTS),
        taken_at=aligned_zeros(np.int64, SPOTS),
        joins=aligned_zeros(np.uint16, SPOTS, _SOURCES, LANES),
        near=aligned_zeros(np.uint16, _NEAR, _NEAR, LANES),
        spots=aligned_zeros(np.int64, _NEAR_BY_DRAWING),
        rings=aligned_zeros(np.uint16, int(_RING_SIZE.sum()), LANES),
        opening_lanes=aligned_zeros(np.uint16, LAYOUTS),
        opening_tops=aligned_zeros(np.uint16, LAYOUTS),
        queue=aligned_zeros(np.int64, LAYOUTS),
        by_cards_left=aligned_zeros(np.uint16, COLUMN_CARDS + 1, LANES),
        latest_arrivals=aligned_zeros(np.uint16, _TURNED_AT_ONCE, LANES),
        arrivals=aligned_zeros(np.uint16, LANES, _ARRIVALS_IN_A_LANE),
    )


class Swept(NamedTuple):
    """What one sweep found, for each of its boards."""

    min_cards_left: Array
    min_draws: Array  # NEVER if there is no win.
    # [lane, layout index]: the draw counts at which a line arrives, and all of them at an opening.
    # This thread's next sweep overwrites it.
    arrivals: Array


def sweep(boards: Array, accepts: Array) -> Swept:
    """Sweep up to LANES boards."""
    if len(boards) > LANES:
        raise ValueError(f"a sweep holds {LANES} boards, not {len(boards)}")
    scratch = _scratch()
    min_draws = np.full(len(boards), NEVER, np.int64)
    scratch.joins[:] = scratch.by_cards_left[:] = 0
    _sweep(boards, accepts, scratch, min_draws)
    return Swept((scratch.by_cards_left[:, : len(boards)] != 0).argmax(axis=0), min_draws, scratch.arrivals)


def classify_by_sweep(boards: Array, rules: Rules) -> Array:
    """Whether each board can be won under `draw any`. It checks the faster searches, which prune."""
    parts = [
        sweep(boards[start : start + LANES], accepts_table(rules)) for start in range(0, len(boards), LANES)
    ]
    return np.array([left == 0 for swept in parts for left in swept.min_cards_left], np.bool_)


@step
def _fill_joins(scratch: _Scratch, lane: int, accepts: Pointer) -> None:
    for spot in range(SPOTS):
        scratch.joins[(spot * _SOURCES + _BY_DRAWING) * LANES + lane] = scratch.taken_at[spot] >> 1
        for played in range(1, SPOTS):
            plays = accepts[scratch.rank_at[played]] >> scratch.rank_at[spot] & 1
            scratch.joins[(spot * _SOURCES + played - 1) * LANES + lane] = -plays


@step
def _mark_openings(scratch: _Scratch, lane: int, accepts: Pointer, start: int, top: int) -> None:
    """Breadth first, so a layout knows every rank that may be on the foundation before its turn comes."""
    queue, tops = scratch.queue, scratch.opening_tops
    queue[0], tops[start >> SPOTS] = start, 1 << top
    done, size = 0, 1
    while done < size:
        layout = queue[done]
        playable = 0
        for rank in range(NO_RANK):
            playable |= accepts[rank] * (tops[layout >> SPOTS] >> rank & 1)
        for column in range(COLUMNS):
            spot = exposed_spot(layout, column)
            rank = scratch.rank_at[spot]
            if playable >> rank & 1:
                child = layout - PLAY[spot]
                if not tops[child >> SPOTS]:
                    queue[size] = child
                    size += 1
                tops[child >> SPOTS] |= 1 << rank
        tops[layout >> SPOTS] = 0
        scratch.opening_lanes[layout >> SPOTS] |= 1 << lane
        done += 1


class _Place(NamedTuple):
    """A layout, as the sweep counts them."""

    block: int
    second_height: int
    first_height: int


@step
def _near_index(column: int, place: _Place) -> int:
    if column >= _INNER_COLUMNS:
        return _INNER_SPOTS + column - _INNER_COLUMNS
    return HEIGHTS + place.second_height if column else place.first_height


@step
def _ring_slot(column: int, place: _Place) -> int:
    """The layout's index % 6^column, within that column's ring."""
    if column < _INNER_COLUMNS:
        return column * (1 + place.first_height)
    block = place.block % pointer(_RING_SIZE)[column - _INNER_COLUMNS]
    return int(
        pointer(_RING_START)[column] + block * _BLOCK + place.second_height * HEIGHTS + place.first_height
    )


@step
def _bring_near(scratch: _Scratch, moved: int, spot: int) -> None:
    """Let row and column `moved` of `near` stand for `spot`."""
    joins, near = scratch.joins, scratch.near
    scratch.spots[moved] = spot
    store(near, moved * _NEAR + _NEAR_BY_DRAWING, load(joins, spot * _SOURCES + _BY_DRAWING, LANES))
    for other in range(_NEAR_BY_DRAWING):
        store(near, moved * _NEAR + other, load(joins, spot * _SOURCES + scratch.spots[other], LANES))
        store(near, other * _NEAR + moved, load(joins, scratch.spots[other] * _SOURCES + spot, LANES))


@step
def _enter_block(scratch: _Scratch, block: int) -> int:
    """Count down like an odometer, where a column that wraps round carries into the next.

    Returns the change in the number of cards.
    """
    change = 0
    for column in range(_INNER_COLUMNS, COLUMNS):
        block, height = divmod(block, HEIGHTS)
        _bring_near(scratch, _INNER_SPOTS + column - _INNER_COLUMNS, column * HEIGHTS + height)
        if height < HEIGHTS - 1:
            return change - 1
        change += HEIGHTS - 1
    return change


@step
def _visit(scratch: _Scratch, place: _Place, cards_left: int) -> None:
    """Take in the arrivals at one layout, and send on the play from each column."""
    in_block = place.second_height * HEIGHTS + place.first_height
    from_column = local_like(scratch.rings, _ARRIVALS_ROOM)
    arrived = none = filled_like(load(scratch.near, 0, LANES), 0)
    for column in range(COLUMNS):
        store(from_column, column, load(scratch.rings, _ring_slot(column, place), LANES))
        arrived = either(arrived, load(from_column, column, LANES))
    later = differ(arrived, subtract(none, arrived))  # Every bit above the lowest.
    for column in range(COLUMNS - 2, COLUMNS):  # Their rings are too large to stay cached.
        prefetch(scratch.rings, (_ring_slot(column, place) - _BLOCK) * LANES)

    opening_lanes = scratch.opening_lanes[place.block * _BLOCK + in_block]
    if opening_lanes:
        scratch.opening_lanes[place.block * _BLOCK + in_block] = 0
        opened = only_lanes(filled_like(none, -1), opening_lanes)
        arrived, later = either(arrived, opened), either(later, opened)

    store(scratch.by_cards_left, cards_left, either(load(scratch.by_cards_left, cards_left, LANES), arrived))
    store(scratch.latest_arrivals, place.block * _BLOCK % _TURNED_AT_ONCE + in_block, arrived)
    unrolled(COLUMNS, _send_play, (scratch.near, scratch.rings, from_column, later, place))


@step
def _send_play(
    column: int, near: Pointer, rings: Pointer, from_column: Pointer, later: Vector, place: _Place
) -> None:
    row = _near_index(column, place) * _NEAR
    plays = both(later, load(near, row + _NEAR_BY_DRAWING, LANES))
    for source in range(COLUMNS):
        join = load(near, row + _near_index(source, place), LANES)
        plays = either(plays, both(load(from_column, source, LANES), join))
    store(rings, _ring_slot(column, place), plays)


@Kernel
def _sweep(boards: Array, accepts: Array, room: _Scratch, min_draws: Array) -> None:
    scratch = pointer(room)
    for lane in range(len(boards)):
        board = pointer(boards[lane])
        start, _ = read_columns(board, scratch.rank_at)
        find_taking_draws(board, scratch.rank_at, pointer(accepts), scratch.taken_at)
        _fill_joins(scratch, lane, pointer(accepts))
        _mark_openings(scratch, lane, pointer(accepts), start, board[FOUNDATION])
    won_without_drawing = scratch.opening_lanes[0]

    for spot in range(_INNER_SPOTS):
        _bring_near(scratch, spot, spot)
    outer_cards = 0
    for block in range(LAYOUTS // _BLOCK - 1, -1, -1):
        outer_cards += _enter_block(scratch, block)
        for lane in range(LANES):
            prefetch(scratch.arrivals, lane * _ARRIVALS_IN_A_LANE + block * _BLOCK)
        for second in range(HEIGHTS - 1, -1, -1):
            for first in range(HEIGHTS - 1, -1, -1):
                _visit(scratch, _Place(block, second, first), outer_cards + second + first)
        if block * _BLOCK % _TURNED_AT_ONCE == 0:
            for row in range(0, _TURNED_AT_ONCE, LANES):
                index = block * _BLOCK + row
                store_transposed(
                    scratch.arrivals, index, _ARRIVALS_IN_A_LANE, scratch.latest_arrivals, row, LANES
                )

    for lane in range(len(boards)):
        at_the_win = scratch.arrivals[lane * _ARRIVALS_IN_A_LANE]
        min_draws[lane] = 0 if won_without_drawing >> lane & 1 else min(lowest_bit(at_the_win) + 1, NEVER)
