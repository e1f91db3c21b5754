"""Cards. A card is two characters, a rank and a suit, such as `TD`."""

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
HIDDEN = "??"  # Stands for a card that the player cannot see.
KING = RANKS.index("K")

# A card's place in this list is its code in the engine's arrays: 4 * rank + suit.
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)
CARD_CODES = {card: code for code, card in enumerate(DECK)}


def rank_of(card: str) -> int:
    """The card's rank, from 0 for an Ace to 12 for a King."""
    return RANKS.index(card[0])
