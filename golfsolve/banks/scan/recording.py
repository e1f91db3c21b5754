"""Turning the picks into entries, with the lines and the figures that a scan did not need."""

from collections.abc import Collection, Sequence

from golfsolve.banks.plan.plans import BankPlan
from golfsolve.banks.scan.lines import par_line
from golfsolve.banks.scan.places import Pick
from golfsolve.banks.scan.provenance import place_of, seed_in
from golfsolve.banks.store.entries import BankDeal, further_columns
from golfsolve.engine.dealing import decks_of, start_boards
from golfsolve.engine.solver import Measures, measure_boards
from golfsolve.game.position import DRAW
from golfsolve.game.rules import Rules
from golfsolve.messages import error_at
from golfsolve.progress import progress_bar
from golfsolve.rating.measures import MEASURES


def entries_of(
    picks: Sequence[tuple[BankPlan, Pick, int | None]],
    seeds_held: Collection[int | None],
    rules: Rules,
    memory: float | None,
    progress: bool,
) -> list[BankDeal]:
    """The entry for each pick, given its bank and its seed."""
    entries, seeds_used = [], set(seeds_held)
    with progress_bar(progress, "par", len(picks)) as bar:
        for bank, pick, seed in picks:
            if seed is not None and seed in seeds_used:
                raise error_at(place_of(pick.candidate), f"the seed {seed} stands for two different deals")
            seeds_used.add(seed)
            entries.append(_entry(bank, pick, seed, rules, memory))
            bar.update()
    return entries


def _entry(bank: BankPlan, pick: Pick, seed: int | None, rules: Rules, memory: float | None) -> BankDeal:
    deal, figures = pick.candidate, pick.candidate.figures

    def exact() -> Measures:
        boards = start_boards(decks_of([deal.cards], rules.variant), rules.variant)
        return measure_boards(boards, rules, memory=memory)

    def recorded(column: str) -> float | str:
        if column == "solutions":  # A float may have rounded it.
            return str(exact().solutions[0])
        return MEASURES[column].typed(figures[column])

    if not (line := deal.solution or par_line(deal.cards, rules, deal.par, memory)):
        raise error_at(place_of(deal), "its rating is wrong: the deal cannot be won under both draw rules")
    return BankDeal(
        seed,
        deal.cards,
        line,
        deal.difficulty,
        None if seed is not None and seed_in(deal.id) == seed else deal.id,
        line.count(DRAW),
        pick.player_moves,
        int(figures["min_draws"] if "min_draws" in figures else exact().min_draws[0]),
        {column: recorded(column) for column in further_columns(bank.columns) if column in figures},
        deal.tuned_from,
    )
