// The games that the player can come back to, with the one last chosen at the end. A tab saves only the
// game that it shows, so it cannot harm another's.

import { today } from "../deals/source.js";
import { freshSeed } from "../game/dealer.js";
import { Position } from "../game/position.js";
import { sameRules } from "../game/rules.js";
import { FRESH_TABLE } from "./entries.js";
import { recordResult, resultOf } from "./results.js";

const MOST_SET_ASIDE = 20;

export const isTodaysDaily = ({ style, date }) => style === "daily" && date === today();
const isBegun = ({ moves, undos, hints, restarts }) => moves.length + undos + hints + restarts > 0;

export function newGame(deal) {
  const id = `${Date.now().toString(36)}-${freshSeed().toString(36)}`;
  const unrated = { name: null, difficulty: null, par: null, level: null };
  return { id, date: today(), ...unrated, ...deal, ...FRESH_TABLE, undos: 0, hints: 0, peeks: 0, restarts: 0 };
}

export class Games {
  #store;

  constructor(store) {
    this.#store = store;
  }

  get #all() {
    return this.#store.read("games");
  }

  /** The game with this id as it now stands; failing that, the one last chosen, if any. */
  current(id) {
    return this.#all.find((game) => game.id === id) ?? this.#all.at(-1);
  }

  /** Today's daily game, if the player has begun it. */
  daily() {
    const kept = this.#all.findLast((game) => isTodaysDaily(game) && (isBegun(game) || this.resultOf(game)));
    const result = this.#store.read("results").findLast(isTodaysDaily);
    if (kept || !result) return kept;
    // Version 1 kept no game that had been left, but its result has all except the moves.
    const { won: _won, cardsLeft: _cardsLeft, draws: _draws, ...shared } = result;
    return { ...shared, ...FRESH_TABLE };
  }

  /** The kept game that a link to `deal` leads to, if any. */
  ofDeal({ cards, rules }) {
    const isOpen = (game) => isTodaysDaily(game) || !Position.of(game).over;
    return this.#all.findLast((game) => game.cards === cards && sameRules(game.rules, rules) && isOpen(game));
  }

  /** The unfinished games besides `inPlay`, latest first. */
  setAside(inPlay) {
    return this.#all.filter((game) => game.id !== inPlay.id && this.isUnderWay(game)).reverse();
  }

  /** Whether the player has made a move in `game`, and has not finished it. */
  isUnderWay(game) {
    const { moves, undos, restarts } = game;
    return moves.length + undos + restarts > 0 && !Position.of(game).over && !this.resultOf(game)?.won;
  }

  resultOf(game) {
    return resultOf(this.#store, game);
  }

  /** Stores `game`, and its result if it has just ended. */
  save(game) {
    const place = this.#all.findIndex(({ id }) => id === game.id);
    this.#store.write("games", place < 0 ? [...this.#all, game] : this.#all.with(place, game));
    if (Position.of(game).over) recordResult(this.#store, game);
  }

  /** Records `game` as it stands, if it is under way. Only the daily game can be taken up again. */
  giveUp(game) {
    if (!this.isUnderWay(game)) return;
    recordResult(this.#store, game);
    this.save({ ...game, givenUp: true });
  }

  /** Makes `game` the one last chosen, and lets go of those that are done with. Returns it as stored. */
  choose(game) {
    const others = this.#all.filter(({ id }) => id !== game.id);
    const waiting = others.filter((other) => this.isUnderWay(other) && !other.givenUp);
    for (const other of waiting.slice(0, -MOST_SET_ASIDE)) recordResult(this.#store, other);
    const stay = new Set([this.daily(), ...waiting.slice(-MOST_SET_ASIDE)].map((other) => other?.id));
    const chosen = { ...game, givenUp: false };
    this.#store.write("games", [...others.filter(({ id }) => stay.has(id)), chosen]);
    return chosen;
  }
}
