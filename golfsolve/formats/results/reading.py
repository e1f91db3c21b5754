"""The rows of a `classify` or `rate` output, read back."""

import os
import re
from collections.abc import Iterator

from golfsolve.errors import InputError
from golfsolve.formats.results.columns import CLASSIFY_COLUMNS, KNOWN_COLUMNS, respell
from golfsolve.formats.text.input import TextInput, open_input
from golfsolve.formats.text.json_values import as_row, kind_of, named_members, opens_json, read_json_values
from golfsolve.formats.text.tables import Header, parse_header, read_table
from golfsolve.messages import error_at, quoted

_Rows = Iterator[tuple[int, dict[str, str] | InputError]]

_CLASSIFY_COLUMNS = frozenset(CLASSIFY_COLUMNS)
_VERDICTS = ("true", "false")
_HIGHEST_DIFFICULTY = 100
_NUMBER = re.compile(r"(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?")
_VERDICT_CELL = re.compile(r'(?:^|[,;\t|])[ "]*+(?:true|false)[ "]*+(?:$|[,;\t|])', re.IGNORECASE)
_NO_VERDICTS = "there is no `winnable` column: give the output of `classify` or `rate`"


def read_results(source: str | os.PathLike[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Stream each row's line number and its known columns, from CSV or JSONL.

    `winnable` is `true` or `false`, and `difficulty`, if there is one, is empty or a number from 0 to 100.
    """
    with open_input(source) as opened:
        number = None
        for number, row in _read_rows(opened):
            try:
                if isinstance(row, InputError):
                    raise row
                _check(row)
            except InputError as error:
                raise opened.error(number, error) from None
            yield number, row
        if number is None:
            raise error_at(opened.name, "there are no rows of results")


def _read_rows(source: TextInput) -> _Rows:
    number, text = next(source.head())
    if opens_json(text):
        return _read_json_rows(source)
    header = _find_header(source)
    if header is None:
        raise source.error(number, _NO_VERDICTS)
    return read_table(source, header, whole_rows=True)


def _find_header(source: TextInput) -> Header | None:
    found = None
    for line in source.head():
        source.check_length(line)
        if _VERDICT_CELL.search(line[1]):  # A row must not pass for a title.
            break
        if (header := parse_header(line)) and "winnable" in header.columns:
            found = header
            if not header.may_be_title:
                break
        elif found:
            break
    return found


def _read_json_rows(source: TextInput) -> _Rows:
    for top in read_json_values(source):
        if isinstance(top, InputError):
            raise top
        if isinstance(top.value, list):
            yield from zip(top.item_lines(), map(_json_row, top.value), strict=True)
        else:
            yield top.number, _json_row(top.value)


def _json_row(value: object) -> dict[str, str] | InputError:
    if not isinstance(value, dict):
        return InputError(f"a row of results must be an object, not {kind_of(value)}")
    try:
        return as_row(named_members(value), KNOWN_COLUMNS)
    except InputError as error:
        return error


def _check(row: dict[str, str]) -> None:
    if row.keys() <= _CLASSIFY_COLUMNS and row.get("winnable") in _VERDICTS:
        return  # The longest files are plain `classify` output.
    respell(row)
    if "winnable" not in row:
        raise InputError(_NO_VERDICTS)
    if row["winnable"] not in _VERDICTS:
        raise InputError(f"`winnable` must be true or false, not {quoted(row['winnable'])}")
    difficulty = row.get("difficulty")
    if difficulty and not (_NUMBER.fullmatch(difficulty) and float(difficulty) <= _HIGHEST_DIFFICULTY):
        raise InputError(
            f"`difficulty` must be a number from 0 to {_HIGHEST_DIFFICULTY}, not {quoted(difficulty)}"
        )
