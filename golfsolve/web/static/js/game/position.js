// A deal after some moves. A move is one character: "1" to "7" plays that column and "D" draws.

import { InputError, quoted } from "../errors.js";
import { parseDeal, rankOf, STOCK_SIZE } from "./cards.js";
import { playsOn } from "./rules.js";

export const DRAW = "D";
export const COLUMN_MOVES = [..."1234567"];

/** Positions never change: `after` returns a new one. Each pile is an array of cards. */
export class Position {
  constructor(rules, columns, stock, foundation) {
    this.rules = rules;
    this.columns = columns; // The last card of each is exposed.
    this.stock = stock; // The first card is drawn next.
    this.foundation = foundation; // The last card is on top.
  }

  /** The position after `moves` in the deal `cards`. Throws InputError for a bad deal or move. */
  static of({ cards, rules, moves = "" }) {
    const { columns, starter, stock } = parseDeal(cards);
    return new Position(rules, columns, stock, [starter]).after(moves);
  }

  get top() {
    return this.foundation.at(-1);
  }

  get cardsLeft() {
    return this.columns.reduce((count, column) => count + column.length, 0);
  }

  get draws() {
    return STOCK_SIZE - this.stock.length;
  }

  get won() {
    return this.cardsLeft === 0;
  }

  /** Whether the game is won or lost. */
  get over() {
    return this.legalMoves().length === 0;
  }

  /** The card that `move` would put on the foundation, or undefined if its pile is empty. */
  cardMovedBy(move) {
    return move === DRAW ? this.stock[0] : this.columns[COLUMN_MOVES.indexOf(move)].at(-1);
  }

  /** The moves that play a column's card. */
  plays() {
    return COLUMN_MOVES.filter((move) => {
      const card = this.cardMovedBy(move);
      return card !== undefined && playsOn(this.rules, rankOf(card), rankOf(this.top));
    });
  }

  /** Every legal move, columns first. */
  legalMoves() {
    if (this.won) return [];
    const plays = this.plays();
    const mayDraw = this.stock.length > 0 && (this.rules.draw === "any" || plays.length === 0);
    return mayDraw ? [...plays, DRAW] : plays;
  }

  /** The position after `moves`. Throws InputError at the first move that breaks the rules. */
  after(moves) {
    return [...moves].reduce((position, move, index) => {
      if (!position.legalMoves().includes(move)) {
        throw new InputError(`move ${index + 1}, ${quoted(move)}, is illegal`);
      }
      return new Position(
        position.rules,
        position.columns.map((cards, column) => (COLUMN_MOVES[column] === move ? cards.slice(0, -1) : cards)),
        move === DRAW ? position.stock.slice(1) : position.stock,
        [...position.foundation, position.cardMovedBy(move)],
      );
    }, this);
  }
}
