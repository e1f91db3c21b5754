"""Check that `playtest` measures deals and not its own players, on deals that nothing was adjusted on.

Run it from the top of the repository: python -m benchmarks.playtest
"""

from typing import Any

import click
import numpy as np
from scipy.stats import spearmanr

import golfsolve
from benchmarks.judge import judge_win_rates
from benchmarks.other_network import network_win_rates, train
from benchmarks.other_players import Array, other_win_rates
from benchmarks.saved import save
from golfsolve.game.players import SKILLS
from golfsolve.game.variant_files import VARIANT_NAMES

FIRST_SEED = 3_000_000_000
LEAST_SPEARMAN = {"beginner": 0.88, "regular": 0.88, "skilled": 0.88, "network": 0.7}
_OTHER_GAMES = {"beginner": 400, "regular": 400, "skilled": 320, "judge": 100, "strong": 100, "network": 120}
_CHECKED_COLUMN = {"judge": "skilled_win", "strong": "expert_win", "network": "expert_win"}


def measure_agreement(deals: int, training_games: int) -> dict[str, Any]:
    """Each column against other players, on those of the deals that both draw rules let one win."""
    ratings = golfsolve.rate(range(FIRST_SEED, FIRST_SEED + deals))
    ratings = ratings[ratings.winnable & ~ratings.needs_pass]
    cards, playtests = ratings.cards.tolist(), golfsolve.playtest(ratings.cards)
    rows = {}
    for players, games in _OTHER_GAMES.items():
        column = _CHECKED_COLUMN.get(players, f"{players}_win")
        ours, theirs = getattr(playtests, column), _win_rates(players, cards, games, training_games)
        rows[players] = {
            "column": column,
            "games_a_deal": games,
            "win_rate": _rounded(ours.mean()),
            "their_win_rate": _rounded(theirs.mean()),
            "spearman": _rounded(spearmanr(ours, theirs)[0]),
            "spearman_of_difficulty": _rounded(spearmanr(-ratings.difficulty, theirs)[0]),
        }
    return {"deals": deals, "bankable": len(cards), "training_games": training_games, "others": rows}


def measure_easy_deals(deals: int) -> dict[str, float]:
    """Other beginners, on the deals that are easy for ours. A few games first drop the hopeless deals."""
    seeds = np.arange(FIRST_SEED, FIRST_SEED + deals)
    wins = sum(golfsolve.simulate(seeds, "beginner", player_seed=game).won * 1 for game in range(1, 11))
    playtests = golfsolve.playtest(seeds[np.asarray(wins) >= 2])
    easy = playtests.beginner_win >= 0.5
    return {
        "deals": int(easy.sum()),
        "win_rate": _rounded(playtests.beginner_win[easy].mean()),
        "their_win_rate": _rounded(other_win_rates(playtests.cards[easy], "beginner", 200).mean()),
    }


def measure_win_rates(deals: int) -> dict[str, Any]:
    """One game of each random deal, by each skill."""
    seeds, games = range(FIRST_SEED, FIRST_SEED + deals), {}
    for name in VARIANT_NAMES:
        played = (golfsolve.simulate(seeds, skill, rules=golfsolve.Rules(variant=name)) for skill in SKILLS)
        games[name] = dict(zip(SKILLS, (_rounded(some.won.mean()) for some in played), strict=True))
    return {"deals": deals, "games": games}


def _win_rates(players: str, cards: list[str], games: int, training_games: int) -> Array:
    if players == "network":
        return network_win_rates(train(training_games), cards, games)
    if players == "judge":
        return judge_win_rates(cards, golfsolve.Rules(), games)
    return other_win_rates(cards, players, games)


def _rounded(figure: float) -> float:
    return round(float(figure), 4)


@click.command()
@click.option("--deals", default=3000, show_default=True, help="Random deals to take the bankable ones from.")
@click.option("--training-games", default=300_000, show_default=True, help="For the other network.")
def main(deals: int, training_games: int) -> None:
    """Save the figures, and fail if one misses its target."""
    agreement = measure_agreement(deals, training_games)
    save(
        "playtest",
        {"agreement": agreement, "easy": measure_easy_deals(20_000), "random": measure_win_rates(20_000)},
    )
    if missed := [
        name for name, least in LEAST_SPEARMAN.items() if agreement["others"][name]["spearman"] < least
    ]:
        raise click.ClickException(f"targets missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
