// Cards and card strings. A card is a rank and a suit, such as "TD". A card string is a whole deal:
// columns 1 to 7, each from its buried card to its exposed card; the starter; the stock in draw order.

import { InputError, quoted } from "../errors.js";

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const KING = RANKS.indexOf("K");

export const COLUMNS = 7;
export const COLUMN_HEIGHT = 5;
export const COLUMN_CARDS = COLUMNS * COLUMN_HEIGHT;
export const STOCK_SIZE = 16;

/** Ace to King of clubs, diamonds, hearts and spades. */
export const DECK = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** The card's rank, from 0 for an Ace to 12 for a King. */
export const rankOf = (card) => RANKS.indexOf(card[0]);

/** Throws InputError unless `cards` are all cards, and all different. `nameOf` words a place among them. */
export function checkCards(cards, nameOf) {
  cards.forEach((card, place) => {
    if (!DECK.includes(card)) throw new InputError(`${nameOf(place)}, ${quoted(card)}, is not a card`);
    if (cards.indexOf(card) < place) throw new InputError(`${card} stands twice`);
  });
}

/** Splits a card string into its piles. Throws InputError unless it holds each card once. */
export function parseDeal(cards) {
  if (typeof cards !== "string") throw new InputError("the card string is missing");
  if (cards.length !== 2 * DECK.length) {
    throw new InputError(`a card string has ${2 * DECK.length} characters, not ${cards.length}`);
  }
  const deck = DECK.map((_, place) => cards.slice(2 * place, 2 * place + 2));
  checkCards(deck, (place) => `card ${place + 1}`);
  return {
    columns: Array.from({ length: COLUMNS }, (_, column) =>
      deck.slice(column * COLUMN_HEIGHT, (column + 1) * COLUMN_HEIGHT),
    ),
    starter: deck[COLUMN_CARDS],
    stock: deck.slice(COLUMN_CARDS + 1),
  };
}
