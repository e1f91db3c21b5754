// The games that the player can come back to, or that a tab may show, with the one last chosen at the end.
// A tab saves only the game that it shows, so it cannot harm another's.

import { today } from "../deals/source.js";
import { freshSeed } from "../game/dealer.js";
import { Position } from "../game/position.js";
import { sameRules } from "../game/rules.js";
import { FRESH_TABLE, isGame } from "./entries.js";
import { recordResult, resultOf } from "./results.js";

const MOST_SET_ASIDE = 20;
const MOST_OTHERS = 20; // Games that are finished, given up or not begun, which another tab may still show.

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

  /** The game with this id as it now stands, if it is still kept. */
  find(id) {
    return this.#all.find((game) => game.id === id);
  }

  /** What a tab shows after a reload. Its own `copy` of the deal serves if that was let go without a result. */
  resumed(id, copy) {
    const isUnplayed = isGame(copy) && !this.resultOf(copy);
    return this.find(id) ?? (isUnplayed ? copy : this.#all.at(-1));
  }

  /** Today's daily game. One that the player has not begun counts only if it has `rules`. */
  daily(rules) {
    const counts = (game) => isBegun(game) || this.resultOf(game) || (rules && sameRules(game.rules, rules));
    const kept = this.#all.findLast((game) => isTodaysDaily(game) && counts(game));
    const result = this.#store.read("results").findLast(isTodaysDaily);
    if (kept || !result) return kept;
    // Version 1 kept no game that had been left, but its result has all except the moves.
    const { won: _won, cardsLeft: _cardsLeft, draws: _draws, ...shared } = result;
    return { ...shared, ...FRESH_TABLE };
  }

  /** The kept game that a link to `deal` leads to, if any. */
  ofDeal({ cards, rules }) {
    const isOpen = (game) =>
      isTodaysDaily(game) || this.#isWaiting(game) || (game === this.#all.at(-1) && !Position.of(game).over);
    return this.#all.findLast((game) => game.cards === cards && sameRules(game.rules, rules) && isOpen(game));
  }

  /** The unfinished games besides `inPlay`, latest first. */
  setAside(inPlay) {
    const canResume = (game) => this.#isWaiting(game) || (isTodaysDaily(game) && this.isUnderWay(game));
    return this.#all.filter((game) => game.id !== inPlay.id && canResume(game)).reverse();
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

  /** Makes `game` the one last chosen, and lets go of the oldest. Returns it as stored. */
  choose(game) {
    const others = this.#all.filter(({ id }) => id !== game.id);
    const waiting = others.filter((other) => this.#isWaiting(other));
    const rest = others.filter((other) => !waiting.includes(other));
    for (const other of waiting.slice(0, -MOST_SET_ASIDE)) recordResult(this.#store, other);
    const staying = [this.daily(game.rules), ...waiting.slice(-MOST_SET_ASIDE), ...rest.slice(-MOST_OTHERS)];
    const stay = new Set(staying.map((other) => other?.id));
    const chosen = { ...game, givenUp: false };
    this.#store.write("games", [...others.filter(({ id }) => stay.has(id)), chosen]);
    return chosen;
  }

  #isWaiting(game) {
    return this.isUnderWay(game) && !game.givenUp;
  }
}
