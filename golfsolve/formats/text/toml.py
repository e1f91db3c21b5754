"""A TOML file that a user wrote, and the lines of its keys for messages."""

import os
import re
import tomllib
from dataclasses import dataclass
from typing import Any

from golfsolve.formats.text.input import open_input
from golfsolve.messages import error_at

MOST_CHARACTERS = 1_000_000
MOST_KEY_PARTS = 16
MOST_DIGITS = 100

# Parsing a dotted key takes memory in the square of its parts, and a huge number cannot even be printed.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\]|\\.)*+"|'[^']*+')"""
_EXCESSES = {
    f"a key has over {MOST_KEY_PARTS} parts": rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{MOST_KEY_PARTS}}}",
    f"a number has over {MOST_DIGITS} digits": rf"\b[0-9][0-9a-fA-Fxo_]{{{MOST_DIGITS}}}",
}


@dataclass(frozen=True)
class TomlFile:
    """A parsed file."""

    name: str
    lines: list[str]
    document: dict[str, Any]

    def place_of(self, key: str, start: int = 1, stop: int | None = None) -> str:
        """Where `key` is set, from line `start` to before line `stop`. If it is not, line `start`."""
        sets_key = re.compile(rf"""[\s\["']*{re.escape(key)}["']?\s*[=.\]]""")
        numbers = range(start, stop or len(self.lines) + 1)
        return f"{self.name}, line {next((n for n in numbers if sets_key.match(self.lines[n - 1])), start)}"


def read_toml(path: str | os.PathLike[str], what: str) -> TomlFile:
    """Read the file, which messages call `what`, as in "a plan". Every error starts with its place."""
    with open_input(path, may_be_empty=True) as source:
        first, text = source.read_rest() if any(source.head()) else (1, "")
    if len(text) > MOST_CHARACTERS:
        raise error_at(source.name, f"{what} may have at most {MOST_CHARACTERS:,} characters")
    lines = [""] * (first - 1) + re.split(r"\r\n|\r|\n", text)
    for number, line in enumerate(lines, start=1):
        for cause, pattern in _EXCESSES.items():
            if not line.lstrip().startswith("#") and re.search(pattern, line):
                raise error_at(source.place(number), cause)
    try:
        return TomlFile(source.name, lines, tomllib.loads("\n".join(lines)))
    except (ValueError, RecursionError) as error:
        raise error_at(source.name, f"{what} must be valid TOML: {error}") from None
