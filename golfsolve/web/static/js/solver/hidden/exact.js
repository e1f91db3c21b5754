// The exact chance of a win with the stock hidden, by a memoised search. It drops only positions that fail
// the supply bound, which no order of the stock can win.

import { SupplyBound } from "../supply.js";
import { NO_RANK, firstColumn } from "./table.js";

/** Thrown when a search has used up its states. */
export class TooMuchWork extends Error {}

export class ExactSearch {
  #table;
  #bound;
  #known = new Memo();
  #mostStates;
  #strides = [];
  #drawn = 0; // The cards drawn in the search, with the count of each rank as a digit.

  /** After TooMuchWork, `table` is left in the middle of a game. */
  constructor(table, mostStates) {
    this.#table = table;
    this.#bound = new SupplyBound(table.rules);
    this.#mostStates = mostStates;
    for (let rank = 0, stride = 1; rank < NO_RANK; stride *= table.inStock[rank++] + 1)
      this.#strides.push(stride);
  }

  /** The chance with `top` on the foundation. NO_RANK, on which nothing plays, stands for a draw. */
  chance(top) {
    const table = this.#table;
    if (table.cardsLeft === 0) return 1;
    const columns = table.playable(top);
    const matters = columns ? top : NO_RANK;
    const key = (this.#drawn * table.layouts + table.layout) * (NO_RANK + 1) + matters;
    let chance = this.#known.get(key);
    if (chance >= 0) return chance;
    if (!this.#bound.holds(table.inColumns, table.inStock, matters)) return 0;
    if (this.#known.size >= this.#mostStates) throw new TooMuchWork();
    chance = columns ? this.#bestMove(columns) : this.#byDrawing();
    this.#known.set(key, chance);
    return chance;
  }

  #bestMove(playable) {
    let best = 0;
    for (let columns = playable; columns && best < 1; columns &= columns - 1) {
      best = Math.max(best, this.chance(this.#table.take(firstColumn(columns))));
      this.#table.putBack(firstColumn(columns));
    }
    return this.#table.drawsAnyTime && best < 1 ? Math.max(best, this.chance(NO_RANK)) : best;
  }

  #byDrawing() {
    const table = this.#table;
    let wins = 0;
    for (let rank = 0; rank < NO_RANK; rank++) {
      const copies = table.inStock[rank];
      if (copies === 0) continue;
      table.changeStock(rank, -1);
      this.#drawn += this.#strides[rank];
      wins += copies * this.chance(rank);
      this.#drawn -= this.#strides[rank];
      table.changeStock(rank, 1);
    }
    return table.stockSize && wins / table.stockSize;
  }
}

// A hash table in one typed array. A Map is several times as slow, and holds only 2^24 entries.
class Memo {
  size = 0;
  #bits = 12;
  #entries = new Float64Array(2 << this.#bits); // Pairs of a key plus 1, and its value.

  /** The value, or -1. */
  get(key) {
    const slot = this.#slotOf(key);
    return this.#entries[slot] ? this.#entries[slot + 1] : -1;
  }

  set(key, value) {
    if (4 * ++this.size > 3 << this.#bits) this.#grow();
    this.#put(key, value);
  }

  #put(key, value) {
    const slot = this.#slotOf(key);
    this.#entries[slot] = key + 1;
    this.#entries[slot + 1] = value;
  }

  #slotOf(key) {
    const entries = this.#entries;
    let slot = 2 * (Math.imul(key ^ (key / 2 ** 32), 0x9e3779b1) >>> (32 - this.#bits));
    while (entries[slot] && entries[slot] !== key + 1) slot = (slot + 2) & (entries.length - 1);
    return slot;
  }

  #grow() {
    const old = this.#entries;
    this.#entries = new Float64Array(2 << ++this.#bits);
    for (let slot = 0; slot < old.length; slot += 2) if (old[slot]) this.#put(old[slot] - 1, old[slot + 1]);
  }
}
