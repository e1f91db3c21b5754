"""The deals that a build must keep out."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from golfsolve.arguments import whole_seed
from golfsolve.banks.scan.candidates import Candidate
from golfsolve.banks.scan.provenance import cards_by_seed, claimed_seed, named_dealer
from golfsolve.banks.store.reading import read_banks
from golfsolve.banks.store.recipes import digest
from golfsolve.batch.dealing import AnyDealer
from golfsolve.batch.sources import DealLike, one_deal
from golfsolve.errors import InputError
from golfsolve.formats.deals.entry import Entry
from golfsolve.formats.deals.reader import read_entries
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import FROM_INPUT
from golfsolve.game.variant import Variant
from golfsolve.messages import error_at


class Exclusion:
    """Deals, and the deals in files and in folders of banks.

    A bare seed has no dealer of its own: it stands for that seed of whichever dealer a candidate comes from.
    """

    def __init__(self, deals: Iterable[DealLike | os.PathLike[str]], chosen: AnyDealer) -> None:
        self._chosen = chosen
        self._cards: set[str] = set()
        self._seeds: set[int] = set()
        self._dealt: dict[str, set[str]] = {}
        for deal in _unpacked(deals, chosen.variant):
            self._add(deal)

    def holds(self, candidate: Candidate) -> bool:
        """Whether the candidate must stay out."""
        if candidate.cards in self._cards:
            return True
        # With no dealer to ask, a seed or an id is all that says which deal was meant.
        if not named_dealer(candidate.dealer) and claimed_seed(candidate) in self._seeds:
            return True
        return bool(self._seeds) and candidate.cards in self._dealt_for(candidate.dealer)

    def record(self, label: str) -> dict[str, object] | None:
        """What the recipe of a set with this dealer says of the excluded deals."""
        dealer = named_dealer(label)
        texts = self._cards | (self._dealt_for(label) if dealer else set(map(str, self._seeds)))
        return {"deals": len(texts), "sha256": digest(sorted(texts))} if texts else None

    def _add(self, deal: DealLike) -> None:
        if isinstance(deal, Entry) and deal.deal is None and deal.seed is not None:
            place = deal.place
            try:
                stated = named_dealer(deal.fields.get("dealer") or FROM_INPUT)
                deal = one_deal(deal.seed, stated, self._chosen.variant) if stated else deal.seed
            except InputError as error:
                raise error_at(place, error) from None
        if isinstance(deal, Entry | Deal | str):
            self._cards.add(one_deal(deal, self._chosen).cards)
        else:
            self._seeds.add(whole_seed(deal))

    def _dealt_for(self, label: str) -> set[str]:
        dealer = named_dealer(label, self._chosen.variant) or self._chosen
        if (label := dealer.label) not in self._dealt:
            self._dealt[label] = set(cards_by_seed(sorted(self._seeds), dealer).values())
        return self._dealt[label]


def _unpacked(deals: Iterable[DealLike | os.PathLike[str]], variant: Variant) -> Iterator[DealLike]:
    for deal in deals:
        if not isinstance(deal, os.PathLike):
            yield deal
        elif not Path(deal).is_dir():
            yield from read_entries(deal, variant=variant)
        else:
            for bank in read_banks(deal).values():
                if bank.rules.variant != variant:
                    cause = f"its deals are of the variant {bank.rules.variant}, and the build's of {variant}"
                    raise error_at(str(bank.path), cause)
                yield from (Deal(each.cards, variant=variant) for each in bank.deals())
