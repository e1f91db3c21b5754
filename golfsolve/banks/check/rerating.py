"""The checks of a bank that need the solver."""

from collections.abc import Iterator, Mapping

from golfsolve.banks.scan.lines import par_line, winning_game
from golfsolve.banks.store.entries import BankDeal
from golfsolve.banks.store.reading import Bank
from golfsolve.batch.arrays import rate
from golfsolve.batch.runner import Runner
from golfsolve.game.position import DRAW
from golfsolve.progress import progress_bar
from golfsolve.rating.model import model_for


def rerating_faults(
    bank: Bank, deals: Mapping[int, BankDeal], runner: Runner, progress: bool
) -> Iterator[str]:
    """What is wrong with the difficulty, par or `won_by` of some winnable entries, given by number."""
    if bank.rating_version != model_for(bank.rules).version:
        yield f"{bank.path}: ratings of version {bank.rating_version} cannot be worked out again here"
        return
    cards = [deal.cards for deal in deals.values()]
    ratings = rate(cards, rules=bank.rules, jobs=runner.jobs, scheduler=runner.scheduler, progress=progress)
    with progress_bar(progress, bank.plan.name, len(deals)) as bar:
        for (number, deal), difficulty in zip(deals.items(), ratings.difficulty.tolist(), strict=True):
            place, player = bank.place_of(number), bank.plan.won_by
            if deal.difficulty != difficulty:
                yield f"{place}: its difficulty is {difficulty}, not {deal.difficulty}"
            if deal.par is not None and deal.par != (
                par := (par_line(deal.cards, bank.rules) or "").count(DRAW)
            ):
                yield f"{place}: its par is {par}, not {deal.par}"
            if player and not winning_game(player, deal.cards, rules=bank.rules, jobs=runner.jobs):
                yield f"{place}: the {player} player loses it"
            bar.update()
