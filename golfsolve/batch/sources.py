"""Where a batch's deals come from, cut into chunks. Nothing here holds more than one chunk."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple, SupportsIndex, TypeAlias

from golfsolve.errors import InputError
from golfsolve.formats.deals.entry import Entry
from golfsolve.formats.deals.reader import read_entries
from golfsolve.formats.notation.cards import parse_deal
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import FROM_FUNCTION, FROM_INPUT, Dealer, DealerFunction, whole_number
from golfsolve.game.rules import Rules
from golfsolve.messages import error_at

DealLike: TypeAlias = SupportsIndex | str | Deal | Entry
"""A seed, a card string, a deal, or an entry from `read_deals`."""
DealerLike: TypeAlias = str | Dealer | DealerFunction
"""A dealer's name, a dealer, or a function from a seed to a deal."""

_log = logging.getLogger("golfsolve")


class Item(NamedTuple):
    """One deal of a batch. With no `cards`, it is still to be dealt from `seed` by the batch's dealer."""

    id: str
    dealer: str
    seed: int | None
    cards: str | None
    entry: Entry | None = None

    def deal(self) -> Deal:
        """The deal, dealt in plain Python if it is still a seed."""
        return Deal(self.cards) if self.cards else Dealer.from_label(self.dealer).deal(self.seed or 0)


Chunk: TypeAlias = range | list[Item]


@dataclass(frozen=True)
class Source:
    """The deals of a batch: ranges of seeds, which need no work for each deal, or else items."""

    dealer: Dealer
    ranges: list[range] = field(default_factory=list)
    items: Iterable[Item] | None = None
    count: Callable[[], int | None] = lambda: None
    """How many deals there are, if that can be known. For a file this reads it, and raises at a bad row."""
    path: Path | None = None

    def chunks(self, size: int, skip: int = 0) -> Iterator[Chunk]:
        """The deals in order, at most `size` at a time, after the first `skip`."""
        if self.items is None and len(self.ranges) == 1:
            seeds = self.ranges[0]
            for start in range(seeds.start + skip, seeds.stop, size):
                yield range(start, min(start + size, seeds.stop))
            return
        items = self.each(skip)
        while chunk := list(islice(items, size)):
            yield chunk

    def each(self, skip: int = 0) -> Iterator[Item]:
        """The deals one by one, after the first `skip`."""
        if self.items is not None:
            yield from islice(self.items, skip, None)
        for seeds in self.ranges:
            yield from items_of(seeds[skip:], self.dealer)
            skip = max(skip - (seeds.stop - seeds.start), 0)

    def card_strings(self) -> set[str]:
        """The card string of every deal."""
        return {item.deal().cards for item in self.each()}


def items_of(chunk: Chunk, dealer: Dealer) -> Iterator[Item]:
    """The deals of a chunk one by one."""
    label = dealer.label
    return (Item(str(seed), label, seed, None) for seed in chunk) if isinstance(chunk, range) else iter(chunk)


def seed_source(ranges: list[range], dealer: Dealer) -> Source:
    """Ranges of consecutive seeds, none of them empty."""
    joined: list[range] = []
    for seeds in ranges:
        dealer.check_seed(seeds[0])
        dealer.check_seed(seeds[-1])
        if joined and joined[-1].stop == seeds.start:
            joined[-1] = range(joined[-1].start, seeds.stop)
        else:
            joined.append(seeds)
    return Source(dealer, joined, count=lambda: sum(seeds.stop - seeds.start for seeds in joined))


def file_source(
    name: str | os.PathLike[str], dealer: Dealer, rules: Rules | None = None, skip_invalid: bool = False
) -> Source:
    """The deals of a file, or of standard input for `-`. Warns if the file speaks of other `rules`."""

    def read(report: Callable[[InputError], None]) -> Iterator[Entry]:
        return read_entries(name, check_seed=dealer.check_seed, on_invalid=report if skip_invalid else None)

    def items() -> Iterator[Item]:
        warned = rules is None
        for entry in read(_report_skipped):
            if not warned and rules and (stated := other_rules(entry.fields, rules)):
                _log.warning("%s was made with %s; this run uses %s", entry.place, stated, rules)
                warned = True
            try:
                yield _item_of_entry(entry, dealer)
            except InputError as error:
                if not skip_invalid:
                    raise
                _report_skipped(error)

    def count() -> int | None:
        if name == "-" or not Path(name).is_file():
            return None  # A pipe can be read only once.
        try:
            return sum(1 for _ in read(lambda _: None))
        except InputError:
            if skip_invalid:
                return None  # The run itself reports each row before it fails.
            raise

    return Source(dealer, items=items(), count=count, path=None if name == "-" else Path(name))


