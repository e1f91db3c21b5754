"""Simulated players of classic Golf who take no part in `playtest`, and so can check it.

They share no code with its crowds, and go by other rules of thumb. Each skill has eight, who take turns.
Their weights were set for their win rates on random deals, and never for agreement with `playtest`.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.special import comb, perm

Array = NDArray[Any]
F = TypeVar("F")

_WHOLE_RUNS = 35
_MOST_RUNS = 2000  # A player stops looking at some point.
_TABLEAU_HOST = 0.3  # A neighbour in the columns is harder to use than one in the stock.


class Habits(NamedTuple):
    """One player. Each weight is in cards cleared, and says what the player likes about a run or its end."""

    sight: float
    noise: float = 0.15
    careless: float = 0.0  # The share of choices in which it looks at one card only.
    passes: float = 0.0  # 1 if it may stop a run short.
    low_columns: float = 0.0
    level_columns: float = 0.0
    empty_columns: float = 0.0
    different_ranks: float = 0.0
    exposed_neighbours: float = 0.0
    one_direction: float = 0.0
    from_the_left: float = 0.0
    far_from_seven: float = 0.0
    urgent_ranks: float = 0.0  # This and the rest count cards.
    none_stranded: float = 0.0
    ways_to_clear: float = 0.0


OTHER_PLAYERS = {
    "beginner": (
        Habits(1, exposed_neighbours=0.3, level_columns=0.1),
        Habits(2, careless=0.05, one_direction=0.3),
        Habits(2, low_columns=0.3, far_from_seven=0.05),
        Habits(3, careless=0.1, from_the_left=0.05),
        Habits(3, careless=0.05, empty_columns=0.3),
        Habits(3, careless=0.05, different_ranks=0.3),
        Habits(4, careless=0.1, level_columns=0.2),
        Habits(4, careless=0.1, noise=0.3, far_from_seven=0.05, from_the_left=-0.03),
    ),
    "regular": (
        Habits(4, careless=0.02, different_ranks=0.3, low_columns=0.3, urgent_ranks=1),
        Habits(5, careless=0.03, empty_columns=-0.5, far_from_seven=0.05),
        Habits(5, careless=0.02, level_columns=0.3, none_stranded=2),
        Habits(6, careless=0.03, different_ranks=0.3, exposed_neighbours=0.1, urgent_ranks=1.5),
        Habits(6, careless=0.02, low_columns=0.4, one_direction=0.05, none_stranded=1),
        Habits(7, careless=0.03, noise=0.3, empty_columns=-0.5, urgent_ranks=2),
        Habits(7, careless=0.02, different_ranks=0.4, level_columns=0.2, far_from_seven=0.05),
        Habits(8, careless=0.02, passes=1, empty_columns=-0.6, low_columns=0.2, none_stranded=3),
    ),
    "skilled": (
        Habits(8, passes=1, empty_columns=-1, different_ranks=0.2, urgent_ranks=5, none_stranded=5),
        Habits(9, passes=1, empty_columns=-0.8, low_columns=0.4, urgent_ranks=6, none_stranded=3),
        Habits(10, passes=1, different_ranks=0.6, level_columns=0.3, urgent_ranks=4, none_stranded=8),
        Habits(12, passes=1, noise=0.3, empty_columns=-1.2, urgent_ranks=7, none_stranded=5),
        Habits(_WHOLE_RUNS, passes=1, empty_columns=-0.7, level_columns=0.4, none_stranded=8),
        Habits(_WHOLE_RUNS, passes=1, empty_columns=-1, exposed_neighbours=0.1, urgent_ranks=8),
        Habits(_WHOLE_RUNS, passes=1, careless=0.02, different_ranks=0.5, low_columns=0.4, ways_to_clear=0.4),
        Habits(_WHOLE_RUNS, passes=1, noise=0.3, empty_columns=-0.8, low_columns=0.3, ways_to_clear=0.4),
    ),
    # Stronger than any skill. It keeps as many ways as it can to give every card a neighbour to go on.
    "strong": (
        Habits(
            _WHOLE_RUNS, passes=1, empty_columns=-1, level_columns=0.3, different_ranks=0.3, ways_to_clear=0.5
        ),
    ),
}


def other_win_rates(card_strings: Iterable[str], skill: str, games: int = 400) -> Array:
    """The share of `games` that the players of `skill` win on each deal, under the default rules."""
    crowd, seats = [Habits(*map(float, habits)) for habits in OTHER_PLAYERS[skill]], host_seats()
    rates = []
    for cards in card_strings:
        ranks, seed = ranks_and_seed(cards)
        turns = [len(range(turn, games, len(crowd))) for turn in range(len(crowd))]
        wins = (_wins(ranks, habits, seats, turns[turn], seed + turn) for turn, habits in enumerate(crowd))
        rates.append(sum(wins) / games)
    return np.array(rates)


def ranks_and_seed(cards: str) -> tuple[Array, int]:
    """A deal's ranks, from 0, and a seed for its games."""
    ranks = np.array(["A23456789TJQK".index(rank) for rank in cards[::2]])
    return ranks, int.from_bytes(cards.encode()) % (2**31 - 1)


