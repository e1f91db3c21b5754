"""Cards as people type them: in any case, with `10` or `T`, suit symbols, and any separators."""

import re
import string

from golfsolve.errors import InputError
from golfsolve.game.cards import CARD_CODES
from golfsolve.game.deal import Deal
from golfsolve.messages import quoted

SEPARATORS = " \t\r\n,;|\"'\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}"
_SUIT_SYMBOLS = "♣♦♥♠♧♢♡♤"
_EMOJI_SELECTORS = "\ufe0e\ufe0f"

# Patterns for finding cards in a line. `(?a:` keeps out the non-ASCII letters that fold to S and K.
SEPARATOR = f"[{SEPARATORS}]"
WORD_START = f"(?<![^{SEPARATORS}])"
CARD = f"(?ai:(?:[2-9ATJQK]|10)[CDHS{_SUIT_SYMBOLS}][{_EMOJI_SELECTORS}]?+)"

_TWO_CARDS = re.compile(rf"(?<!\w){CARD}{SEPARATOR}*+{CARD}(?:{CARD}|(?!\w))")
_WORD = re.compile(f"[^{SEPARATORS}]+")
_PLAIN = str.maketrans(
    string.ascii_lowercase + _SUIT_SYMBOLS + SEPARATORS,
    string.ascii_uppercase + "CDHS" * 2 + " " * len(SEPARATORS),
    _EMOJI_SELECTORS,
)


def parse_deal(text: str) -> Deal:
    """The deal that a typed card string spells."""
    try:
        return Deal(_plain(text).replace(" ", ""))
    except InputError:
        if not split_cards(text):  # This names a mistyped card more exactly than Deal can.
            raise InputError("the cards are missing") from None
        raise


def split_cards(text: str) -> list[str]:
    """The cards in `text`, each in its two-character form."""
    words = _plain(text).split(" ")
    cards = _pairs("".join(words))
    if not set(cards) <= CARD_CODES.keys():
        # Word by word, so that one stray character does not shift the blame onto its neighbours.
        typed = (card for word in words for card in _pairs(word))
        for number, card in enumerate(typed, start=1):
            if card not in CARD_CODES:
                raise InputError(f"card {number}, {quoted(card)}, is not a card")
    return cards


def split_words(text: str) -> list[str]:
    """The pieces of `text` between separators."""
    return _WORD.findall(text)


def is_card(word: str) -> bool:
    """Whether `word` is one card."""
    return _plain(word) in CARD_CODES


def holds_cards(text: str) -> bool:
    """Whether `text` has two cards in a row. One alone may be a word, such as `as` or `3D`."""
    return _TWO_CARDS.search(text) is not None


def _plain(text: str) -> str:
    return text.translate(_PLAIN).replace("10", "T")


def _pairs(text: str) -> list[str]:
    return [text[start : start + 2] for start in range(0, len(text), 2)]
