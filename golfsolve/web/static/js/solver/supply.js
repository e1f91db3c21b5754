// The supply bound. Each column card has to land on a card of a joining rank, and no card is landed on
// twice. So a win matches every column card with a base of its own among the column cards, the undrawn
// stock and the foundation's top card. Where no such matching exists there is no win to lose.

import { KING, RANKS } from "../game/cards.js";
import { playsOn } from "../game/rules.js";

const ACE = 0;
const QUEEN = KING - 1;

export class SupplyBound {
  #acesJoinKings;
  #queensPlayOnKings;
  #unmatched = new Int8Array(RANKS.length);
  #bases = new Int8Array(RANKS.length);

  constructor(rules) {
    this.#acesJoinKings = playsOn(rules, ACE, KING);
    this.#queensPlayOnKings = playsOn(rules, QUEEN, KING);
  }

  /** Whether the matching exists. `inColumns` and `inStock` count cards by rank; `top` is a rank. */
  holds(inColumns, inStock, top) {
    // Wrapping closes the ranks into a ring. Trying every use of the Ace-King joint opens it again.
    const mostAces = this.#acesJoinKings ? inColumns[ACE] : 0;
    const mostKings = this.#acesJoinKings ? inColumns[KING] : 0;
    for (let acesOnKings = 0; acesOnKings <= mostAces; acesOnKings++) {
      for (let kingsOnAces = 0; kingsOnAces <= mostKings; kingsOnAces++) {
        this.#count(inColumns, inStock, top);
        if (this.#match(ACE, KING, acesOnKings) && this.#match(KING, ACE, kingsOnAces) && this.#matchRest()) {
          return true;
        }
      }
    }
    return false;
  }

  #count(inColumns, inStock, top) {
    for (let rank = ACE; rank <= KING; rank++) {
      this.#unmatched[rank] = inColumns[rank];
      this.#bases[rank] = inColumns[rank] + inStock[rank];
    }
    this.#bases[top]++;
    if (!this.#queensPlayOnKings) this.#bases[KING] = 0;
  }

  #match(rank, baseRank, count) {
    this.#unmatched[rank] -= count;
    this.#bases[baseRank] -= count;
    return this.#bases[baseRank] >= 0;
  }

  // Going up the ranks, no later rank can use the bases below this one, so taking those first is best.
  #matchRest() {
    for (let rank = ACE; rank <= KING; rank++) {
      const below = rank === ACE ? 0 : this.#bases[rank - 1];
      const short = this.#unmatched[rank] - below;
      if (short > 0 && (rank === KING || !this.#match(rank, rank + 1, short))) return false;
    }
    return true;
  }
}
