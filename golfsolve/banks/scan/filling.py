"""Finding new entries for a plan's banks: the part that building and extending share."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from golfsolve.banks.plan.plans import Plan, is_sampled
from golfsolve.banks.scan.checkpoints import SavedWork
from golfsolve.banks.scan.exclusion import Exclusion
from golfsolve.banks.scan.forecast import shortfall_text
from golfsolve.banks.scan.lines import winning_game
from golfsolve.banks.scan.places import Places
from golfsolve.banks.scan.provenance import provenance
from golfsolve.banks.scan.recording import entries_of
from golfsolve.banks.scan.scanning import Scan
from golfsolve.banks.scan.selection import Selection
from golfsolve.banks.store.entries import BankDeal
from golfsolve.banks.store.recipes import PLAYTEST, Round, digest
from golfsolve.banks.store.writing import check_destination
from golfsolve.batch.dealing import AnyDealer
from golfsolve.batch.runner import Runner
from golfsolve.batch.sources import DealLike, Source, seed_source
from golfsolve.engine.solver import gigabytes
from golfsolve.errors import InputError
from golfsolve.game.rules import Rules
from golfsolve.messages import counted
from golfsolve.rating.model import model_for
from golfsolve.version import __version__


@dataclass(frozen=True)
class Search:
    """Where to look for deals, and how."""

    source: Callable[[AnyDealer], Source] | None
    """The deals that the user named, given their dealer."""
    exclude: Sequence[DealLike | os.PathLike[str]]
    runner: Runner
    resume: bool
    progress: bool
    memory: float | None = None
    tune: bool = False


@dataclass(frozen=True)
class Order:
    """What to find: the banks of a plan, or `by` more deals for each beyond those `held`."""

    folder: Path
    plan: Plan
    rules: Rules
    dealer: AnyDealer
    held: Mapping[str, Sequence[BankDeal]]
    by: int = 0
    seeds: list[range] | None = None
    """What to scan if the user names no deals, in place of the dealer's own seeds."""
    removed: Sequence[str] = ()
    """The cards of deals that were taken out of the set, and must not come back."""


class Found(NamedTuple):
    """New entries for each bank, their dealer, and what the recipe says of the scan."""

    deals: dict[str, list[BankDeal]]
    dealer: str
    round: Round


@contextmanager
def filled(order: Order, search: Search) -> Iterator[Found]:
    """What the block is to write. Until it has, the scan's work stays in the folder for another run."""
    source = search.source(order.dealer) if search.source else _unnamed_seeds(order)
    check_again = partial(check_destination, order.folder, list(order.held), source)
    check_again()
    exclusion = Exclusion(search.exclude, order.dealer)
    player = partial(winning_game, rules=order.rules, jobs=search.runner.jobs)
    selection = Selection(order.plan, order.held, order.by, exclusion, player, order.removed)
    saved = SavedWork(order.folder, _command(order, search, source, exclusion), insist=search.resume)
    scan = Scan(selection, source, order.rules, saved, search.source is None, search.memory, search.tune)
    try:
        scan.run(search.runner, search.progress)
        if shortfalls := selection.finish():
            saved.remove()
            raise InputError(_shortfall_message(scan, shortfalls))
        picks = [(bank.plan, pick) for bank in selection.banks.values() for pick in bank.picks]
        dealer, seeds = provenance([pick.candidate for _, pick in picks], order.dealer)
        seeded = [(plan, pick, seed) for (plan, pick), seed in zip(picks, seeds, strict=True)]
        held = {deal.seed for deals in order.held.values() for deal in deals}
        entries = iter(entries_of(seeded, held, order.rules, search.memory, search.progress))
        deals = {name: [next(entries) for _ in bank.picks] for name, bank in selection.banks.items()}
        check_again()  # Hours may have passed.
        tuned = order.dealer.label if search.tune else None
        excluded = exclusion.record(dealer)
        yield Found(deals, dealer, Round(order.by, source.ranges, scan.at.scanned, excluded, tuned))
    except BaseException as error:
        if saved.is_of_this_run:
            error.add_note(f"{saved.path} holds the work so far. To go on, run the same command again.")
        raise
    saved.remove()


def _unnamed_seeds(order: Order) -> Source:
    if order.dealer.scan_seeds is None:
        raise InputError("with a dealer function, give the seeds to scan, such as range(1_000_000)")
    return seed_source(order.seeds or [order.dealer.scan_seeds], order.dealer)


def _command(order: Order, search: Search, source: Source, exclusion: Exclusion) -> dict[str, object]:
    """All that the picks depend on but the deals themselves, under the names that a message gives."""
    variant, is_new = order.rules.variant, any(bank.where or bank.by != "difficulty" for bank in order.plan)
    return {
        "plan or size": f"{order.plan} {order.by}",
        "banks to extend": digest(deal.cards for deals in order.held.values() for deal in deals),
        "rules": str(order.rules),
        "dealer": order.dealer.label,
        "seeds": str(source.ranges),
        "excluded deals": exclusion.record(order.dealer.label),
        "version of golfsolve": f"{__version__} {model_for(order.rules).version}",
        # These are None in a build that an earlier release could have begun.
        "plan's conditions": str([(bank.by, bank.where) for bank in order.plan]) if is_new else None,
        "simulated players": PLAYTEST if is_sampled(order.plan) or not variant.is_classic else None,
        "variant": None if variant.is_classic else variant.as_cell,
        "memory": None if variant.is_classic else gigabytes(search.memory),
        "use of --tune": search.tune or None,
    }


def _shortfall_message(scan: Scan, short: list[Places]) -> str:
    deals = counted(scan.at.scanned, "tuned deal" if scan.tune else "deal")
    message = f"{deals} cannot fill the banks: {shortfall_text(short, scan.selection.tally)}"
    if scan.lost_patience:
        advice = "" if scan.tune else ", name the seeds to scan, or use --tune"
        passed_by = scan.at.scanned - scan.at.last_kept_at
        message += f"None of the last {passed_by:,} fitted: ask for other ranges{advice}. "
    return message + "Nothing was written"
