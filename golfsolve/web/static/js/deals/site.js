// What this site offers: its rules and its banks. A bank is listed as `{name, kind, size, lowest, highest,
// digest}`, and its kind is "tier" for the usual four, or else "range", "ramp" or "cycle" as in its plan.
// It has no `lowest` or `highest` if its deals have no difficulty. A site with no banks shuffles its own deals.

import { InputError } from "../errors.js";
import { parseRules, sameVariant } from "../game/rules.js";
import { downloadJson } from "./download.js";
import { styleOfBank } from "./styles.js";

const CATALOGUE = "golf-site.json";
const PATIENCE_MS = 3000;
const SHUFFLED = { name: "winnable", kind: "shuffled" };

export class Site {
  rules;
  banks;
  /** Whether the address now serves another variant, whose games and record this page must not touch. */
  isReplaced = false;

  /** Starts from the page's own copy of the catalogue. */
  constructor({ ranks, draw, variant, banks }) {
    this.#adopt({ ranks, draw, variant: variant && JSON.parse(variant), banks: JSON.parse(banks) });
  }

  /** Catches up with an update, which a cached or long-open page has missed. Without an answer, nothing changes. */
  async refresh() {
    try {
      this.#adopt(await downloadJson(CATALOGUE, PATIENCE_MS));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }

  /** The styles that New game offers. */
  get styles() {
    return ["random", ...this.banks.map(styleOfBank)];
  }

  /** `style` if it is on offer, or else the site's default. */
  offered(style) {
    return [style, "easy"].find((candidate) => this.styles.includes(candidate)) ?? styleOfBank(this.banks[0]);
  }

  /** The bank that deals `style`; undefined for Random. */
  bankOf(style) {
    if (style !== "daily") return this.banks.find((bank) => styleOfBank(bank) === style);
    const first = (kind) => this.banks.find((bank) => bank.kind === kind);
    return first("cycle") ?? this.bankOf("winnable") ?? first("range") ?? this.banks[0];
  }

  #adopt(catalogue) {
    const rules = parseRules(catalogue);
    const { banks } = catalogue;
    const isListed = (bank) => typeof bank?.name === "string";
    if (!Array.isArray(banks) || !banks.every(isListed)) throw new InputError("it lists no banks");
    this.isReplaced = this.rules !== undefined && !sameVariant(rules, this.rules);
    if (!this.isReplaced) Object.assign(this, { rules, banks: banks.length > 0 ? banks : [SHUFFLED] });
  }
}
