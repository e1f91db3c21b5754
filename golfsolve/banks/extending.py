"""Adding deals at the end of each bank of a set."""

from pathlib import Path

from golfsolve.banks.check.verification import proved_banks
from golfsolve.banks.plan.limits import check_sizes
from golfsolve.banks.revising import more_deals, rewrite
from golfsolve.banks.scan.filling import Search
from golfsolve.banks.scan.lines import par_line
from golfsolve.banks.store.entries import BankDeal
from golfsolve.banks.store.reading import Bank, check_folder
from golfsolve.banks.store.writing import writing_in
from golfsolve.batch.dealing import AnyDealer
from golfsolve.game.position import DRAW


def extend(folder: Path, by: int, dealer: AnyDealer | None, search: Search) -> int:
    """Add `by` deals to each bank, by default from the banks' own dealer. Returns how many were scanned."""
    with writing_in(check_folder(folder)):
        banks = proved_banks(folder, dealer, progress=search.progress)
        first, plan = next(iter(banks.values())), tuple(bank.plan for bank in banks.values())
        is_tuned = search.tune or any(scan.tuned for scan in first.recipe.rounds)
        check_sizes(plan, first.rules.variant, first.recipe.added + by, is_tuned)
        with more_deals(banks, plan, by, dealer, search) as found:
            entries = {
                name: [*_with_par(bank), *map(BankDeal.to_json, found.deals[name])]
                for name, bank in banks.items()
            }
            rewrite(banks, first.recipe.extended(found.round), entries)
    return found.round.scanned


def _with_par(bank: Bank) -> list[object]:
    """The entries as they stand. Those of the first release gain a par, and a solution that makes it."""
    entries = []
    for entry in bank.entries:
        if "par" not in entry and (line := par_line(entry["cards"], bank.rules)):
            makes_par = entry["solution"].count(DRAW) == line.count(DRAW)
            entry = entry | {"solution": entry["solution"] if makes_par else line, "par": line.count(DRAW)}
        entries.append(entry)
    return entries
