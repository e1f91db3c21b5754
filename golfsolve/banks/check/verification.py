"""Checking the seeds, solutions and recipe of a set of banks, in plain Python and without the solver."""

import logging
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import accumulate

from golfsolve.banks.plan.conditions import Figures
from golfsolve.banks.plan.plans import BankPlan
from golfsolve.banks.scan.provenance import cards_by_seed, named_dealer
from golfsolve.banks.store.entries import GIVEN, BankDeal, Origin
from golfsolve.banks.store.reading import Bank, read_banks
from golfsolve.banks.store.recipes import digest
from golfsolve.batch.dealing import AnyDealer, DealerLike, chosen_dealer
from golfsolve.batch.runner import Runner
from golfsolve.batch.sources import one_deal
from golfsolve.errors import GolfError, IllegalMoveError, InputError
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import FROM_FUNCTION, FROM_INPUT
from golfsolve.game.position import DRAW, Position
from golfsolve.game.rules import Rules
from golfsolve.messages import counted
from golfsolve.progress import progress_bar

_log = logging.getLogger("golfsolve")


@dataclass(frozen=True, slots=True)
class Verification:
    """How many deals a set of banks holds, and what is wrong with it. It passes if `faults` is empty."""

    deals: int
    faults: list[str]


def verify_banks(
    folder: str | os.PathLike[str],
    *,
    dealer: DealerLike | None = None,
    rerate: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
    memory: float | None = None,
) -> Verification:
    """Re-deal each seed, replay each solution, and check the rest against the recipe.

    The seeds of a game's own shuffle need its `dealer`. `rerate` works out each figure again,
    and lets a `won_by` player play again. Raises InputError if a file is not a bank at all.
    """
    runner, banks = Runner(jobs, scheduler), read_banks(folder)
    chosen = None if dealer is None else chosen_dealer(dealer)
    if chosen is None and next(iter(banks.values())).seed_dealer == FROM_FUNCTION:
        _log.info("The seeds are of a game's own shuffle. Only its --dealer-command can check them.")
    proof = _Proof(banks, chosen, progress)
    faults = list(proof.faults())
    if rerate:
        from golfsolve.banks.check.rerating import rerating_faults

        faults += [
            fault
            for name in banks
            for fault in rerating_faults(banks[name], proof.sound[name], runner, progress, memory)
        ]
    return Verification(proof.total, faults)


def proved_banks(
    folder: str | os.PathLike[str], dealer: AnyDealer | None = None, *, progress: bool = False
) -> dict[str, Bank]:
    """The banks in a folder, in the order of their plan. Raises InputError at their first fault."""
    banks = read_banks(folder)
    for fault in _Proof(banks, dealer, progress).faults():
        raise InputError(fault)
    return banks


class _Proof:
    def __init__(self, banks: Mapping[str, Bank], dealer: AnyDealer | None, progress: bool) -> None:
        self._banks, self._progress = banks, progress
        self._first = next(iter(banks.values()))
        self._dealer = dealer and chosen_dealer(dealer, self._first.rules.variant)
        self._read = {
            name: [_read_entry(bank, entry) for entry in bank.entries] for name, bank in banks.items()
        }
        self._deals = [deal for deals in self._read.values() for deal in deals if isinstance(deal, BankDeal)]
        self._has_par = any(deal.par is not None for deal in self._deals)
        self._first_places: dict[str | int, str] = {}
        self.total = sum(map(len, self._read.values()))
        self.sound: dict[str, dict[int, BankDeal]] = {name: {} for name in banks}
        """By their numbers, the entries that have passed."""

    def faults(self) -> Iterator[str]:
        seeds = [deal.seed for deal in self._deals if deal.seed is not None]
        is_tuned = any(scan.tuned for scan in self._first.recipe.rounds)
        if self._dealer and self._deals and not seeds and not is_tuned:
            raise InputError(f"{self._first.path.parent}: the banks hold no seeds, so they need no dealer")
        dealt = cards_by_seed(seeds, self._dealer) if self._dealer else {}
        replaced = {(each.bank, each.number) for each in self._first.recipe.replaced}
        with progress_bar(self._progress, "verify", self.total) as bar:
            for name, bank in self._banks.items():
                yield from (f"{bank.path}: {fault}" for fault in _header_faults(bank, self._first))
                scanned = _scanned_seeds(bank)
                for number, deal in enumerate(self._read[name], start=1):
                    try:
                        if isinstance(deal, InputError):
                            raise deal
                        self._check_appears_once(deal, bank.place_of(number))
                        self._check_seed(deal, bank, dealt)
                        self._check_lines(deal, bank)
                        if deal.tuned_from:
                            _check_origin(deal.tuned_from, deal.cards, bank.rules)
                        if not (deal.id == GIVEN and (name, number) in replaced):  # A designer's own choice.
                            _check_place(deal, bank, number, scanned)
                        self.sound[name][number] = deal
                    except GolfError as error:
                        yield f"{bank.place_of(number)}: {error}"
                    bar.update()
        picked = digest(deal.cards for deal in self._deals)
        if (
            len(self._deals) == self.total
            and self._first.recipe.members.get("picked_sha256", picked) != picked
        ):
            cause = "the deals do not match the recipe's `picked_sha256`: some have been moved or replaced"
            yield f"{self._first.path.parent}: {cause}"

    def _check_appears_once(self, deal: BankDeal, place: str) -> None:
        if (earlier := self._first_places.setdefault(deal.cards, place)) != place:
            raise InputError(f"the same deal appears at {earlier}")

    def _check_seed(self, deal: BankDeal, bank: Bank, dealt: Mapping[int, str]) -> None:
        if deal.seed is None:
            if bank.dealer != FROM_INPUT:
                raise InputError(f"it has no seed, though the dealer is {bank.dealer}")
            return
        if not _deals(bank.seed_dealer, deal.seed, deal.cards, bank.rules):
            raise InputError(f"{bank.seed_dealer} deals other cards for this seed")
        if self._dealer and dealt.get(deal.seed) != deal.cards:
            given = self._dealer.label.replace(FROM_FUNCTION, "the dealer given")
            raise InputError(f"{given} deals other cards for this seed")
        if self._first_places.setdefault(deal.seed, deal.cards) != deal.cards:
            raise InputError("an earlier entry has the same seed, and other cards")

    def _check_lines(self, deal: BankDeal, bank: Bank) -> None:
        # A line that is legal under `draw stuck` is legal under `draw any`, so one replay proves both.
        _check_wins(deal.cards, deal.solution, replace(bank.rules, draw="stuck"), "its solution")
        if deal.par is None and self._has_par:
            raise InputError("it has no `par`, though other entries do")
        if deal.par not in (None, draws := deal.solution.count(DRAW)):
            raise InputError(f"its par is {deal.par}, and its solution makes {counted(draws, 'draw')}")
        if (
            deal.min_draws is not None
            and not (draws if bank.rules.draw == "stuck" else 0) <= deal.min_draws <= draws
        ):
            raise InputError(
                f"its min_draws is {deal.min_draws}, and its solution makes {counted(draws, 'draw')}"
            )
        if bank.plan.won_by and (deal.player_moves or deal.id != GIVEN):
            _check_wins(deal.cards, deal.player_moves or "", bank.rules, "its `player_moves`")


