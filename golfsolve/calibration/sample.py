"""The games of a log that count, gathered by deal and rated."""

import os
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from golfsolve.batch.arrays import rate
from golfsolve.batch.dealing import DealerLike
from golfsolve.batch.runner import Runner
from golfsolve.errors import GolfError, InputError
from golfsolve.formats.deals.entry import Entry
from golfsolve.formats.results.logs import AID_COLUMNS, LoggedGame, read_log
from golfsolve.game.deal import Deal
from golfsolve.game.position import Position
from golfsolve.game.rules import DEFAULT_RULES, Rules
from golfsolve.messages import counted, error_at
from golfsolve.rating.ratings import Ratings

_PROOFS_CHECKED = 100  # A wrong dealer spoils every row, so the first ones show it.


@dataclass(frozen=True)
class Sample:
    """The unaided games under one rule set. The arrays have an element for each deal."""

    rules: Rules
    ratings: Ratings
    games: NDArray[np.int64]
    wins: NDArray[np.int64]
    aided: int | None
    """How many games under these rules were left out as aided. None if the log marks no aid."""
    other_rules: dict[Rules, int]
    """How many were left out for their rules."""


@dataclass(slots=True)
class _Played:
    entry: Entry
    proof: str
    games: int = 0
    wins: int = 0


@dataclass
class _Tally:
    """The games under one rule set."""

    deals: dict[tuple[Deal | int, str], _Played] = field(default_factory=dict)
    marks: Counter[bool | None] = field(default_factory=Counter)

    @property
    def unaided(self) -> int:
        return self.marks.total() - self.marks[True]

    def add(self, place: str, game: LoggedGame) -> None:
        self.marks[game.aided] += 1
        if game.aided:
            return
        if (played := self.deals.get((game.deal, game.dealer))) is None:
            deal, seed = (game.deal, None) if isinstance(game.deal, Deal) else (None, game.deal)
            entry = Entry(place if seed is None else str(seed), place, deal, seed, {"dealer": game.dealer})
            played = self.deals[game.deal, game.dealer] = _Played(entry, game.proof)
        played.games += 1
        played.wins += game.won


def read_sample(
    log: str | os.PathLike[str], dealer: DealerLike, rules: Rules | None, runner: Runner, progress: bool
) -> Sample:
    """The games under `rules`, or else under those that most of the log's unaided games state."""
    tallies: defaultdict[Rules, _Tally] = defaultdict(_Tally)
    assumed = rules or DEFAULT_RULES
    for place, game in read_log(log):
        tallies[Rules(game.ranks or assumed.ranks, game.draw or assumed.draw)].add(place, game)
    rules = rules or max(tallies, key=lambda stated: tallies[stated].unaided)
    if rules not in tallies:
        raise InputError(f"no game in the log has {rules}. Its games have: {'; '.join(map(str, tallies))}")
    tally = tallies.pop(rules)
    if not tally.deals:
        raise InputError(
            f"the log has {counted(tally.marks[True], 'game')} with {rules}, and none is unaided. "
            f"To count aided games too, remove the columns that mark them: {', '.join(AID_COLUMNS)}"
        )
    deals = list(tally.deals.values())
    ratings = rate(
        [played.entry for played in deals],
        dealer=dealer,
        rules=rules,
        jobs=runner.jobs,
        scheduler=runner.scheduler,
        progress=progress,
    )
    for played, cards in islice(zip(deals, ratings.cards, strict=True), _PROOFS_CHECKED):
        if played.proof:
            _check_proof(played, Position.start(Deal(cards), rules))
    return Sample(
        rules,
        ratings,
        np.array([played.games for played in deals], np.int64),
        np.array([played.wins for played in deals], np.int64),
        None if tally.marks.keys() == {None} else tally.marks[True],
        {other: others.marks.total() for other, others in tallies.items()},
    )


def _check_proof(played: _Played, start: Position) -> None:
    try:
        is_whole_game = not start.after(played.proof).legal_moves()
    except GolfError:
        is_whole_game = False
    if not is_whole_game:
        raise error_at(
            played.entry.place,
            f"the moves are not a game of seed {played.entry.seed}. Give the dealer and the rules that "
            "`simulate` had, or add a `cards` or `seed` column",
        )
