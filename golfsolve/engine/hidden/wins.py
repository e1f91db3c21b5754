"""The backward pass: how many orders of the unseen cards best play wins, for each layout and multiset.

With S unseen, and rank r on the foundation or a draw to come:

    standing(L, S) = the sum over the kinds r in S of facing(L, r, S - r)
    facing(L, r, S) = the greatest of standing(L, S), if the rules allow a draw,
                      and facing(L - c, rank of c, S) for each column c that plays on r

A layout receives `facing` after the play from each column, works out `standing`, and sends `facing` to each
layout that has one card more. A row is a mask of blocks, and a vector of counts for each block in it. A block
is left out if no game reaches it, or if all its counts are 0. Neither can change the count of a state that a
game does reach, since whatever follows such a state is reached too.

One more unseen card never takes away the last win: it might lie at the bottom of the stock. So `standing` is
above 0 only where taking out one card, on which a column plays, gives a block that the column has sent.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import HEIGHTS, NO_RANK
from golfsolve.engine.hidden.reach import Game, Rows
from golfsolve.engine.hidden.tiles import Tiling, height_at, row_at
from golfsolve.engine.hidden.unseen import LANE_CARDS, LANES, WORD, Unseen
from golfsolve.engine.runtime.arrays import Array, aligned_zeros
from golfsolve.engine.runtime.compile import Kernel, step
from golfsolve.engine.runtime.floats import add_floats, with_bit_set
from golfsolve.engine.runtime.intrinsics import lowest_bit
from golfsolve.engine.runtime.pointers import Pointer, load, pointer, store
from golfsolve.engine.runtime.vectors import Vector, both, filled_like, greatest, nonzero_lanes
from golfsolve.game.deal import COLUMNS

# The shelves of a room: one for each exposed rank, under the number of its first column, and then these.
_STANDING = COLUMNS
_SHELVES = _STANDING + 1
_CHOICES = 3  # Standing, or a play of the rank below, or of the rank above.
_MOST_KINDS = LANE_CARDS + NO_RANK


class Stream(NamedTuple):
    """Rows along each column: their masks, and the counts of one row after another."""

    masks: Rows
    counts: Rows


class Kept(NamedTuple):
    """What the pass is for: `standing` at a few multisets, for every layout."""

    cells: Array
    counts: Array  # [layout, multiset]


class WinsRoom(NamedTuple):
    """One thread's room. Between layouts, `counts` and `masks` are all zero."""

    heights: Array
    shelf_of: Array  # For each exposed rank.
    counts: Array  # [shelf, block, lane]. One more block stays zero, for a draw that cannot be.
    masks: Array  # [shelf, word]
    written: Array  # The vectors of `counts` to wipe.
    hopeful: Array  # A mask, and room after it for a shift to write.
    choices: Array  # [kind, choice]: where the shelves start whose greatest count is `facing`
    read_at: Array  # This and the next: for each column, the place in its stream's counts.
    write_at: Array


def wins_room(unseen: Unseen) -> WinsRoom:
    """Room for one thread."""
    return WinsRoom(
        heights=np.zeros(COLUMNS, np.int64),
        shelf_of=np.zeros(NO_RANK + 1, np.int64),
        counts=aligned_zeros(np.float32, _SHELVES, unseen.blocks + 1, LANES),
        masks=aligned_zeros(np.int64, _SHELVES, unseen.words),
        written=np.zeros(_SHELVES * unseen.blocks, np.int32),
        hopeful=aligned_zeros(np.uint64, 2 * unseen.words + 1),
        choices=np.zeros((_MOST_KINDS, _CHOICES), np.int64),
        read_at=np.zeros(COLUMNS, np.int64),
        write_at=np.zeros(COLUMNS, np.int64),
    )


@step
def _look_at(game: Game, tiling: Tiling, room: WinsRoom, layout: int) -> int:
    """Note the heights, and give each exposed rank a shelf. Returns the mask of those ranks."""
    exposed = 0
    for column in range(COLUMNS - 1, -1, -1):
        height = room.heights[column] = height_at(tiling, layout, column)
        rank = game.rank_at[column * HEIGHTS + height]
        room.shelf_of[rank] = column
        exposed |= 1 << rank
    return exposed


