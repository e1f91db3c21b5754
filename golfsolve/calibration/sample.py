"""The games of a log that count, gathered by deal and rated."""

import logging
import os
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from golfsolve.batch.dealing import DealerLike, chosen_dealer
from golfsolve.calibration.measured import Measurer
from golfsolve.errors import GolfError, InputError
from golfsolve.formats.deals.entry import Entry
from golfsolve.formats.results.logs import AID_COLUMNS, LoggedGame, read_log
from golfsolve.game.deal import Deal
from golfsolve.game.position import Position
from golfsolve.game.rules import DEFAULT_RULES, Rules
from golfsolve.messages import counted, error_at

_PROOFS_CHECKED = 100  # A wrong dealer spoils every row, so the first ones show it.
_log = logging.getLogger("golfsolve")


@dataclass(frozen=True)
class Sample:
    """The unaided games under one rule set. The arrays have an element for each deal."""

    rules: Rules
    cards: NDArray[np.object_]
    winnable: NDArray[np.bool_]
    needs_pass: NDArray[np.bool_]
    difficulty: NDArray[np.float64]
    games: NDArray[np.int64]
    wins: NDArray[np.int64]
    aided: int | None
    """How many games under these rules were left out as aided. None if the log marks no aid."""
    other_rules: dict[Rules, int]
    """How many were left out for their rules."""
    skipped: int
    """How many rows were invalid."""
    undecided: int
    """How many games were left out since the search of their deal ran out of memory."""

    @property
    def bankable(self) -> NDArray[np.bool_]:
        """Whether a bank could hold each deal."""
        return self.winnable & ~self.needs_pass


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
    log: str | os.PathLike[str],
    dealer: DealerLike,
    rules: Rules | None,
    skip_invalid: bool,
    measurer: Measurer,
) -> Sample:
    """The games under `rules`, or else under those that most of the log's unaided games state."""
    tallies, skipped = _tally_log(log, dealer, rules or DEFAULT_RULES, skip_invalid)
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
    names = "winnable", "needs_pass", "difficulty"
    rated = measurer.measure("rate", names, [played.entry for played in deals], dealer, rules)
    for played, cards in islice(zip(deals, rated["cards"], strict=True), _PROOFS_CHECKED):
        if played.proof:
            _check_proof(played, Position.start(Deal(cards, variant=rules.variant), rules))
    games, wins = np.array([(played.games, played.wins) for played in deals], np.int64).T
    decided = ~np.isnan(rated["needs_pass"])
    return Sample(
        rules=rules,
        cards=rated["cards"][decided],
        winnable=rated["winnable"][decided] == 1,
        needs_pass=rated["needs_pass"][decided] == 1,
        difficulty=rated["difficulty"][decided],
        games=games[decided],
        wins=wins[decided],
        aided=None if tally.marks.keys() == {None} else tally.marks[True],
        other_rules={other: others.marks.total() for other, others in tallies.items()},
        skipped=skipped,
        undecided=int(games[~decided].sum()),
    )


def _tally_log(
    log: str | os.PathLike[str], dealer: DealerLike, assumed: Rules, skip_invalid: bool
) -> tuple[dict[Rules, _Tally], int]:
    """The games under each rule set, and the number of rows skipped."""
    tallies: defaultdict[Rules, _Tally] = defaultdict(_Tally)
    skipped, check_seed = 0, chosen_dealer(dealer, assumed.variant).check_seed

    def skip(error: InputError) -> None:
        nonlocal skipped
        if not skip_invalid:
            raise error
        _log.warning("Skipped %s", error)
        skipped += 1

    for place, game in read_log(log, assumed.variant, skip):
        try:
            if isinstance(game.deal, int):
                check_seed(game.deal)
        except InputError as error:
            skip(error_at(place, error))
            continue
        unstated = assumed if game.variant == assumed.variant else game.variant
        tallies[Rules(game.ranks or unstated.ranks, game.draw or unstated.draw, game.variant)].add(
            place, game
        )
    if not tallies:
        raise InputError("no games are left, since every row of the log is invalid")
    return tallies, skipped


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