def _report_skipped(error: InputError) -> None:
    _log.warning("Skipped %s", error)


def other_rules(fields: Mapping[str, str], rules: Rules) -> str | None:
    """The flags for the rules that a rating row or a bank states, if they are not `rules`."""
    ranks, draw = fields.get("ranks") or rules.ranks, fields.get("draw") or rules.draw
    return None if (ranks, draw) == (rules.ranks, rules.draw) else f"--ranks {ranks} --draw {draw}"


def chosen_dealer(dealer: DealerLike) -> Dealer | DealerFunction:
    """The dealer that a caller of the Python API gave."""
    if isinstance(dealer, str):
        return Dealer.from_label(dealer)
    if not isinstance(dealer, Dealer) and not callable(dealer):
        raise InputError(f"the dealer must be a name, a Dealer or a function, not {type(dealer).__name__}")
    return dealer


def source_of(deals: Iterable[DealLike], dealer: DealerLike) -> Source:
    """The deals that a caller of the Python API gave."""
    if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
        raise InputError("expected several deals, such as a range of seeds or a list of card strings")
    chosen = chosen_dealer(dealer)
    if isinstance(chosen, Dealer) and isinstance(deals, range) and deals and deals.step == 1:
        return seed_source([deals], chosen)

    def items() -> Iterator[Item]:
        for position, deal in enumerate(deals, start=1):
            try:
                yield _item_of(deal, position, chosen)
            except InputError as error:
                raise error if isinstance(deal, Entry) else error_at(f"deal {position}", error) from None

    known = len(deals) if isinstance(deals, Sized) and not isinstance(deals, range) else None
    return Source(chosen if isinstance(chosen, Dealer) else Dealer(), items=items(), count=lambda: known)


def one_deal(deal: DealLike, dealer: DealerLike) -> Deal:
    """The deal that a caller of the Python API gave."""
    return _item_of(deal, 1, chosen_dealer(dealer)).deal()


def _item_of(deal: DealLike, position: int, dealer: Dealer | DealerFunction) -> Item:
    if isinstance(deal, Entry):
        return _item_of_entry(deal, dealer)
    if isinstance(deal, str | Deal):
        return Item(str(position), FROM_INPUT, None, _cards_of(deal))
    seed = whole_number(deal)
    return _item_of_seed(str(seed), seed, dealer)


def _item_of_entry(entry: Entry, dealer: Dealer | DealerFunction) -> Item:
    stated = entry.fields.get("dealer")
    try:
        if entry.deal is not None:
            return Item(entry.id, _known_label(stated), entry.seed, entry.deal.cards, entry)
        if entry.seed is None:
            raise InputError("there are neither cards nor a seed")
        item = _item_of_seed(entry.id, entry.seed, dealer)
        if stated and stated != item.dealer:
            raise InputError(f"the seed is for the dealer {stated!r}, and this run deals with {item.dealer}")
        return item
    except InputError as error:
        raise error_at(entry.place, error) from None


def _item_of_seed(name: str, seed: int, dealer: Dealer | DealerFunction) -> Item:
    if isinstance(dealer, Dealer):
        dealer.check_seed(seed)
        return Item(name, dealer.label, seed, None)
    dealt = dealer(seed)
    try:
        return Item(name, FROM_FUNCTION, seed, _cards_of(dealt))
    except InputError as error:
        raise InputError(f"the dealer function's result for seed {seed} is not a deal: {error}") from None


def _cards_of(deal: str | Deal) -> str:
    if not isinstance(deal, str | Deal):
        raise InputError(f"expected a Deal or a card string, not {type(deal).__name__}")
    return (parse_deal(deal) if isinstance(deal, str) else deal).cards


def _known_label(stated: str | None) -> str:
    """A file's word on who dealt its cards goes into the output only if it names a dealer."""
    if stated == FROM_FUNCTION:
        return stated
    try:
        return Dealer.from_label(stated).label if stated else FROM_INPUT
    except InputError:
        return FROM_INPUT
