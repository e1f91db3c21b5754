// A position as a player sees it: ranks alone, and a count of each rank for the stock. Searches change it in
// place, and change it back.

import { RANKS } from "../../game/cards.js";
import { acceptedRanks } from "../../game/rules.js";

export const NO_RANK = RANKS.length;
const HEIGHTS = 6;

export class Table {
  inColumns = new Int8Array(NO_RANK + 1);
  inStock = new Int8Array(NO_RANK + 1);
  /** The heights as one base-6 number. */
  layout = 0;
  cardsLeft = 0;

  constructor({ columns, unseen, rules }) {
    this.rules = rules;
    this.drawsAnyTime = rules.draw === "any";
    this.columns = columns;
    this.heights = columns.map((cards) => cards.length);
    this.exposed = columns.map((cards) => cards.at(-1) ?? NO_RANK);
    this.steps = columns.map((_, column) => HEIGHTS ** column);
    this.stockSize = unseen.length;
    columns.forEach((cards, column) => {
      this.layout += cards.length * this.steps[column];
      this.cardsLeft += cards.length;
      for (const rank of cards) this.inColumns[rank]++;
    });
    for (const rank of unseen) this.inStock[rank]++;
    /** For each rank, a bit for each rank that plays on it. */
    this.accepts = acceptedRanks(rules);
  }

  /** A bit for each column that plays on `top`. */
  playable(top) {
    let columns = 0;
    for (let column = 0; column < this.exposed.length; column++) {
      columns |= ((this.accepts[top] >> this.exposed[column]) & 1) << column;
    }
    return columns;
  }

  /** Takes a column's exposed card, and returns its rank. */
  take(column) {
    const rank = this.exposed[column];
    this.#move(column, rank, -1);
    return rank;
  }

  putBack(column) {
    this.#move(column, this.columns[column][this.heights[column]], 1);
  }

  /** Takes a card of `rank` from the stock, or with a `change` of 1 puts it back. */
  changeStock(rank, change) {
    this.inStock[rank] += change;
    this.stockSize += change;
  }

  #move(column, rank, change) {
    const height = (this.heights[column] += change);
    this.exposed[column] = height ? this.columns[column][height - 1] : NO_RANK;
    this.inColumns[rank] += change;
    this.layout += change * this.steps[column];
    this.cardsLeft += change;
  }
}

/** The column of the lowest bit of a mask from `playable`. */
export function firstColumn(columns) {
  return 31 - Math.clz32(columns & -columns);
}
