"""Putting other deals in some places of a bank. Every other entry stays as it is."""

import logging
import math
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from golfsolve.banks.check import spikes
from golfsolve.banks.check.rerating import Measuring
from golfsolve.banks.check.verification import check_figures, proved_banks
from golfsolve.banks.plan.conditions import Condition
from golfsolve.banks.plan.plans import BankPlan
from golfsolve.banks.revising import check_can_be_rated, more_deals, rewrite
from golfsolve.banks.scan.candidates import Candidate
from golfsolve.banks.scan.filling import Search
from golfsolve.banks.scan.lines import par_line, winning_game
from golfsolve.banks.scan.places import Pick
from golfsolve.banks.scan.recording import entries_of
from golfsolve.banks.store.entries import GIVEN, BankDeal, further_columns
from golfsolve.banks.store.reading import Bank, check_folder
from golfsolve.banks.store.recipes import Replacement, Round
from golfsolve.banks.store.writing import writing_in
from golfsolve.batch.dealing import AnyDealer, cards_of
from golfsolve.engine.solver import SearchLimitError, out_of_memory
from golfsolve.errors import InputError
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import FROM_INPUT
from golfsolve.game.rules import Rules
from golfsolve.messages import counted, error_at, quoted, suggestion

_log = logging.getLogger("golfsolve")


def replace_entries(
    folder: Path,
    name: str,
    numbers: Sequence[int],
    given: Sequence[str | Deal],
    dealer: AnyDealer | None,
    search: Search,
) -> tuple[list[BankDeal], Rules]:
    """Put the deals `given`, or else some that fit, at `numbers`. Returns the entries and their rules."""
    with writing_in(check_folder(folder)), ExitStack() as scan:
        banks = proved_banks(folder, dealer, progress=search.progress)
        bank = _bank_with(banks, name, numbers)
        if given:
            deals = _given_deals(banks, bank, numbers, given, search)
        else:
            plan = _places(bank, numbers, search)
            found = scan.enter_context(more_deals(banks, plan, 0, dealer, search))
            deals = [found.deals[place.name][0] for place in plan]
        entries = {name: list(each.entries) for name, each in banks.items()}
        for number, deal in zip(numbers, deals, strict=True):
            entries[bank.plan.name][number - 1] = _like_the_others(deal, bank).to_json()
        removed = [
            Replacement(bank.plan.name, number, bank.entries[number - 1]["cards"]) for number in numbers
        ]
        rewrite(banks, bank.recipe.with_replacements(_rounds(bank, numbers, deals), removed), entries)
    return deals, bank.rules


def _bank_with(banks: Mapping[str, Bank], name: str, numbers: Sequence[int]) -> Bank:
    by_any_case = {each.casefold(): bank for each, bank in banks.items()}
    if not (
        bank := by_any_case.get(name.casefold()) or by_any_case.get(name.casefold().removesuffix(".json"))
    ):
        raise InputError(f"the set has no bank called {quoted(name)}: {suggestion(name, banks)}")
    if not numbers:
        raise InputError("give the numbers of the entries to replace")
    for number in numbers:
        if not 1 <= number <= len(bank.entries):
            raise error_at(
                str(bank.path), f"there is no entry {number}: they run from 1 to {len(bank.entries)}"
            )
    if len({*numbers}) < len(numbers):
        raise InputError("an entry's number is given twice")
    return bank


def _places(bank: Bank, numbers: Sequence[int], search: Search) -> tuple[BankPlan, ...]:
    """A bank of one deal for each place. No real bank has a slash in its name."""
    plan, places = bank.plan, []
    for number, smoothing in zip(numbers, _smoothing(bank, numbers, search), strict=True):
        place = replace(plan, name=f"{plan.name}/{number}", size=1, where=(*plan.where, *smoothing))
        if (target := plan.target(number - 1)) is not None:
            places.append(replace(place, ramp=None, cycle=(target,)))
        else:
            difficulty = bank.entries[number - 1]["difficulty"]
            own = [band._replace(share=1) for band in plan.bands if band.holds(difficulty)]
            places.append(replace(place, bands=tuple(own[:1]) or plan.bands))
    return tuple(places)


