"""The loop that every reader shares: parse each row, and give each fault its place."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias, TypeVar

from golfsolve.errors import InputError
from golfsolve.formats.text.input import TextInput
from golfsolve.messages import error_at

S = TypeVar("S")
T = TypeVar("T")
Rows: TypeAlias = Iterable[tuple[int, S] | InputError]
"""Each row with its line number, or the error for a row that could not be read."""


def parse_rows(
    source: TextInput, rows: Rows[S], parse: Callable[[S, int, int], T]
) -> Iterator[T | InputError]:
    """For each row, `parse(row, line number, position from 1)`, or its error."""
    for position, item in enumerate(rows, start=1):
        if isinstance(item, InputError):
            yield item
            continue
        number, row = item
        try:
            yield parse(row, number, position)
        except InputError as error:
            yield error_at(source.place(number, position), error)
