"""What a report measures of a set: one pass over its deals, however many banks they lie in."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

from golfsolve.banks.check import spikes
from golfsolve.banks.check.rerating import Measuring
from golfsolve.banks.store.entries import BankDeal
from golfsolve.banks.store.reading import Bank
from golfsolve.batch.runner import Runner
from golfsolve.messages import error_at
from golfsolve.progress import progress_bar

_MOST_LISTED = 100  # A bank with no order is shown deal by deal only if it is small.
_GAMES_FOR_A_MEAN = 48


@dataclass(frozen=True)
class MeasuredBank:
    """A bank, with the figures of each entry."""

    label: str
    bank: Bank
    deals: list[BankDeal]
    figures: list[dict[str, float]]
    """Each skill's win rate, and `difficulty`. In classic Golf, `solutions` too."""
    spikes: dict[int, tuple[str, float]]

    def column(self, name: str) -> list[float]:
        """One figure of every entry."""
        return [each[name] for each in self.figures]

    def mean(self, name: str) -> float:
        """Its mean over the bank."""
        return fmean(self.column(name))


def is_listed(bank: Bank) -> bool:
    """Whether the report shows the bank entry by entry."""
    return bank.plan.is_ordered or len(bank.entries) <= _MOST_LISTED


def measured_banks(banks: Mapping[str, Bank], runner: Runner, progress: bool) -> list[MeasuredBank]:
    """Playtest every deal. Classic deals are rated again too, which a variant's searches would make slow."""
    rules = next(iter(banks.values())).rules
    columns = [*spikes.WIN_RATES, *(("difficulty", "solutions") if rules.variant.is_classic else ())]
    deals, figures = {name: bank.deals() for name, bank in banks.items()}, {}
    with progress_bar(progress, "report", sum(map(len, deals.values()))) as bar:
        for listed, games in ((True, spikes.GAMES), (False, _GAMES_FOR_A_MEAN)):
            cards = [deal.cards for name in banks if is_listed(banks[name]) == listed for deal in deals[name]]
            for each, measured in zip(
                cards, Measuring(columns, rules, games=games).of(cards, runner), strict=True
            ):
                figures[each] = measured
                bar.update()
    results = []
    for name, bank in banks.items():
        own = [{"difficulty": deal.difficulty} | figures[deal.cards] for deal in deals[name]]
        if lost := [number for number, each in enumerate(own, start=1) if each.get("solutions") == 0]:
            raise error_at(bank.place_of(lost[0]), "the deal cannot be won")
        label = name.title() if bank.plan.is_tier else name
        results.append(MeasuredBank(label, bank, deals[name], own, spikes.spikes(bank.plan, own)))
    return results