@step
def _shelves_facing(game: Game, room: WinsRoom, exposed: int, top: int) -> tuple[int, int, int]:
    """The shelves whose greatest count is `facing` with `top` on the foundation. Some may be the same."""
    playable = game.accepts[top] & exposed
    if not playable:
        return _STANDING, _STANDING, _STANDING
    lower = room.shelf_of[lowest_bit(playable)]
    higher = room.shelf_of[lowest_bit(playable & playable - 1 or playable)]
    return _STANDING if game.draw_any else lower, lower, higher


@step
def _greatest_of(room: WinsRoom, first: int, second: int, third: int, block: int) -> Vector:
    counts = greatest(load(room.counts, second + block, LANES), load(room.counts, third + block, LANES))
    return greatest(counts, load(room.counts, first + block, LANES))


@step
def _receive(
    unseen: Unseen,
    room: WinsRoom,
    column: int,
    shelf: int,
    masks: Pointer,
    row: int,
    counts: Pointer,
    written: int,
) -> int:
    """Shelve one column's row. Returns the new length of `written`."""
    at = room.read_at[column]
    for word in range(unseen.words):
        mask = masks[row * unseen.words + word]
        room.masks[shelf * unseen.words + word] |= mask
        while mask:
            place = room.written[written] = shelf * (unseen.blocks + 1) + word * WORD + lowest_bit(mask)
            mask &= mask - 1
            store(room.counts, place, greatest(load(room.counts, place, LANES), load(counts, at, LANES)))
            at, written = at + 1, written + 1
    room.read_at[column] = at
    return written


@step
def _find_hopeful(game: Game, unseen: Unseen, room: WinsRoom, exposed: int) -> None:
    """Fill in `choices`, and the mask of the blocks at which `standing` may be above 0."""
    words = unseen.words
    for word in range(words):
        room.hopeful[word] = 0
    for kind in range(unseen.kinds):
        shelves = _shelves_facing(game, room, exposed, unseen.ranks[kind])
        for choice in range(_CHOICES):
            room.choices[kind * _CHOICES + choice] = shelves[choice] * (unseen.blocks + 1)
        if shelves[1] == _STANDING:
            continue
        skip, places = unseen.strides[kind] // WORD, np.uint64(unseen.strides[kind] % WORD)
        carried = np.uint64(0)
        for word in range(words - skip):
            sent = room.masks[shelves[1] * words + word] | room.masks[shelves[2] * words + word]
            movable = np.uint64(sent & unseen.missing[kind * words + word])
            room.hopeful[word + skip] |= movable << places | carried
            carried = movable >> np.uint64(1) >> np.uint64(WORD - 1) - places


@step
def _standing(unseen: Unseen, room: WinsRoom, block: int) -> Vector:
    """`standing` for one block, from the blocks below it."""
    counts = by_blocks = filled_like(load(room.counts, 0, LANES), 0)
    # The kind with the shortest stride comes last, since its block has only just been worked out.
    for kind in range(unseen.kinds - 1, LANE_CARDS - 1, -1):
        at, after = kind * _CHOICES, unseen.drawn_to[block * unseen.kinds + kind]
        facing = _greatest_of(room, room.choices[at], room.choices[at + 1], room.choices[at + 2], after)
        by_blocks = add_floats(by_blocks, facing)
    standing_shelf = _STANDING * (unseen.blocks + 1)
    plays_0, plays_1, plays_2 = _plays(room, 0, block), _plays(room, 1, block), _plays(room, 2, block)
    stands_0 = filled_like(counts, -(room.choices[0] == standing_shelf))
    stands_1 = filled_like(counts, -(room.choices[_CHOICES] == standing_shelf))
    stands_2 = filled_like(counts, -(room.choices[2 * _CHOICES] == standing_shelf))
    # Lane 0 is right at once. Each round puts right the lanes with one card more.
    counts = by_blocks
    for _ in range(LANE_CARDS):
        by_0 = with_bit_set(greatest(plays_0, both(counts, stands_0)), 0)
        by_1 = with_bit_set(greatest(plays_1, both(counts, stands_1)), 1)
        by_2 = with_bit_set(greatest(plays_2, both(counts, stands_2)), 2)
        counts = add_floats(add_floats(by_blocks, by_0), add_floats(by_1, by_2))
    return counts


@step
def _plays(room: WinsRoom, kind: int, block: int) -> Vector:
    """The best play on a lane card. If none plays, this reads `standing`, which is still 0 here."""
    lower, higher = room.choices[kind * _CHOICES + 1], room.choices[kind * _CHOICES + 2]
    return greatest(load(room.counts, lower + block, LANES), load(room.counts, higher + block, LANES))


