"""The exact number of winning move strings under `draw any`, counted backward from the win.

Let ways(L, d, r) be the number of wins from layout L with d cards drawn and rank r on the foundation:

    ways(L, d, r)     = by_drawing(L, d) + the ways after each play that r accepts
    by_drawing(L, d)  = ways(L, d + 1, the next stock card)

Each level puts one card back. The ways after a play are kept only in its *window*: the draw counts at which
they are above zero, and at which the sweep allows that a line from the start makes that play. What is left
out can add nothing to the count at the start.

Counts are 128 bits wide. A move string orders the 35 plays and puts up to 16 draws among them, so there are
at most 35! / 5!^7 * C(51, 16) strings, which is below 2^128.
"""

from typing import NamedTuple

import numpy as np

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
    find_playable_spots,
    find_taking_draws,
    read_columns,
)
from golfsolve.engine.measures.sweep import Swept, arrival_draws
from golfsolve.engine.runtime.arrays import Array, aligned_zeros, per_thread
from golfsolve.engine.runtime.compile import Kernel, step
from golfsolve.engine.runtime.intrinsics import (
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
from golfsolve.game.deal import COLUMNS

_VALUES_IN_A_LEVEL = WIDEST_LEVEL * COLUMNS * NEVER
_ZERO = 2 * _VALUES_IN_A_LEVEL  # A row of `values` that is never written.
_UNSEEN = -1


class _Scratch(NamedTuple):
    rank_at: Array
    taken_at: Array
    playable_on: Array
    hosts: Array  # For each spot: the spots that lie just under a card that accepts its card.
    node_of: Array  # All _UNSEEN between levels.
    layouts: Array
    winning_spots: Array  # The plays from this node that have a window.
    windows: Array  # [node, column]: a mask of draw counts
    offsets: Array  # [node, column]: `values[offset + draws]` is the ways after that play
    values: Array
    by_drawing: Array


@per_thread
def _scratch() -> _Scratch:
    return _Scratch(
        rank_at=aligned_zeros(np.uint8, SPOTS),
        taken_at=aligned_zeros(np.int64, SPOTS),
        playable_on=aligned_zeros(np.int64, NO_RANK + 1),
        hosts=aligned_zeros(np.int64, SPOTS),
        node_of=np.full(LAYOUTS, _UNSEEN, np.int32),
        layouts=aligned_zeros(np.int64, 2 * WIDEST_LEVEL),
        winning_spots=aligned_zeros(np.int64, 2 * WIDEST_LEVEL),
        windows=aligned_zeros(np.int32, 2 * WIDEST_LEVEL, COLUMNS),
        offsets=aligned_zeros(np.int32, 2 * WIDEST_LEVEL, COLUMNS),
        values=aligned_zeros(np.uint64, _ZERO + 1, HALVES),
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
        row = pointer(scratch.offsets)[edge] + draws
        in_window = pointer(scratch.windows)[edge] >> draws & 1
        ways = add_wide(ways, load(pointer(scratch.values), row if in_window else _ZERO, HALVES))
    return ways


@step
def _ways(scratch: _Scratch, node: int, top: int, draws: int) -> Vector:
    accepted = pointer(scratch.winning_spots)[node] & pointer(scratch.playable_on)[top]
    return _ways_after_plays(scratch, node, accepted, draws, load(pointer(scratch.by_drawing), draws, HALVES))


@step
def _fill_by_drawing(scratch: _Scratch, node: int, board: Pointer, earliest: int) -> tuple[int, int]:
    """Fill in by_drawing(L, d) from `earliest` up.

    Returns the draw counts at which it may be above zero, and the spots under the winning plays' hosts.
    """
    by_drawing, winning = pointer(scratch.by_drawing), pointer(scratch.winning_spots)[node]
    ways = filled_like(load(by_drawing, 0, HALVES), 0)
    for draws in range(NEVER):
        store(by_drawing, draws, ways)
    if pointer(scratch.layouts)[node] == EMPTY_LAYOUT:
        for draws in range(NEVER):
            by_drawing[draws * HALVES] = 1  # The game ends here, in one way, however much stock is left.
        return -1, 0
    spots, useful_draws, hosts = winning, 1, 0
    while spots:
        spot = lowest_bit(spots)
        spots &= spots - 1
        useful_draws |= (
            pointer(scratch.windows)[node * COLUMNS + spot // HEIGHTS] & pointer(scratch.taken_at)[spot]
        )
        hosts |= pointer(scratch.hosts)[spot]
    last_draw = bit_length(useful_draws) - 1
    for draw in range(last_draw, earliest, -1):
        accepted = winning & pointer(scratch.playable_on)[board[FOUNDATION + draw]]
        ways = _ways_after_plays(scratch, node, accepted, draw, ways)
        store(by_drawing, draw - 1, ways)
    return (1 << last_draw) - 1, hosts


@step
def _window_of_runs(scratch: _Scratch, node: int, top: int) -> int:
    """The draw counts at which a play straight onto `top` can win."""
    spots, window = pointer(scratch.winning_spots)[node] & pointer(scratch.playable_on)[top], 0
    while spots:
        window |= pointer(scratch.windows)[node * COLUMNS + lowest_bit(spots) // HEIGHTS]
        spots &= spots - 1
    return window


@step
def _possible_plays(scratch: _Scratch, layout: int, spot: int, arrived: int, at_start: bool) -> int:
    """Every draw count at which a line from the start plays `spot` from `layout`, and perhaps a few more."""
    in_a_run = arrived if at_start or layout & pointer(scratch.hosts)[spot] else 0
    return int(in_a_run | (arrived ^ -arrived) & pointer(scratch.taken_at)[spot])


@step
def _keep_play(scratch: _Scratch, parent: int, spot: int, window: int, child: int, free_value: int) -> int:
    """Store the ways after playing `spot` from `parent`. Returns the next free row of `values`."""
    edge, offset = parent * COLUMNS + spot // HEIGHTS, free_value - lowest_bit(window)
    pointer(scratch.winning_spots)[parent] |= 1 << spot
    pointer(scratch.windows)[edge], pointer(scratch.offsets)[edge] = window, offset
    free_value = offset + bit_length(window)
    while window:
        draws = lowest_bit(window)
        window &= window - 1
        store(
            pointer(scratch.values),
            offset + draws,
            _ways(scratch, child, pointer(scratch.rank_at)[spot], draws),
        )
    return int(free_value)


@step
def _count_board(scratch: _Scratch, board: Pointer, cards: int, arrivals: Pointer, lane: int) -> Vector:
    layouts, node_of, rank_at = pointer(scratch.layouts), pointer(scratch.node_of), pointer(scratch.rank_at)
    under_a_card = 0
    for spot in range(1, SPOTS):
        under_a_card |= (rank_at[spot] != NO_RANK) << spot - 1
    first, stop = 0, 1
    layouts[0], scratch.winning_spots[0] = EMPTY_LAYOUT, 0
    for level in range(1, cards + 1):
        next_first = next_stop = level % 2 * WIDEST_LEVEL
        free_value = level % 2 * _VALUES_IN_A_LEVEL
        for node in range(first, stop):
            reached = arrival_draws(arrivals, layouts[node], lane)
            drawing_window, hosts = _fill_by_drawing(scratch, node, board, lowest_bit(reached))
            # If no draw from here can win, only a card that a winning play goes on is worth putting back.
            gaps = layouts[node] & (under_a_card if drawing_window & reached else hosts)
            while gaps:
                spot = lowest_bit(gaps) + 1
                gaps &= gaps - 1
                before = layouts[node] + PLAY[spot]
                window = (drawing_window | _window_of_runs(scratch, node, rank_at[spot])) & reached
                window &= _possible_plays(
                    scratch, before, spot, arrival_draws(arrivals, before, lane), level == cards
                )
                if not window:
                    continue
                if node_of[before >> SPOTS] == _UNSEEN:
                    node_of[before >> SPOTS] = next_stop
                    layouts[next_stop], pointer(scratch.winning_spots)[next_stop] = before, 0
                    next_stop += 1
                free_value = _keep_play(scratch, node_of[before >> SPOTS], spot, window, node, free_value)
        first, stop = next_first, next_stop
        for node in range(first, stop):
            node_of[layouts[node] >> SPOTS] = _UNSEEN
    _fill_by_drawing(scratch, first, board, 0)
    return _ways(scratch, first, board[FOUNDATION], 0)


@Kernel
def _count(
    boards: Array, accepts: Array, min_draws: Array, arrivals: Array, scratch: _Scratch, counts: Array
) -> None:
    for lane in range(len(boards)):
        if min_draws[lane] == NEVER:
            continue
        board, rank_at = pointer(boards[lane]), pointer(scratch.rank_at)
        _, cards = read_columns(board, rank_at)
        find_taking_draws(board, rank_at, pointer(accepts), pointer(scratch.taken_at))
        find_playable_spots(rank_at, pointer(accepts), pointer(scratch.playable_on))
        for spot in range(SPOTS):
            scratch.hosts[spot] = 0
            for host in range(1, SPOTS):
                scratch.hosts[spot] |= (accepts[rank_at[host]] >> rank_at[spot] & 1) << host - 1
        store(pointer(counts), lane, _count_board(scratch, board, cards, pointer(arrivals), lane))
