"""A strong simulated player of classic Golf that is not the expert, and so can check `expert_win`.

It is a small network that learns from its own games, by TD(lambda), afresh in each run. It shares no code, no
weights and no training games with the expert. Before each draw it takes the end of the run that it gives the
best chance, with noise on the log odds.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from benchmarks.other_players import Array, compiled, host_seats, ranks_and_seed, ways_to_clear

_HIDDEN = 64
_LAMBDA = 0.6
_FIRST_RATE, _LAST_RATE = 0.01, 0.0005
_NOISE = 0.2
_MOST_ENDS = 3000

# Where each group of the inputs starts. An input is 0 or 1.
_AT_DEPTH, _LYING_ON, _COUNTS, _HOSTS, _HEIGHT, _PROGRESS, _WAYS, _INPUTS = np.cumsum(
    [0, 5 * 14, 14 * 14, 14 * 25, 14 * 5 * 9, 6, 17 * 36, 17 * 40]
).tolist()


class Network(NamedTuple):
    """One hidden layer of rectified units, and the log odds of a win."""

    first: Array
    second: Array


def train(games: int) -> Network:
    """The network after so many games on random deals."""
    generator = np.random.default_rng(0)
    shapes = (_INPUTS, _HIDDEN), _HIDDEN
    network = Network(*(generator.normal(0, 0.05, shape).astype(np.float32) for shape in shapes))
    _learn(network, host_seats(), games)
    return network


def network_win_rates(network: Network, card_strings: Iterable[str], games: int) -> Array:
    """The share of `games` that it wins on each deal, under the default rules."""
    seats = host_seats()
    return np.array([_wins(network, seats, games, *ranks_and_seed(cards)) / games for cards in card_strings])


@compiled
def _list_inputs(
    columns: Array, heights: Array, shown: Array, unseen: Array, ways: float, inputs: Array
) -> int:
    """Fill `inputs` with those that are 1. Returns their number."""
    stock = unseen.sum()
    inputs[0] = _PROGRESS + stock * 36 + shown.sum()
    inputs[1] = _WAYS + stock * 40 + min(max(int(np.log(ways)) + 12, 0), 39)
    count = 2
    for rank in range(1, 14):
        inputs[count] = _COUNTS + rank * 25 + shown[rank] * 5 + unseen[rank]
        inputs[count + 1] = _HOSTS + (rank * 5 + shown[rank]) * 9 + unseen[rank - 1] + unseen[rank + 1]
        count += 1 + (shown[rank] > 0)
    for column in range(7):
        inputs[count] = _HEIGHT + heights[column]
        count += 1
        for row in range(heights[column]):
            rank, below = columns[column, row], columns[column, row - 1] if row else 0
            inputs[count] = _AT_DEPTH + (heights[column] - 1 - row) * 14 + rank
            inputs[count + 1] = _LYING_ON + rank * 14 + below
            count += 2
    return count


@compiled
def _log_odds(network: Network, inputs: Array, hidden: Array) -> float:
    hidden[:] = 0
    for index in inputs:
        for unit in range(_HIDDEN):
            hidden[unit] += network.first[index, unit]
    log_odds = -3.0
    for unit in range(_HIDDEN):
        log_odds += max(hidden[unit], 0) * network.second[unit]
    return log_odds


@compiled
def _play(network: Network, seats: Array, ranks: Array, noise: float, taken: Array) -> tuple[bool, int]:
    """Whether a game is won, and its draws. Row n of `taken` is the count of inputs at draw n, then those."""
    columns, heights, best_heights = ranks[:35].reshape(7, 5) + 1, np.full(7, 5), np.full(7, 5)
    shown, unseen = np.bincount(ranks[:35] + 1, minlength=15), np.bincount(ranks[36:] + 1, minlength=15)
    path, tops, inputs = np.zeros(37, np.int64), np.zeros(37, np.int64), np.zeros(128, np.int64)
    hidden, spare = np.zeros(_HIDDEN, np.float32), np.zeros((2, 5))
    for draws in range(17):
        path[0], tops[0] = -1, ranks[35 + draws] + 1
        unseen[tops[0]] -= draws > 0
        best, depth, ends = -np.inf, 0, 0
        while depth >= 0:
            column = path[depth] + 1
            if column == 0:
                ends += 1
                if shown.sum() == 0:
                    return True, draws
                ways = ways_to_clear(shown, unseen, seats, spare) if draws < 16 else 0.0
                if ways > 0:
                    count = _list_inputs(columns, heights, shown, unseen, ways, inputs)
                    score = _log_odds(network, inputs[:count], hidden) + np.random.normal(0, noise)
                    if score > best:
                        best, taken[draws, 0] = score, count
                        best_heights[:] = heights
                        taken[draws, 1 : count + 1] = inputs[:count]
            while column < 7 and not (
                heights[column] and abs(columns[column, heights[column] - 1] - tops[depth]) == 1
            ):
                column += 1
            if column < 7 and ends < _MOST_ENDS:
                heights[column] -= 1
                path[depth], depth = column, depth + 1
                path[depth], tops[depth] = -1, columns[column, heights[column]]
                shown[tops[depth]] -= 1
            else:
                if depth:
                    heights[path[depth - 1]] += 1
                    shown[tops[depth]] += 1
                depth -= 1
        if best == -np.inf:
            break
        for column in range(7):
            for row in range(best_heights[column], heights[column]):
                shown[columns[column, row]] -= 1
        heights[:] = best_heights
    return False, draws


@compiled
def _learn(network: Network, seats: Array, games: int) -> None:
    np.random.seed(0)
    ranks, taken, hidden = np.arange(52) // 4, np.zeros((17, 129), np.int64), np.zeros(_HIDDEN, np.float32)
    for game in range(games):
        np.random.shuffle(ranks)
        won, draws = _play(network, seats, ranks, 0.05, taken)
        target, rate = 1.0 * won, _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * game / games
        for draw in range(draws - 1, -1, -1):
            inputs = taken[draw, 1 : taken[draw, 0] + 1]
            chance = 1 / (1 + np.exp(-_log_odds(network, inputs, hidden)))
            step = rate * (target - chance)
            for unit in range(_HIDDEN):
                change = step * network.second[unit] * (hidden[unit] > 0)
                network.second[unit] += step * max(hidden[unit], 0)
                hidden[unit] = change
            for index in inputs:
                for unit in range(_HIDDEN):
                    network.first[index, unit] += hidden[unit]
            target = _LAMBDA * target + (1 - _LAMBDA) * chance


@compiled
def _wins(network: Network, seats: Array, games: int, ranks: Array, seed: int) -> int:
    np.random.seed(seed)
    taken, wins = np.zeros((17, 129), np.int64), 0
    for _ in range(games):
        wins += _play(network, seats, ranks, _NOISE, taken)[0]
    return wins
