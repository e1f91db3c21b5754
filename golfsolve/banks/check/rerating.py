"""The checks of a bank that need the solver or the simulated players."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from golfsolve.banks.plan.conditions import GAMES
from golfsolve.banks.plan.plans import is_sampled
from golfsolve.banks.scan.lines import winning_game
from golfsolve.banks.store.entries import BankDeal
from golfsolve.banks.store.reading import Bank
from golfsolve.batch.items import Chunk, Item
from golfsolve.batch.runner import Runner
from golfsolve.batch.work import chunk_decks
from golfsolve.engine.solver import out_of_memory
from golfsolve.game.dealers import FROM_INPUT, Dealer
from golfsolve.game.rules import Rules
from golfsolve.progress import progress_bar
from golfsolve.rating.measures import MEASURES
from golfsolve.rating.measuring import measure_decks
from golfsolve.rating.model import model_for

_CHUNK_SIZE = 32


@dataclass(frozen=True)
class Measuring:
    """The work on a chunk of cards: each deal's figures, as an entry records them. NaN if it has none."""

    columns: Sequence[str]
    rules: Rules
    memory: float | None = None
    games: int = GAMES

    def __call__(self, chunk: Chunk) -> list[dict[str, float]]:
        """A variant's difficulty is `rate`'s, and so has `rate`'s number of games."""
        decks = chunk_decks(chunk, Dealer(), self.rules.variant)
        sampled = [column for column in self.columns if MEASURES[column].sampled]
        exact = [column for column in self.columns if column not in sampled]
        figures = measure_decks(exact, decks, self.rules, memory=self.memory)
        figures |= measure_decks(sampled, decks, self.rules, games=self.games)
        return [{column: float(figures[column][row]) for column in self.columns} for row in range(len(chunk))]

    def of(self, cards: Sequence[str], runner: Runner) -> Iterator[dict[str, float]]:
        """The figures of each card string."""
        items = [Item("", FROM_INPUT, None, each) for each in cards]
        chunks = (items[start : start + _CHUNK_SIZE] for start in range(0, len(items), _CHUNK_SIZE))
        return (figures for _, results in runner.map(self, chunks) for figures in results)


def rerating_faults(
    bank: Bank, deals: Mapping[int, BankDeal], runner: Runner, progress: bool, memory: float | None
) -> Iterator[str]:
    """What is wrong with the figures or the `won_by` of some winnable entries, given by number."""
    if bank.rating_version != model_for(bank.rules).version:
        yield f"{bank.path}: ratings of version {bank.rating_version} cannot be worked out again here"
        return
    if bank.recipe.has_other_players and is_sampled((bank.plan,)):
        yield f"{bank.path}: figures from another version's players cannot be worked out again here"
        return
    columns = list(dict.fromkeys(column for deal in deals.values() for column in deal.figures))
    measured = Measuring(columns, bank.rules, memory).of([deal.cards for deal in deals.values()], runner)
    with progress_bar(progress, bank.plan.name, len(deals)) as bar:
        for (number, deal), figures in zip(deals.items(), measured, strict=True):
            place, player = bank.place_of(number), deal.player_moves and bank.plan.won_by
            for column, recorded in deal.figures.items():
                if math.isnan(figure := figures[column]) and not MEASURES[column].sampled:
                    yield f"{place}: its {column} cannot be checked, since {out_of_memory(memory)}"
                elif figure != recorded:
                    yield f"{place}: its {column} is {figure:.15g}, not {recorded:.15g}"
            if player and not winning_game(player, deal.cards, rules=bank.rules, jobs=runner.jobs):
                yield f"{place}: the {player} player loses it"
            bar.update()
