"""Every position that a player reaches who draws only when nothing plays, a level at a time and unpruned.

As in `engine.measures.stuck`, forced draws are folded into the play before them. Each position carries the
number of lines that reach it, and the chance that the casual player does, so only two levels are ever kept.
They lie in the two halves of the workspace. A position is a row of words:

    layout | exposed places | draws * 16 + top rank | chance | the limbs of the count
"""

from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import NO_RANK, RANK_LANES
from golfsolve.engine.family.counting import (
    CARRY,
    DONE,
    GOING,
    OWN,
    PASSES,
    SOLUTIONS,
    add_count,
    put_count,
    run_count,
    solutions_in,
)
from golfsolve.engine.family.levels import NO_NODE, clear_slots, first_slot
from golfsolve.engine.family.tables import (
    FORWARD,
    Start,
    Tables,
    free_after,
    free_places,
    read_board,
    settled,
    thread_tables,
)
from golfsolve.engine.family.workspace import FULL, NODE_WORDS, WORK_IN_A_CALL, Workspace
from golfsolve.engine.runtime.arrays import Array
from golfsolve.engine.runtime.compile import Kernel, step
from golfsolve.engine.runtime.intrinsics import count_bits, lowest_bit
from golfsolve.engine.runtime.pointers import Pointer, pointer, prefetch
from golfsolve.game.rules import Rules

_LAYOUT, _EXPOSED, _KEY, _CHANCE, _COUNT = range(5)
_SIZE, _CARDS_LEFT, _DRAWS = range(OWN, OWN + 3)  # Of `progress`.
_TURNS, _CHOICES, _WINS = range(3)  # Of what the casual player expects.
_BATCH = 32  # Positions whose plays are listed at once, so that their slots can be fetched early.


class StuckGraph(NamedTuple):
    """The exact measures of one board under `draw stuck`."""

    min_cards_left: int
    min_draws: int  # If there is no win, one more than the variant's stock.
    solutions: int
    branching: float
    casual_win: float


def walk_stuck_graph(board: Array, rules: Rules, memory: float) -> StuckGraph | None:
    """The measures of a board, or None if a level of its graph does not fit in `memory` GB."""
    tables, expected = thread_tables(rules), np.zeros(3)
    progress = run_count(
        lambda limbs, space, state: _walk(board, limbs, tables, space, state, expected), memory
    )
    if progress is None:
        return None
    turns, choices, wins = expected.tolist()
    cards_left, draws = progress[[_CARDS_LEFT, _DRAWS]].tolist()
    draws = rules.variant.stock_size + 1 if cards_left else draws
    return StuckGraph(cards_left, draws, solutions_in(progress), choices / turns if turns else 0.0, wins)


class _Rows(NamedTuple):
    """Where a level lies, in words."""

    first: int
    width: int


@step
def _playable(tables: Tables, space: Workspace, row: int) -> int:
    return int(space.words[row + _EXPOSED] & tables.joining[space.words[row + _KEY] % RANK_LANES])


@step
def _put_root(tables: Tables, space: Workspace, start: Start, limbs: int) -> int:
    """Returns the size of the first level, which is empty if no card ever plays."""
    exposed = free_places(tables, FORWARD, start.layout)
    draws, top = settled(tables, start.stock, exposed, 0, tables.tops[0] + 0)
    space.words[_LAYOUT], space.words[_EXPOSED] = start.layout, exposed
    space.words[_KEY], space.floats[_CHANCE] = draws * RANK_LANES + top, 1.0
    put_count(space.words, _COUNT, 1, limbs)
    return int(top != NO_RANK)


@step
def _share_chances(tables: Tables, space: Workspace, rows: _Rows, size: int, expected: Pointer) -> int:
    """Divide each position's chance among its plays. Returns the number of plays."""
    plays, turns, choices = 0, 0.0, 0.0
    for position in range(size):
        row = rows.first + position * rows.width
        count, chance = count_bits(_playable(tables, space, row)), space.floats[row + _CHANCE]
        plays, turns, choices = plays + count, turns + chance, choices + chance * count
        space.floats[row + _CHANCE] = chance / count
    expected[_TURNS] += turns
    expected[_CHOICES] += choices
    return plays


@step
def _list_children(tables: Tables, space: Workspace, start: Start, row: int, count: int, bits: int) -> int:
    """After `count` words of `plays`, add four for each child of `row`: its first three, and `row`."""
    places, draws = _playable(tables, space, row), space.words[row + _KEY] // RANK_LANES
    while places:
        place = lowest_bit(places)
        places ^= 1 << place
        layout = space.words[row + _LAYOUT] ^ 1 << place
        exposed = free_after(tables, FORWARD, layout, space.words[row + _EXPOSED], place)
        drawn, top = settled(tables, start.stock, exposed, draws, tables.rank_at[place] + 0)
        key = drawn * RANK_LANES + top
        space.plays[count + _LAYOUT], space.plays[count + _EXPOSED] = layout, exposed
        space.plays[count + _KEY], space.plays[count + _CHANCE] = key, row
        prefetch(space.slots, first_slot(layout, key, bits) & (1 << bits) - 1)
        count += _COUNT * (top != NO_RANK)
    return count


