"""Boards, lines and tables as text for people."""

import re
from collections.abc import Iterator, Sequence

from golfsolve.game.deal import COLUMNS, STOCK_SIZE
from golfsolve.game.position import COLUMN_MOVES, DRAW, Position

_NUMBER = re.compile(r"[-+0-9.,e%x]*")


def board_text(position: Position) -> str:
    """The position as it lies on the table, with each column's exposed card at its foot."""
    columns = [
        column[:height] for column, height in zip(position.deal.columns, position.heights, strict=True)
    ]
    rows = [
        [columns[column][row] if row < len(columns[column]) else "" for column in range(COLUMNS)]
        for row in range(max(position.heights))
    ]
    lines = ["".join(f"{cell:>4}" for cell in row).rstrip() for row in [list(COLUMN_MOVES), *rows]]
    stock = " ".join(position.deal.stock[position.draws :])
    piles = [
        f"Foundation: {position.foundation}",
        f"Stock, next card first: {stock}" if stock else "Stock: empty",
    ]
    return "\n".join([*lines, "", *piles])


def runs_text(start: Position, moves: str) -> str:
    """A line with one row for each foundation card that is turned up, and the run played on it."""
    return "\n".join(_runs(start, moves))


def _runs(start: Position, moves: str) -> Iterator[str]:
    runs: list[tuple[str, list[str]]] = [(f"On {start.foundation}", [])]
    for move, position in zip(moves, start.along(moves)[1:], strict=True):
        if move == DRAW:
            runs.append((f"Draw {position.foundation} ({STOCK_SIZE - position.draws} left)", []))
        else:
            runs[-1][1].append(f"{position.foundation} ({move})")
    for label, plays in runs if runs[0][1] else runs[1:]:
        yield f"  {label:<19}{'play ' + ', '.join(plays) if plays else ''}".rstrip()


def move_name(move: str) -> str:
    """`column 3` or `draw`."""
    return "draw" if move == DRAW else f"column {move}"


def table_text(rows: Sequence[Sequence[str]]) -> str:
    """Rows under the headings in the first, with numbers to the right and words to the left."""
    columns = []
    for cells in zip(*rows, strict=True):
        pad = str.rjust if all(_NUMBER.fullmatch(cell) for cell in cells[1:]) else str.ljust
        columns.append([pad(cell, max(map(len, cells))) for cell in cells])
    return "\n".join("  ".join(cells).rstrip() for cells in zip(*columns, strict=True))
