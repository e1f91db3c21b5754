"""Which deals of a chunk are fit for a bank, with their figures."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from golfsolve.banks.plan.conditions import Figures
from golfsolve.banks.scan.lines import par_line
from golfsolve.banks.scan.sieve import Sieve, Stage, Tally, Want
from golfsolve.banks.store.entries import Origin
from golfsolve.batch.items import Chunk, Item, items_of
from golfsolve.batch.sources import other_rules
from golfsolve.batch.work import chunk_decks
from golfsolve.engine.dealing import card_strings_of, decks_of, start_boards
from golfsolve.engine.runtime.arrays import Array
from golfsolve.engine.solver import UNKNOWN, SearchLimitError, decide_boards, fewest_draws
from golfsolve.game.dealers import Dealer
from golfsolve.game.position import DRAW
from golfsolve.game.rules import Rules
from golfsolve.messages import error_at, quoted
from golfsolve.rating.measures import MEASURES
from golfsolve.rating.model import TIERS, model_for

BANKABLE = Stage("winnable", 0)
"""The test of every bank: that the deal can be won without passing up a play."""

_UNDECIDED = 2  # Beside the verdicts 1, 0 and UNKNOWN.
_RATING_COLUMNS = frozenset(("tier", "difficulty", "rating_version"))


class Candidate(NamedTuple):
    """A deal that can be won under both draw rules, with what its source says of it.

    A stopped build stores these fields in their order, so new ones go last.
    """

    id: str
    dealer: str
    seed: int | None
    cards: str
    difficulty: float
    place: str | None
    """Where an input spelled it out. None if this run dealt it, or a caller gave it."""
    par: int | None = None
    measured: Figures | None = None
    solution: str | None = None
    tuned_from: Origin | None = None

    @property
    def figures(self) -> Figures:
        """All that has been measured."""
        return self.measured or {"difficulty": self.difficulty}


class Findings(NamedTuple):
    """What a chunk held."""

    candidates: list[tuple[int, Candidate]]
    """Each after its offset in the chunk."""
    tally: Tally
    ran_out: bool
    """Whether a deal was passed over because its search ran out of memory."""


@dataclass
class CandidateFinder:
    """The work on each chunk of a bank build.

    The scan narrows `wanted` as the banks fill. A chunk that starts sooner only finds more than is needed.
    """

    dealer: Dealer
    rules: Rules
    wanted: Sequence[Want]
    memory: float | None = None

    def __call__(self, chunk: Chunk) -> Findings:
        """The candidates of a chunk."""
        decks = chunk_decks(chunk, self.dealer, self.rules.variant)
        verdicts, difficulties = np.full(len(chunk), _UNDECIDED), np.full(len(chunk), np.nan)
        for offset, (tier, difficulty) in ({} if isinstance(chunk, range) else self._ratings(chunk)).items():
            difficulties[offset] = difficulty
            if tier != "expert":  # That tier holds the hardest deals, and also those that need a pass.
                verdicts[offset] = tier != "unwinnable"
        tally = Tally()

        def decide(offsets: Array) -> None:
            if len(offsets := offsets[verdicts[offsets] == _UNDECIDED]):
                boards = start_boards(decks[offsets], self.rules.variant)
                verdicts[offsets] = decide_boards(boards, replace(self.rules, draw="stuck"), self.memory)
                tally.note(None, BANKABLE, len(offsets), int((verdicts[offsets] == 1).sum()))

        if not self._plays_before_solving:
            decide(np.arange(len(chunk)))
        offsets = np.flatnonzero((verdicts == 1) | (verdicts == _UNDECIDED))
        sieve = Sieve(decks[offsets], self.rules, self.memory, tally)
        sieve.figures["difficulty"] = difficulties[offsets]
        rows = sieve.wanted_rows(self.wanted)
        decide(offsets[rows])
        rows = [row for row in rows if verdicts[offsets[row]] == 1]
        found, ran_out = [], sieve.ran_out or UNKNOWN in verdicts
        for row, cards in zip(rows, card_strings_of(decks[offsets[rows]]), strict=True):
            offset = int(offsets[row])
            item = next(items_of(chunk[offset : offset + 1], self.dealer))
            try:
                found.append((offset, self._candidate(item, cards, sieve.figures_of(row))))
            except SearchLimitError:
                ran_out = True
        return Findings(found, tally, ran_out)

    @property
    def _plays_before_solving(self) -> bool:
        """A variant's verdict can cost far more than the games that turn most deals away."""
        columns = {column for want in self.wanted for column, _ in want.ranges()} - {"difficulty"}
        return not self.rules.variant.is_classic and all(MEASURES[column].sampled for column in columns)

    def _candidate(self, item: Item, cards: str, figures: dict[str, float]) -> Candidate:
        solution, variant = None, self.rules.variant
        # Any search of a variant may run out, and then the deal must not have been picked.
        if not variant.is_classic and (solution := par_line(cards, self.rules, memory=self.memory)):
            draws = figures["par"] = solution.count(DRAW)
            if draws and self.rules.draw == "any":
                draws = fewest_draws(
                    start_boards(decks_of([cards], variant), variant), self.rules, self.memory
                )[0]
            if draws == UNKNOWN:
                raise SearchLimitError
            figures["min_draws"] = int(draws)
        place = item.entry.place if item.entry and item.entry.deal else None
        par = int(figures["par"]) if "par" in figures else None
        return Candidate(
            item.id, item.dealer, item.seed, cards, figures["difficulty"], place, par, figures, solution
        )

    def _ratings(self, items: list[Item]) -> dict[int, tuple[str, float]]:
        """By its offset, the tier and the difficulty in each row of `rate` output. NaN if there is no win."""
        ratings = {}
        for offset, item in enumerate(items):
            if item.entry is None or not _RATING_COLUMNS.issubset(item.entry.fields):
                continue
            place, fields = item.entry.place, item.entry.fields
            if flags := other_rules(fields, self.rules):
                raise error_at(place, f"the deal was rated under other rules: pass {flags}, or rate it again")
            if fields["rating_version"] != str(version := model_for(self.rules).version):
                found = quoted(fields["rating_version"])
                raise error_at(place, f"the rating has version {found}, not {version}: rate the deals again")
            if not fields["tier"] and not self.rules.variant.is_classic:
                continue  # Its search ran out.
            if (tier := fields["tier"]) not in TIERS:
                raise error_at(place, f"{quoted(tier)} is not a tier")
            difficulty = math.nan if tier == "unwinnable" else _difficulty(fields["difficulty"], place)
            ratings[offset] = tier, difficulty
        return ratings


def _difficulty(text: str, place: str) -> float:
    try:
        difficulty = float(text)
    except ValueError:
        difficulty = math.nan
    if not 0 <= difficulty <= 100:
        raise error_at(place, f"the difficulty {quoted(text)} is not a number from 0 to 100")
    return difficulty