@step
def _row_of(space: Workspace, rows: _Rows, size: int, child: int, bits: int) -> int:
    """The position of a listed child in the next level. A new one is number `size`, and is made empty."""
    layout, key = space.plays[child + _LAYOUT], space.plays[child + _KEY]
    slot = first_slot(layout, key, bits) & (1 << bits) - 1
    while space.slots[slot] != NO_NODE:
        row = rows.first + space.slots[slot] * rows.width
        if space.words[row + _LAYOUT] == layout and space.words[row + _KEY] == key:
            return int(space.slots[slot] + 0)
        slot = slot + 1 & (1 << bits) - 1
    space.slots[slot], row = size, rows.first + size * rows.width
    space.words[row + _LAYOUT], space.words[row + _EXPOSED] = layout, space.plays[child + _EXPOSED]
    space.words[row + _KEY], space.floats[row + _CHANCE] = key, 0.0
    put_count(space.words, row + _COUNT, 0, rows.width - _COUNT)
    return size


@step
def _next_level(
    tables: Tables, space: Workspace, start: Start, rows: _Rows, plays: int, progress: Pointer
) -> int:
    """Make the next level in the other half of the workspace. Returns GOING or FULL."""
    half = space.capacity * NODE_WORDS // 2
    following, bits, size, carry = _Rows(half - rows.first, rows.width), clear_slots(space, plays), 0, 0
    for first in range(0, progress[_SIZE], _BATCH):
        count = 0
        for position in range(first, min(first + _BATCH, progress[_SIZE])):
            count = _list_children(tables, space, start, rows.first + position * rows.width, count, bits)
        if size * rows.width + count // _COUNT * rows.width > half:
            return FULL
        for child in range(0, count, _COUNT):
            position, parent = _row_of(space, following, size, child, bits), space.plays[child + _CHANCE]
            size, row = max(size, position + 1), following.first + position * rows.width
            space.floats[row + _CHANCE] += space.floats[parent + _CHANCE]
            carry |= add_count(space.words, row + _COUNT, space.words, parent + _COUNT, rows.width - _COUNT)
    progress[_SIZE], progress[CARRY] = size, carry
    return GOING


@step
def _sum_wins(space: Workspace, rows: _Rows, progress: Pointer, expected: Pointer) -> None:
    """Each position of the level has one card left, and it plays."""
    progress[_DRAWS] = space.words[rows.first + _KEY] // RANK_LANES
    for position in range(progress[_SIZE]):
        row = rows.first + position * rows.width
        progress[_DRAWS] = min(progress[_DRAWS], space.words[row + _KEY] // RANK_LANES)
        progress[CARRY] |= add_count(progress, SOLUTIONS, space.words, row + _COUNT, rows.width - _COUNT)
        expected[_WINS] += space.floats[row + _CHANCE]


@Kernel
def _walk(board: Array, limbs: int, arrays: Tables, room: Workspace, state: Array, sums: Array) -> int:
    """Go on from `state` for a short while. It stops early at a carry out of the limbs."""
    tables, space, progress, expected = pointer(arrays), pointer(room), pointer(state), pointer(sums)
    start, work = read_board(tables, pointer(board)), 0
    if progress[PASSES] == 0:
        progress[_SIZE], progress[_CARDS_LEFT] = (
            _put_root(tables, space, start, limbs),
            count_bits(start.layout),
        )
        expected[_TURNS] = expected[_CHOICES] = expected[_WINS] = 0.0
    if start.layout == 0:
        progress[SOLUTIONS], expected[_WINS] = 1, 1.0
    while progress[_SIZE] and progress[_CARDS_LEFT] and not progress[CARRY]:
        if work > WORK_IN_A_CALL:
            return GOING
        rows = _Rows(progress[PASSES] % 2 * space.capacity * NODE_WORDS // 2, _COUNT + limbs)
        plays = _share_chances(tables, space, rows, progress[_SIZE], expected)
        if progress[_CARDS_LEFT] == 1:
            _sum_wins(space, rows, progress, expected)
        elif _next_level(tables, space, start, rows, plays, progress) == FULL:
            return FULL
        progress[PASSES] += 1
        progress[_CARDS_LEFT] -= 1
        work += plays
    return DONE
