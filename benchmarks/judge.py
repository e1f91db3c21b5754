"""The judge: a simulated planner. Difficulty is fitted to its win rates, and checked on other deals.

It shares no code with the rating's players and thinks differently. Before each draw it lists every run, and
under `draw any` every way to stop short. It prefers a run that clears cards, keeps the columns low and open,
and leaves no rank short of neighbours. Its games are sampled, with noise on every score.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from golfsolve import Rules

Array = NDArray[Any]
F = TypeVar("F")

# Set so that the judge wins about 6% of random deals, before any rating was fitted.
_TALLEST, _OPEN_COLUMN, _LIVE_RANK, _SCARCITY, _NOISE = 0.3, 1.2, 0.2, 2.2, 0.5
_MOST_RUNS = 20_000  # A person stops looking at some point too.


def _compiled(function: F) -> F:
    return cast(F, numba.njit(nogil=True)(function))


def judge_win_rates(card_strings: list[str], rules: Rules, games: int = 200) -> Array:
    """The share of `games` that the judge wins on each deal. The same deals give the same figures."""
    plays_on = np.array([[rules.plays_on(rank, top) for top in range(13)] for rank in range(13)])

    def win_rate(cards: str) -> float:
        ranks = np.array(["A23456789TJQK".index(rank) for rank in cards[::2]])
        seed = int.from_bytes(cards.encode()) % (2**31 - 1)
        return float(_wins(ranks, plays_on, rules.draw == "any", games, seed)) / games

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return np.array(list(pool.map(win_rate, card_strings)))


@_compiled
def _evaluation(columns: Array, heights: Array, in_columns: Array, unseen: Array, plays_on: Array) -> float:
    """Only what a player can know: the columns, and how many of each rank are still unseen."""
    cards = heights.sum()
    if cards == 0:
        return 1e6
    evaluation = -cards - _TALLEST * heights.max()
    exposed = 0
    for column in range(7):
        if heights[column]:
            evaluation += _OPEN_COLUMN
            exposed |= 1 << columns[column, heights[column] - 1]
    for rank in range(13):
        hidden_hosts = open_hosts = 0
        for top in ((rank + 12) % 13, (rank + 1) % 13):
            if plays_on[rank, top]:
                hidden_hosts += unseen[top]
                open_hosts += in_columns[top]
        if exposed >> rank & 1 and hidden_hosts:
            evaluation += _LIVE_RANK
        if in_columns[rank]:
            evaluation -= _SCARCITY * (in_columns[rank] / (hidden_hosts + 0.5 * open_hosts + 0.5)) ** 2
    return float(evaluation)


@_compiled
def _choose_run(
    columns: Array, heights: Array, top: int, unseen: Array, plays_on: Array, may_stop: bool
) -> Array:
    """The heights after the run that the judge prefers."""
    in_columns = np.zeros(13, np.int64)
    for column in range(7):
        for row in range(heights[column]):
            in_columns[columns[column, row]] += 1
    best, best_heights = -np.inf, heights.copy()
    tops, next_column, extended = np.full(36, top), np.zeros(36, np.int64), np.zeros(36, np.bool_)
    depth = runs = 0
    while depth >= 0:
        column = next_column[depth]
        next_column[depth] += 1
        if column < 7:
            rank = columns[column, heights[column] - 1]
            if heights[column] and plays_on[rank, tops[depth]] and (runs < _MOST_RUNS or not extended[depth]):
                heights[column] -= 1
                in_columns[rank] -= 1
                extended[depth] = True
                depth += 1
                tops[depth], next_column[depth], extended[depth] = rank, 0, False
            continue
        if may_stop or not extended[depth]:
            runs += 1
            evaluation = _evaluation(columns, heights, in_columns, unseen, plays_on) + np.random.normal(
                0, _NOISE
            )
            if evaluation > best:
                best, best_heights[:] = evaluation, heights
        if depth:
            heights[next_column[depth - 1] - 1] += 1
            in_columns[tops[depth]] += 1
        depth -= 1
    return best_heights


@_compiled
def _wins(ranks: Array, plays_on: Array, draw_any: bool, games: int, seed: int) -> int:
    np.random.seed(seed)
    columns = ranks[:35].reshape(7, 5)
    wins = 0
    for _ in range(games):
        heights, unseen = np.full(7, 5), np.bincount(ranks[36:], minlength=13)
        for draws in range(17):
            top = ranks[35 + draws]
            unseen[top] -= draws > 0
            heights = _choose_run(columns, heights, top, unseen, plays_on, draw_any and draws < 16)
        wins += heights.sum() == 0
    return wins
