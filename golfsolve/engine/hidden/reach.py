"""The forward pass: with which multisets unseen a game can reach each layout, in some order of the stock.

A row is a set of multisets, a bit for each: a vector for each word of a mask, with a lane for each subset of
the lane cards *drawn*. For a layout and a column,

    plays = the arrivals by a card that the column's card plays on
          + all arrivals, less one card of a kind that it plays on

Nothing stands for a draw that is followed by another, since a card that is wasted now could as well have been
wasted before the first play. So the start has every multiset, and every set holds all the parts of its
members. That lets in a few states that no game reaches, and under `draw stuck` many. It leaves none out.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import HEIGHTS
from golfsolve.engine.hidden.tiles import Tiling, height_at, row_at
from golfsolve.engine.hidden.unseen import LANE_CARDS, LANES, WORD, Unseen
from golfsolve.engine.runtime.arrays import Array, aligned_zeros
from golfsolve.engine.runtime.compile import Kernel, step
from golfsolve.engine.runtime.floats import with_bit_set
from golfsolve.engine.runtime.intrinsics import count_bits, lowest_bit
from golfsolve.engine.runtime.pointers import Pointer, load, pointer, store
from golfsolve.engine.runtime.vectors import both, either, filled_like, shifted_down, shifted_up
from golfsolve.game.deal import COLUMNS

Rows = tuple[Array, ...]  # For each column.


class Game(NamedTuple):
    """The position that a sweep starts from, and its rules."""

    rank_at: Array
    top: int
    accepts: Array
    draw_any: bool


class Reach(NamedTuple):
    """For each layout: the mask of the blocks that a game can reach it with, and how many they are."""

    masks: Array
    sizes: Array


class ReachRoom(NamedTuple):
    """One thread's room."""

    heights: Array
    arrived: Array  # A row, and zeros after it for a shift to read.
    drawn: Array  # A row.


def reach_room(unseen: Unseen) -> ReachRoom:
    """Room for one thread."""
    return ReachRoom(
        heights=np.zeros(COLUMNS, np.int64),
        arrived=aligned_zeros(np.int64, 2 * unseen.words + 1, LANES),
        drawn=aligned_zeros(np.int64, unseen.words, LANES),
    )


@step
def _clear(words: int, rows: Pointer, row: int) -> None:
    for word in range(row * words, (row + 1) * words):
        store(rows, word, filled_like(load(rows, word, LANES), 0))


@step
def _join(words: int, rows: Pointer, row: int, others: Pointer, other: int) -> None:
    for word in range(words):
        at = row * words + word
        store(rows, at, either(load(rows, at, LANES), load(others, other * words + word, LANES)))


@step
def _draw(unseen: Unseen, room: ReachRoom, kind: int) -> None:
    """Fill `drawn` with the arrivals less one card of `kind`."""
    if kind < LANE_CARDS:
        for word in range(unseen.words):
            sets = load(room.arrived, word, LANES)
            moved = with_bit_set(sets, 0) if kind == 0 else with_bit_set(sets, 1)
            store(room.drawn, word, with_bit_set(sets, 2) if kind == 2 else moved)
        return
    skip, places = unseen.strides[kind] // WORD, unseen.strides[kind] % WORD
    for word in range(unseen.words):
        low, high = load(room.arrived, word + skip, LANES), load(room.arrived, word + skip + 1, LANES)
        # In two steps, since a shift by a whole word is undefined.
        carried = shifted_up(shifted_up(high, filled_like(high, 1)), filled_like(high, WORD - 1 - places))
        moved = either(shifted_down(low, filled_like(low, places)), carried)
        store(room.drawn, word, both(moved, filled_like(moved, unseen.missing[kind * unseen.words + word])))


@step
def _columns_playing_on(game: Game, room: ReachRoom, rank: int) -> int:
    columns = 0
    for column in range(COLUMNS):
        columns |= (game.accepts[rank] >> game.rank_at[column * HEIGHTS + room.heights[column]] & 1) << column
    return columns


@step
def _send(
    tiling: Tiling,
    room: ReachRoom,
    words: int,
    layout: int,
    columns: int,
    sent: Rows,
    rows: Pointer,
    row: int,
) -> None:
    """Add a row to the plays from each of `columns`."""
    while columns:
        column = lowest_bit(columns)
        columns &= columns - 1
        _join(words, pointer(sent[column]), row_at(tiling, layout, column, room.heights[column]), rows, row)


@step
def _visit(
    game: Game, unseen: Unseen, tiling: Tiling, room: ReachRoom, layout: int, received: Rows, sent: Rows
) -> None:
    """Gather the arrivals at a layout into `room.arrived`, and send on the plays."""
    words = unseen.words
    for column in range(COLUMNS):
        height = room.heights[column] = height_at(tiling, layout, column)
        if height:
            _clear(words, pointer(sent[column]), row_at(tiling, layout, column, height))
    _clear(words, room.arrived, 0)
    if layout == tiling.layouts - 1:
        for cell in range(words * LANES):
            room.arrived[cell] = unseen.present[cell // LANES]  # A lane card is in every block.
        _send(tiling, room, words, layout, _columns_playing_on(game, room, game.top), sent, room.arrived, 0)
    for column in range(COLUMNS):
        height = room.heights[column] + 1
        if height <= tiling.tallest[column]:
            rows, row = pointer(received[column]), row_at(tiling, layout, column, height)
            _join(words, room.arrived, 0, rows, row)
            following = _columns_playing_on(game, room, game.rank_at[column * HEIGHTS + height])
            _send(tiling, room, words, layout, following, sent, rows, row)
    for kind in range(unseen.kinds):
        following = _columns_playing_on(game, room, unseen.ranks[kind])
        if following:
            _draw(unseen, room, kind)
            _send(tiling, room, words, layout, following, sent, room.drawn, 0)


@Kernel
def reach_tile(
    game: Game,
    unseen: Unseen,
    tiling: Tiling,
    room: ReachRoom,
    reach: Reach,
    first: int,
    received: Rows,
    sent: Rows,
) -> None:
    """Fill in `reach` for the tile that starts at the layout `first`."""
    for layout in range(first + tiling.size - 1, first - 1, -1):
        _visit(pointer(game), pointer(unseen), pointer(tiling), pointer(room), layout, received, sent)
        for word in range(unseen.words):
            # Whatever is reached is reached with all the lane cards drawn too.
            mask = reach.masks[layout, word] = room.arrived[word, LANES - 1]
            reach.sizes[layout] += count_bits(mask)
