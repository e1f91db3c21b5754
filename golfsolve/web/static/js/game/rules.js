// The six rule sets: three ways for ranks to join, and two ways to draw.

import { InputError, quoted } from "../errors.js";
import { KING } from "./cards.js";

const CHOICES = { ranks: ["standard", "no-queens-on-kings", "wrap"], draw: ["any", "stuck"] };

export const DEFAULT_RULES = { ranks: "standard", draw: "any" };

export const sameRules = (one, other) => one.ranks === other.ranks && one.draw === other.draw;

/** A clean `{ranks, draw}` from outside data. Throws InputError if it names no rule set. */
export function parseRules(rules) {
  for (const [name, allowed] of Object.entries(CHOICES)) {
    if (!allowed.includes(rules?.[name])) {
      throw new InputError(`${name} must be one of ${allowed.join(", ")}, not ${quoted(rules?.[name])}`);
    }
  }
  return { ranks: rules.ranks, draw: rules.draw };
}

/** Whether a card of `rank` (0 to 12) may go on a foundation card of `foundationRank`. */
export function playsOn(rules, rank, foundationRank) {
  if (rules.ranks === "no-queens-on-kings" && foundationRank === KING) return false;
  const gap = Math.abs(rank - foundationRank);
  return gap === 1 || (rules.ranks === "wrap" && gap === KING);
}