def _read_entry(bank: Bank, entry: object) -> BankDeal | InputError:
    try:
        return bank.deal_of(entry)
    except InputError as error:
        return error


def _deals(label: str, seed: int, cards: str, rules: Rules) -> bool:
    """Whether the dealer gives these cards for the seed, if it is one that golfsolve can deal for."""
    named = named_dealer(label, rules.variant)
    return not named or one_deal(seed, named).cards == cards


def _check_origin(origin: Origin, cards: str, rules: Rules) -> None:
    if origin.tuned_cards() != cards:
        raise InputError("the swaps of its `tuned_from` do not lead to its cards")
    if origin.seed is not None and not _deals(origin.dealer, origin.seed, origin.cards, rules):
        raise InputError(f"{origin.dealer} deals other cards for the seed of its `tuned_from`")


def _header_faults(bank: Bank, first: Bank) -> Iterator[str]:
    for part in ("rules", "dealer", "rating_version", "recipe"):
        if getattr(bank, part) != getattr(first, part):
            name = part.replace("_", " ")
            yield f"its {name} and that of {first.path.name} differ, so they are not one set"
    if (size := bank.plan.size + bank.recipe.added) != len(bank.entries):
        yield f"it holds {counted(len(bank.entries), 'deal')}, and its recipe says {size}"
    for key, planned in bank.plan.shape(outlined=bool(bank.recipe.plan)).items():
        if bank.header.get(key, planned if key == "bands" else None) != planned:
            yield f"its `{key}` is not what {'its' if bank.recipe.plan else 'the default'} plan gives"


def _scanned_seeds(bank: Bank) -> list[tuple[int, list[range]]]:
    """For the build and each extension: the number of its last entry, and the seeds that it scanned."""
    rounds = bank.recipe.rounds
    last_numbers = accumulate(scan.by or bank.plan.size for scan in rounds)
    return list(zip(last_numbers, (scan.split_seeds()[0] for scan in rounds), strict=True))


def check_figures(figures: Figures, plan: BankPlan, number: int) -> None:
    """Raise InputError unless a deal with these figures may be entry `number`, counted from 1."""
    if missing := [column for column in plan.columns if column not in figures]:
        raise InputError(f"it has no `{missing[0]}`")
    stated = f"a {plan.by} of {figures[plan.by]:g}"
    if (target := plan.target(number - 1)) is not None and not plan.is_near(figures[plan.by], target):
        reach = "a factor of 2" if plan.by == "solutions" else f"{plan.reach(0)[1]:g}"
        raise InputError(f"{stated} is not within {reach} of its target, {target:.4g}")
    if not any(band.holds(figures[plan.by]) for band in plan.bands):
        raise InputError(f"{stated} does not belong in the {plan.name} bank")
    for condition in plan.where:
        if not condition.holds(figures):
            raise InputError(
                f"its {condition.column} is {figures[condition.column]:g}, and the plan asks for {condition}"
            )


def _check_place(deal: BankDeal, bank: Bank, number: int, scanned: list[tuple[int, list[range]]]) -> None:
    check_figures(deal.figures, bank.plan, number)
    ranges = next((ranges for last, ranges in scanned if number <= last), [])
    if ranges and deal.seed is not None and not any(deal.seed in seeds for seeds in ranges):
        raise InputError("its seed is not among those that the recipe says were scanned")


def _check_wins(cards: str, moves: str, rules: Rules, what: str) -> None:
    try:
        end = Position.start(Deal(cards, variant=rules.variant), rules).after(moves)
    except IllegalMoveError as error:
        raise InputError(f"in {what}, {error}") from None
    if not end.won:
        raise InputError(f"{what} leaves {counted(end.cards_left, 'card')}")
