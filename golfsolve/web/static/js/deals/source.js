// Choosing the next deal. A deal is `{style, name, cards, rules, difficulty}`.

import { InputError } from "../errors.js";
import { dealSeed, freshSeed } from "../game/dealer.js";
import { bankFile, forgetBank, loadBank, provenDeal } from "./banks.js";
import { STYLES } from "./styles.js";

const DAILY_BANK = "winnable";
const DAY_MS = 86_400_000;

/** Today's UTC date, such as "2031-04-09". */
export const today = () => new Date().toISOString().slice(0, 10);

export function seededDeal(style, seed, rules) {
  return { style, name: String(seed), cards: dealSeed(seed), rules, difficulty: null };
}

export class DealSource {
  #store;
  #siteRules;
  #onUsedUp;

  /** `onUsedUp` is told the style of a bank that starts over. */
  constructor(store, siteRules, onUsedUp) {
    this.#store = store;
    this.#siteRules = siteRules;
    this.#onUsedUp = onUsedUp;
  }

  randomDeal() {
    return seededDeal("random", freshSeed(), this.#siteRules);
  }

  /** A deal of a shuffle style, or the daily deal. Throws InputError if its bank fails. */
  async next(style) {
    if (style === "random") return this.randomDeal();
    const name = style === "daily" ? DAILY_BANK : style;
    try {
      const bank = await loadBank(name);
      const index = style === "daily" ? dailyIndex(bank) : this.#unseenIndex(name, bank);
      const deal = provenDeal(bank, index);
      this.#markDealt(name, deal.cards);
      return { ...deal, style };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      forgetBank(name);
      throw new InputError(`${STYLES[style].label} deals are unavailable (${bankFile(name)}: ${error.message}).`);
    }
  }

  #unseenIndex(name, bank) {
    const marks = bank.deals.map(({ cards }) => fingerprint(cards));
    const indexes = [...marks.keys()];
    const dealt = this.#dealt(name);
    const seen = new Set(dealt);
    const unseen = indexes.filter((index) => !seen.has(marks[index]));
    if (unseen.length > 0) return pickOne(unseen);

    // Marks that are not this bank's stay: another site on the same host may share the storage.
    const own = new Set(marks);
    this.#setDealt(name, dealt.filter((mark) => !own.has(mark)));
    this.#onUsedUp(name);
    const allButLatest = indexes.filter((index) => marks[index] !== dealt.at(-1));
    return pickOne(allButLatest.length > 0 ? allButLatest : indexes);
  }

  #markDealt(name, cards) {
    const mark = fingerprint(cards);
    this.#setDealt(name, [...this.#dealt(name).filter((other) => other !== mark), mark]);
  }

  #dealt(name) {
    return this.#store.read("dealt")[name] ?? [];
  }

  #setDealt(name, marks) {
    this.#store.write("dealt", { ...this.#store.read("dealt"), [name]: marks });
  }
}

const dailyIndex = (bank) => Math.floor(Date.now() / DAY_MS) % bank.deals.length;
const pickOne = (items) => items[Math.floor(Math.random() * items.length)];

// A short name for a card string, which outlives a bank's being rebuilt or reordered. Browsers hold these,
// so the formula never changes. The modulus is a prime small enough to keep the arithmetic exact.
function fingerprint(cards) {
  let hash = 0;
  for (let place = 0; place < cards.length; place++) {
    hash = (hash * 131 + cards.charCodeAt(place)) % 35_184_372_088_777;
  }
  return hash.toString(36);
}
