// Fetching a bank, and turning its entries into deals that are proved winnable.

import { InputError, quoted } from "../errors.js";
import { Position } from "../game/position.js";
import { parseRules } from "../game/rules.js";
import { downloadJson } from "./download.js";

const BANK_FORMATS = [1, 2];
const PATIENCE_MS = 20_000;

const loaded = new Map(); // By digest, so that a bank is fetched again when the site is updated.

export const bankFile = ({ name }) => `banks/${encodeURIComponent(name)}.json`;

/** The content of a bank that the site lists. Throws InputError if it is missing or is no bank. */
export async function loadBank(listing) {
  if (!loaded.has(listing.digest)) {
    loaded.set(listing.digest, parseBank(await downloadJson(bankFile(listing), PATIENCE_MS), listing.name));
  }
  return loaded.get(listing.digest);
}

/** Makes the next `loadBank` fetch the file again, in case it has been mended. */
export function forgetBank(listing) {
  loaded.delete(listing.digest);
}

/** The deal at `index`. Its solution is replayed, so that a damaged entry is never dealt as winnable. */
export function provenDeal({ rules, dealer, deals }, index) {
  const { cards, solution, difficulty, par, seed, id } = deals[index] ?? {};
  try {
    if (typeof solution !== "string") throw new InputError("it has no solution");
    if (!Position.of({ cards, rules, moves: solution }).won) throw new InputError("its solution does not win");
  } catch (error) {
    throw error instanceof InputError ? new InputError(`deal ${index + 1} is damaged: ${error.message}`) : error;
  }
  return {
    cards,
    rules,
    name: dealName(dealer, seed, id),
    difficulty: Number.isFinite(difficulty) ? difficulty : null,
    par: Number.isSafeInteger(par) && par >= 0 ? par : null,
  };
}

function parseBank(bank, name) {
  if (!BANK_FORMATS.includes(bank?.format))
    throw new InputError(`it is not a bank of format ${BANK_FORMATS.join(" or ")}`);
  if (bank.tier !== name) throw new InputError(`it holds the tier ${quoted(bank.tier)}`);
  if (!Array.isArray(bank.deals) || bank.deals.length === 0) throw new InputError("it holds no deals");
  return { rules: parseRules(bank.rules), dealer: bank.recipe?.seed_dealer ?? bank.dealer, deals: bank.deals };
}

// A bare number means a mulberry32 seed, as it does in links, so any other dealer is named with its seed.
function dealName(dealer, seed, id) {
  if (typeof seed !== "number" && typeof seed !== "string") return typeof id === "string" ? id : null;
  return dealer === "mulberry32" || typeof dealer !== "string" ? String(seed) : `${dealer} ${seed}`;
}
