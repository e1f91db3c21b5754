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
        self._spares: dict[str, list[Candidate]] = {name: [] for name in BANK_BANDS}
        self._taken = set(excluded)
        self._from_band: Counter[tuple[str, Band]] = Counter()

    def offer(self, candidate: Candidate) -> bool:
        """Put the deal in its tier's bank if that has room, or else in Winnable. Says if either took it."""
        if candidate.cards in self._taken:
            return False
        for name, bands in BANK_BANDS.items():
            band = next((band for band in bands if band.holds(candidate.difficulty)), None)
            if band is None or len(self.picks[name]) == self.size:
                continue
            if self._from_band[name, band] < math.ceil(round(band.share * self.size, 6)):
                self.picks[name].append(candidate)
                self._from_band[name, band] += 1
                self._taken.add(candidate.cards)
                return True
            if len(self._spares[name]) < self.size:
                self._spares[name].append(candidate)
                self._taken.add(candidate.cards)
        return False

    def top_up(self) -> None:
        """When no more deals will come, a full bank matters more than the shares of its bands."""
        for name, missing in self.shortfalls().items():
            self.picks[name] += self._spares[name][:missing]

    def shortfalls(self) -> dict[str, int]:
        """How many deals each bank that is not full still needs."""
        return {name: self.size - len(picks) for name, picks in self.picks.items() if len(picks) < self.size}
