"""Telling which file a pipe was fed from, as in `cat FILE | golfsolve ...`, by its text."""

from contextlib import suppress
from pathlib import Path

from golfsolve.errors import InputError
from golfsolve.formats.text.decoding import open_decoded

_MOST_CHARACTERS = 1 << 16


class PipedText:
    """The start of the text that has come through a pipe."""

    def __init__(self) -> None:
        self._start = ""

    def note(self, text: str) -> None:
        """Add the next piece."""
        if len(self._start) < _MOST_CHARACTERS:
            self._start += text[:_MOST_CHARACTERS]

    def may_come_from(self, path: Path) -> bool:
        """Whether the two agree until one ends, as they do after `head FILE` or `cat FILE OTHER` too."""
        if self._start:
            with suppress(InputError, OSError), open_decoded(str(path.absolute()), path.name) as file:
                return bool(start := file.read(len(self._start))) and self._start.startswith(start)
        return False
