"""The `identify` command."""

from itertools import islice

import click

from golfsolve.api.dealers import identify as identify_dealers
from golfsolve.api.deals import read_deals
from golfsolve.formats.notation.cards import parse_deal
from golfsolve.formats.notation.seeds import parse_seed
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import Dealer
from golfsolve.messages import error_at


@click.command()
@click.argument("seed")
@click.argument("cards", nargs=-1)
@click.option(
    "--input", type=click.Path(allow_dash=True), metavar="FILE", help="A file that holds the layout."
)
def identify(seed: str, cards: tuple[str, ...], input: str | None) -> None:
    """Find the dealer that gives a game's layout for SEED.

    Give the layout as a card string, or in a file of any input format.

    \b
    Examples:
      golfsolve identify 7 --input my-deal.txt
      golfsolve deal 7 --deal-order rows | golfsolve identify 7 --input -
    """
    number = parse_seed(seed)
    if bool(cards) == (input is not None):
        raise click.UsageError("Give the layout once: as a card string, or with --input FILE.")
    dealers = identify_dealers(number, parse_deal(" ".join(cards)) if input is None else _only_layout(input))
    for dealer in dealers:
        click.echo(_flags(dealer))
    if not dealers:
        click.echo(
            f"None of the dealers gives this layout for seed {number}. "
            "Export the game's deals for --input, or give its shuffle to the Python API as a dealer function."
        )


def _only_layout(input: str) -> Deal:
    first, *more = islice(read_deals(input), 2)
    if more:
        raise error_at(more[0].place, "identify takes one layout, and this is a second")
    if first.deal is None:
        raise error_at(first.place, "identify needs the cards of the layout, and this is only a seed")
    return first.deal


def _flags(dealer: Dealer) -> str:
    options = f" --suit-order {dealer.suit_order} --deal-order {dealer.deal_order}"
    return f"--dealer {dealer.name}{options * (dealer.name == 'mulberry32')}"


COMMANDS = (identify,)
