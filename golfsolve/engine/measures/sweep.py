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
    pointer,
    store,
    subtract,
    unrolled,
)
from golfsolve.game.deal import COLUMN_CARDS, COLUMNS

LANES = 16

_RING_SIZE = np.array([HEIGHTS**column for column in range(COLUMNS)], np.int64)
_RING_START = np.cumsum(_RING_SIZE) - _RING_SIZE
_BY_DRAWING = SPOTS  # In `joins`, the source that stands for the stock.
_SOURCES = SPOTS + 1

# The inner loop runs over the heights of the first column. `near` is `joins` cut down to those six spots,
# the present spot of each other column and the stock, so that the loop finds its masks at fixed addresses.
_NEAR_BY_DRAWING = HEIGHTS + COLUMNS - 1
_NEAR = _NEAR_BY_DRAWING + 1
_ARRIVALS_ROOM = COLUMNS * LANES


class _Scratch(NamedTuple):
    rank_at: Array
    taken_at: Array
    joins: Array  # [spot to play, spot that the last play uncovered]: the draw counts at which it plays
    near: Array
    spots: Array
    rings: Array  # All zero between sweeps, since an empty column plays nothing.
    opening_lanes: Array  # All zero between sweeps.
    opening_tops: Array  # All zero between boards.
    queue: Array
    by_cards_left: Array
    arrivals: Array


@per_thread
def _scratch() -> _Scratch:
    return _Scratch(
        rank_at=aligned_zeros(np.uint8, SPOTS),
        taken_at=aligned_zeros(np.int64, SPOTS),
        joins=aligned_zeros(np.uint16, SPOTS, _SOURCES, LANES),
        near=aligned_zeros(np.uint16, _NEAR, _NEAR, LANES),
        spots=aligned_zeros(np.int64, COLUMNS),
        rings=aligned_zeros(np.uint16, int(_RING_SIZE.sum()), LANES),
        opening_lanes=aligned_zeros(np.uint16, LAYOUTS),
        opening_tops=aligned_zeros(np.uint16, LAYOUTS),
        queue=aligned_zeros(np.int64, LAYOUTS),
        by_cards_left=aligned_zeros(np.uint16, COLUMN_CARDS + 1, LANES),
        arrivals=aligned_zeros(np.uint16, LAYOUTS + int(_RING_SIZE.max()), LANES),
    )


class Swept(NamedTuple):
    """What one sweep found, for each of its boards."""

    min_cards_left: Array
    min_draws: Array  # NEVER if there is no win.
    # [layout index, lane]: the draw counts at which a line arrives, and all of them at an opening. Spare rows
    # let a reader look one card above any layout. This thread's next sweep overwrites it.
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


@step
def _fill_joins(scratch: _Scratch, lane: int, accepts: Pointer) -> None:
    rank_at, joins = pointer(scratch.rank_at), pointer(scratch.joins)
    for spot in range(SPOTS):
        joins[(spot * _SOURCES + _BY_DRAWING) * LANES + lane] = pointer(scratch.taken_at)[spot] >> 1
        for played in range(1, SPOTS):
            plays = accepts[rank_at[played]] >> rank_at[spot] & 1
            joins[(spot * _SOURCES + played - 1) * LANES + lane] = -plays


@step
def _mark_openings(scratch: _Scratch, lane: int, accepts: Pointer, start: int, top: int) -> None:
    """Breadth first, so a layout knows every rank that may be on the foundation before its turn comes."""
    queue, tops = pointer(scratch.queue), pointer(scratch.opening_tops)
    queue[0], tops[start >> SPOTS] = start, 1 << top
    done, size = 0, 1
    while done < size:
        layout = queue[done]
        playable = 0
        for rank in range(NO_RANK):
            playable |= accepts[rank] * (tops[layout >> SPOTS] >> rank & 1)
        for column in range(COLUMNS):
            spot = exposed_spot(layout, column)
            rank = pointer(scratch.rank_at)[spot]
            if playable >> rank & 1:
                child = layout - PLAY[spot]
                if not tops[child >> SPOTS]:
                    queue[size] = child
                    size += 1
                tops[child >> SPOTS] |= 1 << rank
        tops[layout >> SPOTS] = 0
        pointer(scratch.opening_lanes)[layout >> SPOTS] |= 1 << lane
        done += 1


@step
def _near_index(column: int, first_height: int) -> int:
    return HEIGHTS + column - 1 if column else first_height


