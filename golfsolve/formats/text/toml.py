"""A TOML file that a user wrote, and the lines of its keys for messages."""

import os
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from golfsolve.formats.text.input import open_input
from golfsolve.formats.text.limits import MAX_KEY_PARTS, MAX_SEED_DIGITS, MAX_TOML_LENGTH, MAX_TOML_NESTING
from golfsolve.messages import error_at

# An open string runs to the end, where the parser refuses it, so no text is searched twice.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_KEY_PARTS}}}")
_LONG_NUMBER = re.compile(rf"\b[0-9][0-9a-fA-Fxo_]{{{MAX_SEED_DIGITS}}}")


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
    if len(text) > MAX_TOML_LENGTH:
        raise error_at(source.name, f"{what} may have at most {MAX_TOML_LENGTH:,} characters")
    text = "\n" * (first - 1) + text
    for number, cause in _excesses(text):
        raise source.error(number, cause)
    try:
        return TomlFile(source.name, text.split("\n"), tomllib.loads(text))
    except ValueError as error:
        raise error_at(source.name, f"{what} must be valid TOML: {error}") from None


def _excesses(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is over a limit, with the cause. This comes before parsing, which sets no limits.

    A dotted key takes memory in the square of its parts, and a huge or deep value cannot even be printed.
    """
    syntax = _STRING_OR_COMMENT.sub(lambda match: "s" + "\n" * match[0].count("\n"), text)
    depth = 0
    for number, line in enumerate(syntax.split("\n"), start=1):
        if _LONG_KEY.search(line):
            yield number, f"a key has over {MAX_KEY_PARTS} parts"
        if _LONG_NUMBER.search(line):
            yield number, f"a number has over {MAX_SEED_DIGITS} digits"
        for bracket in re.findall(r"[][{}]", line):
            depth += 1 if bracket in "[{" else -1
            if depth > MAX_TOML_NESTING:
                yield number, f"lists and tables are nested over {MAX_TOML_NESTING} deep"
