"""One deal of a batch, and a chunk of them."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from golfsolve.formats.deals.entry import Entry
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import Dealer
from golfsolve.game.variant import Variant


class Item(NamedTuple):
    """One deal of a batch. With no `cards`, it is still to be dealt from `seed` by the batch's dealer."""

    id: str
    dealer: str
    seed: int | None
    cards: str | None
    entry: Entry | None = None

    def deal(self, variant: Variant) -> Deal:
        """The deal, dealt in plain Python if it is still a seed."""
        if self.cards:
            return Deal(self.cards, variant=variant)
        return Dealer.from_label(self.dealer).deal(self.seed or 0, variant)


Chunk: TypeAlias = range | list[Item]


def items_of(chunk: Chunk, dealer: Dealer) -> Iterator[Item]:
    """The deals of a chunk one by one."""
    label = dealer.label
    return (Item(str(seed), label, seed, None) for seed in chunk) if isinstance(chunk, range) else iter(chunk)
