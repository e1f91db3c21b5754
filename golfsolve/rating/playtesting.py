"""The playtest of a batch of deals: how crowds of simulated players fare on each."""

import numpy as np

from golfsolve.engine.crowd.expert import expert_wins
from golfsolve.engine.crowd.games import Tally, tally_games
from golfsolve.engine.runtime.arrays import Array
from golfsolve.game.players import DEFAULT_GAMES
from golfsolve.game.rules import Rules


def win_shares(boards: Array, rules: Rules, player: str, games: int = DEFAULT_GAMES, seed: int = 0) -> Array:
    """The share of its games that `player`, a skill or "expert", wins on each opening."""
    if player == "expert":
        return expert_wins(boards, rules, games, seed) / games
    return tally_games(boards, rules, player, games, seed).wins / games


def variant_difficulty(boards: Array, rules: Rules, games: int = DEFAULT_GAMES, seed: int = 0) -> Array:
    """The percentage of their games that the skilled players lose on each opening, to two decimals."""
    return np.asarray(100 * (1 - win_shares(boards, rules, "skilled", games, seed))).round(2)


def how_games_went(tally: Tally, games: int) -> dict[str, Array]:
    """`close_win`, `near_miss` and `longest_streak`. A share of no games is NaN."""
    with np.errstate(invalid="ignore"):
        return {
            "close_win": tally.close_wins / tally.wins,
            "near_miss": tally.near_misses / (games - tally.wins),
            "longest_streak": tally.streaks / games,
        }
