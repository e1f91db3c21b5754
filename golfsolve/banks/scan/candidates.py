"""Which deals of a chunk are fit for a bank, and how hard they are."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from golfsolve.batch.items import Chunk, Item, items_of
from golfsolve.batch.sources import other_rules
from golfsolve.batch.work import chunk_decks
from golfsolve.engine.dealing import card_strings_of, start_boards
from golfsolve.game.dealers import Dealer
from golfsolve.game.rules import Rules
from golfsolve.messages import error_at, quoted
from golfsolve.rating.model import TIERS, Band, model_for
from golfsolve.rating.screening import Screened, screen, winnable_without_a_pass

_RATING_COLUMNS = frozenset(("tier", "difficulty", "rating_version"))


class Candidate(NamedTuple):
    """A deal that can be won under both draw rules, with what its source says of it."""

    id: str
    dealer: str
    seed: int | None
    cards: str
    difficulty: float
    place: str | None
    """Where an input spelled it out. None if this run dealt it, or a caller gave it."""
    par: int | None = None

    @classmethod
    def of(cls, item: Item, cards: str, screened: Screened) -> Self:
        """The candidate for an item of a batch."""
        place = item.entry.place if item.entry and item.entry.deal else None
        return cls(item.id, item.dealer, item.seed, cards, screened.difficulty, place, screened.par)


@dataclass
class CandidateFinder:
    """The work on each chunk of a bank build.

    The scan narrows `wanted` as the banks fill. A chunk that starts sooner only finds more than is needed.
    """

    dealer: Dealer
    rules: Rules
    wanted: Sequence[Band]

    def __call__(self, chunk: Chunk) -> list[tuple[int, Candidate]]:
        """Each candidate, after its offset in the chunk."""
        decks, rules = chunk_decks(chunk, self.dealer), self.rules
        boards = start_boards(decks)
        rated = {} if isinstance(chunk, range) else self._ratings(chunk)
        found = {offset: Screened(value) for offset, (_, value) in rated.items() if not math.isnan(value)}

        # The expert tier holds the hardest deals, and also those that need a pass.
        experts = np.array([offset for offset, (tier, _) in rated.items() if tier == "expert"], int)
        for offset in experts[~winnable_without_a_pass(boards[experts], rules)].tolist():
            del found[offset]

        if unrated := [offset for offset in range(len(chunk)) if offset not in rated]:
            screened = screen(boards[unrated], rules, self.wanted)
            found |= {unrated[row]: deal for row, deal in screened.items()}
        offsets = sorted(found)
        items = (next(items_of(chunk[offset : offset + 1], self.dealer)) for offset in offsets)
        return [
            (offset, Candidate.of(item, cards, found[offset]))
            for offset, item, cards in zip(offsets, items, card_strings_of(decks[offsets]), strict=True)
        ]

    def _ratings(self, items: list[Item]) -> dict[int, tuple[str, float]]:
        """By its offset, the tier and the difficulty in each row of `rate` output. NaN if there is no win."""
        ratings = {}
        for offset, item in enumerate(items):
            if item.entry is None or not _RATING_COLUMNS.issubset(item.entry.fields):
                continue
            place, fields = item.entry.place, item.entry.fields
            if flags := other_rules(fields, self.rules):
                raise error_at(place, f"the deal was rated under other rules: pass {flags}, or rate it again")
            if fields["rating_version"] != str(version := model_for(self.rules).version):
                found = quoted(fields["rating_version"])
                raise error_at(place, f"the rating has version {found}, not {version}: rate the deals again")
            if (tier := fields["tier"]) not in TIERS:
                raise error_at(place, f"{quoted(tier)} is not a tier")
            difficulty = math.nan if tier == "unwinnable" else _difficulty(fields["difficulty"], place)
            ratings[offset] = tier, difficulty
        return ratings


def _difficulty(text: str, place: str) -> float:
    try:
        difficulty = float(text)
    except ValueError:
        difficulty = math.nan
    if not 0 <= difficulty <= 100:
        raise error_at(place, f"the difficulty {quoted(text)} is not a number from 0 to 100")
    return difficulty
