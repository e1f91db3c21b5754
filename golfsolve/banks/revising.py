"""What extending a set and replacing its entries share: finding more deals, and writing it anew."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NoReturn

from golfsolve.banks.plan.plans import Plan
from golfsolve.banks.scan.filling import Found, Order, Search, filled
from golfsolve.banks.scan.provenance import named_dealer
from golfsolve.banks.store.reading import Bank
from golfsolve.banks.store.recipes import digest
from golfsolve.banks.store.writing import write_banks
from golfsolve.batch.dealing import AnyDealer, chosen_dealer
from golfsolve.batch.items import Item
from golfsolve.batch.sources import Source
from golfsolve.errors import InputError
from golfsolve.game.dealers import FROM_FUNCTION, FROM_INPUT, Dealer
from golfsolve.messages import error_at
from golfsolve.rating.model import model_for

_log = logging.getLogger("golfsolve")


def check_can_be_rated(bank: Bank) -> None:
    """Raise InputError if new figures would not mean what the set's own do."""
    cause = None
    if bank.rating_version != (version := model_for(bank.rules).version):
        cause = f"its ratings are of version {bank.rating_version}, and new ones would be of {version}"
    elif bank.recipe.has_other_players:
        cause = "its figures come from another version's simulated players"
    if cause:
        raise error_at(str(bank.path), f"{cause}: build another set, and --exclude this one")


@contextmanager
def more_deals(
    banks: Mapping[str, Bank], plan: Plan, by: int, dealer: AnyDealer | None, search: Search
) -> Iterator[Found]:
    """As `filled`, with deals that the set does not hold. A set that was tuned is tuned again."""
    first = next(iter(banks.values()))
    check_can_be_rated(first)
    last = first.recipe.rounds[-1]
    if last.excluded and not search.exclude:
        cause = "some deals were kept out of these banks, and the recipe holds only their hash"
        raise error_at(str(first.path.parent), f"{cause}: pass the same --exclude again")
    search = replace(search, tune=search.tune or bool(last.tuned))
    dealer = dealer or named_dealer(last.tuned or first.seed_dealer)
    chosen = chosen_dealer(dealer or Dealer(), first.rules.variant)
    held = {name: bank.deals() for name, bank in banks.items()}
    removed = [each.cards for each in first.recipe.replaced]
    # A tuned deal needs no seed, so any dealer's deals will do to start from.
    seeds = _next_seeds(first) if dealer or not search.tune else None
    if dealer is None and not search.tune:
        search = _with_cards_only(search, first)
    with filled(
        Order(first.path.parent, plan, first.rules, chosen, held, by, seeds, removed), search
    ) as found:
        if not search.tune:
            _check_dealer(first, found, dealer)
        if last.excluded and last.excluded != found.round.excluded:
            _log.warning("The deals kept out this time are not the same as last time.")
        yield found


def rewrite(
    banks: Mapping[str, Bank], recipe: Mapping[str, object], entries: Mapping[str, Sequence[Any]]
) -> None:
    """Write the set again with another recipe and other entries, whole or not at all."""
    first, everything = next(iter(banks.values())), [entry for name in banks for entry in entries[name]]
    recipe, dealer = {**recipe, "picked_sha256": digest(entry["cards"] for entry in everything)}, first.dealer
    # Readers are promised a seed in every entry unless the dealer is `input`.
    if any(entry["seed"] is None for entry in everything):
        recipe |= {} if dealer == FROM_INPUT else {"seed_dealer": dealer}
        dealer = FROM_INPUT
    else:
        dealer = str(recipe.pop("seed_dealer", dealer))
    headers = {name: {**bank.header, "dealer": dealer, "recipe": recipe} for name, bank in banks.items()}
    write_banks(first.path.parent, headers, entries)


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


def _check_dealer(bank: Bank, found: Found, dealer: AnyDealer | None) -> None:
    # A dealer that was given has dealt the earlier seeds alike, so it may replace the banks' own.
    if bank.seed_dealer not in (FROM_INPUT, found.dealer) and not (dealer and found.dealer == dealer.label):
        whose = "a game's own shuffle" if bank.seed_dealer == FROM_FUNCTION else bank.seed_dealer
        raise InputError(
            f"the banks hold seeds of {whose}, and the new deals are not such seeds. Nothing was written"
        )
