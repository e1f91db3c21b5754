"""Which plays a probe keeps. A probe is a beam search: all of this changes the speed, and never an answer."""

from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import RANK_LANES
from golfsolve.engine.family.levels import Level, free_after_play, layout_of, slack_after, unpacked
from golfsolve.engine.family.tables import PLACES, Start, Tables
from golfsolve.engine.family.workspace import Workspace
from golfsolve.engine.runtime.arrays import Array, aligned_zeros
from golfsolve.engine.runtime.compile import step
from golfsolve.engine.runtime.intrinsics import count_bits
from golfsolve.engine.runtime.pointers import load
from golfsolve.engine.runtime.vectors import (
    Vector,
    filled_like,
    lanes_below,
    only_lanes,
    subtract,
    total,
)
from golfsolve.game.rules import Rules

_SCORES = 256  # Scores this far or further above the best count alike.


class Weights(NamedTuple):
    first_width: int = 8
    growth: int = 16
    patience: int = 8
    turn: int = 0
    depth: int = 4
    square: int = 0
    hard: int = 0
    draw: int = 8
    s1: int = 8
    s2: int = 3
    s3: int = 1
    s4: int = 0
    dead: int = 8
    single: int = 1
    second: int = 8
    boost: int = 0
    same: int = 0
    near: int = 0
    free: int = 0
    scarce: int = 0
    last: int = 0


class Guide(NamedTuple):
    """What scores the plays."""

    weights: Weights
    behind: Array  # [side, place]: the places that cannot be taken until it has been
    burdens: Array  # [side, place]: a guess at how much harder a card makes the rest while it stays
    tally: Array


def new_guide(rules: Rules, tables: Tables) -> Guide:
    """A guide for one thread."""
    behind = tables.blockers[::-1].copy()
    for _ in range(rules.variant.tableau_size):
        for place in range(rules.variant.tableau_size):
            behind |= np.where(behind >> place & 1, behind[:, place, None], 0)
    return Guide(Weights(), behind, aligned_zeros(np.uint8, 2, PLACES), aligned_zeros(np.int32, _SCORES))


@step
def weigh_cards(tables: Tables, guide: Guide, start: Start) -> None:
    """Fill in the burdens for a board."""
    weights = guide.weights
    for side in range(2):
        for place in range(tables.tableau_size):
            behind, rank = guide.behind[side * PLACES + place] & start.layout, tables.rank_at[place]
            cards = count_bits(behind)
            same = tables.places_of[rank // 8 * 256 + (1 << rank % 8)]
            near = tables.joining[(1 - side) * RANK_LANES + rank]
            drawn = 0
            for draws in range(start.stock + 1):
                drawn += tables.joins[tables.tops[draws] * RANK_LANES + rank] == 0
            burden = 32 + weights.depth * cards + weights.square * cards * cards // 4 - weights.hard * drawn
            burden += weights.same * count_bits(behind & same) + weights.near * count_bits(behind & near)
            burden += weights.scarce * (count_bits(same) - count_bits(near & ~behind)) // 2 + weights.last * (
                cards == 0
            )
            guide.burdens[side * PLACES + place] = max(0, min(burden, 255))


@step
def blame_cards(space: Workspace, guide: Guide, side: int, level: Level, cards: int) -> None:
    """A probe ended at `level`. Make the next take sooner the cards that this one left."""
    for place in range(cards):
        left = 0
        for node in range(level.first, level.stop):
            left += layout_of(space, node) >> place & 1
        more = guide.weights.boost * left // (level.stop - level.first)
        guide.burdens[side * PLACES + place] = max(0, min(guide.burdens[side * PLACES + place] + more, 255))


@step
def _sets_below(spare: Vector, limit: int) -> int:
    return int(count_bits(lanes_below(spare, filled_like(spare, limit))))


@step
def _score_plays(
    tables: Tables, space: Workspace, guide: Guide, side: int, count: int, reserve: Vector
) -> int:
    """Note each play's score, the lowest for the most promising. Returns the lowest."""
    weights, burdens = guide.weights, load(guide.burdens, side, PLACES)
    lowest, parent, best = 1 << 30, -1, 0
    for index in range(count):
        play = unpacked(space.plays[index])
        spare = subtract(slack_after(tables, space, side, play), reserve)
        free = free_after_play(tables, space, side, play)
        followers = count_bits(free & tables.joining[side * RANK_LANES + play.top])
        score = total(only_lanes(burdens, layout_of(space, play.node) ^ 1 << play.place))
        score += (
            weights.draw * play.price + weights.dead * (followers == 0) + weights.single * (followers <= 1)
        )
        score += weights.s1 * _sets_below(spare, 1) + weights.s2 * _sets_below(spare, 2)
        score += (
            weights.s3 * _sets_below(spare, 3)
            + weights.s4 * _sets_below(spare, 4)
            - weights.free * count_bits(free)
        )
        # All but a node's best play are marked down, which keeps the beam varied.
        space.notes[index] = score + weights.second
        is_first = play.node != parent
        space.notes[best] -= weights.second * (is_first & (index > 0))
        best = index if is_first | (score + weights.second < space.notes[best]) else best
        lowest, parent = min(lowest, score), play.node
    space.notes[best] -= weights.second
    return lowest


@step
def keep_promising(
    tables: Tables, space: Workspace, guide: Guide, side: int, count: int, reserve: Vector, width: int
) -> int:
    """Keep the `width` best of more plays than that. This may drop a win."""
    lowest = _score_plays(tables, space, guide, side, count, reserve)
    for score in range(_SCORES):
        guide.tally[score] = 0
    for index in range(count):
        space.notes[index] = min(space.notes[index] - lowest, _SCORES - 1)
        guide.tally[space.notes[index]] += 1
    worst, ties = 0, width
    while guide.tally[worst] < ties:
        worst, ties = worst + 1, ties - guide.tally[worst]
    kept = 0
    for index in range(count):
        ties -= space.notes[index] == worst
        space.plays[kept] = space.plays[index]
        kept += space.notes[index] < worst + (ties >= 0)
    return kept
