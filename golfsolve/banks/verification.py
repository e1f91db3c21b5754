"""Proving a set of banks again with the plain-Python rules, and none of the solver."""

import os
from dataclasses import dataclass, replace

from golfsolve.banks.reading import BANK_NAMES, Bank, BankDeal, read_banks
from golfsolve.errors import GolfError, InputError
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import FROM_FUNCTION, FROM_INPUT, Dealer
from golfsolve.game.position import Position
from golfsolve.messages import counted
from golfsolve.progress import progress_bar
from golfsolve.rating.model import BANK_BANDS, RATING_VERSION


@dataclass(frozen=True, slots=True)
class Verification:
    """How many deals a set of banks holds, and what is wrong with it. It passes if `faults` is empty."""

    deals: int
    faults: list[str]


def verify_banks(folder: str | os.PathLike[str], *, progress: bool = False) -> Verification:
    """Re-deal each seed and replay each solution. Raises InputError if a file is not a bank at all."""
    banks = read_banks(folder)
    total = sum(len(bank.entries) for bank in banks.values())
    faults: list[str] = []
    first_places: dict[str, str] = {}
    with progress_bar(progress, "verify", total) as bar:
        for name, bank in banks.items():
            faults += [f"{bank.path}: {fault}" for fault in _set_faults(bank, banks[BANK_NAMES[0]])]
            for number, entry in enumerate(bank.entries, start=1):
                place = bank.place_of(number)
                try:
                    deal = BankDeal.from_json(entry)
                    if first_places.setdefault(deal.cards, place) != place:
                        raise InputError(f"the same deal stands at {first_places[deal.cards]}")
                    _prove(deal, bank, name)
                except GolfError as error:
                    faults.append(f"{place}: {error}")
                bar.update()
    return Verification(total, faults)


def _set_faults(bank: Bank, first: Bank) -> list[str]:
    faults = [
        f"its {part.replace('_', ' ')} and that of {first.path.name} differ, so they are not one set"
        for part in ("rules", "dealer", "rating_version", "recipe")
        if getattr(bank, part) != getattr(first, part)
    ]
    if bank.recipe.get("size", len(bank.entries)) != len(bank.entries):
        faults.append(
            f"it holds {counted(len(bank.entries), 'deal')}, and its recipe says {bank.recipe['size']}"
        )
    return faults


def _prove(deal: BankDeal, bank: Bank, name: str) -> None:
    if bank.dealer not in (FROM_INPUT, FROM_FUNCTION):
        if deal.seed is None:
            raise InputError(f"it has no seed, though the dealer is {bank.dealer}")
        if Dealer.from_label(bank.dealer).deal(deal.seed).cards != deal.cards:
            raise InputError(f"{bank.dealer} deals other cards for this seed")
    # A line that is legal under `draw stuck` is legal under `draw any`, so one replay proves both.
    end = Position.start(Deal(deal.cards), replace(bank.rules, draw="stuck")).after(deal.solution)
    if not end.won:
        raise InputError(f"its solution leaves {counted(end.cards_left, 'card')}")
    in_band = any(band.holds(deal.difficulty) for band in BANK_BANDS[name])
    if bank.rating_version == RATING_VERSION and not in_band:
        raise InputError(f"a difficulty of {deal.difficulty} does not belong in the {name} bank")
