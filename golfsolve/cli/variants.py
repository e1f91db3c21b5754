"""The `variants` command."""

import click

from golfsolve.api import variants as api
from golfsolve.cli.text import table_text


@click.command()
@click.argument("name", required=False)
def variants(name: str | None) -> None:
    """List the named games, or print one as a file to start from.

    Give a name or a file of your own to --variant, wherever a command takes it.

    \b
    Examples:
      golfsolve variants
      golfsolve variants tripeaks > mine.toml
      golfsolve deal 1 --variant mine.toml
    """
    if name is not None:
        return click.echo(api.variants(name), nl=False)
    rows = [
        [name, str(game.tableau_size), str(game.stock_size), game.ranks, _summary(name)]
        for name, game in api.variants().items()
    ]
    click.echo(table_text([["Name", "Tableau", "Stock", "Ranks", "Game"], *rows]))


def _summary(name: str) -> str:
    """A named game's file starts with `# Title: summary.`"""
    summary = api.variants(name).splitlines()[0].partition(": ")[2].partition(".")[0]
    return summary[0].upper() + summary[1:]


COMMANDS = (variants,)
