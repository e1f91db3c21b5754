// The player's results: one for each game, however often it is undone or restarted.

// Keeps the record within about half of the 5 MB that browsers allow a site.
const MOST_RESULTS = 8000;

/** Records how `game` stands. A later result replaces an earlier one, except that a win is final. */
export function recordResult(store, game, position) {
  if (wasWon(store, game)) return;
  const others = store.read("results").filter(({ id }) => id !== game.id);
  const { moves: _moves, ...shared } = game;
  const result = { ...shared, won: position.won, cardsLeft: position.cardsLeft, draws: position.draws };
  store.write("results", [...others, result].slice(-MOST_RESULTS));
}

/** Whether `game` is on record as won, whatever has been undone since. */
export function wasWon(store, game) {
  return store.read("results").some(({ id, won }) => won && id === game.id);
}

/** Games played, won, and won with no undo, hint or restart, in one style. */
export function tally(results, style) {
  const played = results.filter((result) => result.style === style);
  const won = played.filter((result) => result.won);
  const unaided = won.filter(({ undos, hints, restarts }) => undos + hints + restarts === 0);
  return { played: played.length, won: won.length, unaided: unaided.length };
}
