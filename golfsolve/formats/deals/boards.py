"""Boards as text: PySol's, with labelled lines above the columns, and the ones that golfsolve prints."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from golfsolve.errors import InputError
from golfsolve.formats.deals.entry import Entry, entry_of
from golfsolve.formats.deals.rows import NO_CARD, RULER, cells_of, columns_of_rows, is_full_row, read_row
from golfsolve.formats.notation.cards import (
    SEPARATOR,
    holds_cards,
    is_card,
    may_be_cards,
    split_cards,
    split_words,
)
from golfsolve.formats.notation.layouts import (
    BLACK_HOLE_PILES,
    Layout,
    Pile,
    PileError,
    check_no_repeats,
    check_starter,
    position_of,
    refuse_other_games,
)
from golfsolve.formats.text.input import Line, TextInput, is_filler
from golfsolve.game.deal import COLUMN_CARDS, COLUMN_HEIGHT, COLUMNS, Deal
from golfsolve.game.position import Position

_LABEL = re.compile(
    rf"{SEPARATOR}*+(?:(?P<Talon>talon|(?P<stock>stock)(?:, next card first)?)|(?P<Foundations>foundations?)"
    r"|(?P<Unseen>unseen)|(?P<Gone>gone))\s*+:",
    re.IGNORECASE,
)
_NEEDED_LABELS = ("Talon", "Foundations")
_COLUMN_MARK = re.compile(f"^{SEPARATOR}*+:")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


@dataclass(slots=True)
class _Board:
    """The lines of one board, without their labels."""

    number: int
    ruler: re.Match[str] | None = None
    """The column numbers above the rows."""
    labelled: dict[str, Line] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)
    certain_lines: list[Line] = field(default_factory=list)
    """Those of `lines` that cannot be titles, as `-`, `2` or `S3` can."""
    labels_follow: bool = False

    @property
    def is_laid_out(self) -> bool:
        """Whether column numbers that come now belong to the next board."""
        return bool(self.ruler and self.labelled) or _is_complete(self.lines)

    def takes(self, label: str) -> bool:
        """Whether a line with this label belongs here, and not to the next board."""
        is_in_place = label not in _NEEDED_LABELS or self.labels_follow or not self.certain_lines
        return is_in_place and label not in self.labelled

    def has_ended(self, number: int) -> bool:
        """Whether line `number` comes after a gap below a complete board."""
        return _is_complete(self.lines) and self.lines[-1][0] < number - 1

    def add(self, line: Line, is_certain: bool) -> None:
        """Keep a line of cards, up to a limit: enough lines to name any fault, in constant memory."""
        self.labels_follow |= bool(self.ruler) and not self.labelled
        for lines in (self.lines, self.certain_lines) if is_certain else (self.lines,):
            if len(lines) <= 2 * BLACK_HOLE_PILES:
                lines.append(line)


def format_board(deal: Deal) -> str:
    """`deal` as PySol writes it and black-hole-solve reads it."""
    columns = "".join(" ".join(column) + "\n" for column in deal.columns)
    return f"Talon: {' '.join(deal.stock)}\nFoundations: {deal.starter}\n{columns}"


def opens_board(line: str) -> bool:
    """Whether `line` is the stock, the foundation, or the column numbers above a board."""
    line = _as_seen(line)
    return _split_label(line)[0] in _NEEDED_LABELS or RULER.match(line) is not None


def is_column(line: str) -> bool:
    """Whether `line` is certainly meant as a column, though it may be mistyped."""
    words = split_words(_COLUMN_MARK.sub("", line))
    return holds_cards(line) or 2 * sum(map(is_card, words)) > len(words)


def may_be_column(line: str) -> bool:
    """Whether `line` can be a column or a row, in any spelling."""
    words = split_words(_COLUMN_MARK.sub("", line))
    return 2 * sum(may_be_cards(word) or bool(NO_CARD.fullmatch(word)) for word in words) > len(words)


def read_boards(source: TextInput, in_progress: bool) -> Iterator[Entry | InputError]:
    """An entry or an error for each board."""
    for number, board in enumerate(_split_boards(source), start=1):
        try:
            yield entry_of(str(number), source.place(board.number), _position(source, board, in_progress))
        except InputError as error:
            yield error


def parse_board(text: str) -> Position:
    """The position that the text of one board shows, under the default rules."""
    source = TextInput("the board", io.StringIO(text, newline=None))
    boards = list(_split_boards(source))
    if len(boards) != 1:
        raise InputError(f"expected one board, not {len(boards)}")
    return _position(source, boards[0], in_progress=True)


def _as_seen(line: str) -> str:
    """A line without what copying it from a terminal or a web page leaves in it."""
    return _COLOUR.sub("", line).replace("\N{NO-BREAK SPACE}", " ")


def _split_label(line: str) -> tuple[str | None, str]:
    match = _LABEL.match(line)
    if not match or (match["stock"] and not may_be_column(line[match.end() :])):  # `Stock: 16 cards`
        return None, line
    return match.lastgroup, line[match.end() :]


def _split_boards(source: TextInput) -> Iterator[_Board]:
    # Any other line is a title. If it was a mistyped column, its board is refused as a column short.
    board = None
    for number, line in source:
        label, text = _split_label(_as_seen(line))
        ruler = None if label else RULER.match(text)
        if board and (not board.takes(label) if label else ruler and board.is_laid_out):
            yield board
            board = None
        if label:
            board = board or _Board(number)
            board.labelled[label] = (number, text)
        elif ruler:
            board = board or _Board(number)
            board.ruler = ruler
        elif is_filler(text):
            continue
        elif is_column(text):
            board = board or _Board(number)
            board.add((number, _COLUMN_MARK.sub("", text)), is_certain=True)
        elif board and may_be_column(text) and not board.has_ended(number):
            board.add((number, _COLUMN_MARK.sub("", text)), is_certain=False)
    if board and (board.labelled or board.lines):
        yield board


def _is_complete(lines: Sequence[Line]) -> bool:
    return len(lines) == COLUMNS or (len(lines) == COLUMN_HEIGHT and all(map(is_full_row, lines)))


def _position(source: TextInput, board: _Board, in_progress: bool) -> Position:
    try:
        return position_of(_layout(board), in_progress)
    except InputError as error:
        raise source.error(error.line if isinstance(error, PileError) else board.number, error) from None


def _layout(board: _Board) -> Layout:
    lines = board.lines
    if (
        lines != board.certain_lines
        and sum(len(cells_of(text)) for _, text in board.certain_lines) == COLUMN_CARDS
    ):
        lines = board.certain_lines  # They hold every card, so the others are titles.
    piles = {
        label: _pile(f"the `{label}:` line", line, hidden=label == "Talon")
        for label, line in board.labelled.items()
    }
    for label in _NEEDED_LABELS:
        if label not in piles:
            stock_size = len(piles["Talon"].cards) if "Talon" in piles else 0
            refuse_other_games([len(split_words(text)) for _, text in lines], stock_size)
            check_starter(0, stock_size)
            raise InputError(f"the board has no `{label}:` line above its columns")
    # No column has seven cards, so such lines can only be rows.
    if len(lines) <= COLUMN_HEIGHT and (board.ruler or any(map(is_full_row, lines))):
        rows = [read_row(line, board.ruler) for line in lines]
        check_no_repeats([*rows, *piles.values()])  # Here, while each card still has its own line.
        columns = columns_of_rows(rows, board.number)
    else:
        columns = [_pile(f"column {index}", line) for index, line in enumerate(lines, start=1)]
    return Layout(columns, piles["Foundations"], piles["Talon"], piles.get("Unseen"), piles.get("Gone"))


def _pile(name: str, line: Line, hidden: bool = False) -> Pile:
    number, text = line
    try:
        is_empty = len(words := split_words(text)) == 1 and NO_CARD.fullmatch(words[0])
        return Pile(name, [] if is_empty else split_cards(text, hidden=hidden), number)
    except InputError as error:
        raise PileError(error, number) from None
