"""PySol's board text: a `Talon:` line, a `Foundations:` line, and a line for each column."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from golfsolve.errors import InputError
from golfsolve.formats.deals.entry import Entry
from golfsolve.formats.notation.cards import SEPARATOR, holds_cards, is_card, split_cards, split_words
from golfsolve.formats.notation.layouts import (
    BLACK_HOLE_PILES,
    check_column_count,
    check_pile,
    refuse_black_hole,
)
from golfsolve.formats.text.input import Line, TextInput, is_filler
from golfsolve.game.deal import COLUMN_HEIGHT, STOCK_SIZE, Deal

_LABEL = re.compile(rf"{SEPARATOR}*+(?:(?P<Talon>talon)|(?P<Foundations>foundations?))\s*+:", re.IGNORECASE)
_LABELLED_SIZES = {"Foundations": 1, "Talon": STOCK_SIZE}  # In the order of a card string.
_COLUMN_MARK = re.compile(f"^{SEPARATOR}*+:")


@dataclass(slots=True)
class _Board:
    """The lines of one board, without their labels."""

    number: int
    labelled: dict[str, Line] = field(default_factory=dict)
    columns: list[Line] = field(default_factory=list)
    column_count: int = 0


def format_board(deal: Deal) -> str:
    """`deal` as PySol writes it and black-hole-solve reads it."""
    columns = "".join(" ".join(column) + "\n" for column in deal.columns)
    return f"Talon: {' '.join(deal.stock)}\nFoundations: {deal.starter}\n{columns}"


def opens_board(line: str) -> bool:
    """Whether `line` is a `Talon:` or a `Foundations:` line."""
    return _LABEL.match(line) is not None


def is_column(line: str) -> bool:
    """Whether `line` is meant as a column, though it may be mistyped."""
    words = split_words(_COLUMN_MARK.sub("", line))
    return holds_cards(line) or 2 * sum(map(is_card, words)) > len(words)


def read_boards(source: TextInput) -> Iterator[Entry | InputError]:
    """An entry or an error for each board."""
    for position, board in enumerate(_split_boards(source), start=1):
        try:
            yield Entry(str(position), source.place(board.number), _deal(source, board))
        except InputError as error:
            yield error


def _split_boards(source: TextInput) -> Iterator[_Board]:
    # Any other line is a title. Were it a ruined column, its board is refused for being a column short.
    board = None
    for number, text in source:
        if (match := _LABEL.match(text)) and (label := match.lastgroup):
            if board and (board.columns or label in board.labelled):
                yield board
                board = None
            board = board or _Board(number)
            board.labelled[label] = (number, text[match.end() :])
        elif not is_filler(text) and is_column(text):
            board = board or _Board(number)
            board.column_count += 1
            if len(board.columns) <= BLACK_HOLE_PILES:  # Enough to name the fault, in constant memory.
                board.columns.append((number, _COLUMN_MARK.sub("", text)))
    if board:
        yield board


def _deal(source: TextInput, board: _Board) -> Deal:
    try:
        refuse_black_hole([len(split_words(text)) for _, text in board.columns])
        for label in reversed(_LABELLED_SIZES):
            if label not in board.labelled:
                raise InputError(f"the board has no `{label}:` line above its columns")
        check_column_count(board.column_count)
    except InputError as error:
        raise source.error(board.number, error) from None

    piles = [(f"column {index}", line, COLUMN_HEIGHT) for index, line in enumerate(board.columns, start=1)]
    piles += [
        (f"the `{label}:` line", board.labelled[label], size) for label, size in _LABELLED_SIZES.items()
    ]
    numbered_cards = [
        (line[0], card) for name, line, size in piles for card in _pile(source, name, line, size)
    ]
    try:
        return Deal("".join(card for _, card in numbered_cards))
    except InputError as error:
        raise _at_repeat(source, numbered_cards, error) from None


def _pile(source: TextInput, name: str, line: Line, size: int) -> list[str]:
    number, text = line
    try:
        cards = split_cards(text)
        check_pile(name, cards, size)
    except InputError as error:
        raise source.error(number, error) from None
    return cards


def _at_repeat(source: TextInput, numbered_cards: list[tuple[int, str]], error: InputError) -> InputError:
    """`error`, placed on the first line that repeats a card: 52 true cards have no other way to be wrong."""
    first_lines: dict[str, int] = {}
    for number, card in sorted(numbered_cards):
        if card in first_lines:
            break
        first_lines[card] = number
    other = "" if first_lines[card] == number else f" ({card} is also on line {first_lines[card]})"
    return source.error(number, f"{error}{other}")
