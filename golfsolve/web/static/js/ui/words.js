// Cards, positions and rules in words, for messages and screen readers.

import { styleLabel } from "../deals/styles.js";
import { rankOf, RANKS } from "../game/cards.js";
import { DRAW } from "../game/position.js";
import { DEFAULT_RULES, playsOn } from "../game/rules.js";

const RANK_NAMES = ["Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King"];
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

export const RULE_WORDS = {
  standard: "Ranks do not wrap: an Ace joins only a 2, and a King only a Queen.",
  "no-queens-on-kings": "Nothing plays on a King, and only a 2 plays on an Ace.",
  wrap: "Ranks wrap around: Aces and Kings play on each other.",
  any: "You may draw even when a card could be played.",
  stuck: "You may draw only when no card can be played.",
};

export const NO_SOLVER = "The solver could not start. Try again in a moment.";

export const cardName = (card) => `${RANK_NAMES[rankOf(card)]} of ${SUIT_NAMES[card[1]]}`;
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const sentence = (text) => text[0].toUpperCase() + text.slice(1);

export function dealTitle({ style, name, date, level, difficulty }) {
  if (level !== null)
    return `${styleLabel(style)} · ${level}${difficulty === null ? "" : ` · difficulty ${Math.round(difficulty)}`}`;
  const detail = style === "daily" ? date : name?.replace(/^\d+$/, "#$&");
  return detail ? `${styleLabel(style)} · ${detail}` : styleLabel(style);
}

/** What to say as a game is laid out: any rule that a player here would not expect, and any `result` so far. */
export function openingWords({ rules, moves }, siteRules, result) {
  const isUnusual = (part) => rules[part] !== DEFAULT_RULES[part] || rules[part] !== siteRules[part];
  const words = ["ranks", "draw"].filter(isUnusual).map((part) => RULE_WORDS[rules[part]]);
  if (result?.won || (result && moves === "")) words.push(resultWords(result));
  return words.join(" ") || (moves ? "" : "Clear the columns: play cards one rank above or below the foundation.");
}

export function resultWords({ won, cardsLeft, draws }) {
  return won
    ? `You have won this game, in ${counted(draws, "draw")}.`
    : `Your best here is ${counted(cardsLeft, "card")} left.`;
}

/** A finished game's draws against `par`, which is null if the deal has none. */
export function parWords({ won, draws }, par) {
  const used = counted(draws, "draw");
  if (par === null) return `${used}.`;
  if (!won) return `${used}. Par is a win in ${par}.`;
  return draws === par
    ? `${used}: exactly par.`
    : `${used}: ${Math.abs(draws - par)} ${draws > par ? "over" : "under"} par.`;
}

/** Only a sure thing is 0% or 100%. */
export function percent(chance) {
  const whole = Math.round(100 * chance);
  if (whole === 0 && chance > 0) return "<1%";
  return whole === 100 && chance < 1 ? ">99%" : `${whole}%`;
}

export function chanceWords(chance, exact) {
  const words = percent(chance).replace("<", "under ").replace(">", "over ");
  return exact || !/^\d/.test(words) ? words : `about ${words}`;
}

/** `move` as an instruction. */
export function moveWords(move, position) {
  return move === DRAW ? "draw a card" : `play the ${cardName(position.cardMovedBy(move))} from column ${move}`;
}

/** The ranks that the foundation takes, such as "4 or 6"; empty if it takes none. */
export function wantedRanks({ rules, top }) {
  const wanted = [...RANKS].map((_, rank) => rank).filter((rank) => playsOn(rules, rank, rankOf(top)));
  return wanted.map((rank) => RANK_NAMES[rank]).join(" or ");
}

export function columnLabel(cards, column) {
  if (cards.length === 0) return `Column ${column + 1}: empty`;
  const [exposed, ...buried] = cards.map(cardName).reverse();
  return `Column ${column + 1}: ${exposed}${buried.length > 0 ? `, over ${buried.join(", ")}` : ""}`;
}

/** The foundation and the plays on it: what a sighted player takes in at a glance. */
export function describePosition(position) {
  const plays = position.plays().map((move) => `${cardName(position.cardMovedBy(move))} in column ${move}`);
  const options = plays.length > 0 ? `You can play ${plays.join(", or ")}.` : "No card plays.";
  return `Foundation: ${cardName(position.top)}. ${options}`;
}

/** What `move` did, given the position after it. */
export function describeMove(move, position) {
  if (move === DRAW) return `Drew a card, ${position.stock.length} left in the stock.`;
  const uncovered = position.cardMovedBy(move);
  const column = uncovered ? `shows ${cardName(uncovered)}` : "is empty";
  return `Played. Column ${move} ${column}. ${counted(position.cardsLeft, "card")} left.`;
}

export function whyIllegal(move, position) {
  const card = position.cardMovedBy(move);
  if (!card) return move === DRAW ? "The stock is empty, and there is no redeal." : `Column ${move} is empty.`;
  if (move === DRAW) return "A card can be played, and these rules allow a draw only when none can.";
  const wanted = wantedRanks(position);
  if (!wanted) return "Nothing plays on a King under these rules.";
  const article = /^[A8]/.test(wanted) ? "an" : "a";
  return `The ${cardName(card)} does not play here. You need ${article} ${wanted}.`;
}
