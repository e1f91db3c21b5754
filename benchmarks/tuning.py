"""`tune` on random classic deals, to a `beginner_win` of 0.7.

python -m benchmarks.tuning speed    # on one core, in about a minute
python -m benchmarks.tuning check    # how often it meets the target, and what other players make of the deals
"""

import time

import click
import numpy as np

import golfsolve
from benchmarks.other_players import other_win_rates
from benchmarks.saved import save
from golfsolve.bench.machine import describe_machine
from golfsolve.design.tuning import MEASURING_GAMES
from golfsolve.engine.dealing import card_strings_of, deal_decks
from golfsolve.game.players import PLAYTEST_VERSION
from golfsolve.rating.measures import MEASURES
from golfsolve.rating.measuring import measure_decks

FIRST_SEED = 1001  # The search's settings were chosen on lower seeds.
TARGET = {"beginner_win": 0.7}
_SCANNED = 60_000


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--deals", default=100, show_default=True)
def speed(deals: int) -> None:
    """Time each deal."""
    golfsolve.tune(0, TARGET)  # Loads the kernels.
    seconds = []
    for seed in range(FIRST_SEED, FIRST_SEED + deals):
        start = time.perf_counter()
        golfsolve.tune(seed, TARGET)
        seconds.append(time.perf_counter() - start)
    figures = {"median_seconds": round(float(np.median(seconds)), 3), "worst_seconds": round(max(seconds), 3)}
    save("tuning-speed", {"machine": describe_machine(), "deals": deals, **figures})


@main.command()
@click.option("--deals", default=200, show_default=True)
def check(deals: int) -> None:
    """Measure the tuned deals, and beside them deals that meet the target as they are dealt."""
    tunings = golfsolve.tune_many(range(FIRST_SEED, FIRST_SEED + deals), TARGET, progress=True)
    swaps = [len(tuning.swaps) for tuning in tunings]
    groups = {
        "before": [tuning.original for tuning in tunings],
        "tuned": [tuning.cards for tuning in tunings],
        "found": _found_by_scanning(),
    }
    result = {
        "playtest_version": PLAYTEST_VERSION,
        "met": sum(tuning.met for tuning in tunings) / deals,
        "median_swaps": float(np.median(swaps)),
        "most_swaps": max(swaps),
        "scanned": _SCANNED,
    }
    save("tuning", result | {name: _win_rates(cards) for name, cards in groups.items()})


def _found_by_scanning() -> list[str]:
    decks, rules = deal_decks(golfsolve.Dealer(), range(FIRST_SEED, FIRST_SEED + _SCANNED)), golfsolve.Rules()
    for games, lowest, highest in ((16, 0.3, 1), (MEASURING_GAMES, *MEASURES["beginner_win"].around(0.7))):
        shares = measure_decks(TARGET, decks, rules, games=games)["beginner_win"]
        decks = decks[(lowest <= shares) & (shares <= highest)]
    return card_strings_of(decks)


def _win_rates(cards: list[str]) -> dict[str, float]:
    others = other_win_rates(cards, "beginner")
    low, high = np.quantile(others, [0.1, 0.9])
    crowd = golfsolve.playtest(cards, player_seed=1).beginner_win.mean()
    rates = {"crowd": crowd, "others": others.mean(), "others_low": low, "others_high": high}
    return {"deals": len(cards)} | {name: round(float(rate), 4) for name, rate in rates.items()}


if __name__ == "__main__":
    main()
