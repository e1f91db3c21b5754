"""The dealers: each turns a seed into a deal, the same one for ever."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import permutations
from numbers import Integral
from typing import Self

from golfsolve.errors import InputError
from golfsolve.game.cards import DECK, RANKS, SUITS
from golfsolve.game.deal import COLUMN_CARDS, COLUMN_HEIGHT, COLUMNS, DECK_SIZE, Deal

SEED_LIMITS = {"mulberry32": (0, 2**32 - 1), "ms": (1, 2**33 - 1), "pysol": (1, 10**20)}
DEALER_NAMES = tuple(SEED_LIMITS)
DEAL_ORDERS = ("columns", "rows", "columns-from-end", "rows-from-end")
FIRST_TWISTER_SEED = 32000  # PySolFC deals the seeds below this one as `ms` does.

# What ratings and banks record as the dealer of cards that no named dealer dealt.
FROM_INPUT, FROM_FUNCTION = "input", "custom"

_WORD = 2**32
_Picker = Callable[[int], int]


@dataclass(frozen=True, slots=True)
class Dealer:
    """A named shuffle. Only `mulberry32` takes a `suit_order` and a `deal_order`."""

    name: str = "mulberry32"
    suit_order: str = SUITS
    deal_order: str = "columns"

    def __post_init__(self) -> None:
        if self.name not in DEALER_NAMES:
            raise InputError(f"the dealer must be one of {', '.join(DEALER_NAMES)}, not {self.name!r}")
        if sorted(self.suit_order) != sorted(SUITS):
            raise InputError(f"the suit order must name each of {SUITS} once, not {self.suit_order!r}")
        if self.deal_order not in DEAL_ORDERS:
            raise InputError(
                f"the deal order must be one of {', '.join(DEAL_ORDERS)}, not {self.deal_order!r}"
            )
        if self._has_options and self.name != "mulberry32":
            raise InputError(f"only mulberry32 takes a suit order or a deal order; {self.name} has its own")

    @classmethod
    def from_label(cls, label: str) -> Self:
        """The dealer that `label` names: `pysol`, or `mulberry32:SHDC:rows` with options."""
        return cls(*label.split(":", 2))

    @property
    def label(self) -> str:
        """The name that ratings and banks record. It holds the options, unless both are the defaults."""
        return f"{self.name}:{self.suit_order}:{self.deal_order}" if self._has_options else self.name

    @property
    def seeds(self) -> range:
        """Every seed that this dealer takes."""
        first, last = SEED_LIMITS[self.name]
        return range(first, last + 1)

    def check_seed(self, seed: int) -> None:
        """Raise InputError if this dealer does not take `seed`."""
        first, last = SEED_LIMITS[self.name]
        if not first <= seed <= last:
            raise InputError(f"seed {seed} is out of range: {self.name} takes {first} to {last}")

    def deal(self, seed: int) -> Deal:
        """The deal for `seed`."""
        seed = whole_number(seed)
        self.check_seed(seed)
        generator = self._generator(seed)
        pick = _PICKERS[generator](seed)
        deck, places = shuffle_plan(self, generator)
        for last in range(DECK_SIZE - 1, 0, -1):
            other = pick(last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        return Deal("".join(deck[place] for place in places))

    @property
    def _has_options(self) -> bool:
        return (self.suit_order, self.deal_order) != (SUITS, "columns")

    def _generator(self, seed: int) -> str:
        if self.name == "pysol":
            return "twister" if seed >= FIRST_TWISTER_SEED else "ms"
        return self.name


def whole_number(seed: object) -> int:
    """A seed as a Python integer. NumPy's would overflow in the generators."""
    if not isinstance(seed, Integral) or isinstance(seed, bool):
        raise InputError(f"expected a whole-number seed, not {seed!r}")
    return int(seed)


def shuffle_plan(dealer: Dealer, generator: str) -> tuple[list[str], list[int]]:
    """The deck before the shuffle, and the place in the shuffled deck of each card of the card string."""
    if generator == "mulberry32":
        return _by_suit(dealer.suit_order), _places(dealer.deal_order)
    return list(DECK) if generator == "ms" else _by_suit("CSHD"), _places("rows-from-end")


def identify_dealers(seed: int, deal: Deal) -> list[Dealer]:
    """Every dealer, with its options, that turns `seed` into `deal`."""
    seed = whole_number(seed)
    return [dealer for dealer in _every_dealer() if seed in dealer.seeds and dealer.deal(seed) == deal]


def _every_dealer() -> Iterator[Dealer]:
    for suits in permutations(SUITS):
        for deal_order in DEAL_ORDERS:
            yield Dealer("mulberry32", "".join(suits), deal_order)
    yield Dealer("ms")
    yield Dealer("pysol")


def _by_suit(suit_order: str) -> list[str]:
    return [rank + suit for suit in suit_order for rank in RANKS]


def _places(deal_order: str) -> list[int]:
    places = list(range(DECK_SIZE))
    if deal_order.startswith("rows"):
        places[:COLUMN_CARDS] = [
            row * COLUMNS + column for column in range(COLUMNS) for row in range(COLUMN_HEIGHT)
        ]
    if deal_order.endswith("from-end"):
        return [DECK_SIZE - 1 - place for place in places]
    return places


def _mulberry32_picker(seed: int) -> _Picker:
    state = seed

    def pick(count: int) -> int:
        nonlocal state
        state = (state + 0x6D2B79F5) % _WORD
        mixed = (state ^ state >> 15) * (state | 1) % _WORD
        mixed ^= (mixed + (mixed ^ mixed >> 7) * (mixed | 61)) % _WORD
        return (mixed ^ mixed >> 14) * count // _WORD

    return pick


def _ms_picker(seed: int) -> _Picker:
    state = seed % _WORD

    def pick(count: int) -> int:
        nonlocal state
        state = (214013 * state + 2531011) % _WORD
        high = state >> 16
        if seed < 2**31:
            return (high & 0x7FFF) % count
        return (high | 0x8000 if seed < _WORD else high + 1) % count

    return pick


def _twister_picker(seed: int) -> _Picker:
    generator = random.Random(seed)
    return lambda count: int(generator.random() * count)


_PICKERS = {"mulberry32": _mulberry32_picker, "ms": _ms_picker, "twister": _twister_picker}

DealerFunction = Callable[[int], Deal | str]
"""A user's own dealer: from a seed to a deal or a card string."""
