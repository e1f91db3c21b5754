"""What the commands for one position share: finding it on the command line, and introducing it."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import click

from golfsolve.api.deals import check
from golfsolve.cli.options import Deals, Decorator
from golfsolve.cli.text import board_text
from golfsolve.errors import IllegalMoveError, InputError
from golfsolve.game.position import Position, parse_moves
from golfsolve.game.rules import Rules
from golfsolve.messages import counted, error_at


def moves_option(required: bool = False) -> Decorator:
    """`--moves`."""
    text = "The moves so far: a number plays that column (or, in some variants, that card), D draws."
    if required:
        return click.option("--moves", required=True, metavar="MOVES", help=text)
    return click.option("--moves", default="", metavar="MOVES", help=text)


@dataclass(frozen=True, slots=True)
class Game:
    """A deal or a typed board, and the moves given for it."""

    id: str
    dealer: str
    start: Position
    moves: str

    @property
    def position(self) -> Position:
        """The position after the moves."""
        return self.start.after(self.moves)

    @property
    def move_list(self) -> list[str]:
        """The moves one by one."""
        return self.start.deal.variant.split_moves(self.moves)

    @property
    def title(self) -> str:
        """`Deal 7 (mulberry32, ranks standard, draw any), after 2 moves`."""
        after = f", after {counted(len(self.move_list), 'move')}" if self.moves else ""
        return f"Deal {self.id} ({self.dealer}, {self.start.rules}){after}"

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        """Start the errors of a block with this game's id."""
        try:
            yield
        except (IllegalMoveError, InputError) as error:
            raise error_at(f"deal {self.id}", error) from None

    def echo_board(self, position: Position) -> None:
        """Print the title, and `position` below it."""
        click.echo(f"{self.title}\n\n{board_text(position)}\n")

    def echo_json(self, result: Mapping[str, object]) -> None:
        """Print what was asked and its `result`, as one line."""
        start = self.start
        asked = {
            "id": self.id,
            "cards": start.deal.known_cards,
            "dealer": self.dealer,
            **start.rules.to_record(),
        }
        gone = {"gone": list(map(start.deal.spell, start.gone))} if start.gone else {}
        click.echo(json.dumps({**asked, "played": self.moves, **result, **gone}))


def games_of(deals: Deals, moves: str, rules: Rules, spaced: bool = False) -> Iterator[Game]:
    """Each game that the command line names. If `spaced`, a blank line is printed between them."""
    moves = parse_moves(moves, rules.variant)
    for number, item in enumerate(deals.source(rules, in_progress=True).each()):
        if number and spaced:
            click.echo()
        if item.entry and item.entry.deal:
            start = check(item.entry, rules=rules)
            if start.gone:
                _say_in_progress(item.entry.place, start)
        elif item.seed is None and deals.arguments:  # As typed, since it may have no suits.
            start = check(deals.arguments[number], rules=rules)
        else:
            start = check(item.deal(rules.variant), rules=rules)
        yield Game(item.id, item.dealer, start, moves)


def _say_in_progress(place: str, start: Position) -> None:
    """A short board may be a typing slip."""
    gone = " ".join(map(start.deal.spell, start.gone))
    note = f"read as a game in progress, after {counted(start.draws, 'draw')}. These cards have gone: {gone}"
    click.echo(f"{place}: {note}", err=True)