def _smoothing(bank: Bank, numbers: Sequence[int], search: Search) -> list[list[Condition]]:
    """For each place that holds a spike, conditions that keep its next deal from being another."""
    neighbours = spikes.neighbours(bank.plan, len(bank.entries))
    groups = {number - 1: neighbours[number - 1] for number in numbers}
    indexes = sorted({each for index, others in groups.items() if others for each in (index, *others)})
    measuring = Measuring(spikes.WIN_RATES, bank.rules, games=spikes.GAMES)
    measured = measuring.of([bank.entries[index]["cards"] for index in indexes], search.runner)
    rates, conditions = dict(zip(indexes, measured, strict=True)), []
    for index, others in groups.items():
        expected = spikes.expected_rates(bank.plan, index, {other: rates[other] for other in others})
        is_spike = others and spikes.spike_in(rates[index], expected)
        reach = spikes.SPIKE / 2
        conditions.append(
            [
                Condition(column, round(max(rate - reach, 0), 2), round(min(rate + reach, 1), 2))
                for column, rate in expected.items()
                if is_spike and column not in bank.plan.columns
            ]
        )
    return conditions


def _given_deals(
    banks: Mapping[str, Bank], bank: Bank, numbers: Sequence[int], given: Sequence[str | Deal], search: Search
) -> list[BankDeal]:
    if len(given) != len(numbers):
        counts = f"{counted(len(given), 'deal')} for {counted(len(numbers), 'place')}"
        raise InputError(f"give the cards of one deal for each number, in their order, not {counts}")
    if search.source or search.tune:
        raise InputError(
            "the cards are given, so no deals are scanned or tuned: leave out --input and --tune"
        )
    check_can_be_rated(bank)
    staying = {
        entry["cards"]: f"entry {number} of {name}"
        for name, each in banks.items()
        for number, entry in enumerate(each.entries, start=1)
        if each is not bank or number not in numbers
    }
    deals = []
    for number, deal in zip(numbers, given, strict=True):
        place = f"entry {number} of {bank.plan.name}"
        try:
            cards = cards_of(deal, bank.rules.variant)
            if (other := staying.setdefault(cards, place)) != place:
                raise InputError(f"the deal is {other} too")
            deals.append(_given_deal(cards, bank, number, search))
        except InputError as error:
            raise error_at(f"the cards for {place}", error) from None
    return deals


def _given_deal(cards: str, bank: Bank, number: int, search: Search) -> BankDeal:
    """A designer's own deal must be winnable, and need not fit the plan."""
    plan, rules, memory = bank.plan, bank.rules, search.memory
    if not (line := par_line(cards, rules, memory=memory)):
        raise InputError("the deal cannot be won without passing up a play: `golfsolve tune` can repair it")
    columns = list(dict.fromkeys(("difficulty", "par", "min_draws", *plan.columns)))
    (measured,) = Measuring(columns, rules, memory).of([cards], search.runner)
    figures = {column: figure for column, figure in measured.items() if not math.isnan(figure)}
    if not {"difficulty", "min_draws"} <= figures.keys():
        raise SearchLimitError(out_of_memory(memory))
    moves = plan.won_by and winning_game(plan.won_by, cards, rules=rules, jobs=search.runner.jobs)
    try:
        check_figures(figures, plan, number)
        if plan.won_by and not moves:
            raise InputError(f"the {plan.won_by} player loses it")
    except InputError as error:
        _log.warning("The cards for entry %s do not fit the plan, and are taken as given: %s.", number, error)
    candidate = Candidate(GIVEN, FROM_INPUT, None, cards, figures["difficulty"], None, None, figures, line)
    return entries_of([(plan, Pick(plan.name, candidate, moves), None)], (), rules, memory, progress=False)[0]


def _like_the_others(deal: BankDeal, bank: Bank) -> BankDeal:
    """With only the plan's own figures. A set of the first release has no `par` in any entry."""
    columns = further_columns(bank.plan.columns)
    deal = replace(deal, chosen_by={key: value for key, value in deal.chosen_by.items() if key in columns})
    return deal if "par" in bank.entries[0] else replace(deal, par=None, min_draws=None)


def _rounds(bank: Bank, numbers: Sequence[int], deals: Sequence[BankDeal]) -> list[Round]:
    """An entry's seed must be among those of the round that first filled its place."""
    rounds = list(bank.recipe.rounds)
    last_numbers = list(accumulate(scan.by or bank.plan.size for scan in rounds))
    for number, deal in zip(numbers, deals, strict=True):
        if deal.seed is not None:
            index = next(index for index, last in enumerate(last_numbers) if number <= last)
            rounds[index] = rounds[index].with_seed(deal.seed)
    return rounds