def host_seats() -> Array:
    """[unseen, in the columns, cards]: the ways to put so many cards on different cards of one rank."""
    unseen, shown, cards, on_unseen = np.indices((5, 5, 9, 9))
    on_shown = np.maximum(cards - on_unseen, 0)
    ways = comb(cards, on_unseen) * perm(unseen, on_unseen) * perm(shown, on_shown) * _TABLEAU_HOST**on_shown
    return np.asarray(ways.sum(axis=-1))


def compiled(function: F) -> F:
    """`function`, compiled by Numba."""
    return cast(F, numba.njit(nogil=True, cache=True)(function))


_CHOOSE = comb(*np.indices((5, 5)))


@compiled
def ways_to_clear(shown: Array, unseen: Array, seats: Array, ways: Array) -> float:
    """Ranks two apart compete for the rank between them. `ways` is by the cards that were sent up to it."""
    product = 1.0
    for parity in (1, 2):
        ways[:] = 0
        ways[0, 0] = 1
        for rank in range(parity, 14, 2):
            for up in range(5):
                ways[1, up] = 0
                for rivals in range(5 if up <= shown[rank] else 0):
                    seated = seats[unseen[rank - 1], shown[rank - 1], rivals + shown[rank] - up]
                    ways[1, up] += ways[0, rivals] * seated * _CHOOSE[shown[rank], up]
            for up in range(5):
                ways[0, up] = ways[1, up]
        last, total = 14 if parity == 1 else 13, 0.0
        for up in range(5):
            total += ways[0, up] * seats[unseen[last], shown[last], up]
        product *= total
    return product


@compiled
def _shape_score(habits: Habits, columns: Array, heights: Array) -> float:
    exposed, empty, tallest, lowest = 0, 0, 0, 5
    for column in range(7):
        height = heights[column]
        exposed |= 1 << columns[column, height - 1] if height else 0
        empty, tallest, lowest = empty + (height == 0), max(tallest, height), min(lowest, height)
    score = (
        habits.empty_columns * empty
        - habits.low_columns * tallest
        - habits.level_columns * (tallest - lowest)
    )
    for rank in range(1, 14):
        score += habits.different_ranks * (exposed >> rank & 1)
        score += habits.exposed_neighbours * (exposed >> rank & 3 == 3)
    return float(score + 1e6 * (empty == 7))


@compiled
def _counting_score(habits: Habits, shown: Array, unseen: Array) -> float:
    score = 0.0
    for rank in range(1, 14):
        hosts = shown[rank - 1] + shown[rank + 1] + unseen[rank - 1] + unseen[rank + 1]
        score -= habits.urgent_ranks * (shown[rank] / (hosts + 1)) ** 2
        score -= habits.none_stranded * max(shown[rank] - hosts, 0)
    return score


@compiled
def _wins(ranks: Array, habits: Habits, seats: Array, games: int, seed: int) -> int:
    """Ranks count from 1 here, so that the ace and the king have an empty neighbour."""
    np.random.seed(seed)
    columns, cards = ranks[:35].reshape(7, 5) + 1, ranks + 1
    path, best_path, tops = np.zeros((3, 37), np.int64)
    gains, ways, wins = np.zeros(37), np.zeros((2, 5)), 0
    for _ in range(games):
        heights, top, draws = np.full(7, 5), cards[35], 0
        shown, unseen = np.bincount(cards[:35], minlength=15), np.bincount(cards[36:], minlength=15)
        while heights.sum():
            sight = 1 if np.random.random() < habits.careless else int(habits.sight)
            may_stop = habits.passes > 0 and draws < 16
            best, length, depth, runs = -np.inf, 0, 0, 0
            path[0], tops[0] = -1, top
            while depth >= 0:
                column = path[depth] + 1
                is_new = column == 0
                while column < 7 and not (
                    heights[column] and abs(columns[column, heights[column] - 1] - tops[depth]) == 1
                ):
                    column += 1
                if is_new and (column == 7 or depth == sight or may_stop):
                    score = gains[depth] + np.random.normal(0, habits.noise) if depth or column < 7 else 0.0
                    if depth or column < 7:
                        score += _shape_score(habits, columns, heights) + _counting_score(
                            habits, shown, unseen
                        )
                    if habits.ways_to_clear and (depth or column < 7):
                        score += habits.ways_to_clear * np.log(
                            ways_to_clear(shown, unseen, seats, ways) + 1e-9
                        )
                    runs += 1
                    if score > best:
                        best, length, best_path[:depth] = score, depth, path[:depth]
                if column < 7 and depth < sight and runs < _MOST_RUNS:
                    heights[column] -= 1
                    rank = columns[column, heights[column]]
                    shown[rank] -= 1
                    gain = (
                        1
                        + habits.far_from_seven * abs(rank - 7)
                        - habits.from_the_left * column * (depth == 0)
                    )
                    gain -= habits.one_direction * (depth > 0 and rank == tops[depth - 1])
                    path[depth] = column
                    depth += 1
                    path[depth], tops[depth], gains[depth] = -1, rank, gains[depth - 1] + gain
                else:
                    if depth:
                        heights[path[depth - 1]] += 1
                        shown[tops[depth]] += 1
                    depth -= 1
            # Of a run that goes on out of sight, it plays one card and looks again.
            for column in best_path[: 1 if length == sight else length]:
                heights[column] -= 1
                top = columns[column, heights[column]]
                shown[top] -= 1
            if length < sight:
                if draws == 16:
                    break
                draws += 1
                top = cards[35 + draws]
                unseen[top] -= 1
        wins += heights.sum() == 0
    return wins
