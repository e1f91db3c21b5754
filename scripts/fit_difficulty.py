"""Refit the difficulty model, and print its weights for golfsolve/rating/model.py.

Run it from the top of the repository: python -m scripts.fit_difficulty
"""

import click
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

import golfsolve
from benchmarks.judge import judge_win_rates
from golfsolve.rating.model import Evidence

# Far from the seeds of the shipped banks, and from those on which benchmarks/difficulty.py checks the fit.
FIRST_SEED = 1_000_000_000


@click.command()
@click.option("--deals", default=40_000, show_default=True, help="Seeds to deal. Under half can be won.")
@click.option("--games", default=200, show_default=True, help="The judge's games on each winnable deal.")
def main(deals: int, games: int) -> None:
    """Fit a logistic model of the simulated judge's win rate on winnable deals, by maximum likelihood."""
    ratings = golfsolve.rate(range(FIRST_SEED, FIRST_SEED + deals), progress=True)
    columns = [getattr(ratings, name)[ratings.winnable] for name in Evidence._fields]
    rows = [Evidence(*values).features() for values in zip(*columns, strict=True)]
    features = np.array([list(row.values()) for row in rows])
    win_rates = judge_win_rates(ratings.cards[ratings.winnable].tolist(), golfsolve.Rules(), games)

    def loss_and_slope(weights: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = features @ weights
        loss = np.mean(np.logaddexp(0, log_odds) - win_rates * log_odds)
        return float(loss), features.T @ (expit(log_odds) - win_rates) / len(win_rates)

    fit = minimize(loss_and_slope, np.zeros(features.shape[1]), jac=True, options={"gtol": 1e-8})
    click.echo("weights={")
    for name, weight in zip(rows[0], fit.x, strict=True):
        click.echo(f'    "{name}": {weight:.3f},')
    click.echo("}")


if __name__ == "__main__":
    main()
