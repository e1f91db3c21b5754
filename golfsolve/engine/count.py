"""The exact number of winning move strings under `draw any`, counted backward from the win.

Let ways(L, d, r) be the number of wins from layout L with d cards drawn and rank r on the foundation:

    ways(L, d, r)     = by_drawing(L, d) + the ways after each play that r accepts
    by_drawing(L, d)  = ways(L, d + 1, the next stock card)

Each level puts one card back. A value is kept only if it is above zero and the sweep says that a line from
the start can get there with so few draws. What is left out can add nothing to the count at the start.

Counts are 128 bits wide. A move string picks one of at most 7 columns 35 times, with up to 16 draws in
between: at most 35! / 5!^7 * C(51, 16) strings, which is below 2^128.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.engine.arrays import Array, aligned_zeros, per_thread
from golfsolve.engine.board import (
    EMPTY_LAYOUT,
    FOUNDATION,
    HEIGHTS,
    LAYOUTS,
    NEVER,
    NO_RANK,
    PLAY,
    SPOTS,
    WIDEST_LEVEL,
    exposed_spot,
    find_playable_spots,
    find_taking_draws,
    read_columns,
)
from golfsolve.engine.compile import Kernel, step
from golfsolve.engine.intrinsics import (
    HALVES,
    Pointer,
    Vector,
    add_wide,
    bit_length,
    filled_like,
    load,
    lowest_bit,
    pointer,
    store,
)
from golfsolve.engine.sweep import Swept, earliest_arrival
from golfsolve.game.deal import COLUMNS

_VALUES_IN_A_LEVEL = WIDEST_LEVEL * COLUMNS * NEVER
_UNSEEN = -1
_ALL_DRAW_COUNTS = (1 << NEVER) - 1


class _Scratch(NamedTuple):
    rank_at: Array
    taken_at: Array
    playable_on: Array
    node_of: Array  # All _UNSEEN between levels.
    layouts: Array
    winning_spots: Array  # The plays from this node that can still win.
    windows: Array  # [node, column]: the draw counts at which that play can still win, as a mask
    offsets: Array  # [node, column]: `values[offset + draws]` is the ways after that play
    values: Array
    by_drawing: Array


@per_thread
def _scratch() -> _Scratch:
    return _Scratch(
        rank_at=np.full(SPOTS + 1, NO_RANK, np.uint8),
        taken_at=aligned_zeros(np.int64, SPOTS),
        playable_on=aligned_zeros(np.int64, NO_RANK + 1),
        node_of=np.full(LAYOUTS, _UNSEEN, np.int32),
        layouts=aligned_zeros(np.int64, 2 * WIDEST_LEVEL),
        winning_spots=aligned_zeros(np.int64, 2 * WIDEST_LEVEL),
        windows=aligned_zeros(np.int32, 2 * WIDEST_LEVEL, COLUMNS),
        offsets=aligned_zeros(np.int32, 2 * WIDEST_LEVEL, COLUMNS),
        values=aligned_zeros(np.uint64, 2 * _VALUES_IN_A_LEVEL, HALVES),
        by_drawing=aligned_zeros(np.uint64, NEVER, HALVES),
    )


def count_solutions(boards: Array, accepts: Array, swept: Swept) -> Array:
    """The low and high 64 bits of the count, for each of the boards that `swept` has just covered."""
    counts = np.zeros((len(boards), HALVES), np.uint64)
    _count(boards, accepts, swept.min_draws, swept.arrivals, _scratch(), counts)
    return counts


@step
def _ways_after_plays(scratch: _Scratch, node: int, spots: int, draws: int, ways: Vector) -> Vector:
    """Add to `ways` the wins that follow a play from one of `spots` with `draws` cards drawn."""
    while spots:
        edge = node * COLUMNS + lowest_bit(spots) // HEIGHTS
        spots &= spots - 1
        if pointer(scratch.windows)[edge] >> draws & 1:
            after = load(pointer(scratch.values), pointer(scratch.offsets)[edge] + draws, HALVES)
            ways = add_wide(ways, after)
    return ways


@step
def _window_of_plays(scratch: _Scratch, node: int, spots: int, on_a_drawn_card: bool) -> int:
    """The draw counts at which a play from one of `spots` can win."""
    window = 0
    while spots:
        spot = lowest_bit(spots)
        spots &= spots - 1
        allowed = pointer(scratch.taken_at)[spot] if on_a_drawn_card else _ALL_DRAW_COUNTS
        window |= pointer(scratch.windows)[node * COLUMNS + spot // HEIGHTS] & allowed
    return window


@step
def _fill_by_drawing(scratch: _Scratch, node: int, board: Pointer, earliest: int) -> int:
    """Fill in by_drawing(L, d) from `earliest` up. Returns the draw counts at which it is above zero."""
    by_drawing, spots = pointer(scratch.by_drawing), pointer(scratch.winning_spots)[node]
    ways = filled_like(load(by_drawing, 0, HALVES), 0)
    if pointer(scratch.layouts)[node] == EMPTY_LAYOUT:
        # The game ends here, in one way, however much stock is left.
        for draws in range(NEVER):
            by_drawing[draws * HALVES], by_drawing[draws * HALVES + 1] = 1, 0
        return _ALL_DRAW_COUNTS
    last_draw = max(bit_length(_window_of_plays(scratch, node, spots, True)) - 1, 0)
    for draw in range(last_draw, earliest, -1):
        accepted = spots & pointer(scratch.playable_on)[board[FOUNDATION + draw]]
        ways = _ways_after_plays(scratch, node, accepted, draw, ways)
        store(by_drawing, draw - 1, ways)
    return int((1 << last_draw) - 1)


@step
def _ways(scratch: _Scratch, node: int, accepted: int, draws: int, drawing_window: int) -> Vector:
    ways = load(pointer(scratch.by_drawing), draws, HALVES)
    if not drawing_window >> draws & 1:
        ways = filled_like(ways, 0)
    return _ways_after_plays(scratch, node, accepted, draws, ways)


@step
def _count_board(scratch: _Scratch, board: Pointer, cards: int, arrivals: Pointer, lane: int) -> Vector:
    layouts, winning_spots = pointer(scratch.layouts), pointer(scratch.winning_spots)
    rank_at, playable_on = pointer(scratch.rank_at), pointer(scratch.playable_on)
    node_of = pointer(scratch.node_of)
    first, stop = 0, 1
    layouts[0], winning_spots[0] = EMPTY_LAYOUT, 0
    for level in range(1, cards + 1):
        next_first = next_stop = level % 2 * WIDEST_LEVEL
        free_value = level % 2 * _VALUES_IN_A_LEVEL
        for node in range(first, stop):
            earliest = earliest_arrival(arrivals, layouts[node], lane)
            drawing_window = _fill_by_drawing(scratch, node, board, earliest)
            for column in range(COLUMNS):
                spot = exposed_spot(layouts[node], column) + 1
                if rank_at[spot] == NO_RANK:
                    continue
                accepted = winning_spots[node] & playable_on[rank_at[spot]]
                window = drawing_window | _window_of_plays(scratch, node, accepted, False)
                if not window >> earliest:
                    continue
                before = layouts[node] + PLAY[spot]
                fewest = min(max(earliest, earliest_arrival(arrivals, before, lane)), NEVER)
                if not window >> fewest:
                    continue
                parent = node_of[before >> SPOTS]
                if parent == _UNSEEN:
                    parent = node_of[before >> SPOTS] = next_stop
                    layouts[parent], winning_spots[parent] = before, 0
                    next_stop += 1
                winning_spots[parent] |= 1 << spot
                pointer(scratch.windows)[parent * COLUMNS + column] = window >> fewest << fewest
                pointer(scratch.offsets)[parent * COLUMNS + column] = free_value - fewest
                for draws in range(fewest, bit_length(window)):
                    ways = _ways(scratch, node, accepted, draws, drawing_window)
                    store(pointer(scratch.values), free_value, ways)
                    free_value += 1
        first, stop = next_first, next_stop
        for node in range(first, stop):
            node_of[layouts[node] >> SPOTS] = _UNSEEN
    accepted = winning_spots[first] & playable_on[board[FOUNDATION]]
    return _ways(scratch, first, accepted, 0, _fill_by_drawing(scratch, first, board, 0))


@Kernel
def _count(
    boards: Array, accepts: Array, min_draws: Array, arrivals: Array, scratch: _Scratch, counts: Array
) -> None:
    for lane in range(len(boards)):
        if min_draws[lane] < NEVER:
            board, rank_at = pointer(boards[lane]), pointer(scratch.rank_at)
            _, cards = read_columns(board, rank_at)
            find_taking_draws(board, rank_at, pointer(accepts), pointer(scratch.taken_at))
            find_playable_spots(rank_at, pointer(accepts), pointer(scratch.playable_on))
            store(pointer(counts), lane, _count_board(scratch, board, cards, pointer(arrivals), lane))
