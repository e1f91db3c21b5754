"""Verdicts under `draw any`: search from the deal and from the win at once, and meet in the middle.

The side with the smaller level takes the next card. If either side runs dry, or they fail to meet, the deal
is lost. Neither drops anything but by the supply bound, which each sharpens for the other: along one line,
a set's slack is the supply that the rest of the line wastes. The least that any node of the far side has
wasted is therefore a *reserve* that every winning line still needs. It is stored negated, to be added.

Most deals that can be won have many wins. So when the forward level first passes certain sizes, a *probe*
runs ahead from it, keeping only the most promising plays. A probe that meets the backward side has found a
real line. One that fails proves nothing, and the full search goes on from where it stood.
"""

import numpy as np

from golfsolve.engine.board import FOUNDATION, SPOT_BITS, WIDEST_LEVEL, read_columns
from golfsolve.engine.runtime.arrays import Array, aligned_zeros
from golfsolve.engine.runtime.compile import Kernel, step
from golfsolve.engine.runtime.intrinsics import Pointer, filled_like, load, pointer, store, subtract
from golfsolve.engine.search.frontier import (
    Nodes,
    keep_promising,
    list_plays,
    make_level,
    meeting_point,
    put_root,
    thread_nodes,
)
from golfsolve.engine.search.sides import BACKWARD, FORWARD, PRICES, UNPLAYED, Sides, fill_sides, thread_sides
from golfsolve.engine.supply import SETS, position_slack, start_slack
from golfsolve.game.rules import Rules

# The forward level's size that sends each probe, and the probe's width. They change only the speed.
PROBES = ((10, 14), (250, 70), (1000, 250), (2000, 600))

_PROBE = 2  # A third search beside FORWARD and BACKWARD. It reads the forward tables.
_FIRST, _SIZE, _TAKEN = range(3)


def find_waypoints(
    boards: Array, rules: Rules, leave: int = 0, probes: tuple[tuple[int, int], ...] = PROBES
) -> Array:
    """For each board, a layout on some line that leaves at most `leave` cards, or 0 if no line does."""
    waypoints = np.empty(len(boards), np.int64)
    schedule = np.array([*probes, (WIDEST_LEVEL + 1, 0)], np.int64)
    levels, reserves = np.zeros((3, 3), np.int64), aligned_zeros(np.int8, 3, SETS)
    _find_all(boards, leave, thread_sides(rules), thread_nodes(), schedule, levels, reserves, waypoints)
    return waypoints


@step
def _next_search(levels: Array, leave: int, probe_at: int) -> int:
    """Which search takes the next card. Starts a probe if one is due."""
    # The reserve means nothing until the backward side is past the cards that it leaves.
    if levels[BACKWARD, _TAKEN] <= leave or levels[BACKWARD, _SIZE] <= levels[FORWARD, _SIZE]:
        return BACKWARD
    if levels[FORWARD, _SIZE] < probe_at:
        return FORWARD
    for field in range(3):
        levels[_PROBE, field] = levels[FORWARD, field]
    return _PROBE


@step
def _find_waypoint(
    board: Pointer, leave: int, sides: Sides, nodes: Nodes, schedule: Array, levels: Array, reserves: Pointer
) -> int:
    table = pointer(sides.slack_table)
    layout, cards = read_columns(board, pointer(sides.rank_at))
    column_slack = start_slack(board, pointer(sides.rank_at), table)
    whole_slack = position_slack(table, column_slack, board[FOUNDATION], 0)
    fill_sides(sides, board, layout)
    on_foundation = load(pointer(sides.prices), board[FOUNDATION], PRICES)
    for side in range(2):
        prices = on_foundation if side == FORWARD else load(pointer(sides.prices[UNPLAYED]), 0, PRICES)
        levels[side, _FIRST], levels[side, _SIZE], levels[side, _TAKEN] = 2 * side * WIDEST_LEVEL, 1, 0
        put_root(nodes, levels[side, _FIRST], pointer(sides.rank_at[side]), layout, column_slack, prices)
        store(reserves, side, filled_like(whole_slack, 0))

    probes_sent, search = 0, FORWARD
    while cards > leave:
        if search != _PROBE:
            search = _next_search(levels, leave, schedule[probes_sent, 0])
        forward_taken = levels[_PROBE if search == _PROBE else FORWARD, _TAKEN]
        meeting = forward_taken + levels[BACKWARD, _TAKEN] == cards - 1
        search = FORWARD if meeting and search == BACKWARD else search
        side = search & 1
        tables = UNPLAYED if side == BACKWARD and levels[BACKWARD, _TAKEN] < leave else side
        move_slacks, reserve = pointer(sides.slacks[tables]), load(reserves, 1 - side, SETS)
        count = list_plays(nodes, levels[search, _FIRST], levels[search, _SIZE], move_slacks, reserve)
        if meeting:
            waypoint = meeting_point(nodes, count, levels[BACKWARD, _FIRST], levels[BACKWARD, _SIZE], layout)
            if waypoint:
                return waypoint
        if meeting or count == 0:
            if search != _PROBE:
                return 0
            probes_sent, search = probes_sent + 1, FORWARD
            continue
        if search == _PROBE and count > schedule[probes_sent, 1]:
            count = keep_promising(nodes, count, schedule[probes_sent, 1], move_slacks, reserve)
        levels[search, _TAKEN] += 1
        levels[search, _FIRST] = (2 * search + levels[search, _TAKEN] % 2) * WIDEST_LEVEL
        levels[search, _SIZE], most_slack = make_level(
            nodes, count, levels[search, _FIRST], sides, side, tables
        )
        store(reserves, search, subtract(most_slack, whole_slack))
    return layout & SPOT_BITS


@Kernel
def _find_all(
    boards: Array,
    leave: int,
    sides: Sides,
    nodes: Nodes,
    schedule: Array,
    levels: Array,
    reserves: Array,
    waypoints: Array,
) -> None:
    for deal in range(len(boards)):
        waypoints[deal] = _find_waypoint(
            pointer(boards[deal]), leave, sides, nodes, schedule, levels, pointer(reserves)
        )
