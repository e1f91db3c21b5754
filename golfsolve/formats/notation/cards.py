"""Cards as people type them: in any case, with `10` or `T`, suit symbols, and any separators.

The suit may come first, or be left out.
"""

import re
import string
from collections import Counter
from collections.abc import Sequence

from golfsolve.errors import InputError
from golfsolve.game.cards import CARD_CODES, DECK, HIDDEN, RANKS, SUIT_SYMBOLS, SUITS
from golfsolve.game.deal import DECK_SIZE, Deal
from golfsolve.game.variant import CLASSIC, Variant
from golfsolve.messages import quoted

SEPARATORS = " \t\r\n,;|\"'\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}"
_SUIT_SYMBOLS = SUIT_SYMBOLS + "♧♢♡♤"
_EMOJI_SELECTORS = "\ufe0e\ufe0f"

# Patterns for finding cards in a line. `(?a:` keeps out the non-ASCII letters that fold to S and K.
SEPARATOR = f"[{SEPARATORS}]"
WORD_START = f"(?<![^{SEPARATORS}])"
RANK = "(?ai:[2-9ATJQK]|10)"
SUIT = f"(?ai:[{SUITS}{_SUIT_SYMBOLS}][{_EMOJI_SELECTORS}]?+)"
_CARD = RANK + SUIT

_TWO_CARDS = re.compile(rf"(?<!\w){_CARD}{SEPARATOR}*+{_CARD}(?:{_CARD}|(?!\w))")
_WORD = re.compile(f"[^{SEPARATORS}]+")
_JOKER = re.compile("JK[R12]?|J[OR]|[RB]J|(?:RED|BLACK)?-?JOKERS?[12]?|[🃏🂿🃟]+")
_PLAIN = str.maketrans(
    string.ascii_lowercase + _SUIT_SYMBOLS + SEPARATORS,
    string.ascii_uppercase + SUITS * 2 + " " * len(SEPARATORS),
    _EMOJI_SELECTORS,
)
_RANKS = frozenset(RANKS)
_SUIT_FIRST = {card[::-1]: card for card in DECK}


def parse_deal(text: str, variant: Variant = CLASSIC) -> Deal:
    """The deal that a typed card string spells."""
    try:
        return Deal(_plain(text).replace(" ", ""), variant=variant)
    except InputError:
        cards = split_cards(text)  # This names a mistyped card more exactly than Deal can.
    if not cards:
        raise InputError("the cards are missing")
    bare = [(number, card) for number, card in enumerate(cards, start=1) if card in _RANKS]
    if not bare:
        return Deal("".join(cards), variant=variant)
    if len(bare) < len(cards):
        raise InputError(f"card {bare[0][0]}, {bare[0][1]!r}, is not a card: give every suit, or none")
    if len(cards) != DECK_SIZE:
        raise InputError(f"a deal has {DECK_SIZE} cards, not {len(cards)}")
    deck, suitless = fill_suits(cards)
    return Deal("".join(deck), suitless=suitless)


def split_cards(text: str, *, hidden: bool = False) -> list[str]:
    """The cards in `text`: each as its rank and suit, as its rank alone, or, if `hidden`, as `??`."""
    words = [word for word in _plain(text).split(" ") if word]
    joined = "".join(words)
    if set(cards := _pairs(joined)) <= CARD_CODES.keys():
        return cards
    if len(words) > 1 or joined != "JK":  # By itself, that is a Jack and a King.
        _refuse_jokers(words)
    has_suits = any(suit in joined for suit in SUITS)
    # Word by word, so that a stray character spoils only its own word.
    cards = [card for word in words for card in _cards_of_word(word, has_suits)]
    for number, card in enumerate(cards, start=1):
        if card not in CARD_CODES and card not in _RANKS and not (hidden and card == HIDDEN):
            _refuse_jokers([card])
            raise InputError(f"card {number}, {quoted(card)}, is not a card")
    return cards


def fill_suits(cards: Sequence[str]) -> tuple[list[str], frozenset[str]]:
    """`cards` with a free suit for each bare rank, and the cards whose suits are only guesses."""
    for rank, count in Counter(card[0] for card in cards).items():
        if count > len(SUITS):
            raise InputError(f"the rank {rank} appears {count} times, and a deck has {len(SUITS)} of each")
    free = {
        rank: [rank + suit for suit in SUITS if rank + suit not in cards]
        for rank in _RANKS.intersection(cards)
    }
    suitless = frozenset(card for options in free.values() if len(options) > 1 for card in options)
    if _RANKS.issuperset(cards):
        suitless = frozenset(DECK)
    return [free[card].pop(0) if card in free else card for card in cards], suitless


def split_words(text: str) -> list[str]:
    """The pieces of `text` between separators."""
    return _WORD.findall(text)


def is_card(word: str) -> bool:
    """Whether `word` is one card, with its rank first."""
    return _plain(word) in CARD_CODES


def may_be_cards(word: str) -> bool:
    """Whether `word` is cards in any spelling. Many words are by chance, such as `cast`, `a` or `23`."""
    try:
        return bool(split_cards(word, hidden=True))
    except InputError:
        return False


def holds_cards(text: str) -> bool:
    """Whether `text` has two cards in a row. One alone may be a word, such as `as` or `3D`."""
    return _TWO_CARDS.search(text) is not None


def _refuse_jokers(words: Sequence[str]) -> None:
    if joker := next(filter(_JOKER.fullmatch, words), None):
        raise InputError(f"{quoted(joker)} is a joker, and golfsolve solves only Golf without jokers")


def _cards_of_word(word: str, has_suits: bool) -> list[str]:
    if word == "?" or (not has_suits and _RANKS.issuperset(word.replace(HIDDEN, ""))):
        return [HIDDEN if "?" in card else card for card in re.findall(r"\?\?|.", word)]
    # One order holds for a whole word, or a dropped character would turn the rest into other cards.
    return [_SUIT_FIRST.get(pair, pair) for pair in _pairs(word)] if word[0] in SUITS else _pairs(word)


def _plain(text: str) -> str:
    return text.translate(_PLAIN).replace("10", "T")


def _pairs(text: str) -> list[str]:
    return [text[start : start + 2] for start in range(0, len(text), 2)]
