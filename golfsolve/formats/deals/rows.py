"""A board that is written as it lies on a screen, in rows."""

import re
from collections.abc import Sequence

from golfsolve.formats.notation.cards import may_be_cards, split_cards, split_words
from golfsolve.formats.notation.layouts import Pile, PileError
from golfsolve.formats.text.input import Line
from golfsolve.game.deal import COLUMNS
from golfsolve.messages import counted, quoted

RULER = re.compile(" *+" + " ++".join(f"({number})" for number in range(1, COLUMNS + 1)) + r"\s*+$")
"""The column numbers that may be written above the rows."""
NO_CARD = re.compile(r"--?|[\N{EN DASH}\N{EM DASH}]|empty", re.IGNORECASE)


def is_full_row(line: Line) -> bool:
    """Whether `line` has a cell for each column."""
    return len(cells_of(line[1])) == COLUMNS


def cells_of(text: str) -> list[str]:
    """The words of a row, or its cards if it is one word."""
    words = split_words(text)
    return split_cards(text, hidden=True) if len(words) == 1 and may_be_cards(text) else words


def read_row(line: Line, ruler: re.Match[str] | None) -> Pile:
    """A row's card in each column, or an empty string for a gap."""
    number, text = line
    cells = cells_of(text)
    if len(cells) != COLUMNS:
        if not ruler:
            cause = f"the row has {counted(len(cells), 'card')}, not {COLUMNS}: write `-` in each gap"
            raise PileError(cause, number)
        cells = _cells_under(ruler, number, text)
    cards = []
    for index, cell in enumerate(cells, start=1):
        try:
            (card,) = [""] if not cell or NO_CARD.fullmatch(cell) else split_cards(cell)
        except ValueError:
            raise PileError(f"{quoted(cell)}, in column {index}, is not a card", number) from None
        cards.append(card)
    return Pile("the row", cards, number)


def columns_of_rows(rows: Sequence[Pile], number: int) -> list[Pile]:
    """The columns that `rows` make, in a board that starts on line `number`."""
    columns = [Pile(f"column {index}", [], number) for index in range(1, COLUMNS + 1)]
    for depth, row in enumerate(rows):
        for column, card in zip(columns, row.cards, strict=True):
            if card and len(column.cards) < depth:
                raise PileError(f"{column.name} has a gap above {card}", row.line)
            column.cards.extend(filter(None, [card]))
    return columns


def _cells_under(ruler: re.Match[str], number: int, text: str) -> list[str]:
    """The cells of a row with gaps, each found by the column number above it."""
    places = [ruler.start(group) for group in range(1, COLUMNS + 1)]
    words = list(re.finditer(r"\S+", text))
    cells = [next((word[0] for word in words if word.start() <= at < word.end()), "") for at in places]
    is_squeezed = places[1] - places[0] <= len("7 ")  # Pasting has dropped the spaces that held the gaps.
    if is_squeezed or sum(map(bool, cells)) != len(words):
        raise PileError(
            f"the row has {counted(len(words), 'card')}, which are not under the column numbers: "
            "line them up, or write `-` in each gap",
            number,
        )
    return cells
