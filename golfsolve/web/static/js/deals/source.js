// Choosing the next deal: `{style, cards, rules}`, and whichever it has of `name`, `difficulty`, `par`,
// `level` and `date`.

import { InputError } from "../errors.js";
import { dealSeed, freshSeed } from "../game/dealer.js";
import { bankFile, forgetBank, loadBank, provenDeal } from "./banks.js";
import { hasLevels, styleLabel } from "./styles.js";

const DAY_MS = 86_400_000;

/** Today's UTC date, such as "2031-04-09". */
export const today = () => new Date().toISOString().slice(0, 10);

export function seededDeal(style, seed, rules) {
  return { style, name: String(seed), cards: dealSeed(seed), rules };
}

export class DealSource {
  #store;
  #site;
  #onUsedUp;

  /** `onUsedUp` is told the style of a bank that starts over. */
  constructor(store, site, onUsedUp) {
    this.#store = store;
    this.#site = site;
    this.#onUsedUp = onUsedUp;
  }

  randomDeal() {
    return seededDeal("random", freshSeed(), this.#site.rules);
  }

  /**
   * A deal of a shuffle style, or the daily deal; null if `isWanted()` is false by the time that its bank has
   * come. `level` picks one of a bank's levels. Throws InputError if the bank has no sound deal.
   */
  async next(style, { level, isWanted }) {
    const listing = this.#site.bankOf(style);
    if (!listing) return this.randomDeal();
    try {
      const bank = await loadBank(listing);
      if (!isWanted()) return null;
      if (style === "daily") return { style, ...this.#dailyDeal(listing, bank) };
      return {
        style,
        ...(hasLevels(listing) ? this.#level(style, listing, bank, level) : this.#unseen(style, listing, bank)),
      };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      forgetBank(listing);
      throw new InputError(`${styleLabel(style)} deals are unavailable (${bankFile(listing)}: ${error.message}).`);
    }
  }

  #dailyDeal(listing, bank) {
    const date = today();
    const { deal } = firstSound(bank, placesFrom(Date.parse(date) / DAY_MS, bank));
    // The daily deal must not move a player's place among the levels.
    if (!hasLevels(listing)) this.#markDealt(listing, deal);
    return { ...deal, date };
  }

  /** The level asked for, or else the one after the last that was dealt. */
  #level(style, listing, bank, asked) {
    const last = marksOf(bank).indexOf(this.#dealt(listing).at(-1));
    const { deal, index } = firstSound(bank, placesFrom(asked ? asked - 1 : last + 1, bank));
    if (!asked && index <= last) this.#onUsedUp(style);
    this.#markDealt(listing, deal);
    return { ...deal, level: index + 1 };
  }

  #unseen(style, listing, bank) {
    const marks = marksOf(bank);
    const dealt = this.#dealt(listing);
    const seen = new Set(dealt);
    // Unseen deals come first, at random, and the one just played comes last.
    const turns = marks.map((mark) => Math.random() + seen.has(mark) + (mark === dealt.at(-1)));
    const { deal, index } = firstSound(
      bank,
      [...marks.keys()].sort((one, other) => turns[one] - turns[other]),
    );
    if (seen.has(marks[index])) {
      this.#setDealt(listing, []);
      this.#onUsedUp(style);
    }
    this.#markDealt(listing, deal);
    return deal;
  }

  #markDealt(listing, { cards }) {
    const mark = fingerprint(cards);
    this.#setDealt(listing, [...this.#dealt(listing).filter((other) => other !== mark), mark]);
  }

  #dealt({ name }) {
    const dealt = this.#store.read("dealt");
    return Object.hasOwn(dealt, name) ? dealt[name] : [];
  }

  #setDealt({ name }, marks) {
    this.#store.write("dealt", { ...this.#store.read("dealt"), [name]: marks });
  }
}

/** Every place in the bank, going round from `start`. */
const placesFrom = (start, { deals }) => deals.map((_, step) => (start + step) % deals.length);
const marksOf = ({ deals }) => deals.map((entry) => fingerprint(String(entry?.cards)));

/** The first of `places` whose entry is not damaged. If all are, throws the InputError of the first. */
function firstSound(bank, places) {
  let firstFault;
  for (const index of places) {
    try {
      return { deal: provenDeal(bank, index), index };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      console.warn(`Passing over a bank entry: ${error.message}`);
      firstFault ??= error;
    }
  }
  throw firstFault;
}

// A short name for a card string, which outlives a bank's being rebuilt or reordered. Browsers hold these,
// so the formula never changes. The modulus is a prime small enough to keep the arithmetic exact.
function fingerprint(cards) {
  let hash = 0;
  for (let place = 0; place < cards.length; place++) {
    hash = (hash * 131 + cards.charCodeAt(place)) % 35_184_372_088_777;
  }
  return hash.toString(36);
}
