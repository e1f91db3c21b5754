// The supply bound. Each tableau card has to land on a card of a joining rank, and no card is landed on
// twice. So a win matches every tableau card with a base of its own among the tableau cards, the undrawn
// stock and the foundation's top card. A card that no matching can place is left at the end of the game.
//
// Ranks two apart compete for the bases between them, so the ranks are taken in steps of two:
//
//     cards:     A   3   5   7   9   J   K   2   4   6   8   T   Q
//     bases:  (K)  2   4   6   8   T   Q   A   3   5   7   9   J   K
//
// No later card can use the bases to a card's left, so taking those first is best.

import { KING, RANKS } from "../game/cards.js";
import { playsOn } from "../game/rules.js";

const RING = RANKS.length;

export class SupplyBound {
  #takesBelow = 0; // A bit for each rank that plays on the rank below it.
  #takesAbove = 0;

  constructor(rules) {
    for (let rank = 0; rank < RING; rank++) {
      this.#takesBelow |= playsOn(rules, rank, (rank + KING) % RING) << rank;
      this.#takesAbove |= playsOn(rules, rank, (rank + 1) % RING) << rank;
    }
  }

  /**
   * At least this many cards have no base, and 0 means that the matching exists. Jokers are left out.
   * `inTableau`, from the index `at` on, and `inStock` count cards by rank. `top` is a rank.
   */
  shortfall(inTableau, inStock, top, at = 0) {
    const kings = inTableau[at + KING] + inStock[KING] + (top === KING ? 1 : 0);
    let spare = kings;
    // Under wrap, the first lap offers the Kings at both ends. If both needed them, a second lap fails.
    for (let lap = 0; lap < 2; lap++) {
      let unmatched = 0;
      for (let step = 0, rank = 0; step < RING; step++, rank += rank < RING - 2 ? 2 : 2 - RING) {
        const above = rank === KING ? 0 : rank + 1;
        const wanted = inTableau[at + rank] - ((this.#takesBelow >> rank) & 1) * spare;
        spare = inTableau[at + above] + inStock[above] + (top === above ? 1 : 0);
        if (wanted <= 0) continue;
        const taken = ((this.#takesAbove >> rank) & 1) * Math.min(wanted, spare);
        spare -= taken;
        unmatched += wanted - taken;
      }
      if (unmatched > 0) return lap === 0 ? unmatched : 1;
      if (spare === kings || !(this.#takesBelow & 1)) break;
    }
    return 0;
  }
}
