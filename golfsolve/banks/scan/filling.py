"""Finding new entries for a plan's banks: the part that building and extending share."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from golfsolve.banks.plan.plans import Plan
from golfsolve.banks.scan.checkpoints import SavedWork
from golfsolve.banks.scan.exclusion import Exclusion
from golfsolve.banks.scan.lines import par_line, winning_game
from golfsolve.banks.scan.places import Pick
from golfsolve.banks.scan.provenance import place_of, provenance, seed_in
from golfsolve.banks.scan.scanning import Scan
from golfsolve.banks.scan.selection import Selection
from golfsolve.banks.store.entries import BankDeal
from golfsolve.banks.store.recipes import Round, digest
from golfsolve.banks.store.writing import check_destination
from golfsolve.batch.dealing import AnyDealer
from golfsolve.batch.runner import Runner
from golfsolve.batch.sources import DealLike, Source, seed_source
from golfsolve.errors import InputError
from golfsolve.game.position import DRAW
from golfsolve.game.rules import Rules
from golfsolve.messages import counted, error_at
from golfsolve.progress import progress_bar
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
    selection = Selection(order.plan, order.held, order.by, exclusion, player)
    saved = SavedWork(order.folder, _command(order, source, exclusion), insist=search.resume)
    scan = Scan(selection, source, order.rules, saved, endless=search.source is None)
    try:
        scan.run(search.runner, search.progress)
        if shortfalls := selection.finish():
            saved.remove()
            raise InputError(_shortfall_message(scan, shortfalls))
        picks = [pick for bank in selection.banks.values() for pick in bank.picks]
        dealer, seeds = provenance([pick.candidate for pick in picks], order.dealer)
        deals = _entries(order, picks, seeds, search.progress)
        check_again()  # Hours may have passed.
        yield Found(deals, dealer, Round(order.by, source.ranges, scan.at.scanned, exclusion.record(dealer)))
    except BaseException as error:
        if saved.is_of_this_run:
            error.add_note(f"{saved.path} holds the work so far. To go on, run the same command again.")
        raise
    saved.remove()


def _unnamed_seeds(order: Order) -> Source:
    if order.dealer.scan_seeds is None:
        raise InputError("with a dealer function, give the seeds to scan, such as range(1_000_000)")
    return seed_source(order.seeds or [order.dealer.scan_seeds], order.dealer)


def _command(order: Order, source: Source, exclusion: Exclusion) -> dict[str, object]:
    """All that the picks depend on but the deals themselves, under the names that a message gives."""
    return {
        "plan or size": f"{order.plan} {order.by}",
        "banks to extend": digest(deal.cards for deals in order.held.values() for deal in deals),
        "rules": str(order.rules),
        "dealer": order.dealer.label,
        "seeds": str(source.ranges),
        "excluded deals": exclusion.record(order.dealer.label),
        "version of golfsolve": f"{__version__} {model_for(order.rules).version}",
    }


def _shortfall_message(scan: Scan, shortfalls: list[str]) -> str:
    message = f"{counted(scan.at.scanned, 'deal')} cannot fill the banks: {', '.join(shortfalls)}. "
    if scan.lost_patience:
        passed_by = scan.at.scanned - scan.at.last_kept_at
        message += f"None of the last {passed_by:,} fitted: ask for other ranges, or name the seeds to scan. "
    return message + "Nothing was written"


def _entries(
    order: Order, picks: list[Pick], seeds: list[int | None], progress: bool
) -> dict[str, list[BankDeal]]:
    entries: dict[str, list[BankDeal]] = {name: [] for name in order.held}
    seeds_used = {deal.seed for deals in order.held.values() for deal in deals}
    with progress_bar(progress, "par", len(picks)) as bar:
        for (bank, pick, player_moves), seed in zip(picks, seeds, strict=True):
            if seed is not None and seed in seeds_used:
                raise error_at(place_of(pick), f"the seed {seed} stands for two different deals")
            seeds_used.add(seed)
            if not (line := par_line(pick.cards, order.rules, pick.par)):
                raise error_at(
                    place_of(pick), "its rating is wrong: the deal cannot be won under both draw rules"
                )
            name = None if seed is not None and seed_in(pick.id) == seed else pick.id
            entries[bank].append(
                BankDeal(seed, pick.cards, line, pick.difficulty, name, line.count(DRAW), player_moves)
            )
            bar.update()
    return entries
