"""A list of card strings with no header: `[ID] CARDS` on each line."""

import re
from collections.abc import Callable, Iterator
from itertools import dropwhile

from golfsolve.errors import InputError
from golfsolve.formats.deals.entry import Entry
from golfsolve.formats.notation.cards import (
    RANK,
    SEPARATOR,
    SEPARATORS,
    SUIT,
    WORD_START,
    holds_cards,
    is_card,
    may_be_cards,
    parse_deal,
    split_words,
)
from golfsolve.formats.results.columns import check_id
from golfsolve.formats.text.input import Line, TextInput, is_filler
from golfsolve.formats.text.rows import parse_rows
from golfsolve.game.deal import COLUMN_CARDS, DECK_SIZE, STOCK_SIZE, Deal
from golfsolve.messages import quoted

_SPELLINGS = (RANK + SUIT, SUIT + RANK, RANK)
# Longer than any line of a board. A run of bare ranks needs a letter, or it may be a long seed.
_CARD_RUN = re.compile("|".join(f"(?:{card}{SEPARATOR}*+){{{STOCK_SIZE + 1}}}" for card in _SPELLINGS[:2]))
_RANK_RUN = re.compile(f"{WORD_START}(?:{RANK}{SEPARATOR}*+){{{COLUMN_CARDS},}}")
_DEAL_AT_END = re.compile(
    "|".join(f"{WORD_START}(?:{card}{SEPARATOR}*+){{{DECK_SIZE}}}$" for card in _SPELLINGS)
)
_CARD_STRING_LENGTH = 2 * DECK_SIZE
_ONE_WORD_TITLES = frozenset(("cards", "deal", "deals", "game", "games", "golf", "seed", "seeds"))


def is_card_line(line: str) -> bool:
    """Whether `line` is meant as a whole deal, though it may be mistyped."""
    if _CARD_RUN.search(line):
        return True
    return bool((ranks := _RANK_RUN.search(line)) and any(map(str.isalpha, ranks[0])))


def ends_with_deal(line: str) -> bool:
    """Whether the last words of `line` are 52 cards."""
    return is_card_line(line) and _DEAL_AT_END.search(line) is not None


def read_card_lines(source: TextInput) -> Iterator[Entry | InputError]:
    """An entry or an error for each line of `[ID] CARDS`."""

    def parse(text: str, number: int, position: int) -> Entry:
        own_id, deal = _parse_card_line(text.strip())
        return Entry(own_id or str(position), source.place(number), deal, id_is_position=not own_id)

    lines = (line for line in below_title(source, holds_cards) if not is_filler(line[1]))
    return parse_rows(source, lines, parse)


def below_title(source: TextInput, may_be_row: Callable[[str], bool]) -> Iterator[Line]:
    """The lines below any title. With no header to mark where the rows start, only prose counts as one."""

    def is_title(line: Line) -> bool:
        text = line[1]
        words = re.findall(r"[^\W\d_]{2,}", text.lower())
        is_prose = len(words) > 1 or not _ONE_WORD_TITLES.isdisjoint(words)
        return is_filler(text) or (is_prose and not may_be_row(text) and not is_card_line(text))

    return dropwhile(is_title, source)


def _parse_card_line(text: str) -> tuple[str, Deal]:
    start = _start_of_deal(text)
    if start is None:
        return "", parse_deal(_without_id(text))
    before, cards = text[:start], text[start:]
    words = split_words(before)
    if not words:
        return "", parse_deal(cards)
    # A card that is set off just as the other cards are is a 53rd card, not an id.
    if holds_cards(before) or (is_card(words[-1]) and before.rpartition(words[-1])[2] in cards):
        return "", parse_deal(_without_id(text))
    return check_id(_clean_id(before)), parse_deal(cards)


def _start_of_deal(text: str) -> int | None:
    start = len(text) - _CARD_STRING_LENGTH
    if start >= 0 and text[start:].isalnum() and (start == 0 or text[start - 1] in SEPARATORS):
        return start  # The usual line, found without the slower search.
    match = _DEAL_AT_END.search(text)
    return match.start() if match else None


def _without_id(text: str) -> str:
    """The part of a faulty line that is meant as cards, so that the error does not blame the id."""
    words = split_words(text)
    if len(words) == DECK_SIZE and len(words[0]) == len("KX") and not words[0].isdigit():
        return text
    for index, word in enumerate(words):
        if is_card(word) or holds_cards(word) or is_card_line(word):
            return " ".join(words[index:])
    if is_card_line(text):  # Its cards are spelled in another way.
        return " ".join(dropwhile(lambda word: not may_be_cards(word), words))
    raise InputError(f"{quoted(text)} is not a deal: each line needs {DECK_SIZE} cards")


def _clean_id(text: str) -> str:
    text = text.rstrip("\"'").strip().strip(",;|").strip().removesuffix(":")
    if len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1].replace('""', '"')
    return text.strip()
