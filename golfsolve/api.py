"""The functions of the Python API that join several layers. The solver is imported only when one needs it."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from golfsolve.batch.runner import Runner
from golfsolve.batch.sources import DealerLike, DealLike, chosen_dealer, one_deal, source_of
from golfsolve.errors import InputError
from golfsolve.formats.entry import Entry
from golfsolve.formats.reader import read_entries
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import Dealer, identify_dealers
from golfsolve.game.position import Position, parse_moves
from golfsolve.game.rules import DEFAULT_RULES, Rules
from golfsolve.rating.model import DEFAULT_BANK_SIZE

if TYPE_CHECKING:
    from golfsolve.rating.advice import Hint, Solution
    from golfsolve.rating.explanation import Explanation


def deal(seed: DealLike, *, dealer: DealerLike = "mulberry32") -> Deal:
    """The deal for a seed, or the one that a card string spells."""
    return one_deal(seed, dealer)


def check(
    deal: DealLike, moves: str = "", *, dealer: DealerLike = "mulberry32", rules: Rules = DEFAULT_RULES
) -> Position:
    """The position after `moves`. Raises IllegalMoveError at the first illegal one."""
    return Position.start(one_deal(deal, dealer), rules).after(moves)


def solve(
    deal: DealLike, moves: str = "", *, dealer: DealerLike = "mulberry32", rules: Rules = DEFAULT_RULES
) -> "Solution":
    """A line that wins from the position after `moves`, or else one that leaves the fewest cards."""
    from golfsolve.rating.advice import solve_position

    return solve_position(check(deal, moves, dealer=dealer, rules=rules))


def hint(
    deal: DealLike, moves: str = "", *, dealer: DealerLike = "mulberry32", rules: Rules = DEFAULT_RULES
) -> "Hint":
    """Each legal move after `moves` with its number of wins, and the move that lost the game if one did."""
    from golfsolve.rating.advice import hint_after

    return hint_after(check(deal, dealer=dealer, rules=rules), parse_moves(moves))


def explain(
    deal: DealLike, *, dealer: DealerLike = "mulberry32", rules: Rules = DEFAULT_RULES
) -> "Explanation":
    """A deal's difficulty and tier, with a sentence or two on why."""
    from golfsolve.rating.explanation import explain_deal

    return explain_deal(check(deal, dealer=dealer, rules=rules))


def identify(seed: int, layout: Deal | str) -> list[Dealer]:
    """Every dealer, with its options, that deals `layout` for `seed`."""
    return identify_dealers(seed, deal(layout))


def read_deals(
    path: str | os.PathLike[str], *, on_invalid: Callable[[InputError], None] | None = None
) -> Iterator[Entry]:
    """Stream the deals of a file in any input format. Bad rows raise, or else go to `on_invalid`."""
    return read_entries(path, on_invalid=on_invalid)


def write_results(
    command: Literal["classify", "rate"],
    deals: Iterable[DealLike],
    path: str | os.PathLike[str],
    *,
    dealer: DealerLike = "mulberry32",
    rules: Rules = DEFAULT_RULES,
    format: Literal["csv", "jsonl"] = "csv",
    resume: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> None:
    """Write the file that the command writes, in constant memory. `resume` goes on with an unfinished one."""
    from golfsolve.batch.output import Run
    from golfsolve.batch.work import Job

    source = source_of(deals, dealer)
    Run(source, Job(command, source.dealer, rules, format), Runner(jobs, scheduler), progress).to_file(
        Path(path), resume
    )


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
