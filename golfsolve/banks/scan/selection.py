"""Sharing out candidates among the banks of a plan, first come first served."""

from collections.abc import Callable, Mapping, Sequence

from golfsolve.banks.plan.plans import TOLERANCE, BankPlan, Plan
from golfsolve.banks.scan.candidates import Candidate
from golfsolve.banks.scan.exclusion import Exclusion
from golfsolve.banks.scan.places import Pick, Places, places_for
from golfsolve.banks.store.entries import BankDeal
from golfsolve.rating.model import Band


class Selection:
    """The banks as they fill: each to its planned size, or by `by` more than the deals that it has `held`.

    No deal is taken twice. `winning_game` gives a player's moves on a deal, or None if that player loses.
    """

    def __init__(
        self,
        plan: Plan,
        held: Mapping[str, Sequence[BankDeal]],
        by: int,
        exclusion: Exclusion,
        winning_game: Callable[[str, str], str | None],
    ) -> None:
        self.banks: dict[str, Places] = {
            bank.name: places_for(bank, [deal.difficulty for deal in held[bank.name]], by or bank.size)
            for bank in plan
        }
        self.kept: list[Pick] = []
        """Every pick, in the order that it came."""
        # A bank that can use many deals takes only what the choosier ones do not need.
        self._in_turn = sorted(self.banks.values(), key=lambda places: _breadth(places.plan))
        self._taken = {deal.cards for deals in held.values() for deal in deals}
        self._exclusion, self._winning_game = exclusion, winning_game

    @property
    def missing(self) -> int:
        """How many places are still open."""
        return sum(places.missing for places in self._in_turn)

    def wanted(self) -> list[Band]:
        """Ranges that hold the difficulty of every deal that could be taken, now or later."""
        return [band for places in self._in_turn for band in places.wanted()]

    def offer(self, candidate: Candidate) -> bool:
        """Give the deal to the first bank that has a place for it. Says if one had."""
        if candidate.cards in self._taken:
            return False
        willing = [places.plan for places in self._in_turn if places.find(candidate.difficulty) is not None]
        if not willing or self._exclusion.holds(candidate):
            return False
        losers: set[str] = set()
        for bank in willing:
            if bank.won_by in losers:
                continue
            moves = self._winning_game(bank.won_by, candidate.cards) if bank.won_by else None
            if bank.won_by and not moves:
                losers.add(bank.won_by)
                continue
            self.keep(Pick(bank.name, candidate, moves))
            return True
        return False

    def keep(self, pick: Pick) -> None:
        """Put a pick in its bank, which must have a place for it."""
        places = self.banks[pick.bank]
        place = places.find(pick.candidate.difficulty)
        assert place is not None
        places.put(place, pick)
        self._taken.add(pick.candidate.cards)
        self.kept.append(pick)

    def finish(self) -> list[str]:
        """Put each bank's picks in their final order. Returns a phrase for each bank that is short."""
        for places in self._in_turn:
            places.finish()
        return [_shortfall(places) for places in self.banks.values() if places.missing]


def _shortfall(places: Places) -> str:
    gaps = "; ".join(gap.range_text + gap.entries for gap in places.gaps())
    return f"{places.plan.name} is short by {places.missing:,} ({gaps})"


def _breadth(bank: BankPlan) -> float:
    return (
        2 * TOLERANCE if bank.ramp or bank.cycle else sum(band.highest - band.lowest for band in bank.bands)
    )
