"""Which plays can be on a winning line from the deal, and at which draw counts.

The backward side of the level search lists the plays, putting one card back a level. A play's price there
is the fewest draws that must follow it, which gives the latest draw count at which it still wins. The sweep
gives the earliest at which a line from the deal can have made it. Between the two lies the play's *window*.
Outside it, the play loses or is on no line from the deal. For example:

    draws                                    11   12   13   14   15   16
    lines reach the layout before the play        x         x
    so the play is not made before                x    x    x    x    x
    lines reach the layout after it                    x    x         x
    its price is 2, so it wins at            x    x    x    x
    window                                             x    x

A play is dropped unless some draw count is in all of the last three sets.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import HEIGHTS, LEVEL_KEYS, NEVER, NO_RANK, WIDEST_LEVEL
from golfsolve.engine.runtime.arrays import Array, aligned_zeros
from golfsolve.engine.runtime.compile import step
from golfsolve.engine.runtime.intrinsics import (
    Pointer,
    both,
    either,
    filled_like,
    load,
    lowest_bit,
    nonzero_lanes,
    pointer,
    subtract,
)
from golfsolve.engine.search.frontier import SLOTS, Level, Nodes, append_plays, note_moves
from golfsolve.engine.search.sides import HEIGHT, NO_MOVE, RANK_CODES, SHAPE, Side
from golfsolve.game.deal import COLUMNS

_PRICE_OF_MOVE, RANK_OF_MOVE = np.divmod(np.arange(NO_MOVE + 1), RANK_CODES)
# For each move of the backward side, the draw counts at which it still wins: bit d stands for d draws.
WINNING_DRAWS = np.where(RANK_OF_MOVE == NO_RANK, 0, (1 << NEVER - _PRICE_OF_MOVE) - 1)
# The same in the sweep's form, where bit 0 stands for one draw or none.
_WINNING_AS_SWEPT = (WINNING_DRAWS >> 1 | WINNING_DRAWS & 1).astype(np.uint16)
_ONE_CARD_MORE = HEIGHTS ** np.arange(COLUMNS)
_EVERY_COLUMN = (1 << COLUMNS) - 1


class Windows(NamedTuple):
    """Sets of draw counts in the sweep's form, for the nodes of one level."""

    arrived: Array  # [offset]: at the node
    arrived_before: Array  # [offset, column]: at the layout that has the column's next card too
    winning: Array  # [offset, column]: those at which that card's play wins
    listed: Array  # [offset]: how many plays are listed up to the last of the node's


def new_windows() -> Windows:
    """Room for the widest level."""
    return Windows(
        arrived=aligned_zeros(np.uint16, WIDEST_LEVEL),
        arrived_before=aligned_zeros(np.uint16, WIDEST_LEVEL, SLOTS),
        winning=aligned_zeros(np.uint16, WIDEST_LEVEL, SLOTS),
        listed=aligned_zeros(np.int32, WIDEST_LEVEL),
    )


@step
def _layout_index(nodes: Nodes, node: int, backward: Side) -> int:
    """The index of the cards put back so far. The node's key covers all of them but the last column's."""
    last = HEIGHT + COLUMNS - 1
    put_back = np.int64(backward.start[last]) - nodes.shapes[node * SHAPE + last]
    return int(nodes.keys[node] + put_back * LEVEL_KEYS)


@step
def list_plays_with_a_window(
    windows: Windows, nodes: Nodes, level: Level, backward: Side, arrivals: Pointer
) -> int:
    """List the plays into a backward level, node by node. Returns how many."""
    note_moves(nodes, level)
    for offset in range(level.size):
        node = level.first + offset
        here = _layout_index(nodes, node, backward)
        windows.arrived[offset] = arrivals[here]
        for column in range(COLUMNS):
            slot, move = offset * SLOTS + column, nodes.moves[node * SLOTS + column]
            windows.arrived_before[slot] = arrivals[here + _ONE_CARD_MORE[column]]
            windows.winning[slot] = pointer(_WINNING_AS_SWEPT)[move]
    count = 0
    for offset in range(level.size):
        before = load(windows.arrived_before, offset, SLOTS)
        from_then_on = either(before, subtract(filled_like(before, 0), before))
        possible = both(from_then_on, filled_like(before, windows.arrived[offset]))
        hopeful = nonzero_lanes(both(possible, load(windows.winning, offset, SLOTS)))
        count = windows.listed[offset] = append_plays(
            nodes, count, level.first + offset, hopeful ^ _EVERY_COLUMN
        )
    return count


@step
def earliest_draws(windows: Windows, offset: int) -> int:
    """Where the window of each play into a node starts: no line gets there with fewer draws."""
    return int(lowest_bit(windows.arrived[offset] << 1 | windows.arrived[offset] & 1))
