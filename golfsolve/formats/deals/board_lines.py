"""Finding the lines of each board in a text, among titles and whatever else was copied with them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from golfsolve.formats.deals.places import has_place, is_placed
from golfsolve.formats.deals.rows import EMPTY, are_rows, cells_of, ruler_in
from golfsolve.formats.notation.cards import (
    SEPARATOR,
    SEPARATORS,
    holds_cards,
    is_card,
    may_be_cards,
    split_words,
)
from golfsolve.formats.text.input import Line, TextInput, is_filler
from golfsolve.game.variant import CLASSIC, Variant
from golfsolve.game.variant_keys import MOST_TABLEAU_CARDS

NEEDED_LABELS = ("Talon", "Foundations")
FACE_DOWN = re.compile(r"<([^\s<>]{1,4})>")
PILE_MARK = re.compile(
    rf"^{SEPARATOR}*+(?::|(?:(?:col(?:umn)?|pile|row)\s*+)?(?P<number>[0-9]{{1,2}})"
    r"(?:\s*+:(?![0-9]{2}\b)|[.)](?=\s+\S)))",
    re.IGNORECASE,
)
"""What may come before a pile's cards: `:`, `3:`, `3.` or `Column 3:`. A time of day does not match."""

_LABEL = re.compile(
    rf"{SEPARATOR}*+(?:(?P<Talon>talon|(?P<stock>stock)(?:, next card first)?)|(?P<Foundations>foundations?)"
    r"|(?P<Unseen>unseen)|(?P<Gone>gone))\s*+:",
    re.IGNORECASE,
)
_OWN_TITLE = re.compile(r"Deal .*?, (?:variant (?P<variant>[^,]*+), )?ranks [a-z-]++, draw [a-z]++\)")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_MOST_LINES = 2 * MOST_TABLEAU_CARDS  # Enough to name any fault, in constant memory.


@dataclass(slots=True)
class Board:
    """The lines of one board, without their labels."""

    number: int
    game: str | None = None
    """The variant's name in the title that golfsolve prints."""
    ruler: re.Match[str] | None = None
    """The column numbers above the rows."""
    labelled: dict[str, Line] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)
    certain_lines: list[Line] = field(default_factory=list)
    """Those of `lines` that cannot be titles, as `-`, `2` or `S3` can."""
    blanks: set[int] = field(default_factory=set)
    """The numbers of its blank lines, which may be empty piles."""
    labels_follow: bool = False

    def is_complete(self, variant: Variant) -> bool:
        """Whether it has a line for each pile, or a full one for each row."""
        if len(self.lines) == len(variant.piles):
            return True
        cards = sum(len(cells_of(without_marks(text))) for _, text in self.lines)
        return cards == variant.tableau_size and are_rows(self.lines, variant)

    def takes_label(self, label: str) -> bool:
        """Whether a line with this label belongs here, and not to the next board."""
        is_in_place = label not in NEEDED_LABELS or self.labels_follow or not self.certain_lines
        return is_in_place and label not in self.labelled

    def takes_doubtful(self, line: Line, variant: Variant) -> bool:
        """Whether a line that may be either a pile or a title is kept as a pile."""
        if self.certain_lines and variant.moves_by_place and is_placed(self.certain_lines[0][1]):
            return False
        is_apart = not without_marks(line[1]).strip() or (self.lines and self.lines[-1][0] < line[0] - 1)
        return not (is_apart and self.is_complete(variant))

    def add(self, line: Line, is_certain: bool) -> None:
        """Keep a line of cards."""
        self.labels_follow |= bool(self.ruler or is_placed(line[1])) and not self.labelled
        for lines in (self.lines, self.certain_lines) if is_certain else (self.lines,):
            if len(lines) <= _MOST_LINES:
                lines.append(line)


def split_boards(source: TextInput, variant: Variant) -> Iterator[Board]:
    """Each board. Any other line is a title: if it was a mistyped column, its board is a column short."""
    board = game = None
    for number, line in source:
        label, text = _split_label(_as_seen(line))
        ruler, title = (None, None) if label else (ruler_in(text, variant), _OWN_TITLE.match(text))
        if board and _starts_another(board, label, ruler, text, variant):
            yield board
            board = None
        if title:
            game = title["variant"] or str(CLASSIC)
        elif not label and board and board.game and board.labels_follow and board.labelled:
            continue  # What `solve` prints below a board, such as `Moves: 2D3D`, may look like cards.
        elif not label and is_filler(text):
            if board and number - board.number <= _MOST_LINES and not text.strip(SEPARATORS):
                board.blanks.add(number)
        elif label or ruler or is_column(text):
            board, game = board or Board(number, game), None
            if label:
                board.labelled[label] = (number, text)
            elif ruler:
                board.ruler = ruler
            else:
                board.add((number, text), is_certain=True)
        elif board and may_be_column(text) and board.takes_doubtful((number, text), variant):
            board.add((number, text), is_certain=False)
    if board and (board.labelled or board.lines):
        yield board


def opens_board(line: str, variant: Variant = CLASSIC) -> bool:
    """Whether `line` is the stock, the foundation, or the column numbers above a board."""
    line = _as_seen(line)
    if _split_label(line)[0] in NEEDED_LABELS:
        return True
    return len(variant.piles) > 1 and ruler_in(line, variant) is not None  # A lone `1` is a seed.


def is_column(line: str) -> bool:
    """Whether `line` is certainly meant as cards of the tableau, though it may be mistyped."""
    words = split_words(text := without_marks(line))
    return holds_cards(text) or 2 * sum(map(is_card, words)) > len(words) or has_place(line)


def may_be_column(line: str) -> bool:
    """Whether `line` can be a column or a row, in any spelling."""
    words = split_words(without_marks(line))
    if not words:
        return bool(PILE_MARK.match(line))
    return 2 * sum(may_be_cards(word) or bool(EMPTY.fullmatch(word)) for word in words) > len(words)


def without_marks(text: str) -> str:
    """A pile's cards, without its number or the brackets of face-down cards."""
    text = PILE_MARK.sub("", text)
    return FACE_DOWN.sub(r"\1", text) if "<" in text else text


def _starts_another(
    board: Board, label: str | None, ruler: re.Match[str] | None, text: str, variant: Variant
) -> bool:
    if label:
        return not board.takes_label(label)
    if ruler:
        return bool(board.ruler and board.labelled) or board.is_complete(variant)
    return bool(_OWN_TITLE.match(text) or (board.labels_follow and board.labelled and is_placed(text)))


def _as_seen(line: str) -> str:
    """A line without what copying it from a terminal or a web page leaves in it."""
    return _COLOUR.sub("", line).replace("\N{NO-BREAK SPACE}", " ")


def _split_label(line: str) -> tuple[str | None, str]:
    match = _LABEL.match(line)
    if not match or (match["stock"] and not may_be_column(line[match.end() :])):  # `Stock: 16 cards`
        return None, line
    return match.lastgroup, line[match.end() :]
