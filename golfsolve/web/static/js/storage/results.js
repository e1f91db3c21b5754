// The player's results: one for each game, however often it is undone or restarted.

import { Position } from "../game/position.js";
import { FRESH_TABLE } from "./entries.js";

// Keeps the record within about half of the 5 MB that browsers allow a site.
const MOST_RESULTS = 8000;
const RESULT_CHARACTERS = 350; // A variant's keys take the room of further results.

export const resultOf = (store, game) => store.read("results").find(({ id }) => id === game.id);

/** Records how `game` stands. A win is final. A loss keeps its best ending, with the latest counters. */
export function recordResult(store, game) {
  const earlier = resultOf(store, game);
  if (earlier?.won) return;
  const position = Position.of(game);
  const { won, cardsLeft, draws } = earlier?.cardsLeft < position.cardsLeft ? earlier : position;
  const shared = Object.fromEntries(Object.entries(game).filter(([field]) => !(field in FRESH_TABLE)));
  const others = store.read("results").filter(({ id }) => id !== game.id);
  store.write("results", latest([...others, { ...shared, won, cardsLeft, draws }]));
}

function latest(results) {
  let room = MOST_RESULTS;
  const overflows = ({ rules }) => (room -= 1 + (JSON.stringify(rules.variant)?.length ?? 0) / RESULT_CHARACTERS) < 0;
  return results.slice(results.findLastIndex(overflows) + 1);
}

/** Games played, won, and won with no undo, hint or restart, in one style. */
export function tally(results, style) {
  const played = results.filter((result) => result.style === style);
  const won = played.filter((result) => result.won);
  const unaided = won.filter(({ undos, hints, restarts }) => undos + hints + restarts === 0);
  return { played: played.length, won: won.length, unaided: unaided.length };
}
