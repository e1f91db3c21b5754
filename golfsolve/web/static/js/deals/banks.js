// Fetching a bank, and turning its entries into deals that are proved winnable.

import { InputError, quoted } from "../errors.js";
import { Position } from "../game/position.js";
import { parseRules } from "../game/rules.js";

const BANK_FORMAT = 1;
const PATIENCE_MS = 20_000;

const loaded = new Map();

export const bankFile = (name) => `banks/${name}.json`;

/** The bank called `name`. Throws InputError if it is missing or damaged. */
export async function loadBank(name) {
  if (!loaded.has(name)) loaded.set(name, parseBank(await fetchText(bankFile(name)), name));
  return loaded.get(name);
}

/** Makes the next `loadBank` fetch the file again, in case it has been mended. */
export function forgetBank(name) {
  loaded.delete(name);
}

/** The deal at `index`. Its solution is replayed, so that a damaged entry is never dealt as winnable. */
export function provenDeal({ rules, dealer, deals }, index) {
  const { cards, solution, difficulty, seed, id } = deals[index];
  try {
    if (!Position.of({ cards, rules, moves: solution }).won) throw new InputError("its solution does not win");
  } catch (error) {
    throw error instanceof InputError ? new InputError(`deal ${index + 1} is damaged: ${error.message}`) : error;
  }
  return {
    cards,
    rules,
    name: dealName(dealer, seed, id),
    difficulty: Number.isFinite(difficulty) ? difficulty : null,
  };
}

async function fetchText(file) {
  let response;
  try {
    response = await fetch(file, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.ok) return await response.text();
  } catch {
    throw new InputError("the server did not answer");
  }
  throw new InputError(response.status === 404 ? "it is missing" : `the server answered ${response.status}`);
}

function parseBank(text, name) {
  let bank;
  try {
    bank = JSON.parse(text);
  } catch {
    throw new InputError("it is not valid JSON");
  }
  if (bank?.format !== BANK_FORMAT) throw new InputError(`it is not a bank of format ${BANK_FORMAT}`);
  if (bank.tier !== name) throw new InputError(`it holds the tier ${quoted(bank.tier)}`);
  if (!Array.isArray(bank.deals) || bank.deals.length === 0) throw new InputError("it holds no deals");
  const faulty = bank.deals.findIndex(
    (entry) => typeof entry?.cards !== "string" || typeof entry.solution !== "string",
  );
  if (faulty >= 0) throw new InputError(`deal ${faulty + 1} lacks its cards or its solution`);
  return { rules: parseRules(bank.rules), dealer: bank.dealer, deals: bank.deals };
}

// A bare number means a mulberry32 seed, as it does in links, so any other dealer is named with its seed.
function dealName(dealer, seed, id) {
  if (typeof seed !== "number" && typeof seed !== "string") return typeof id === "string" ? id : null;
  return dealer === "mulberry32" || typeof dealer !== "string" ? String(seed) : `${dealer} ${seed}`;
}
