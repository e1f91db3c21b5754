"""Rows of results as CSV or JSON lines."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from golfsolve.formats.results.columns import Column, csv_text
from golfsolve.formats.text.limits import MAX_LINE_LENGTH

Values = Mapping[str, Sequence[Any]]
"""A sequence of plain Python values for each column, by name. A value that is missing is None."""

_FORMAT_NAMES = {"csv": "CSV", "jsonl": "JSON lines", "parquet": "Parquet"}
_FORMAT_OF_SUFFIX = {
    ".csv": "csv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".parquet": "parquet",
    ".pq": "parquet",
}
_UNWRITTEN_SUFFIXES = (
    ".xlsx",
    ".xls",
    ".ods",
    ".tsv",
    ".feather",
    ".arrow",
    ".pkl",
    ".npy",
    ".db",
    ".sqlite",
    ".gz",
    ".bz2",
    ".xz",
    ".zst",
    ".zip",
)


@dataclass(frozen=True)
class Layout:
    """The columns of an output, and its format."""

    columns: tuple[Column, ...]
    as_csv: bool
    """If not, JSON lines."""

    def header(self) -> bytes:
        """What the output starts with."""
        return f"{','.join(column.name for column in self.columns)}\n".encode() if self.as_csv else b""

    def rows(self, values: Values) -> bytes:
        """A line for each row of `values`."""
        if self.as_csv:
            template = ",".join("{}" for _ in self.columns) + "\n"
        else:
            template = "{{" + ", ".join(f'"{column.name}": {{}}' for column in self.columns) + "}}\n"
        cells = [self._cells(column, values[column.name]) for column in self.columns]
        return "".join(map(template.format, *cells)).encode()

    def opens(self, file: BinaryIO) -> bool:
        """Whether the first line of `file` has just these columns."""
        line = file.readline(MAX_LINE_LENGTH)
        if self.as_csv:
            return line == self.header()
        try:
            return list(json.loads(line)) == [column.name for column in self.columns]
        except (ValueError, TypeError, RecursionError):
            return False

    def _cells(self, column: Column, values: Sequence[Any]) -> list[str]:
        spell: Callable[[Any], str]
        if column.kind == "truth":
            spell = {False: "false", True: "true"}.__getitem__
        elif column.kind != "text":
            spell = f"{{:{column.digits}}}".format
        elif isinstance(values, range):  # Seeds need no escaping, and the longest runs hold little else.
            spell = str if self.as_csv else '"{}"'.format
        else:
            spell = (
                (lambda value: csv_text(str(value)))
                if self.as_csv
                else (lambda value: json.dumps(str(value)))
            )
        nothing = "" if self.as_csv else "null"
        return [nothing if value is None else spell(value) for value in values]


def misleading_name(path: Path, format: str) -> str | None:
    """A warning, if the file's name promises something other than `format`."""
    suffix, written = (
        path.suffix.lower(),
        f"Warning: {path} will hold {_FORMAT_NAMES[format]}, despite its name",
    )
    if (promised := _FORMAT_OF_SUFFIX.get(suffix, format)) != format:
        return f"{written}. For {_FORMAT_NAMES[promised]}, use --format {promised}"
    return f"{written}: golfsolve writes no {suffix} files" if suffix in _UNWRITTEN_SUFFIXES else None
