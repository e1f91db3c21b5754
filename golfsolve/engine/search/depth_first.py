"""The depth-first solver: the best line from any position, under all six rule sets.

A move is "play column c" at a price, the draw count at which its card is first accepted. Under `draw any`
every column is a move, since drawing further than its price gains nothing that could not be drawn later.
Under `draw stuck` only the columns with the lowest price are.

The transposition table has a fixed entry for each layout and column, with the prices at which that play has
been tried. A play is skipped if it was tried at the same price, or, under `draw any`, at a lower one. It is
also skipped if the supply bound shows that it cannot leave fewer cards than the best line so far.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import (
    FOUNDATION,
    HEIGHTS,
    LAYOUTS,
    NEVER,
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
    greatest,
    least,
    load,
    lowest_bit,
    nonzero_lanes,
    pointer,
    store,
    subtract,
    union,
)
from golfsolve.engine.supply import (
    SETS,
    slack_after_play,
    slack_table,
    start_slack,
    stranded_cards,
    tightness,
    without_card,
)
from golfsolve.game.deal import COLUMN_CARDS, COLUMNS
from golfsolve.game.position import COLUMN_MOVES, DRAW
from golfsolve.game.rules import Rules

_ENTRIES = 8  # For each layout: one a column, padded so that they share a cache line.
_STAMP = 1 << NEVER  # An entry is stamp * _STAMP + its mask of prices. Old stamps count as empty.
_LAST_STAMP = (1 << 31) // _STAMP - 1


class _Scratch(NamedTuple):
    rank_at: Array
    taken_at: Array
    tried: Array
    stamp: Array
    pending: Array  # A stack of score << 24 | stranded << 18 | depth << 12 | spot << 6 | price.
    prices: Array
    exposed: Array  # From here on, by depth. Each exposed card as _STAMP << rank | the draws that take it.
    layouts: Array
    slacks: Array
    line: Array


@per_thread
def _scratch() -> _Scratch:
    return _Scratch(
        rank_at=aligned_zeros(np.uint8, SPOTS),
        taken_at=aligned_zeros(np.int64, SPOTS),
        tried=aligned_zeros(np.int32, LAYOUTS, _ENTRIES),
        stamp=np.zeros(1, np.int64),
        pending=aligned_zeros(np.int64, COLUMNS * COLUMN_CARDS + 1),
        prices=aligned_zeros(np.int32, _ENTRIES),
        exposed=aligned_zeros(np.int32, COLUMN_CARDS + 1, _ENTRIES),
        layouts=aligned_zeros(np.int64, COLUMN_CARDS + 1),
        slacks=aligned_zeros(np.int8, COLUMN_CARDS + 1, SETS),
        line=aligned_zeros(np.int64, COLUMN_CARDS),
    )


class _Goal(NamedTuple):
    draw_any: bool
    enough: int  # Stop at a line that leaves this many cards.
    to_beat: int  # Look only for lines that leave fewer.
    waypoint: int  # The spots of a layout that the line must pass, or 0.
    waypoint_cards: int


def best_line(board: Array, rules: Rules, at_least: int = 0, waypoint: int = 0) -> str:
    """A move string that wins, or else leaves the fewest cards. It ends with its last play.

    No line may leave fewer than `at_least` cards. If there is a `waypoint`, a line through that layout must
    leave exactly so many.
    """
    waypoint_cards = sum(spot % HEIGHTS for spot in range(SPOTS) if waypoint >> spot & 1)
    to_beat = (at_least if waypoint else COLUMN_CARDS) + 1
    _, lines = _run(
        board[None], rules, _Goal(rules.draw == "any", at_least, to_beat, waypoint, waypoint_cards)
    )
    moves, drawn = "", 0
    for play in lines[0][lines[0] != 0].tolist():
        spot, price = play >> 6 & 63, play & 63
        moves += DRAW * (price - drawn) + COLUMN_MOVES[spot // HEIGHTS]
        drawn = price
    return moves


def classify_depth_first(boards: Array, rules: Rules) -> Array:
    """Whether each board can be won."""
    return np.equal(_run(boards, rules, _Goal(rules.draw == "any", 0, 1, 0, 0))[0], 0)


def _run(boards: Array, rules: Rules, goal: _Goal) -> tuple[Array, Array]:
    cards_left, lines = np.empty(len(boards), np.int64), np.zeros((len(boards), COLUMN_CARDS), np.int64)
    _search_all(boards, accepts_table(rules), slack_table(rules), goal, _scratch(), cards_left, lines)
    return cards_left, lines


@step
def _fresh_stamp(scratch: _Scratch) -> int:
    if scratch.stamp[0] == _LAST_STAMP:
        scratch.stamp[0] = 0
        for entry in range(LAYOUTS * _ENTRIES):
            pointer(scratch.tried)[entry] = 0
    scratch.stamp[0] += 1
    return int(scratch.stamp[0] * _STAMP)


@step
def _price_bits(scratch: _Scratch, depth: int, accepted: int, draws: int, draw_any: bool) -> Vector:
    """For each column, its price as one bit, or 0 if it is not a move. `accepted` is a mask of ranks."""
    cards = load(pointer(scratch.exposed), depth, _ENTRIES)
    zero = filled_like(cards, 0)
    plays_now = subtract(
        zero, least(both(cards, filled_like(cards, accepted * _STAMP)), filled_like(cards, 1))
    )
    chances = either(
        both(plays_now, filled_like(cards, 1 << draws)),
        both(cards, filled_like(cards, _STAMP - (2 << draws))),
    )
    if draw_any:
        return both(chances, subtract(zero, chances))
    any_chance = union(chances)
    return both(chances, filled_like(cards, any_chance & -any_chance))


@step
def _claim_untried(scratch: _Scratch, layout: int, price_bits: Vector, stamp: int, draw_any: bool) -> int:
    """Enter the plays in the transposition table. Returns a mask of the columns that were not there yet."""
    table = pointer(scratch.tried)
    tried = greatest(load(table, layout >> SPOTS, _ENTRIES), filled_like(price_bits, stamp))
    this_price_and_up = both(subtract(filled_like(tried, 0), price_bits), filled_like(tried, _STAMP - 1))
    store(table, layout >> SPOTS, either(tried, this_price_and_up if draw_any else price_bits))
    return int(nonzero_lanes(differ(price_bits, both(price_bits, tried))))


@step
def _expose(scratch: _Scratch, depth: int, spot: int) -> None:
    card = pointer(scratch.taken_at)[spot] | _STAMP << pointer(scratch.rank_at)[spot]
    pointer(scratch.exposed)[depth * _ENTRIES + spot // HEIGHTS] = card


@step
def _push(pending: Pointer, floor: int, size: int, play: int) -> None:
    """Insert above `floor`, so that the lowest score comes off the stack first."""
    while size > floor and pending[size - 1] < play:
        pending[size] = pending[size - 1]
        size -= 1
    pending[size] = play


@step
def _search(
    scratch: _Scratch, accepts: Pointer, table: Pointer, goal: _Goal, cards: int, top: int, best_line: Pointer
) -> int:
    """The fewest cards that a line leaves, or `goal.to_beat` if no line leaves fewer than that."""
    layouts, slacks, pending = pointer(scratch.layouts), pointer(scratch.slacks), pointer(scratch.pending)
    rank_at, line = pointer(scratch.rank_at), pointer(scratch.line)
    stamp = _fresh_stamp(scratch)
    best, draw_any = goal.to_beat, goal.draw_any
    depth = draws = size = 0
    while True:
        if cards - depth < best:
            best = cards - depth
            for played in range(depth):
                best_line[played] = line[played]
            if best == goal.enough:
                return best

        layout, column_slack, floor = layouts[depth], load(slacks, depth, SETS), size
        price_bits = _price_bits(scratch, depth, accepts[top], draws, draw_any)
        store(pointer(scratch.prices), 0, price_bits)
        untried = _claim_untried(scratch, layout, price_bits, stamp, draw_any)
        held_back = goal.waypoint if cards - depth > goal.waypoint_cards else 0
        while untried:
            column = lowest_bit(untried)
            untried &= untried - 1
            spot, price = exposed_spot(layout, column), lowest_bit(pointer(scratch.prices)[column])
            slack = slack_after_play(table, column_slack, rank_at[spot], price)
            stranded = stranded_cards(slack)
            if stranded < best and not held_back >> spot & 1:
                score = 3 * (tightness(slack, 1) + price) + 2 * (HEIGHTS - spot + column * HEIGHTS)
                _push(pending, floor, size, score << 24 | stranded << 18 | depth << 12 | spot << 6 | price)
                size += 1

        while size and pending[size - 1] >> 18 & 63 >= best:
            size -= 1
        if size == 0:
            return best
        size -= 1
        depth, spot, draws = pending[size] >> 12 & 63, pending[size] >> 6 & 63, pending[size] & 63
        line[depth], top = pending[size], rank_at[spot]
        layouts[depth + 1] = layouts[depth] - PLAY[spot]
        store(slacks, depth + 1, without_card(table, load(slacks, depth, SETS), top))
        store(pointer(scratch.exposed), depth + 1, load(pointer(scratch.exposed), depth, _ENTRIES))
        depth += 1
        _expose(scratch, depth, spot - 1)


@Kernel
def _search_all(
    boards: Array,
    accepts: Array,
    slack_rows: Array,
    goal: _Goal,
    scratch: _Scratch,
    cards_left: Array,
    lines: Array,
) -> None:
    for deal in range(len(boards)):
        board, rank_at, table = pointer(boards[deal]), pointer(scratch.rank_at), pointer(slack_rows)
        scratch.layouts[0], cards = read_columns(board, rank_at)
        find_taking_draws(board, rank_at, pointer(accepts), pointer(scratch.taken_at))
        store(pointer(scratch.slacks), 0, start_slack(board, rank_at, table))
        for column in range(COLUMNS):
            _expose(scratch, 0, exposed_spot(scratch.layouts[0], column))
        cards_left[deal] = _search(
            scratch, pointer(accepts), table, goal, cards, board[FOUNDATION], pointer(lines[deal])
        )
