// Choosing the next deal: `{style, cards, rules}`, and whichever it has of `name`, `difficulty`, `par`,
// `level` and `date`.

import { InputError } from "../errors.js";
import { dealSeed, freshSeed } from "../game/dealer.js";
import { variantOf } from "../game/rules.js";
import { SolverClient } from "../solver/client.js";
import { fingerprint } from "../storage/fingerprint.js";
import { bankFile, forgetBank, loadBank, provenDeal } from "./banks.js";
import { hasLevels, styleLabel } from "./styles.js";

const DAY_MS = 86_400_000;
const SEEDS_A_DAY = 1000; // More than a search for a winnable seed tries.

/** Today's UTC date, such as "2031-04-09". */
export const today = () => new Date().toISOString().slice(0, 10);

export function seededDeal(style, seed, rules) {
  return { style, name: String(seed), cards: dealSeed(seed, variantOf(rules)), rules };
}

export class DealSource {
  #store;
  #site;
  #onUsedUp;
  #solver = new SolverClient();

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
    if (listing.kind === "shuffled") return this.#shuffled(style, isWanted);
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

  /** On a site with no banks, the solver looks for a winnable seed. */
  async #shuffled(style, isWanted) {
    const [{ rules }, date] = [this.#site, today()];
    const first = style === "daily" ? (SEEDS_A_DAY * Date.parse(date)) / DAY_MS : freshSeed();
    this.#solver.interrupt();
    const seed = await this.#solver.ask("winnableSeed", { rules }, { first });
    if (!isWanted()) return null;
    if (typeof seed === "number") return { ...seededDeal(style, seed, rules), date };
    const cause = seed === null ? "none of the shuffles tried was proved winnable" : "the solver could not start";
    throw new InputError(`${styleLabel(style)} deals are unavailable (${cause}).`);
  }

  #dailyDeal(listing, bank) {
    const date = today();
    const { deal } = firstSound(bank, placesFrom(Date.parse(date) / DAY_MS, bank));
    // The daily deal must not move a player's place among the levels.
    if (!hasLevels(listing)) this.#markDealt(listing, deal);
    return { ...deal, date };
  }

  /** The level asked for; or else the one last dealt, until the player has won it. */
  #level(style, listing, bank, asked) {
    const mark = this.#dealt(listing).at(-1);
    const latest = this.#store.read("results").findLast((result) => result.style === style);
    const isWon = latest?.won && fingerprint(latest.cards) === mark;
    const place = asked ? asked - 1 : Math.max(marksOf(bank).indexOf(mark) + (isWon ? 1 : 0), 0);
    const { deal, index } = firstSound(bank, placesFrom(place, bank));
    if (index < place) this.#onUsedUp(style);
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
