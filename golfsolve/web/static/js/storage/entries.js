// What the game keeps in the browser. Every later release must read these shapes: to change one, raise
// VERSION and convert the older shape as it is read.

import { DEFAULT_STYLE, SHUFFLE_STYLES, STYLES } from "../deals/styles.js";
import { InputError } from "../errors.js";
import { Position } from "../game/position.js";
import { parseRules } from "../game/rules.js";

export const VERSION = 1;

/** For each entry: what a message calls it, its value when absent, and its test. Lists can be salvaged. */
export const ENTRIES = {
  style: { title: "shuffle style", empty: DEFAULT_STYLE, isValid: (style) => SHUFFLE_STYLES.includes(style) },
  game: { title: "game", empty: null, isValid: (game) => game === null || isGame(game) },
  results: {
    title: "record of results",
    empty: [],
    isValid: (results) => Array.isArray(results) && results.every(isResult),
    salvage: (results) => (Array.isArray(results) ? results.filter(isResult) : []),
  },
  dealt: {
    title: "list of deals already played",
    empty: {},
    isValid: (dealt) =>
      isObject(dealt) && Object.values(dealt).every((marks) => Array.isArray(marks) && marks.every(isText)),
  },
};

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isText = (value) => typeof value === "string";
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;

function isGame(game) {
  return hasSharedFields(game) && isText(game.moves) && passes(() => Position.of(game));
}

function isResult(result) {
  return (
    hasSharedFields(result) && typeof result.won === "boolean" && [result.cardsLeft, result.draws].every(isCount)
  );
}

function hasSharedFields(item) {
  return (
    isObject(item) &&
    [item.id, item.date, item.style, item.cards].every(isText) &&
    Object.hasOwn(STYLES, item.style) &&
    (item.name === null || isText(item.name)) &&
    (item.difficulty === null || Number.isFinite(item.difficulty)) &&
    [item.undos, item.hints, item.restarts].every(isCount) &&
    passes(() => parseRules(item.rules))
  );
}

function passes(check) {
  try {
    check();
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
