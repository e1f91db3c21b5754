// The keys of a variant file, and what each may hold, as in `game/variant_keys.py`.

import { checkFields, InputError, oneOf, quoted } from "../errors.js";
import { DECK } from "./cards.js";
import { NAMED_VARIANTS } from "./named-variants.js";

export const RANK_RULES = ["standard", "no-queens-on-kings", "wrap"];
export const DRAW_RULES = ["any", "stuck"];
export const LARGEST_STOCK = 128;
const MOST_TABLEAU_CARDS = 64;

const isWhole = (least, most) => (value) => Number.isInteger(value) && value >= least && value <= most;
const isListOf = (isItem) => (value) => Array.isArray(value) && Array.from(value).every(isItem);
const isPoint = (point) =>
  isListOf((part) => Number.isFinite(part) && part >= 0 && part <= 100)(point) && point.length === 2;
const whole = (least, most) => [isWhole(least, most), `a whole number from ${least} to ${most}`];
const choice = (choices) => [(value) => choices.includes(value), `one of ${choices.join(", ")}`];

/** For each key: its test, and what passes it. */
const KEYS = {
  name: [(name) => typeof name === "string" && name.length <= 120, "a short text"],
  columns: [isListOf(isWhole(1, Infinity)), "a list of heights, such as [5, 5, 5]"],
  covered_by: [isListOf(isListOf(isWhole(1, Infinity))), "a list for each card, such as [[2, 3], [], []]"],
  coordinates: [isListOf(isPoint), "two numbers from 0 to 100 for each card"],
  face_down: [(value) => typeof value === "boolean", "true or false"],
  decks: whole(1, 4),
  jokers: whole(0, 8),
  stock: whole(0, LARGEST_STOCK),
  start: choice(["dealt", "free"]),
  starter: [(card) => DECK.includes(card), "a card, such as AS"],
  ranks: choice(RANK_RULES),
  draw: choice(DRAW_RULES),
};

/** The keys that `variant`, a name or an object, states. Throws InputError if one cannot hold its value. */
export function checkedKeys(variant) {
  if (typeof variant === "string") {
    return { name: variant, ...NAMED_VARIANTS[oneOf(variant, "variant", Object.keys(NAMED_VARIANTS))] };
  }
  const given = Object.entries(checkFields(variant, "a variant", Object.keys(KEYS)));
  const keys = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  for (const [key, value] of Object.entries(keys)) {
    const [isValid, expected] = KEYS[key];
    if (!isValid(value)) throw new InputError(`a variant's ${key} must be ${expected}, not ${quoted(value)}`);
  }
  if (keys.columns && keys.covered_by) throw new InputError("a variant has columns or covered_by, and not both");
  if (keys.starter && keys.start === "free") throw new InputError("a game with a free start has no starter");
  const size = keys.covered_by?.length ?? keys.columns?.reduce((sum, height) => sum + height, 0) ?? 1;
  if (size < 1 || size > MOST_TABLEAU_CARDS) {
    throw new InputError(`a tableau may have 1 to ${MOST_TABLEAU_CARDS} cards, and this one has ${size}`);
  }
  const stray = keys.covered_by?.flat().find((cover) => cover > size);
  if (stray) throw new InputError(`covered_by names card ${stray}, and the tableau has ${size}`);
  return keys;
}
