"""A deal: where each of the 52 cards lies at the start."""

from collections import Counter
from dataclasses import dataclass

from golfsolve.errors import InputError
from golfsolve.game.cards import CARD_CODES, DECK, HIDDEN
from golfsolve.game.picture import ShownAsBoard, draw_board

COLUMNS = 7
COLUMN_HEIGHT = 5
COLUMN_CARDS = COLUMNS * COLUMN_HEIGHT
STOCK_SIZE = 16
DECK_SIZE = len(DECK)


def _card_set(cards: str) -> set[int]:
    # Each card read as one 16-bit number: readers check every deal, and this is far quicker than slicing.
    return set(memoryview(cards.encode()).cast("H"))


_WHOLE_DECK = _card_set("".join(DECK))


@dataclass(frozen=True, slots=True)
class Deal(ShownAsBoard):
    """A whole deal. `cards` is its card string: the columns, the starter, then the stock in draw order."""

    cards: str
    unplaced: frozenset[str] = frozenset()
    """The cards whose places are filled in, since a typed board had them gone or hidden."""
    suitless: frozenset[str] = frozenset()
    """The cards whose suits are filled in, since a typed board gave only ranks."""

    def __post_init__(self) -> None:
        if not isinstance(self.cards, str):
            raise InputError(f"a card string must be text, not {type(self.cards).__name__}")
        whole = len(self.cards) == 2 * DECK_SIZE and self.cards.isascii()
        if not whole or _card_set(self.cards) != _WHOLE_DECK:
            raise InputError(_describe_faults(self.deck))

    def __str__(self) -> str:
        *columns, (starter,), stock = (
            [HIDDEN if card in self.unplaced else self.spell(card) for card in pile]
            for pile in (*self.columns, [self.starter], self.stock)
        )
        return draw_board(columns, starter, stock)

    def __repr__(self) -> str:
        return f"Deal(cards={self.cards!r}{'' if self.known_cards else ', partly filled in'})"

    @property
    def known_cards(self) -> str | None:
        """The card string, unless some of it is filled in."""
        return None if self.unplaced or self.suitless else self.cards

    def spell(self, card: str) -> str:
        """`card` as far as it is known: its rank alone if its suit is filled in."""
        return card[0] if card in self.suitless else card

    def require_whole(self) -> None:
        """Raise InputError if the place of any card is filled in."""
        if self.unplaced:
            raise InputError("this needs a whole deal, and the board has cards that are gone or hidden")

    def card_at(self, place: int) -> str:
        """The card at a place in the card string, counted from 0."""
        return self.cards[2 * place : 2 * place + 2]

    @property
    def deck(self) -> list[str]:
        """The 52 cards in the order of the card string."""
        return [self.cards[start : start + 2] for start in range(0, len(self.cards), 2)]

    @property
    def columns(self) -> list[list[str]]:
        """The seven columns, each from its buried card to its exposed card."""
        deck = self.deck
        return [deck[start : start + COLUMN_HEIGHT] for start in range(0, COLUMN_CARDS, COLUMN_HEIGHT)]

    @property
    def starter(self) -> str:
        """The card that starts on the foundation."""
        return self.card_at(COLUMN_CARDS)

    @property
    def stock(self) -> list[str]:
        """The 16 stock cards in draw order."""
        return self.deck[COLUMN_CARDS + 1 :]


def _describe_faults(deck: list[str]) -> str:
    for place, card in enumerate(deck, start=1):
        if card not in CARD_CODES:
            return f"card {place}, {card!r}, is not a card"
    counts = Counter(deck)
    faults = [
        f"{card} appears {'twice' if count == 2 else f'{count} times'}"
        for card, count in counts.items()
        if count > 1
    ]
    missing = [f"{card} is missing" for card in DECK if card not in counts]
    faults += missing
    shown = " and ".join(faults) if len(faults) <= 4 else f"{', '.join(faults[:3])}, and more"
    if len(deck) != DECK_SIZE:
        return f"a deal has {DECK_SIZE} cards, not {len(deck)}: {shown}"
    return shown
