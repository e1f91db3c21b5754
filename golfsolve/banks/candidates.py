"""Which deals of a chunk are fit for a bank, and how hard they are."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from golfsolve.batch.sources import Chunk, Item, items_of, other_rules
from golfsolve.batch.work import Job
from golfsolve.engine.dealing import card_strings_of, start_boards
from golfsolve.engine.solver import classify_boards
from golfsolve.messages import error_at, quoted
from golfsolve.rating.model import RATING_VERSION, TIER_LIMITS, TIERS
from golfsolve.rating.ratings import rate_decks


class Candidate(NamedTuple):
    """A deal that can be won under both draw rules. `offset` is its place in its chunk."""

    offset: int
    item: Item
    cards: str
    difficulty: float


@dataclass(frozen=True)
class CandidateFinder:
    """The work on each chunk of a bank build."""

    job: Job

    def __call__(self, chunk: Chunk) -> list[Candidate]:
        items, decks = list(items_of(chunk, self.job.dealer)), self.job.decks(chunk)
        stated = [self._stated_difficulty(item) for item in items]
        difficulty = np.array([math.nan if value is None else value for value in stated])
        unrated = np.flatnonzero([value is None for value in stated])
        if len(unrated):
            # A win under `draw stuck` is one under `draw any` too, and the test drops three deals in four.
            unrated = unrated[
                classify_boards(start_boards(decks[unrated]), replace(self.job.rules, draw="stuck"))
            ]
            difficulty[unrated] = rate_decks(decks[unrated], self.job.rules).difficulty
        offsets = np.flatnonzero(~np.isnan(difficulty)).tolist()
        return [
            Candidate(offset, items[offset], cards, float(difficulty[offset]))
            for offset, cards in zip(offsets, card_strings_of(decks[offsets]), strict=True)
        ]

    def _stated_difficulty(self, item: Item) -> float | None:
        """The difficulty in a row of `rate` output: NaN if no bank may hold it, None if it is no such row."""
        if item.entry is None or not {"tier", "difficulty", "rating_version"} <= item.entry.fields.keys():
            return None
        place, fields = item.entry.place, item.entry.fields
        if flags := other_rules(fields, self.job.rules):
            raise error_at(place, f"the deal was rated under other rules: pass {flags}, or rate it again")
        if fields["rating_version"] != str(RATING_VERSION):
            found = quoted(fields["rating_version"])
            raise error_at(
                place, f"the rating has version {found}, not {RATING_VERSION}: rate the deals again"
            )
        if fields["tier"] not in TIERS:
            raise error_at(place, f"{quoted(fields['tier'])} is not a tier")
        if fields["tier"] not in TIER_LIMITS:
            return math.nan
        try:
            difficulty = float(fields["difficulty"])
        except ValueError:
            difficulty = math.nan
        if not 0 <= difficulty <= 100:
            raise error_at(
                place, f"the difficulty {quoted(fields['difficulty'])} is not a number from 0 to 100"
            )
        return difficulty
