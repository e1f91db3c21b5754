"""The shape of a tableau: which cards lie on which, and where each is drawn.

A *place* is a card's index in the card string, counted from 0. A shape is given as `covers`: for each place,
the places of the cards that lie on it.
"""

from collections.abc import Sequence
from graphlib import TopologicalSorter
from typing import TypeAlias

Covers: TypeAlias = Sequence[Sequence[int]]
Point: TypeAlias = tuple[float, float]
"""Across in card widths, and down in rows. A card lies on those in the rows above it."""


def exposed_first(covers: Covers) -> list[int]:
    """The places, each after all that lie on it. Raises graphlib's CycleError if there is no such order."""
    return list(TopologicalSorter(dict(enumerate(covers))).static_order())


def points_of(covers: Covers) -> tuple[Point, ...]:
    """Where to draw each card: the exposed ones side by side, and each other one midway above its covers."""
    order, places = exposed_first(covers), range(len(covers))
    rows = [0] * len(covers)
    for place in reversed(order):
        for cover in covers[place]:
            rows[cover] = max(rows[cover], rows[place] + 1)
    exposed = [place for place in places if not covers[place]]
    across = [0.0] * len(covers)
    for place in order:
        across[place] = (
            sum(across[cover] for cover in covers[place]) / len(covers[place])
            if covers[place]
            else exposed.index(place)
        )
    for row in set(rows):
        free_from = 0.0  # Cards of one row must not overlap.
        for place in sorted((place for place in places if rows[place] == row), key=across.__getitem__):
            across[place] = max(across[place], free_from)
            free_from = across[place] + 1
    return tuple((round(float(x), 2), float(y)) for x, y in zip(across, rows, strict=True))
