"""The options that commands share, and the values that they stand for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import click

from golfsolve.batch.runner import MOST_JOBS, Runner
from golfsolve.batch.sources import Source, file_source, seed_source, source_of
from golfsolve.errors import InputError
from golfsolve.formats.notation.cards import parse_deal
from golfsolve.formats.notation.seeds import parse_seed_ranges
from golfsolve.game.cards import SUITS
from golfsolve.game.dealers import DEAL_ORDERS, DEALER_NAMES, Dealer
from golfsolve.game.rules import DRAW_RULES, RANK_RULES, Rules

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


@dataclass(frozen=True)
class Deals:
    """The deals that the command line names."""

    arguments: tuple[str, ...]
    input: str | None
    skip_invalid: bool
    dealer: Dealer

    @property
    def given(self) -> bool:
        """Whether it names any."""
        return bool(self.arguments) or self.input is not None

    def source(self, rules: Rules | None = None) -> Source:
        """The deals. A warning follows if their file speaks of other `rules`."""
        if bool(self.arguments) == (self.input is not None):
            raise click.UsageError("Give seeds or --input FILE" + (", not both." if self.arguments else "."))
        if self.input is not None:
            return file_source(self.input, self.dealer, rules, self.skip_invalid)
        if _is_card_string(self.arguments[0]):
            return source_of([parse_deal(cards) for cards in self.arguments], self.dealer)
        return seed_source(parse_seed_ranges(self.arguments), self.dealer)


def _is_card_string(argument: str) -> bool:
    return sum(character.upper() in "AJQK" for character in argument) >= 8


def bundle(name: str, make: Callable[..., object], **parameters: Decorator) -> Decorator:
    """A decorator that adds `parameters` to a command, and hands it `make` of their values as `name`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_bundle(**values: Any) -> None:
            made = make(**{key: values.pop(key) for key in parameters})
            command(**values, **{name: made})

        bundled: Command = with_bundle
        for add_parameter in reversed(parameters.values()):
            bundled = add_parameter(bundled)
        return bundled

    return decorate


def _dealer(dealer: str, suit_order: str | None, deal_order: str | None) -> Dealer:
    if dealer != "mulberry32" and (suit_order or deal_order):
        raise InputError(f"--suit-order and --deal-order are for mulberry32; {dealer} has its own")
    return Dealer(dealer, SUITS if suit_order is None else suit_order.upper(), deal_order or DEAL_ORDERS[0])


def _deals(seeds: tuple[str, ...], input: str | None, skip_invalid: bool, **dealer: Any) -> Deals:
    return Deals(seeds, input, skip_invalid, _dealer(**dealer))


def _choice(flag: str, choices: tuple[str, ...], text: str) -> Decorator:
    return click.option(flag, type=click.Choice(choices), default=choices[0], show_default=True, help=text)


dealer_option = _choice("--dealer", DEALER_NAMES, "The shuffle that turns a seed into a deal.")

deal_options = bundle(
    "deals",
    _deals,
    seeds=click.argument("seeds", nargs=-1),
    input=click.option(
        "--input",
        type=click.Path(allow_dash=True, readable=False),
        metavar="FILE",
        help="Read deals from FILE, or from standard input for -. The format is detected.",
    ),
    skip_invalid=click.option(
        "--skip-invalid", is_flag=True, help="Report bad rows of the input, and go on."
    ),
    dealer=dealer_option,
    suit_order=click.option(
        "--suit-order",
        metavar="SUITS",
        help=f"mulberry32: the deck's suits before the shuffle.  [default: {SUITS}]",
    ),
    deal_order=click.option(
        "--deal-order",
        type=click.Choice(DEAL_ORDERS),
        help=f"mulberry32: how the shuffled deck is laid out.  [default: {DEAL_ORDERS[0]}]",
    ),
)

rule_options = bundle(
    "rules",
    Rules,
    ranks=_choice("--ranks", RANK_RULES, "Which ranks play on which."),
    draw=_choice("--draw", DRAW_RULES, "Draw at any time, or only when nothing plays."),
)

runner_options = bundle(
    "runner",
    Runner,
    jobs=click.option(
        "-j",
        "--jobs",
        type=click.IntRange(1, MOST_JOBS),
        metavar="N",
        help="Threads.  [default: every usable core]",
    ),
    scheduler=click.option(
        "--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler."
    ),
)

quiet_option = click.option("-q", "--quiet", is_flag=True, help="Show no progress bar.")


def format_option(*choices: str) -> Decorator:
    """`--format`, with the first choice as its default."""
    return _choice("--format", choices, "How to print the result.")
