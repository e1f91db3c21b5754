// Cards, positions and rules in words, for messages and screen readers.

import { styleLabel } from "../deals/styles.js";
import { counted } from "../errors.js";
import { JOKER, JOKER_RANK, rankOf, RANKS } from "../game/cards.js";
import { DRAW } from "../game/position.js";
import { playsOn, variantOf } from "../game/rules.js";

const RANK_NAMES = ["Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King"];
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const GAME_NAMES = {
  "all-in-a-row": "All in a Row",
  "black-hole": "Black Hole",
  "double-golf": "Double Golf",
  tripeaks: "TriPeaks",
};

export const RULE_WORDS = {
  standard: "Ranks do not wrap: an Ace joins only a 2, and a King only a Queen.",
  "no-queens-on-kings": "Nothing plays on a King, and only a 2 plays on an Ace.",
  wrap: "Ranks wrap around: Aces and Kings play on each other.",
  any: "You may draw even when a card could be played.",
  stuck: "You may draw only when no card can be played.",
};

export const NO_SOLVER = "The solver could not start. Try again in a moment.";

export const cardName = (card) => (card === JOKER ? "joker" : `${RANK_NAMES[rankOf(card)]} of ${SUIT_NAMES[card[1]]}`);
export const sentence = (text) => text[0].toUpperCase() + text.slice(1);

export function gameName({ name, knownAs }) {
  const given = name || knownAs || "golf";
  return Object.hasOwn(GAME_NAMES, given) ? GAME_NAMES[given] : sentence(given.replace(/[-_]/g, " "));
}

export function dealTitle({ style, name, date, level, difficulty }) {
  if (level !== null)
    return `${styleLabel(style)} · ${level}${difficulty === null ? "" : ` · difficulty ${Math.round(difficulty)}`}`;
  const detail = style === "daily" ? date : name?.replace(/^\d+$/, "#$&");
  return detail ? `${styleLabel(style)} · ${detail}` : styleLabel(style);
}

/** What to say as a game is laid out: any rule that a player here would not expect, and any `result` so far. */
export function openingWords({ rules, moves }, siteRules, result) {
  const variant = variantOf(rules);
  const isUnusual = (part) => rules[part] !== variant[part] || rules[part] !== siteRules[part];
  const parts = variant.stockSize > 0 ? ["ranks", "draw"] : ["ranks"];
  const words = parts.filter(isUnusual).map((part) => RULE_WORDS[rules[part]]);
  if (result?.won || (result && moves === "")) words.push(resultWords(result));
  if (moves || (result && words.length > 0) || (variant.isClassic && words.length > 0)) return words.join(" ");
  const goal = `Clear the ${variant.columns ? "columns" : "table"}: play cards one rank above or below the foundation.`;
  return [variant.hasStarter ? goal : "Start with any uncovered card, then go one rank up or down.", ...words].join(
    " ",
  );
}

export function resultWords({ won, cardsLeft, draws }) {
  return won
    ? `You have won this game${draws > 0 ? `, in ${counted(draws, "draw")}` : ""}.`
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
  return move === DRAW ? "draw a card" : `play the ${playWords(move, position, "from")}`;
}

function playWords(move, position, preposition) {
  const { columns, pileAt } = position.variant;
  const column = columns ? ` ${preposition} column ${pileAt[position.placeMovedBy(move)] + 1}` : "";
  return cardName(position.cardMovedBy(move)) + column;
}

/** What a peek knows and a player does not, as a sentence; empty if nothing is hidden. */
export function peekWords({ stockSize, faceDown }) {
  const hidden = [stockSize > 0 && "the order of the stock", faceDown && "the face-down cards"].filter(Boolean);
  return hidden.length > 0 ? `A peek knows ${hidden.join(" and ")}.` : "";
}

/** The ranks that the foundation takes, such as "4 or 6"; empty if it takes none. A joker goes without saying. */
export function wantedRanks({ rules, top }) {
  if (rankOf(top) === JOKER_RANK) return "any card";
  const wanted = [...RANKS].map((_, rank) => rank).filter((rank) => playsOn(rules, rank, rankOf(top)));
  return wanted.map((rank) => RANK_NAMES[rank]).join(" or ");
}

export const foundationLabel = ({ top }) => `Foundation: ${top ? cardName(top) : "empty"}`;

export function pileLabel(position, pile) {
  const { columns, piles } = position.variant;
  const seen = piles[pile].filter((place) => position.tableau[place]).map((place) => position.seenAt(place));
  if (!columns) {
    const covers = position.coversOf(pile).map((cover) => cover + 1);
    const name = seen.length === 0 ? "gone" : seen[0] ? cardName(seen[0]) : "face down";
    return `Card ${pile + 1}: ${name}${covers.length > 0 ? `, under ${covers.join(" and ")}` : ""}`;
  }
  const [exposed = "empty", ...buried] = seen.filter(Boolean).map(cardName).reverse();
  if (seen.includes(null)) buried.push(`${seen.length - 1} face down`);
  return `Column ${pile + 1}: ${exposed}${buried.length > 0 ? `, over ${buried.join(", ")}` : ""}`;
}

/** The foundation and the plays on it: what a sighted player takes in at a glance. */
export function describePosition(position) {
  const plays = position.plays().map((move) => playWords(move, position, "in"));
  const options = plays.length > 0 ? `You can play ${plays.join(", or ")}.` : "No card plays.";
  return `${foundationLabel(position)}. ${options}`;
}

/** What the last move did. */
export function describeMove(position) {
  const { variant, tableau, stock, cardsLeft } = position;
  const moved = position.played.at(-1);
  if (moved >= variant.stockStart) return `Drew a card, ${stock.length} left in the stock.`;
  const uncovered = tableau.filter((_, place) => variant.covers[place].includes(moved) && position.isExposed(place));
  const names = uncovered.map(cardName).join(" and ");
  const change = variant.columns
    ? `Column ${variant.pileAt[moved] + 1} ${names ? `shows ${names}` : "is empty"}. `
    : names && `That uncovers ${names}. `;
  return `Played. ${change}${counted(cardsLeft, "card")} left.`;
}

export function whyIllegal(move, position) {
  const { stockSize, movesByPlace } = position.variant;
  const card = position.cardMovedBy(move);
  if (move === DRAW) {
    if (card) return "A card can be played, and these rules allow a draw only when none can.";
    return stockSize > 0 ? "The stock is empty, and there is no redeal." : "This game has no stock.";
  }
  if (!card) return `${movesByPlace ? "That column" : `Column ${move}`} is empty.`;
  const wanted = wantedRanks(position);
  if (!wanted) return `${position.variant.jokers > 0 ? "Only a joker" : "Nothing"} plays on a King under these rules.`;
  const article = /^[A8]/.test(wanted) ? "an" : "a";
  return `The ${cardName(card)} does not play here. You need ${article} ${wanted}.`;
}

export function whyCovered(place, position) {
  const card = position.seenAt(place);
  if (!card) return "That card turns over when the cards on it have gone.";
  const rule = position.variant.columns ? "Only the last card of a column plays." : "Play the cards on it first.";
  return `The ${cardName(card)} is covered. ${rule}`;
}
