"""The commands that look at one deal at a time: `deal`, `solve`, `hint` and `check`."""

import json
import textwrap
from collections.abc import Iterator
from dataclasses import asdict

import click

from golfsolve.api import deals as api
from golfsolve.batch.sources import Item
from golfsolve.cli.options import Deals, deal_options, format_option, rule_options
from golfsolve.cli.reporting import FAILED_PROOF
from golfsolve.cli.text import board_text, move_name, runs_text, table_text
from golfsolve.errors import IllegalMoveError
from golfsolve.formats.deals.boards import format_board
from golfsolve.formats.deals.solvitaire import to_solvitaire
from golfsolve.game.position import Position, parse_moves
from golfsolve.game.rules import Rules
from golfsolve.messages import counted, error_at

_MOVES_HELP = "The moves so far: 1-7 plays that column, D draws."
_moves_option = click.option("--moves", default="", metavar="MOVES", help=_MOVES_HELP)


@click.command()
@deal_options
@format_option("board", "cards", "json", "solvitaire")
def deal(deals: Deals, format: str) -> None:
    """Print the layout of each seed.

    `board` is PySol's text, `cards` the 104-character card string, and `json` (or `solvitaire`)
    Solvitaire's JSON, one deal a line. --input reads all of them back.

    \b
    Examples:
      golfsolve deal 7
      golfsolve deal 1-100 --dealer pysol --format cards
      golfsolve deal 7 --suit-order SHDC --deal-order rows --format json
    """
    for number, item in enumerate(deals.source().each()):
        if format == "board":
            click.echo("\n" * (number > 0) + format_board(item.deal()), nl=False)
        else:
            click.echo(item.deal().cards if format == "cards" else json.dumps(to_solvitaire(item.deal())))


@click.command()
@deal_options
@_moves_option
@rule_options
@format_option("text", "json")
def solve(deals: Deals, moves: str, rules: Rules, format: str) -> None:
    """Find a winning line, or the line that leaves fewest cards.

    The solver knows the stock. It also says how the deal rates, and why.

    \b
    Examples:
      golfsolve solve 2 --dealer pysol
      golfsolve solve 2 --dealer pysol --moves 3D --format json
    """
    for item, position in _positions(deals, moves, rules, format):
        solution = api.solve(position.deal, moves, rules=rules)
        rating = api.explain(position.deal, rules=rules)
        if format == "json":
            _echo_json(item, position, moves, {**asdict(solution), **rating._asdict()})
            continue
        if position.won:
            verdict = "The game is won."
        elif solution.winnable:
            verdict = "Winnable. Each card's column is in brackets:"
        else:
            verdict = f"Unwinnable. The best line leaves {counted(solution.cards_left, 'card')}"
            verdict += ":" if solution.moves else ", with nothing more to play."
        click.echo(f"{_heading(item, position, moves)}\n\n{verdict}")
        if solution.moves:
            click.echo(f"{runs_text(position, solution.moves)}\n\nMoves: {solution.moves}")
        grade = "" if rating.difficulty is None else f"Difficulty {rating.difficulty:.1f} ({rating.tier}). "
        click.echo("\n" + textwrap.fill(f"{'The deal as dealt: ' * bool(moves)}{grade}{rating.reason}", 80))


@click.command()
@deal_options
@_moves_option
@rule_options
@format_option("text", "json")
def hint(deals: Deals, moves: str, rules: Rules, format: str) -> None:
    """Say which moves keep the win, and by how many solutions.

    After a lost line, it names the move that threw the win away.

    \b
    Examples:
      golfsolve hint 2 --dealer pysol
      golfsolve hint 2 --dealer pysol --moves DDDDDD
    """
    for item, position in _positions(deals, moves, rules, format):
        advice = api.hint(position.deal, moves, rules=rules)
        if format == "json":
            choices = [
                {**asdict(choice), "solutions": str(choice.solutions), "keeps_win": choice.keeps_win}
                for choice in advice.choices
            ]
            _echo_json(item, position, moves, {**asdict(advice), "choices": choices})
            continue
        click.echo(_heading(item, position, moves) + "\n")
        if advice.choices:
            rows = [
                [
                    move_name(choice.move),
                    choice.card,
                    "yes" if choice.keeps_win else "no",
                    f"{choice.solutions:,}",
                ]
                for choice in advice.choices
            ]
            click.echo(table_text([["Move", "Card", "Keeps the win", "Solutions"], *rows]) + "\n")
        if advice.losing_move:
            played = parse_moves(moves)[: advice.losing_move]
            card = api.check(position.deal, played, rules=rules).foundation
            back = f"Go back to --moves {played[:-1]}" if played[:-1] else "Go back to the start"
            click.echo(f"Move {len(played)} ({move_name(played[-1])}, {card}) threw the win away. {back}")
        elif advice.winnable:
            click.echo("The game is won." if position.won else "The game can still be won.")
        else:
            click.echo("This deal cannot be won, whatever the moves.")


@click.command()
@deal_options
@click.option("--moves", required=True, metavar="MOVES", help=_MOVES_HELP)
@rule_options
def check(deals: Deals, moves: str, rules: Rules) -> None:
    """Replay a line, and name its first illegal move.

    The exit status is 1 if a move is illegal, and 0 if all are legal, whether or not they win.

    \b
    Example:
      golfsolve check 2 --dealer pysol --moves 3DD5
    """
    moves, all_legal = parse_moves(moves), True
    for item in deals.source(rules).each():
        try:
            end = api.check(item.deal(), moves, rules=rules)
        except IllegalMoveError as error:
            click.echo(f"Deal {item.id}: {error}.")
            all_legal = False
            continue
        left = f"{counted(end.cards_left, 'card')} left"
        outcome = "the game is won" if end.won else left if end.legal_moves() else f"the game is lost, {left}"
        click.echo(f"Deal {item.id}: {counted(len(moves), 'legal move')}; {outcome}.")
    if not all_legal:
        raise click.exceptions.Exit(FAILED_PROOF)


def _positions(deals: Deals, moves: str, rules: Rules, format: str) -> Iterator[tuple[Item, Position]]:
    for number, item in enumerate(deals.source(rules).each()):
        try:
            position = api.check(item.deal(), moves, rules=rules)
        except IllegalMoveError as error:
            raise error_at(f"deal {item.id}", error) from None
        if number and format == "text":
            click.echo()
        yield item, position


def _heading(item: Item, position: Position, moves: str) -> str:
    after = f", after {counted(len(parse_moves(moves)), 'move')}" if moves else ""
    return f"Deal {item.id} ({item.dealer}, {position.rules}){after}\n\n{board_text(position)}"


def _echo_json(item: Item, position: Position, moves: str, result: dict[str, object]) -> None:
    asked = {"id": item.id, "cards": position.deal.cards, "dealer": item.dealer, **asdict(position.rules)}
    click.echo(json.dumps({**asked, "played": parse_moves(moves), **result}))


COMMANDS = (deal, solve, hint, check)
