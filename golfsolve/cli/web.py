"""The `play` and `site` commands."""

from pathlib import Path

import click

from golfsolve.web import DEFAULT_PORT
from golfsolve.web.site import write_site

_banks_option = click.option(
    "--banks",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Deal from the four banks in DIR, under their rules, instead of the shipped banks.",
)


@click.command()
@click.option(
    "--port", type=int, default=DEFAULT_PORT, show_default=True, metavar="N", help="0 picks a free port."
)
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
@_banks_option
def play(port: int, no_browser: bool, banks: Path | None) -> None:
    """Play Golf in your browser.

    Serves the game to this computer only, until Ctrl-C. The browser keeps a separate game and record
    for each port.

    \b
    Examples:
      golfsolve play
      golfsolve play --banks my-banks --port 0 --no-browser
    """
    from golfsolve.web.server import serve  # The HTTP modules would slow every command's start.

    serve(port=port, open_browser=not no_browser, banks=banks)


@click.command()
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
@_banks_option
def site(folder: Path, banks: Path | None) -> None:
    """Write the game as a static site.

    The files in DIR work on any web host, under any path. Run it again to update them: it replaces
    only files that it wrote itself, and deletes none.

    \b
    Examples:
      golfsolve site public/golf
      golfsolve site public/putt-putt --banks my-banks
    """
    click.echo(write_site(folder, banks))


COMMANDS = (play, site)
