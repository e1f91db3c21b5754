"""A board that is written as it lies on a screen, in rows."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from golfsolve.errors import InputError
from golfsolve.formats.notation.cards import split_cards, split_words
from golfsolve.formats.notation.layouts import Pile, PileError
from golfsolve.formats.text.input import Line
from golfsolve.game.variant import Variant
from golfsolve.messages import counted, quoted

EMPTY = re.compile(r"--?|[\N{EN DASH}\N{EM DASH}]|empty", re.IGNORECASE)


def ruler_in(text: str, variant: Variant) -> re.Match[str] | None:
    """The column numbers that may be written above the rows, if that is what `text` is."""
    return _ruler(len(variant.columns)).match(text) if variant.columns else None


def are_rows(lines: Sequence[Line], variant: Variant) -> bool:
    """Whether lines with no column numbers above them are rows, and not columns."""
    if not variant.columns:
        return False
    width, height = len(variant.columns), max(variant.columns)
    are_full = [len(cells_of(text)) == width for _, text in lines]
    if width > height:  # No column is as long as a full row.
        return len(lines) <= height and any(are_full)
    return width < height == len(lines) and all(are_full)


def cells_of(text: str) -> list[str]:
    """The words of a row, or its cards if it is one word."""
    words = split_words(text)
    with suppress(InputError):
        if len(words) == 1:
            return split_cards(text, hidden=True)
    return words


def read_row(line: Line, ruler: re.Match[str] | None, variant: Variant) -> Pile:
    """A row's card in each column, or an empty string for a gap."""
    number, text = line
    cells = cells_of(text)
    if len(cells) != (width := len(variant.piles)):
        if not ruler:
            cause = f"the row has {counted(len(cells), 'card')}, not {width}: write `-` in each gap"
            raise PileError(cause, number)
        cells = _cells_under(ruler, number, text)
    cards = []
    for index, cell in enumerate(cells, start=1):
        try:
            (card,) = (
                [""]
                if not cell or EMPTY.fullmatch(cell)
                else split_cards(cell, variant, hidden=variant.face_down)
            )
        except ValueError:
            raise PileError(f"{quoted(cell)}, in column {index}, is not a card", number) from None
        cards.append(card)
    return Pile("the row", cards, number)


def columns_of_rows(rows: Sequence[Pile], number: int, width: int) -> list[Pile]:
    """The columns that `rows` make, in a board that starts on line `number`."""
    columns = [Pile(f"column {index}", [], number) for index in range(1, width + 1)]
    for depth, row in enumerate(rows):
        for column, card in zip(columns, row.cards, strict=True):
            if card and len(column.cards) < depth:
                raise PileError(f"{column.name} has a gap above {card}", row.line)
            column.cards.extend(filter(None, [card]))
    return columns


@cache
def _ruler(width: int) -> re.Pattern[str]:
    return re.compile(" *+" + " ++".join(f"({number})" for number in range(1, width + 1)) + r"\s*+$")


def _cells_under(ruler: re.Match[str], number: int, text: str) -> list[str]:
    """The cells of a row with gaps, each found by the column number above it."""
    places = [ruler.start(group) for group in range(1, ruler.re.groups + 1)]
    words = list(re.finditer(r"\S+", text))
    cells = [next((word[0] for word in words if word.start() <= at < word.end()), "") for at in places]
    # Pasting may have dropped the spaces that held the gaps.
    is_squeezed = len(places) > 1 and places[1] - places[0] <= len("7 ")
    if is_squeezed or sum(map(bool, cells)) != len(words):
        raise PileError(
            f"the row has {counted(len(words), 'card')}, which are not under the column numbers: "
            "line them up, or write `-` in each gap",
            number,
        )
    return cells
