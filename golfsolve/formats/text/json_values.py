"""The values of a JSON document or of JSON lines, and their members as text."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import islice

from golfsolve.errors import InputError
from golfsolve.formats.results.columns import KNOWN_COLUMNS, column_name
from golfsolve.formats.text.documents import JsonValue, parse_values
from golfsolve.formats.text.input import TextInput, is_cut_short, is_filler
from golfsolve.formats.text.rows import Rows

# A bracket before a word, as in `[My deals]`, opens a title.
_OPENING = re.compile(r"\s*+(?:\{|\[(?!\s*+(?!null|true|false|NaN|Infinity)[^\W\d]))")


def opens_json(line: str) -> bool:
    """Whether `line` starts as a JSON object or array does."""
    return _OPENING.match(line) is not None


def read_json_rows(
    source: TextInput, rows_of: Callable[[JsonValue], Rows[object]] = JsonValue.items
) -> Rows[object]:
    """The rows that `rows_of` finds in each top-level value."""
    for top in _top_values(source):
        yield from [top] if isinstance(top, InputError) else rows_of(top)


def _top_values(source: TextInput) -> Iterator[JsonValue | InputError]:
    """Each top-level value. A broken line is yielded as its error; a broken document raises."""
    if not _has_a_value_a_line(source):
        yield from parse_values(source, *source.read_rest())
        return
    for number, text in source:
        if not is_filler(text):
            try:
                yield from parse_values(source, number, text)
            except InputError as error:
                yield error


def named_members(value: dict[str, object]) -> dict[str, object]:
    """A JSON object with its keys spelled as columns are: `Tableau piles` becomes `tableau_piles`."""
    if value.keys() <= KNOWN_COLUMNS:
        return value
    members = {column_name(key): member for key, member in value.items()}
    if len(members) < len(value):
        raise InputError("two keys differ only in case or spacing")
    return members


def as_row(members: Mapping[str, object], columns: frozenset[str]) -> dict[str, str]:
    """Those of `columns` that an object has, each spelled as in CSV output."""
    return {column: _cell(column, value) for column, value in members.items() if column in columns}


def kind_of(value: object) -> str:
    """What a JSON value is, for messages."""
    kinds = {dict: "an object", list: "an array", str: "text", int: "a number", float: "a number"}
    return kinds.get(type(value)) or json.dumps(value)


def _cell(column: str, value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float):
        return repr(value)
    if column == "variant":
        with suppress(RecursionError):
            return json.dumps(value, separators=(",", ":"))
    raise InputError(f"`{column}` must be one value, not {kind_of(value)}")


def _has_a_value_a_line(source: TextInput) -> bool:
    lines = source.head()
    _, first = next(lines)
    if is_cut_short(first):
        return False
    if _fault_at(first) is None:
        return True
    # A broken first line is one bad row if a whole object follows it, and cannot be its continuation.
    for _, second in islice(lines, 1):
        if second.lstrip().startswith("{") and _fault_at(second) is None:
            both = first + second.rstrip()
            return _fault_at(both) not in (None, len(both))
    return False


def _fault_at(text: str) -> int | None:
    try:
        json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        return error.pos
    except RecursionError:
        return 0
    return None