@step
def _shelve_standing(unseen: Unseen, room: WinsRoom, reach: Pointer, layout: int, written: int) -> int:
    """Work out `standing` for the hopeful blocks. Returns the new length of `written`."""
    for word in range(unseen.words):
        mask, winning = reach[layout * unseen.words + word], 0
        mask &= np.int64(room.hopeful[word]) if layout else -1
        while mask:
            block, bit = word * WORD + lowest_bit(mask), mask & -mask
            mask -= bit
            counts = _standing(unseen, room, block) if layout else load(unseen.orders, block, LANES)
            place = room.written[written] = _STANDING * (unseen.blocks + 1) + block
            store(room.counts, place, counts)
            winning |= bit * (nonzero_lanes(counts) != 0)
            written += 1
        room.masks[_STANDING * unseen.words + word] = winning
    return written


@step
def _send(
    unseen: Unseen,
    room: WinsRoom,
    column: int,
    shelves: tuple[int, int, int],
    reach: Pointer,
    parent: int,
    masks: Pointer,
    row: int,
    counts: Pointer,
) -> None:
    """Send `facing` up one column, for the blocks with which a game reaches the layout there."""
    words, length, at = unseen.words, unseen.blocks + 1, room.write_at[column]
    first, second, third = shelves
    for word in range(words):
        mask = room.masks[first * words + word] | room.masks[second * words + word]
        mask = masks[row * words + word] = (mask | room.masks[third * words + word]) & reach[
            parent * words + word
        ]
        while mask:
            block = word * WORD + lowest_bit(mask)
            mask &= mask - 1
            store(counts, at, _greatest_of(room, first * length, second * length, third * length, block))
            at += 1
    room.write_at[column] = at


@step
def _stream_row(
    tiling: Tiling, unseen: Unseen, places: Pointer, layout: int, column: int, height: int
) -> int:
    """`row_at`. The first row of a tile, or of half a ring, also starts the counts afresh."""
    row = row_at(tiling, layout, column, height)
    if row == 0 or (column < tiling.inner and row == tiling.strides[column]):
        places[column] = row * unseen.blocks
    return row


@step
def _visit(
    game: Game,
    unseen: Unseen,
    tiling: Tiling,
    room: WinsRoom,
    reach: Pointer,
    layout: int,
    received: Stream,
    sent: Stream,
) -> int:
    """Returns the length of `written`."""
    exposed, written = _look_at(game, tiling, room, layout), 0
    for column in range(COLUMNS):
        height = room.heights[column]
        if height:
            row = _stream_row(tiling, unseen, room.read_at, layout, column, height - 1)
            shelf = room.shelf_of[game.rank_at[column * HEIGHTS + height]]
            masks, counts = pointer(received.masks[column]), pointer(received.counts[column])
            written = _receive(unseen, room, column, shelf, masks, row, counts, written)
    if written or layout == 0:
        _find_hopeful(game, unseen, room, exposed)
        written = _shelve_standing(unseen, room, reach, layout, written)
    for column in range(COLUMNS):
        height = room.heights[column]
        if height < tiling.tallest[column]:
            row = _stream_row(tiling, unseen, room.write_at, layout, column, height)
            shelves = _shelves_facing(game, room, exposed, game.rank_at[column * HEIGHTS + height + 1])
            masks, counts = pointer(sent.masks[column]), pointer(sent.counts[column])
            _send(unseen, room, column, shelves, reach, layout + tiling.strides[column], masks, row, counts)
    return written


@step
def _wipe(unseen: Unseen, room: WinsRoom, written: int) -> None:
    for index in range(written):
        store(room.counts, room.written[index], filled_like(load(room.counts, 0, LANES), 0))
    for word in range(_SHELVES * unseen.words):
        room.masks[word] = 0


@Kernel
def wins_tile(
    game: Game,
    unseen: Unseen,
    tiling: Tiling,
    room: WinsRoom,
    reach: Array,
    kept: Kept,
    first: int,
    received: Stream,
    sent: Stream,
) -> None:
    """Fill in `kept` for the tile from the layout `first`. `room.write_at` says how much was sent."""
    for layout in range(first, first + tiling.size):
        written = _visit(
            pointer(game),
            pointer(unseen),
            pointer(tiling),
            pointer(room),
            pointer(reach),
            layout,
            received,
            sent,
        )
        if written:
            for index, cell in enumerate(kept.cells):
                kept.counts[layout, index] = room.counts[_STANDING, cell // LANES, cell % LANES]
            _wipe(pointer(unseen), pointer(room), written)