@step
def _move_column(scratch: _Scratch, column: int, height: int) -> None:
    """Bring `near` up to date after a column other than the first has changed its height."""
    joins, near, spots = pointer(scratch.joins), pointer(scratch.near), pointer(scratch.spots)
    spot = spots[column] = column * HEIGHTS + height
    moved = _near_index(column, 0)
    store(near, moved * _NEAR + _NEAR_BY_DRAWING, load(joins, spot * _SOURCES + _BY_DRAWING, LANES))
    for other in range(_NEAR_BY_DRAWING):
        other_spot = other if other < HEIGHTS else spots[other - HEIGHTS + 1]
        store(near, moved * _NEAR + other, load(joins, spot * _SOURCES + other_spot, LANES))
        store(near, other * _NEAR + moved, load(joins, other_spot * _SOURCES + spot, LANES))


@step
def _visit(scratch: _Scratch, block: int, height: int, cards_left: int) -> None:
    """Take in the arrivals at one layout, and send on the play from each column."""
    near, rings, layout = pointer(scratch.near), pointer(scratch.rings), block * HEIGHTS + height
    from_column = local_like(rings, _ARRIVALS_ROOM)
    arrived = none = filled_like(load(near, 0, LANES), 0)
    for column in range(COLUMNS):
        store(from_column, column, load(rings, _ring_slot(column, block, height), LANES))
        arrived = either(arrived, load(from_column, column, LANES))
    later = differ(arrived, subtract(none, arrived))  # Every bit above the lowest.

    opening_lanes = pointer(scratch.opening_lanes)[layout]
    if opening_lanes:
        pointer(scratch.opening_lanes)[layout] = 0
        opened = local_like(rings, LANES)
        for lane in range(LANES):
            opened[lane] = 0xFFFF * (opening_lanes >> lane & 1)
        arrived, later = either(arrived, load(opened, 0, LANES)), either(later, load(opened, 0, LANES))

    by_cards_left = pointer(scratch.by_cards_left)
    store(by_cards_left, cards_left, either(load(by_cards_left, cards_left, LANES), arrived))
    store(pointer(scratch.arrivals), layout, arrived)
    unrolled(COLUMNS, _send_play, (near, rings, from_column, later, block, height))


@step
def _send_play(
    column: int, near: Pointer, rings: Pointer, from_column: Pointer, later: Vector, block: int, height: int
) -> None:
    row = _near_index(column, height) * _NEAR
    plays = both(later, load(near, row + _NEAR_BY_DRAWING, LANES))
    for source in range(COLUMNS):
        join = load(near, row + _near_index(source, height), LANES)
        plays = either(plays, both(load(from_column, source, LANES), join))
    store(rings, _ring_slot(column, block, height), plays)


@step
def _ring_slot(column: int, block: int, height: int) -> int:
    if column == 0:
        return 0
    return int(pointer(_RING_START)[column] + block % pointer(_RING_SIZE)[column - 1] * HEIGHTS + height)


@Kernel
def _sweep(boards: Array, accepts: Array, scratch: _Scratch, min_draws: Array) -> None:
    for lane in range(len(boards)):
        board, rank_at = pointer(boards[lane]), pointer(scratch.rank_at)
        start, _ = read_columns(board, rank_at)
        find_taking_draws(board, rank_at, pointer(accepts), pointer(scratch.taken_at))
        _fill_joins(scratch, lane, pointer(accepts))
        _mark_openings(scratch, lane, pointer(accepts), start, board[FOUNDATION])
    won_without_drawing = scratch.opening_lanes[0]

    joins, near = pointer(scratch.joins), pointer(scratch.near)
    for spot in range(HEIGHTS):
        store(near, spot * _NEAR + _NEAR_BY_DRAWING, load(joins, spot * _SOURCES + _BY_DRAWING, LANES))
        for source in range(HEIGHTS):
            store(near, spot * _NEAR + source, load(joins, spot * _SOURCES + source, LANES))

    cards_left = 0
    for block in range(LAYOUTS // HEIGHTS - 1, -1, -1):
        # Count down like an odometer: a column that has just wrapped round carries into the next.
        digits = block
        for column in range(1, COLUMNS):
            height = digits % HEIGHTS
            _move_column(scratch, column, height)
            cards_left += HEIGHTS - 1 if height == HEIGHTS - 1 else -1
            if height < HEIGHTS - 1:
                break
            digits //= HEIGHTS
        for height in range(HEIGHTS - 1, -1, -1):
            _visit(scratch, block, height, cards_left + height)

    for lane in range(len(boards)):
        draws = 0 if won_without_drawing >> lane & 1 else lowest_bit(scratch.arrivals[0, lane]) + 1
        min_draws[lane] = min(draws, NEVER)
