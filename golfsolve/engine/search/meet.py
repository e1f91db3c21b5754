"""Verdicts and lines under `draw any`: search from the deal and from the win at once, and meet in the middle.

The side with the smaller level takes the next card. If either side runs dry, or they fail to meet, the deal
is lost. Neither drops anything but by the supply bound, which each sharpens for the other. Along one line,
call a card *wasted* for a set if it could have had a card of the set played on it, and did not. Then

    forward slack after a play  = the deal's whole slack - the waste before that play
    backward slack after a play = the waste before that play

Waste only grows along a line, so forward slack + backward slack >= whole slack, wherever the two sides stand
on it. Each side must therefore keep a *reserve*: the whole slack less the most that the far side has.

For example, take the set {K} in a deal with two Kings in the columns and four Queens: its whole slack is 2.
If every ending that the backward side has found wastes a Queen, that side's slack is at most 1. So the
forward side keeps a reserve of 1, and drops any play that wastes a second Queen.

Most deals that can be won have many wins. So when the forward level first passes certain sizes, a *probe*
runs ahead from it, keeping only the most promising plays. A probe that meets the backward side has found a
real line. One that fails proves nothing, and the full search goes on from where it stood.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import (
    NO_RANK,
    WIDEST_LEVEL,
    line_of,
)
from golfsolve.engine.runtime.arrays import Array
from golfsolve.engine.runtime.compile import Kernel, step
from golfsolve.engine.runtime.intrinsics import (
    Pointer,
    Vector,
    differ,
    load,
    nonzero_lanes,
    pointer,
    subtract,
)
from golfsolve.engine.search.frontier import (
    BACKWARD_ROOT,
    FORWARD_ROOT,
    NODES,
    Level,
    Meeting,
    Nodes,
    Whole,
    find_meeting,
    keep_promising,
    list_plays,
    make_level,
    move_of,
    put_roots,
    spot_of,
    thread_nodes,
)
from golfsolve.engine.search.sides import (
    EXPOSED,
    RANK_CODES,
    RANK_LANES,
    SHAPE,
    Side,
    Sides,
    thread_sides,
)
from golfsolve.game.deal import COLUMN_CARDS, COLUMNS
from golfsolve.game.rules import Rules

# The forward level's size that sends each probe, and the probe's width. They change only the speed.
PROBES = ((10, 14), (250, 70), (1000, 250), (2000, 600))


class _Goal(NamedTuple):
    leave: int
    keep_levels: bool  # So that a line can be traced through them.
    probes_at: Pointer  # The last is a size that no level has.
    probe_widths: Pointer


def classify_by_meeting(
    boards: Array, rules: Rules, leave: int = 0, probes: tuple[tuple[int, int], ...] = PROBES
) -> Array:
    """For each board, whether some line leaves at most `leave` cards."""
    return np.greater_equal(
        _meetings(boards, rules, leave, probes, False)[:, Meeting._fields.index("column")], 0
    )


def line_by_meeting(board: Array, rules: Rules, leave: int) -> str | None:
    """A move string that leaves at most `leave` cards, if there is one. It ends with its last play."""
    plays = int(np.count_nonzero(board[:COLUMN_CARDS] != NO_RANK)) - leave
    if plays <= 0:
        return ""
    meeting = Meeting(*_meetings(board[None], rules, leave, PROBES, True)[0].tolist())
    if meeting.column < 0:
        return None
    columns, sides, nodes = np.empty((2, COLUMN_CARDS), np.int64), thread_sides(rules), thread_nodes()
    rank = int(nodes.shapes[meeting.forward_node, EXPOSED + meeting.column])
    before = _trace(nodes, sides.forward, FORWARD_ROOT, meeting.forward_node, rank, plays, columns[0])
    after = plays - before - 1
    _trace(nodes, sides.backward, BACKWARD_ROOT, meeting.backward_node, rank, after, columns[1])
    return line_of(board, rules, np.r_[columns[0, :before][::-1], meeting.column, columns[1, :after]])


def _meetings(
    boards: Array, rules: Rules, leave: int, probes: tuple[tuple[int, int], ...], keep_levels: bool
) -> Array:
    meetings = np.empty((len(boards), len(Meeting._fields)), np.int64)
    goal = _Goal(leave, keep_levels, *np.array([*probes, (WIDEST_LEVEL + 1, 0)], np.int64).T.copy())
    _meet_all(boards, goal, thread_sides(rules), thread_nodes(), meetings)
    return meetings


@step
def _reusable(goal: _Goal, first_node: int) -> int:
    """The first node that a search may overwrite, once it has left it behind."""
    return NODES if goal.keep_levels else first_node


@step
def _advance(nodes: Nodes, level: Level, side: Side, reserve: Vector, reusable: int) -> Level:
    return make_level(nodes, level, list_plays(nodes, level, side, reserve), side, reusable)


@step
def _reserve(whole: Whole, far_level: Level) -> Vector:
    return subtract(whole.slack, far_level.most_slack)


@step
def _still_apart(forward: Level, backward: Level, whole: Whole) -> bool:
    """Whether both sides are alive, and more than one card lies between them."""
    return forward.size > 0 and backward.size > 0 and forward.taken + backward.taken < whole.cards - 1


@step
def _probe(
    nodes: Nodes, ahead: Level, backward: Level, side: Side, whole: Whole, width: int, reusable: int
) -> Meeting:
    """Run ahead to the backward level, in the free nodes after the forward one."""
    reserve = _reserve(whole, backward)
    while _still_apart(ahead, backward, whole):
        count = list_plays(nodes, ahead, side, reserve)
        if count > width:
            count = keep_promising(nodes, count, width, side, reserve)
        ahead = make_level(nodes, ahead, count, side, reusable)
    return find_meeting(nodes, ahead, backward, whole.key)


@step
def _meet(sides: Sides, nodes: Nodes, whole: Whole, goal: _Goal) -> Meeting:
    """The board must have more than `leave` cards."""
    forward, backward = Level(FORWARD_ROOT, 1, 0, whole.slack), Level(BACKWARD_ROOT, 1, 0, whole.slack)
    sent = 0
    while _still_apart(forward, backward, whole):
        # The backward side's slack means nothing until it has made a play.
        if backward.taken <= goal.leave or backward.size <= forward.size:
            side = sides.leaving if backward.taken < goal.leave else sides.backward
            backward = _advance(
                nodes, backward, side, _reserve(whole, forward), _reusable(goal, BACKWARD_ROOT)
            )
        elif forward.size < goal.probes_at[sent]:
            reusable = _reusable(goal, FORWARD_ROOT)
            forward = _advance(nodes, forward, sides.forward, _reserve(whole, backward), reusable)
        else:
            reusable = _reusable(goal, forward.first + forward.size)
            meeting = _probe(
                nodes, forward, backward, sides.forward, whole, goal.probe_widths[sent], reusable
            )
            if meeting.column >= 0:
                return meeting
            sent += 1
    return find_meeting(nodes, forward, backward, whole.key)


@Kernel
def _meet_all(boards: Array, goal: _Goal, tables: Sides, room: Nodes, meetings: Array) -> None:
    sides, nodes = pointer(tables), pointer(room)
    for deal in range(len(boards)):
        whole = put_roots(sides, nodes, pointer(boards[deal]))
        meeting = _meet(sides, nodes, whole, pointer(goal)) if whole.cards > goal.leave else Meeting(0, 0, 0)
        meetings[deal, 0], meetings[deal, 1], meetings[deal, 2] = meeting


@Kernel
def _trace(room: Nodes, tables: Side, root: int, node: int, rank: int, most: int, columns: Array) -> int:
    """List the columns of up to `most` plays, from `node` back towards its root. Returns how many.

    They let a card of `rank` come next at the node's price for it. Some play from the level before gave the
    node that price, and all of that level lies before the node, so one pass finds every play.
    """
    nodes, side = pointer(room), pointer(tables)
    found = 0
    for parent in range(node - 1, root - 1, -1):
        change = subtract(load(nodes.shapes, parent, SHAPE), load(nodes.shapes, node, SHAPE))
        for column in range(COLUMNS):
            played = load(side.shape_steps, spot_of(nodes, parent, column), SHAPE)
            if found == most or nonzero_lanes(differ(change, played)):
                continue
            move = move_of(nodes, parent, column)
            if side.next_moves[move * RANK_LANES + rank] == nodes.next_moves[node * RANK_LANES + rank]:
                columns[found], node, rank = column, parent, move % RANK_CODES
                found += 1
                break
    return found
