"""The dealers again, compiled, so that dealing keeps up with solving. `game.dealers` defines them."""

from collections.abc import Sequence

import numpy as np

from golfsolve.engine.runtime.arrays import Array
from golfsolve.engine.runtime.compile import Kernel, step
from golfsolve.game.cards import CARD_CODES, DECK
from golfsolve.game.deal import DECK_SIZE
from golfsolve.game.dealers import FIRST_TWISTER_SEED, Dealer, shuffle_plan

_WORD = 0xFFFFFFFF
_TWISTER_WORDS = 624
_TWISTER_SHIFT = 397
_CARD_TEXT = np.frombuffer("".join(DECK).encode(), np.uint16)
_CODE_OF_TEXT = np.zeros(1 << 16, np.uint8)
_CODE_OF_TEXT[_CARD_TEXT] = range(DECK_SIZE)


def deal_decks(dealer: Dealer, seeds: Sequence[int]) -> Array:
    """A row of 52 card codes for each seed, in the order of the card string. The seeds must be in range."""
    if dealer.name != "pysol":
        return _deal_with(dealer, dealer.name, np.array(seeds, np.int64))
    words = np.array([(seed & _WORD, seed >> 32 & _WORD, seed >> 64) for seed in seeds], np.int64)
    words = words.reshape(-1, 3)
    early = np.array([seed < FIRST_TWISTER_SEED for seed in seeds], np.bool_)
    decks = np.empty((len(seeds), DECK_SIZE), np.uint8)
    decks[early] = _deal_with(dealer, "ms", words[early, 0])
    decks[~early] = _deal_with(dealer, "twister", words[~early])
    return decks


def decks_of(card_strings: Sequence[str]) -> Array:
    """The card codes of card strings that are known to be whole deals."""
    return _CODE_OF_TEXT[np.frombuffer("".join(card_strings).encode(), np.uint16)].reshape(-1, DECK_SIZE)


def card_strings_of(decks: Array) -> list[str]:
    """The card string of each row of card codes."""
    text = _CARD_TEXT[decks].tobytes().decode()
    return [text[start : start + 2 * DECK_SIZE] for start in range(0, len(text), 2 * DECK_SIZE)]


def start_boards(decks: Array) -> Array:
    """The board before the first move, for each row of card codes."""
    return np.ascontiguousarray(decks // 4)


def _deal_with(dealer: Dealer, generator: str, seeds: Array) -> Array:
    deck, places = shuffle_plan(dealer, generator)
    decks = np.tile(np.array([CARD_CODES[card] for card in deck], np.uint8), (len(seeds), 1))
    if len(seeds) == 0:
        return decks
    if generator == "twister":
        _shuffle_twister(seeds, decks, np.empty(_TWISTER_WORDS, np.int64))
    else:
        (_shuffle_ms if generator == "ms" else _shuffle_mulberry32)(seeds, decks)
    return decks[:, places]


@step
def _swap(deck: Array, last: int, other: int) -> None:
    deck[last], deck[other] = deck[other], deck[last]


@Kernel
def _shuffle_mulberry32(seeds: Array, decks: Array) -> None:
    for deal in range(len(seeds)):
        state = seeds[deal]
        for last in range(DECK_SIZE - 1, 0, -1):
            state = (state + 0x6D2B79F5) & _WORD
            mixed = (state ^ state >> 15) * (state | 1) & _WORD
            mixed ^= (mixed + (mixed ^ mixed >> 7) * (mixed | 61)) & _WORD
            _swap(decks[deal], last, (mixed ^ mixed >> 14) * (last + 1) >> 32)


@Kernel
def _shuffle_ms(seeds: Array, decks: Array) -> None:
    for deal in range(len(seeds)):
        seed = state = seeds[deal]
        for last in range(DECK_SIZE - 1, 0, -1):
            state = (214013 * state + 2531011) & _WORD
            high = state >> 16
            roll = high & 0x7FFF if seed < 2**31 else high | 0x8000 if seed <= _WORD else high + 1
            _swap(decks[deal], last, roll % (last + 1))


@step
def _seed_twister(key: Array, state: Array) -> None:
    """The Mersenne Twister's state after Python's `random.Random(seed)`, for a seed in 32-bit words."""
    key_length = 3 if key[2] else 2 if key[1] else 1
    word = state[0] = 19650218
    for index in range(1, _TWISTER_WORDS):
        word = state[index] = (1812433253 * (word ^ word >> 30) + index) & _WORD
    word, index, key_index = state[0], 1, 0
    for turn in range(2 * _TWISTER_WORDS - 1):
        if turn < _TWISTER_WORDS:
            word = (state[index] ^ (word ^ word >> 30) * 1664525) + key[key_index] + key_index
        else:
            word = (state[index] ^ (word ^ word >> 30) * 1566083941) - index
        word = state[index] = word & _WORD
        index = index + 1 if index + 1 < _TWISTER_WORDS else 1
        key_index = key_index + 1 if key_index + 1 < key_length else 0
    state[0] = 0x80000000


@step
def _twister_output(state: Array, index: int) -> int:
    """Output number `index`. A shuffle needs 102, and the first 227 come from the seeded state alone."""
    pair = state[index] & 0x80000000 | state[index + 1] & 0x7FFFFFFF
    word: int = state[index + _TWISTER_SHIFT] ^ pair >> 1 ^ (pair & 1) * 0x9908B0DF
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680
    word ^= word << 15 & 0xEFC60000
    return word ^ word >> 18


@Kernel
def _shuffle_twister(keys: Array, decks: Array, state: Array) -> None:
    for deal in range(len(keys)):
        _seed_twister(keys[deal], state)
        for turn in range(DECK_SIZE - 1):
            last = DECK_SIZE - 1 - turn
            high, low = _twister_output(state, 2 * turn) >> 5, _twister_output(state, 2 * turn + 1) >> 6
            _swap(decks[deal], last, int((high << 26 | low) / 2**53 * (last + 1)))
