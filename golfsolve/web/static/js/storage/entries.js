// What the game keeps in the browser. Every later release must read these shapes: to change one, raise
// VERSION and convert the older shape as it is read.

import { InputError, isObject } from "../errors.js";
import { Position } from "../game/position.js";
import { parseRules } from "../game/rules.js";

export const VERSION = 2;

const isText = (value) => typeof value === "string";
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
const isListOf = (isItem) => (value) => Array.isArray(value) && value.every(isItem);

const listOf = (isItem) => ({
  empty: [],
  isValid: isListOf(isItem),
  salvage: (items) => (Array.isArray(items) ? items.filter(isItem) : []),
});

/**
 * For each entry: what a message calls it, its value when absent, and its test. Lists can be salvaged.
 * `firstName` and `upgrade` say where version 1 kept it, and how to convert that, sound or not.
 */
export const ENTRIES = {
  style: { title: "shuffle style", empty: null, isValid: (style) => style === null || isText(style) },
  games: {
    title: "game",
    ...listOf(isGame),
    firstName: "game",
    upgrade: (game) => (game === null ? [] : [{ ...FRESH_TABLE, ...upgradeShared(game) }]),
  },
  results: {
    title: "record of results",
    ...listOf(isResult),
    upgrade: (results) => (Array.isArray(results) ? results.map(upgradeShared) : null),
  },
  dealt: {
    title: "list of deals already played",
    empty: {},
    isValid: (dealt) => isObject(dealt) && Object.values(dealt).every(isListOf(isText)),
  },
};

/** The fields that a game has and its result lacks, as they are before the first move. */
export const FRESH_TABLE = { moves: "", restartedFrom: [], asked: null, givenUp: false };

// Every hint of version 1 knew the stock.
const upgradeShared = (item) => ({ ...item, par: null, level: null, peeks: item?.hints });

export function isGame(game) {
  const isLine = (moves) => isText(moves) && passes(() => Position.of({ ...game, moves }));
  return (
    hasSharedFields(game) &&
    isLine(game.moves) &&
    isListOf(isLine)(game.restartedFrom) &&
    [null, "hint", "peek"].includes(game.asked) &&
    typeof game.givenUp === "boolean"
  );
}

function isResult(result) {
  return hasSharedFields(result) && typeof result.won === "boolean" && [result.cardsLeft, result.draws].every(isCount);
}

function hasSharedFields(item) {
  return (
    isObject(item) &&
    [item.id, item.date, item.style, item.cards].every(isText) &&
    (item.name === null || isText(item.name)) &&
    (item.difficulty === null || Number.isFinite(item.difficulty)) &&
    [item.par, item.level].every((figure) => figure === null || isCount(figure)) &&
    [item.undos, item.hints, item.peeks, item.restarts].every(isCount) &&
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
