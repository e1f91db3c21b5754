"""Sharing out candidates among the banks of a plan, first come first served."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from golfsolve.banks.plan.plans import BankPlan, Plan
from golfsolve.banks.scan.candidates import Candidate
from golfsolve.banks.scan.exclusion import Exclusion
from golfsolve.banks.scan.places import Pick, Places, places_for
from golfsolve.banks.scan.sieve import Stage, Tally, Want
from golfsolve.banks.store.entries import BankDeal
from golfsolve.rating.measures import MEASURES

WON_BY = Stage("won_by", 0)


class Selection:
    """The banks as they fill: each to its planned size, or by `by` more than the deals that it has `held`.

    No deal is taken twice, nor one that was `removed`. `winning_game` gives a player's moves on a deal, or
    None if that player loses.
    """

    def __init__(
        self,
        plan: Plan,
        held: Mapping[str, Sequence[BankDeal]],
        by: int,
        exclusion: Exclusion,
        winning_game: Callable[[str, str], str | None],
        removed: Iterable[str] = (),
    ) -> None:
        self.banks: dict[str, Places] = {
            bank.name: places_for(
                bank, [deal.difficulty for deal in held.get(bank.name, ())], by or bank.size
            )
            for bank in plan
        }
        self.kept: list[Pick] = []
        """Every pick, in the order that it came."""
        self.tally = Tally()
        # A bank that can use many deals takes only what the choosier ones do not need.
        self._in_turn = sorted(self.banks.values(), key=lambda places: _breadth(places.plan))
        self._taken = {deal.cards for deals in held.values() for deal in deals} | {*removed}
        self._exclusion, self._winning_game = exclusion, winning_game

    @property
    def missing(self) -> int:
        """How many places are still open."""
        return sum(places.missing for places in self._in_turn)

    def wanted(self) -> list[Want]:
        """What covers every deal that could be taken, now or later."""
        wants = (Want(each.plan.where, each.plan.by, tuple(each.wanted())) for each in self._in_turn)
        return [want for want in dict.fromkeys(wants) if want.bands]

    def offer(self, candidate: Candidate) -> bool:
        """Give the deal to the first bank that has a place for it. Says if one had."""
        if candidate.cards in self._taken:
            return False
        willing = [places.plan for places in self._in_turn if _place_in(places, candidate) is not None]
        if not willing or self._exclusion.holds(candidate):
            return False
        losers: set[str] = set()
        for bank in willing:
            if bank.won_by in losers:
                continue
            moves = None
            if bank.won_by:
                moves = self._winning_game(bank.won_by, candidate.cards)
                self.tally.note(bank.name, WON_BY, 1, bool(moves))
                if not moves:
                    losers.add(bank.won_by)
                    continue
            self.keep(Pick(bank.name, candidate, moves))
            return True
        return False

    def keep(self, pick: Pick) -> None:
        """Put a pick in its bank, which must have a place for it."""
        places = self.banks[pick.bank]
        place = _place_in(places, pick.candidate)
        assert place is not None
        places.put(place, pick)
        self._taken.add(pick.candidate.cards)
        self.kept.append(pick)

    def finish(self) -> list[Places]:
        """Put each bank's picks in their final order. Returns the banks that are short."""
        for places in self._in_turn:
            places.finish()
        return [places for places in self.banks.values() if places.missing]


def _place_in(places: Places, candidate: Candidate) -> int | None:
    plan, figures = places.plan, candidate.figures
    if not places.missing or not all(column in figures for column in plan.columns):
        return None
    fits = all(condition.holds_safely(figures) for condition in plan.where)
    return places.find(figures[plan.by]) if fits else None


def _breadth(bank: BankPlan) -> tuple[int, float]:
    """Ranges of different columns cannot be compared, so banks with more conditions simply come first."""
    conditions = len(bank.where) + (bank.by != "difficulty")
    if bank.is_ordered:
        return -conditions, 2 * MEASURES["difficulty"].tolerance
    return -conditions, sum(band.highest - band.lowest for band in bank.bands)
