"""Cards. A card is two characters, a rank and a suit, such as `TD`."""

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
HIDDEN = "??"  # Stands for a card that the player cannot see.
JOKER = "JK"
NO_CARD = ""  # The foundation before the first move of a free start.
KING = RANKS.index("K")

# A card's place in this list is its code in the engine's arrays: 4 * rank + suit.
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)
CARD_CODES = {card: code for code, card in enumerate(DECK)}

JOKER_RANK = 14  # The engine keeps 13 for a card that has gone.
JOKER_CODE = len(SUITS) * JOKER_RANK


def rank_of(card: str) -> int:
    """From 0 for an Ace to 12 for a King. An empty foundation takes any card, so it ranks as a joker."""
    return JOKER_RANK if card in (JOKER, NO_CARD) else RANKS.index(card[0])


def code_of(card: str) -> int:
    """The card's code, which also sorts cards by rank."""
    return JOKER_CODE if card == JOKER else CARD_CODES[card]
