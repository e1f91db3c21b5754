"""JSON text to values, with the line of each value and of each fault."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from golfsolve.errors import InputError
from golfsolve.formats.text.input import TextInput, open_input
from golfsolve.messages import quoted

_GAP_BETWEEN_VALUES = re.compile(r"(?:\s++|```.*)*+")
_GAP_BETWEEN_ITEMS = re.compile(r"[\s,]*")


@dataclass(frozen=True, slots=True)
class JsonValue:
    """A top-level JSON value, with its text and the line on which that starts."""

    number: int
    text: str
    value: object

    def items(self) -> Iterator[tuple[int, object]]:
        """Each item of an array, or else the value itself, with the line on which it starts."""
        if not isinstance(self.value, list):
            yield self.number, self.value
            return
        number, start, end = self.number, 0, 1
        while self.text[item_start := _skip(_GAP_BETWEEN_ITEMS, self.text, end)] != "]":
            number += self.text.count("\n", start, item_start)
            start, (item, end) = item_start, _DECODER.raw_decode(self.text, item_start)
            yield number, item


def read_json_document(path: str | os.PathLike[str]) -> object:
    """The one JSON value that a file holds."""
    with open_input(path) as source:
        values = parse_values(source, *source.read_rest())
        if len(values) > 1:
            raise source.error(values[1].number, "not valid JSON: more follows the end of the document")
        return values[0].value


def parse_values(source: TextInput, number: int, text: str) -> list[JsonValue]:
    """The one or more values in `text`, which starts on line `number`."""
    values: list[JsonValue] = []
    counted = end = 0
    line = number
    while (start := _skip(_GAP_BETWEEN_VALUES, text, end)) < len(text) or not values:
        line += text.count("\n", counted, start)
        counted = start
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise _syntax_error(source, number, error) from None
        except InputError as error:
            raise source.error(line, error) from None
        except RecursionError:
            raise source.error(line, "the JSON is nested too deeply") from None
        except ValueError:  # Python refuses to convert thousands of digits.
            raise source.error(line, "a number has too many digits") from None
        values.append(JsonValue(line, text[start:end], value))
    return values


def _syntax_error(source: TextInput, number: int, error: json.JSONDecodeError) -> InputError:
    before = error.doc[: error.pos].rstrip()
    rest = error.doc[error.pos :].lstrip()
    last_line = number + before.count("\n")
    if not rest:
        return source.error(last_line, "not valid JSON: it ends too soon")
    if before.endswith(",") and rest[0] in "]}":
        return source.error(last_line, f"not valid JSON: there is a comma before the closing {rest[0]}")
    cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
    return source.error(number + error.lineno - 1, f"not valid JSON: {cause} at column {error.colno}")


def _skip(gap: re.Pattern[str], text: str, start: int) -> int:
    match = gap.match(text, start)
    return match.end() if match else start


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) < len(pairs):  # The json module would keep the last one and say nothing.
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise InputError(f"a JSON object has the key {quoted(key)} twice")
    return members


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)
