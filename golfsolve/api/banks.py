"""The functions that write banks."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from golfsolve.batch.runner import Runner
from golfsolve.batch.sources import DealerLike, DealLike, chosen_dealer, source_of
from golfsolve.errors import InputError
from golfsolve.game.dealers import Dealer
from golfsolve.game.rules import DEFAULT_RULES, Rules
from golfsolve.rating.model import DEFAULT_BANK_SIZE

if TYPE_CHECKING:
    pass


def build_banks(
    folder: str | os.PathLike[str],
    deals: Iterable[DealLike] | None = None,
    *,
    size: int = DEFAULT_BANK_SIZE,
    dealer: DealerLike = "mulberry32",
    rules: Rules = DEFAULT_RULES,
    exclude: Iterable[DealLike] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> int:
    """Write four banks picked from `deals`, by default the dealer's seeds. Returns how many were scanned."""
    from golfsolve.banks.building import build

    if deals is None:
        named = chosen_dealer(dealer)
        if not isinstance(named, Dealer):
            raise InputError("with a dealer function, give the seeds to scan, such as range(1_000_000)")
        deals = named.seeds
    excluded = source_of(exclude, dealer).card_strings()
    return build(
        Path(folder), size, source_of(deals, dealer), rules, excluded, Runner(jobs, scheduler), progress
    )
