"""A board as it lies on the table, with each column's exposed card at its foot."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any


def draw_board(
    columns: Sequence[Sequence[str]], foundation: str, stock: Sequence[str], unseen: Sequence[str] = ()
) -> str:
    """The text of a board, which `--input` reads back."""
    rows = [range(1, len(columns) + 1), *zip_longest(*columns, fillvalue="")]
    lines = ["".join(f"{cell:>4}" for cell in row).rstrip() for row in rows]
    lines += ["", f"Foundation: {foundation}"]
    lines.append(f"Stock, next card first: {' '.join(stock)}" if stock else "Stock: empty")
    if unseen:
        lines.append(f"Unseen: {' '.join(unseen)}")
    return "\n".join(lines)


class ShownAsBoard:
    """Makes a notebook show `str` of a value, in place of its `repr`."""

    __slots__ = ()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))
