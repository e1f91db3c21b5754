// A deal after some moves. "D" draws, and a play is spelled as its Variant says: by its column or its place.

import { InputError, quoted } from "../errors.js";
import { parseDeal, rankOf } from "./cards.js";
import { playsOn, variantOf } from "./rules.js";

export const DRAW = "D";

/** The moves of a game, `{rules, moves}`, as a list. */
export const movesOf = ({ rules, moves }) => variantOf(rules).split(moves);

/** `game` with its first `count` moves. */
export const rewound = (game, count) => ({ ...game, moves: variantOf(game.rules).join(movesOf(game).slice(0, count)) });

/** Positions never change: `after` returns a new one. */
export class Position {
  constructor({ rules, variant = variantOf(rules), tableau, stock, top, played = [], deal = [] }) {
    this.rules = rules;
    this.variant = variant;
    this.tableau = tableau; // By place: the card, or null if it has gone.
    this.stock = stock; // The first card is drawn next.
    this.top = top; // The foundation's top card, or null before the first move of a free start.
    this.played = played; // The places of the foundation's cards, the top one last.
    this.deal = deal; // Every card by its place, if the position comes from a deal.
  }

  /** The position after `moves` in the deal `cards`. Throws InputError for a bad deal or move. */
  static of({ cards, rules, moves = "" }) {
    const variant = variantOf(rules);
    const deck = parseDeal(cards, variant);
    const { tableauSize, stockStart, hasStarter } = variant;
    const foundation = hasStarter ? { top: deck[tableauSize], played: [tableauSize] } : { top: null };
    const piles = { tableau: deck.slice(0, tableauSize), stock: deck.slice(stockStart), ...foundation };
    return new Position({ rules, variant, ...piles, deal: deck }).after(moves);
  }

  /** The cards that are left in each pile. The last of each is on top. */
  get columns() {
    return this.variant.piles.map((pile) => pile.map((place) => this.tableau[place]).filter(Boolean));
  }

  get cardsLeft() {
    return this.tableau.filter(Boolean).length;
  }

  get draws() {
    return this.variant.stockSize - this.stock.length;
  }

  get won() {
    return this.cardsLeft === 0;
  }

  /** Whether the game is won or lost. */
  get over() {
    return this.legalMoves().length === 0;
  }

  /** The places of the cards that still lie on `place`. */
  coversOf(place) {
    return this.variant.covers[place].filter((cover) => this.tableau[cover]);
  }

  isExposed(place) {
    return Boolean(this.tableau[place]) && this.coversOf(place).length === 0;
  }

  /** The tableau's card at `place` if the player can see it, and otherwise null. */
  seenAt(place) {
    return this.variant.faceDown && !this.isExposed(place) ? null : this.tableau[place];
  }

  /** The place of the top card that is left in a pile, or undefined. */
  topOfPile(pile) {
    return this.variant.piles[pile]?.findLast((place) => this.tableau[place]);
  }

  /** The place of the card that `move` would put on the foundation, or undefined if it names none. */
  placeMovedBy(move) {
    if (move === DRAW) return this.stock.length > 0 ? this.variant.stockStart + this.draws : undefined;
    if (!/^[1-9]\d*$/.test(move)) return undefined;
    if (!this.variant.movesByPlace) return this.topOfPile(move - 1);
    return this.tableau[move - 1] ? move - 1 : undefined;
  }

  cardMovedBy(move) {
    return move === DRAW ? this.stock[0] : this.tableau[this.placeMovedBy(move)];
  }

  /** The moves that play a tableau card. */
  plays() {
    return [...this.tableau.keys()].filter((place) => this.#plays(place)).map((place) => this.variant.moveAt(place));
  }

  isLegal(move) {
    if (move !== DRAW) return this.#plays(this.placeMovedBy(move));
    return this.stock.length > 0 && !this.won && (this.rules.draw === "any" || this.plays().length === 0);
  }

  /** Every legal move, plays first. */
  legalMoves() {
    return this.isLegal(DRAW) ? [...this.plays(), DRAW] : this.plays();
  }

  /** The position after the move string `moves`. Throws InputError at the first move that breaks the rules. */
  after(moves) {
    return this.variant.split(moves).reduce((position, move, index) => {
      if (!position.isLegal(move)) throw new InputError(`move ${index + 1}, ${quoted(move)}, is illegal`);
      const place = position.placeMovedBy(move);
      const taken =
        move === DRAW ? { stock: position.stock.slice(1) } : { tableau: position.tableau.with(place, null) };
      return new Position({
        ...position,
        ...taken,
        top: position.cardMovedBy(move),
        played: [...position.played, place],
      });
    }, this);
  }

  #plays(place) {
    return this.isExposed(place) && playsOn(this.rules, rankOf(this.tableau[place]), rankOf(this.top));
  }
}
