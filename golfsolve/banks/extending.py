"""Adding deals at the end of each bank of a set."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from golfsolve.banks.check.verification import proved_banks
from golfsolve.banks.plan.plans import LARGEST_BANK
from golfsolve.banks.scan.filling import Found, Order, Search, filled
from golfsolve.banks.scan.lines import par_line
from golfsolve.banks.scan.provenance import named_dealer
from golfsolve.banks.store.entries import BankDeal
from golfsolve.banks.store.reading import Bank, check_folder
from golfsolve.banks.store.recipes import digest
from golfsolve.banks.store.writing import write_banks, writing_in
from golfsolve.batch.dealing import AnyDealer, chosen_dealer
from golfsolve.batch.items import Item
from golfsolve.batch.sources import Source
from golfsolve.errors import InputError
from golfsolve.game.dealers import FROM_FUNCTION, FROM_INPUT, Dealer
from golfsolve.game.position import DRAW
from golfsolve.messages import error_at
from golfsolve.rating.model import model_for

_log = logging.getLogger("golfsolve")


def extend(folder: Path, by: int, dealer: AnyDealer | None, search: Search) -> int:
    """Add `by` deals to each bank, by default from the banks' own dealer. Returns how many were scanned."""
    with writing_in(check_folder(folder)):
        banks = proved_banks(folder, dealer, progress=search.progress)
        first = next(iter(banks.values()))
        _check_extensible(first, search)
        if max(len(bank.entries) for bank in banks.values()) + by > LARGEST_BANK:
            raise InputError(f"a bank holds at most {LARGEST_BANK:,} deals, so these cannot take {by:,} more")
        dealer = dealer or named_dealer(first.dealer)
        held = {name: bank.deals() for name, bank in banks.items()}
        plan = tuple(bank.plan for bank in banks.values())
        order = Order(
            folder, plan, first.rules, dealer or chosen_dealer(Dealer()), held, by, _next_seeds(first)
        )
        if dealer is None:
            search = _with_cards_only(search, first)
        with filled(order, search) as found:
            _check_found(first, found, dealer)
            picked = digest(deal.cards for name in banks for deal in (*held[name], *found.deals[name]))
            recipe = first.recipe.extended(found.round) | {"picked_sha256": picked}
            headers = {name: {**bank.header, "recipe": recipe} for name, bank in banks.items()}
            added = {name: map(BankDeal.to_json, deals) for name, deals in found.deals.items()}
            write_banks(folder, headers, {name: [*_with_par(banks[name]), *added[name]] for name in banks})
    return found.round.scanned


def _check_extensible(bank: Bank, search: Search) -> None:
    if bank.rating_version != (version := model_for(bank.rules).version):
        cause = f"its ratings are of version {bank.rating_version}, and new ones would be of {version}"
        raise error_at(str(bank.path), f"{cause}: build another set, and --exclude this one")
    if bank.recipe.rounds[-1].excluded and not search.exclude:
        cause = "some deals were kept out of these banks, and the recipe holds only their hash"
        raise error_at(str(bank.path.parent), f"{cause}: pass the same --exclude again")


def _next_seeds(bank: Bank) -> list[range] | None:
    """The seeds after the last scan's, and then its own, among which the full banks passed many by."""
    last = next((scan for scan in reversed(bank.recipe.rounds) if scan.seeds), None)
    if last is None:
        return None
    scanned, rest = last.split_seeds()
    return rest + scanned


def _with_cards_only(search: Search, bank: Bank) -> Search:
    """With no dealer to turn them into cards, bare seeds must not fall to the default one."""

    def refuse() -> NoReturn:
        cause = "these deals come from a game's own shuffle"
        raise error_at(str(bank.path.parent), f"{cause}: pass its --dealer-command, or an --input with cards")

    source_for = search.source or refuse()

    def with_cards(items: Iterable[Item] | None) -> Iterator[Item]:
        for item in items or refuse():
            yield item if item.cards else refuse()

    def source(dealer: AnyDealer) -> Source:
        named = source_for(dealer)
        return replace(named, items=with_cards(named.items))

    return replace(search, source=source)


def _check_found(bank: Bank, found: Found, dealer: AnyDealer | None) -> None:
    # A dealer that was given has dealt the earlier seeds alike, so it may replace the banks' own.
    if bank.dealer not in (FROM_INPUT, found.dealer) and not (dealer and found.dealer == dealer.label):
        whose = "a game's own shuffle" if bank.dealer == FROM_FUNCTION else bank.dealer
        raise InputError(
            f"the banks hold seeds of {whose}, and the new deals are not such seeds. Nothing was written"
        )
    if (earlier := bank.recipe.rounds[-1].excluded) and earlier != found.round.excluded:
        _log.warning("The deals kept out this time are not the same as last time.")


def _with_par(bank: Bank) -> list[object]:
    """The entries as they stand. Those of the first release gain a par, and a solution that makes it."""
    entries = []
    for entry in bank.entries:
        if "par" not in entry and (line := par_line(entry["cards"], bank.rules)):
            makes_par = entry["solution"].count(DRAW) == line.count(DRAW)
            entry = entry | {"solution": entry["solution"] if makes_par else line, "par": line.count(DRAW)}
        entries.append(entry)
    return entries
