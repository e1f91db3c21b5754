"""Rows of results as CSV or JSON lines."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from golfsolve.errors import InputError
from golfsolve.formats.results.columns import OUTPUT_FORMATS, Column, csv_text

Values = Mapping[str, Sequence[Any]]
"""A sequence of plain Python values for each column, by name. A number that is missing is None."""


@dataclass(frozen=True)
class Layout:
    """The columns of an output, and its format."""

    columns: tuple[Column, ...]
    format: str = "csv"

    def __post_init__(self) -> None:
        if self.format not in OUTPUT_FORMATS:
            raise InputError(f"the format must be {' or '.join(OUTPUT_FORMATS)}, not {self.format!r}")

    def header(self) -> bytes:
        """What the output starts with."""
        return f"{','.join(column.name for column in self.columns)}\n".encode() if self._is_csv else b""

    def rows(self, values: Values) -> bytes:
        """A line for each row of `values`."""
        if self._is_csv:
            template = ",".join("{}" for _ in self.columns) + "\n"
        else:
            template = "{{" + ", ".join(f'"{column.name}": {{}}' for column in self.columns) + "}}\n"
        cells = [self._cells(column, values[column.name]) for column in self.columns]
        return "".join(map(template.format, *cells)).encode()

    @property
    def _is_csv(self) -> bool:
        return self.format == "csv"

    def _cells(self, column: Column, values: Sequence[Any]) -> list[str]:
        if column.kind == "truth":
            return ["true" if value else "false" for value in values]
        if column.kind != "text":
            nothing = "" if self._is_csv else "null"
            return [nothing if value is None else format(value, column.digits) for value in values]
        spell: Callable[[str], str] = csv_text if self._is_csv else json.dumps
        if isinstance(values, range):  # Seeds need no escaping, and the longest runs hold little else.
            spell = str if self._is_csv else '"{}"'.format
        return list(map(spell, map(str, values)))
