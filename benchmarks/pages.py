"""Where a figure stands in a page, and how to put it there."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_NUMBER = r"(-?\d(?:[\d,]*\d)?(?:\.\d+)?%?)"


class Table(NamedTuple):
    """All the rows of the one table whose heading starts so."""

    heading: str
    rows: Iterable[Sequence[str]]

    def put_in(self, page: str) -> str:
        """The page with these rows."""
        found = _only_match(rf"(?m)^{re.escape(self.heading)}.*\n\|[-:|]+\n((?:\|.*\n)*)", page, self.heading)
        rows = "".join(
            "|" + "".join(f" {cell} |" if cell else " |" for cell in row) + "\n" for row in self.rows
        )
        return page[: found.start(1)] + rows + page[found.end(1) :]


class Phrase(NamedTuple):
    """The one place with these words, where each `{}` stands for a number."""

    words: str
    numbers: Sequence[str]

    def put_in(self, page: str) -> str:
        """The page with these numbers. Its line breaks stay."""
        pieces = (r"\s+".join(map(re.escape, piece.split(" "))) for piece in self.words.split("{}"))
        found = _only_match(_NUMBER.join(pieces), page, self.words)
        for group, number in reversed(list(zip(range(1, found.re.groups + 1), self.numbers, strict=True))):
            page = page[: found.start(group)] + number + page[found.end(group) :]
        return page


def _only_match(pattern: str, page: str, wanted: str) -> re.Match[str]:
    matches = list(re.finditer(pattern, page))
    if len(matches) != 1:
        raise LookupError(f"{wanted!r} stands {len(matches)} times in the page, not once")
    return matches[0]
