"""Asking a person for a layout, a line at a time. After a mistake, only that line is asked for again."""

import sys
from collections.abc import Sequence
from contextlib import suppress

import click

from golfsolve.errors import InputError
from golfsolve.formats.notation.cards import fill_suits, split_cards
from golfsolve.formats.notation.layouts import Layout, Pile, check_no_repeats
from golfsolve.game.cards import HIDDEN
from golfsolve.game.deal import COLUMN_CARDS, COLUMN_HEIGHT, COLUMNS, STOCK_SIZE
from golfsolve.messages import counted

UNDO_WORDS = ("u", "undo", "back")
_QUIT_WORDS = ("quit", "exit")
_INTRODUCTION = """\
Type each column from its buried card to its exposed card, with suits or without:
`7C 2D 6S QH 10H`, or `7 2 6 Q T`. Rows of seven cards will do too.
`u` takes a line back, and `quit` stops."""


def ask(prompt: str) -> str:
    """One line of the answer. Raises EOFError if the person quits."""
    if sys.stdin is None:
        raise EOFError
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (Importing it gives `input` line editing.)
    try:
        answer = input(f"{prompt}: ").strip()
    except UnicodeDecodeError:
        answer = "\N{REPLACEMENT CHARACTER}"
    except EOFError:
        click.echo()
        raise
    if not sys.stdin.isatty():
        click.echo(answer if answer.isprintable() else ascii(answer))  # As a terminal would show it.
    if answer.lower() in _QUIT_WORDS:
        raise EOFError
    return answer


def explain_refusal(error: Exception) -> None:
    """Say why an answer was refused."""
    click.echo(f"Not accepted: {error}.")


def ask_layout() -> Layout:
    """The layout at the start of a game, with its stock hidden."""
    click.echo(_INTRODUCTION)
    lines: list[list[str]] = []
    while len(cards := [card for line in lines for card in line]) <= COLUMN_CARDS:
        answer = ask(_prompt(lines, len(cards)))
        try:
            if answer.lower() in UNDO_WORDS:
                lines = lines[:-1]
            elif answer:
                lines.append(_checked_line(lines, cards, split_cards(answer)))
        except InputError as error:
            explain_refusal(error)
    if _are_rows(lines):
        columns = [cards[start:COLUMN_CARDS:COLUMNS] for start in range(COLUMNS)]
    else:
        columns = [cards[start : start + COLUMN_HEIGHT] for start in range(0, COLUMN_CARDS, COLUMN_HEIGHT)]
    return Layout(
        [Pile(f"column {number}", column) for number, column in enumerate(columns, start=1)],
        Pile("the foundation", cards[COLUMN_CARDS:]),
        Pile("the stock", [HIDDEN] * STOCK_SIZE),
    )


def _are_rows(lines: Sequence[Sequence[str]]) -> bool:
    return bool(lines) and len(lines[0]) == COLUMNS


def _prompt(lines: list[list[str]], typed: int) -> str:
    if typed == COLUMN_CARDS:
        return "The card on the foundation"
    return f"Row {len(lines) + 1}" if _are_rows(lines) else f"Column {typed // COLUMN_HEIGHT + 1}"


def _checked_line(lines: list[list[str]], earlier: list[str], cards: list[str]) -> list[str]:
    missing = COLUMN_CARDS - len(earlier)
    if not missing:
        fits, wanted = len(cards) == 1, "the foundation shows 1"
    elif _are_rows(lines or [cards]):
        fits, wanted = len(cards) == COLUMNS, f"a row has {COLUMNS}"
    else:  # One line may hold several columns, and the starter after the last.
        fits = len(cards) in (*range(COLUMN_HEIGHT, missing + 1, COLUMN_HEIGHT), missing + 1)
        wanted = f"a column has {COLUMN_HEIGHT}. A game in progress needs --input"
    if not fits:
        raise InputError(f"that is {counted(len(cards), 'card')}, and {wanted}")
    try:
        check_no_repeats([Pile("", earlier + cards)])
        fill_suits(earlier + cards)
    except InputError as error:
        raise InputError(f"{error}. If the mistake is in an earlier line, go back with `u`") from None
    return cards
