"""Filling a plan's places by tuning a deal for each, where a scan would seldom find one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from golfsolve.banks.plan.conditions import Condition
from golfsolve.banks.scan.candidates import CandidateFinder, Findings
from golfsolve.banks.scan.selection import Selection
from golfsolve.banks.scan.sieve import Tally
from golfsolve.banks.store.entries import Origin
from golfsolve.batch.items import Chunk, Item
from golfsolve.design.tuning import tune_deal
from golfsolve.engine.solver import SearchLimitError
from golfsolve.errors import InputError
from golfsolve.game.dealers import FROM_INPUT

ROUND = 16
"""How many deals are tuned side by side. Their targets are the places that were open before any of them."""

Targets = dict[str, tuple[float, float]]


def open_targets(selection: Selection, turn: int) -> list[Targets]:
    """The targets of one round. Each `turn` starts further on, so that hopeless places hold up no others."""

    def of_every_place() -> Iterator[Sequence[Condition]]:
        for places in selection.banks.values():
            for gap in places.singly():
                yield [
                    each.narrowed() if each in places.plan.where else each
                    for each in gap.conditions(places.plan)
                ]

    start = turn * ROUND % selection.missing if selection.missing > ROUND else 0
    return [_targets(conditions) for conditions in islice(of_every_place(), start, start + ROUND)]


def _targets(conditions: Sequence[Condition]) -> Targets:
    targets: Targets = {}
    for column, lowest, highest in conditions:
        earlier = targets.get(column, (lowest, highest))
        targets[column] = max(lowest, earlier[0]), min(highest, earlier[1])
    return targets


@dataclass(frozen=True)
class Tuner:
    """The work on each chunk of a round: a chunk of one number stands for the task at that index."""

    finder: CandidateFinder
    tasks: Sequence[tuple[Item, Targets]]

    def __call__(self, chunk: Chunk) -> Findings:
        """The tuned deal is measured and judged like any other."""
        assert isinstance(chunk, range)
        (item, targets), rules = self.tasks[chunk.start], self.finder.rules
        deal = item.deal(rules.variant)
        try:
            tuning = tune_deal(deal, rules, targets, memory=self.finder.memory)
        except SearchLimitError:
            return Findings([], Tally(), ran_out=True)
        except InputError as error:
            raise InputError(f"the plan cannot be filled by tuning: {error}") from None
        dealer = (
            FROM_INPUT if item.entry and item.entry.deal else item.dealer
        )  # An input's word is not checked.
        origin = Origin(dealer, item.seed, deal.cards, list(map(list, tuning.swaps)))
        findings = self.finder([Item(f"tuned-{item.id}", FROM_INPUT, None, tuning.cards)])
        tuned = [(offset, each._replace(tuned_from=origin)) for offset, each in findings.candidates]
        return findings._replace(candidates=tuned)
