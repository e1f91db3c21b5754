"""The full rating of a batch of deals."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfsolve.engine.dealing import card_strings_of, start_boards
from golfsolve.engine.players.greedy import play_out
from golfsolve.engine.players.planner import planner_wins
from golfsolve.engine.solver import measure_boards
from golfsolve.game.rules import Rules
from golfsolve.rating.model import Evidence, difficulty_of, tier_of


@dataclass(frozen=True, slots=True, eq=False)
class Ratings:
    """One array for each measure, with an element for each deal in the order given."""

    cards: NDArray[np.object_]
    winnable: NDArray[np.bool_]
    min_cards_left: NDArray[np.int64]
    min_draws: NDArray[np.int64]
    """-1 if there is no win."""
    solutions: NDArray[np.object_]
    """Python integers, since they can pass 2**64."""
    branching: NDArray[np.float64]
    casual_win: NDArray[np.float64]
    longest_run_win: NDArray[np.float64]
    planner_win: NDArray[np.float64]
    difficulty: NDArray[np.float64]
    """NaN if there is no win."""
    tier: NDArray[np.object_]

    def __len__(self) -> int:
        return len(self.cards)

    def columns(self) -> dict[str, NDArray[Any]]:
        """The arrays by name, as a data frame's constructor takes them."""
        return {field.name: getattr(self, field.name) for field in fields(self)}


def join_ratings(parts: Sequence[Ratings]) -> Ratings:
    """The ratings of one or more batches as one."""
    return Ratings(
        *(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Ratings))
    )


def rate_decks(decks: NDArray[np.uint8], rules: Rules) -> Ratings:
    """Rate rows of card codes. Each rating depends on its own deal and the rules alone."""
    boards = start_boards(decks)
    played = play_out(boards, rules)
    measures = measure_boards(boards, rules, played)
    winnable = measures.min_cards_left == 0
    planner_win = np.zeros(len(boards))
    planner_win[winnable] = planner_wins(boards[winnable], rules)

    difficulty, tier = np.full(len(boards), np.nan), np.full(len(boards), "unwinnable", object)
    chances = played.branching, played.casual_win, played.longest_run_win, planner_win
    for deal in np.flatnonzero(winnable).tolist():
        evidence = Evidence(measures.solutions[deal], *(float(column[deal]) for column in chances))
        difficulty[deal] = difficulty_of(evidence)
        tier[deal] = tier_of(difficulty[deal], needs_a_pass=played.min_cards_left[deal] > 0)
    return Ratings(
        np.array(card_strings_of(decks), object),
        winnable,
        measures.min_cards_left,
        np.where(winnable, measures.min_draws, -1),
        np.array(measures.solutions, object),
        *chances,
        difficulty,
        tier,
    )
