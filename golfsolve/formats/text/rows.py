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
OnInvalid: TypeAlias = Callable[[InputError], None] | None


def valid_only(
    items: Iterable[T | InputError], on_invalid: OnInvalid, source: TextInput, what: str, nothing: str
) -> Iterator[T]:
    """The items that are not errors. An error is raised, unless there is an `on_invalid` to pass it to.

    Messages call the items `what`, and say `nothing` if the input has no rows at all.
    """
    found_valid = found_invalid = False
    for item in items:
        if not isinstance(item, InputError):
            found_valid = True
            yield item
        elif on_invalid:
            found_invalid = True
            on_invalid(item)
        else:
            raise item
    if not found_valid:
        raise error_at(
            source.name, f"no {what} are left, since every row is invalid" if found_invalid else nothing
        )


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
