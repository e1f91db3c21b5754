// The exact solver for classic Golf: a depth-first search over plays, with the draws before a play as its cost.
//
// A layout is the seven column heights, read as a number in base 6. Just after a play, a position is its
// layout, the column played (which gives the foundation's top card) and the number of cards drawn:
//
//     lost[7 * layout + column], bit d:   that position, with d cards drawn, cannot be won
//
// The table takes 7.8 MB whatever the deal, and what it holds stays true from one question to the next.

import { COLUMN_HEIGHT, COLUMNS, countRanks, rankOf } from "../game/cards.js";
import { DRAW } from "../game/position.js";
import { acceptedRanks } from "../game/rules.js";
import { SupplyBound } from "./supply.js";

const HEIGHTS = COLUMN_HEIGHT + 1;
const LAYOUTS = HEIGHTS ** COLUMNS;
const PLACE_VALUES = Int32Array.from({ length: COLUMNS }, (_, column) => HEIGHTS ** column);

/** Answers questions about one position and those that follow from it. */
export class ClassicSolver {
  #lost = new Int32Array(LAYOUTS * COLUMNS);
  #heights = new Int8Array(COLUMNS);
  #inColumns = countRanks([]);
  #columnRanks = new Int8Array(COLUMNS * COLUMN_HEIGHT); // By 5 * column + row.
  #stockRanks;
  #inStockAfter; // By cards drawn: the undrawn cards, counted by rank.
  #ranksThatPlayOn; // By foundation rank: a bit for each rank.
  #drawsFreely;
  #supply;
  #cardsLeft;
  #goal; // A search ends when this many cards are left.
  #fewestSeen;
  #seeksWin; // The supply bound holds for wins only.

  constructor({ rules, columns, stock }) {
    columns.forEach((cards, column) => this.#columnRanks.set(cards.map(rankOf), column * COLUMN_HEIGHT));
    this.#stockRanks = Int8Array.from(stock, rankOf);
    this.#inStockAfter = Array.from({ length: stock.length + 1 }, (_, draws) => countRanks(stock.slice(draws)));
    this.#ranksThatPlayOn = acceptedRanks(rules);
    this.#drawsFreely = rules.draw === "any";
    this.#supply = new SupplyBound(rules);
  }

  /** Moves that win from `position`, or null if there are none. They start with a draw only if no play wins. */
  winningLine(position) {
    return this.#searchFrom(position, { goal: 0, seeksWin: true });
  }

  /** Moves that leave the fewest cards from `position`. They end with the last play. */
  bestLine(position) {
    const win = this.winningLine(position);
    if (win !== null) return win;
    // The table would hide lost positions from these searches, so each starts with it empty. All that they
    // put in it follows from a lost position, so it stays true. The first visits everything, unless it
    // leaves a single card.
    const lineLeaving = (goal) => {
      this.#lost.fill(0);
      return this.#searchFrom(position, { goal, seeksWin: false });
    };
    return lineLeaving(1) ?? lineLeaving(this.#fewestSeen);
  }

  #searchFrom(position, { goal, seeksWin }) {
    this.#goal = goal;
    this.#seeksWin = seeksWin;
    this.#cardsLeft = this.#fewestSeen = position.cardsLeft;
    this.#heights.set(position.columns.map((cards) => cards.length));
    this.#inColumns.set(countRanks(position.columns.flat()));
    const layout = this.#heights.reduce((sum, height, column) => sum + height * PLACE_VALUES[column], 0);
    return this.#search(layout, this.#stockRanks.length - position.stock.length, rankOf(position.top));
  }

  #search(layout, drawsSoFar, top) {
    if (this.#cardsLeft === this.#goal) return "";
    if (this.#seeksWin && this.#supply.shortfall(this.#inColumns, this.#inStockAfter[drawsSoFar], top)) return null;
    this.#fewestSeen = Math.min(this.#fewestSeen, this.#cardsLeft);

    // A column is tried only at its first chance. Playing it later gives the same layout and top card with
    // more of the stock gone, and the earlier play can always draw its way to whatever follows from that.
    let tried = 0;
    for (let draws = drawsSoFar; ; draws++) {
      const playable = this.#columnsThatPlayOn(top) & ~tried;
      for (let column = 0; playable >> column; column++) {
        const line = (playable >> column) & 1 ? this.#searchAfterPlay(layout, draws, column) : null;
        if (line !== null) return DRAW.repeat(draws - drawsSoFar) + (column + 1) + line;
      }
      if (draws === this.#stockRanks.length || (playable && !this.#drawsFreely)) return null;
      tried |= playable;
      top = this.#stockRanks[draws];
    }
  }

  #searchAfterPlay(layoutBefore, draws, column) {
    const layout = layoutBefore - PLACE_VALUES[column];
    const slot = COLUMNS * layout + column;
    if (this.#lost[slot] & (1 << draws)) return null;

    const rank = this.#exposedRank(column);
    this.#heights[column]--;
    this.#inColumns[rank]--;
    this.#cardsLeft--;
    const line = this.#search(layout, draws, rank);
    this.#cardsLeft++;
    this.#heights[column]++;
    this.#inColumns[rank]++;

    // With free draws, a position that is lost is also lost with more of the stock gone, as above.
    if (line === null) this.#lost[slot] |= this.#drawsFreely ? -1 << draws : 1 << draws;
    return line;
  }

  #columnsThatPlayOn(top) {
    const ranks = this.#ranksThatPlayOn[top];
    let columns = 0;
    for (let column = 0; column < COLUMNS; column++) {
      if (this.#heights[column] > 0) columns |= ((ranks >> this.#exposedRank(column)) & 1) << column;
    }
    return columns;
  }

  #exposedRank(column) {
    return this.#columnRanks[column * COLUMN_HEIGHT + this.#heights[column] - 1];
  }
}
