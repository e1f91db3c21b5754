"""The `playtest` command."""

import click

from golfsolve.cli.running import Batch, TableColumns, batch_options
from golfsolve.game.players import DEFAULT_GAMES, DEFAULT_SKILL, MOST_GAMES, SKILLS


def _per_cent(cell: str) -> str:
    return f"{float(cell):.0%}"


_PLAYTEST_TABLE: TableColumns = {
    "beginner_win": ("Beginner", _per_cent),
    "regular_win": ("Regular", _per_cent),
    "skilled_win": ("Skilled", _per_cent),
    "expert_win": ("Expert", _per_cent),
    "close_win": ("Close wins", _per_cent),
    "near_miss": ("Near misses", _per_cent),
    "longest_streak": ("Streak", lambda cell: f"{float(cell):.1f}"),
}


@click.command()
@click.option(
    "--games",
    type=click.IntRange(1, MOST_GAMES),
    default=DEFAULT_GAMES,
    show_default=True,
    metavar="N",
    help="Games of each deal, for each skill.",
)
@click.option(
    "--player",
    type=click.Choice(SKILLS),
    default=DEFAULT_SKILL,
    show_default=True,
    help="Whose games give close_win, near_miss and longest_streak.",
)
@click.option(
    "--player-seed",
    type=int,
    default=0,
    show_default=True,
    metavar="N",
    help="Another seed measures the same deals with other random numbers.",
)
@batch_options
def playtest(batch: Batch, games: int, player: str, player_seed: int) -> None:
    """Estimate how often simulated players of each skill win each deal.

    SEEDS is one or more of 7, 1-1000 and 3,5,10-20. No player sees the order of the stock or a face-down
    card. With the default games, a win rate has a standard error of 3 points or less.

    \b
    Examples:
      golfsolve playtest 1-20
      golfsolve playtest 1-1000 --variant tripeaks --player beginner -o playtests.csv
      golfsolve playtest --input banks/easy.json --games 2000
    """
    from golfsolve.batch.playtests import PlaytestJob

    batch.run(
        lambda source: PlaytestJob(games, player, player_seed, source.dealer, batch.rules), _PLAYTEST_TABLE
    )


COMMANDS = (playtest,)
