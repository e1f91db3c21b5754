"""Sharing out candidates among the four banks, first come first served."""

import math
from collections import Counter
from collections.abc import Set

from golfsolve.banks.candidates import Candidate
from golfsolve.rating.model import BANK_BANDS, Band


class Selection:
    """Four banks of `size` deals, as they fill. No deal is taken twice, and none from `excluded`."""

    def __init__(self, size: int, excluded: Set[str]) -> None:
        self.size = size
        self.picks: dict[str, list[Candidate]] = {name: [] for name in BANK_BANDS}
        self._taken = set(excluded)
        self._from_band: Counter[tuple[str, Band]] = Counter()

    def offer(self, candidate: Candidate) -> bool:
        """Put the deal in its tier's bank if that has room, or else in Winnable. Says if either took it."""
        if candidate.cards in self._taken:
            return False
        for name, bands in BANK_BANDS.items():
            band = next((band for band in bands if band.lowest <= candidate.difficulty <= band.highest), None)
            if band and self._has_room(name, band):
                self.picks[name].append(candidate)
                self._from_band[name, band] += 1
                self._taken.add(candidate.cards)
                return True
        return False

    def shortfalls(self) -> dict[str, int]:
        """How many deals each bank that is not full still needs."""
        return {name: self.size - len(picks) for name, picks in self.picks.items() if len(picks) < self.size}

    def _has_room(self, name: str, band: Band) -> bool:
        band_limit = math.ceil(round(band.share * self.size, 6))
        return len(self.picks[name]) < self.size and self._from_band[name, band] < band_limit
