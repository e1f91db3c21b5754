// What the solver has to tell a player about a game.

import { Position } from "../game/position.js";
import { Solver } from "./search.js";

// Questions come in runs about one deal, so its solver is kept for what it has already proved.
let latest = { key: null, solver: null };

/**
 * `line` wins from the position after `moves`, or is null if nothing does. `lastWinnable` is the most of
 * `moves` that can be kept with a win still possible, or null if the deal never had one.
 */
export function advise({ cards, rules, moves }) {
  const key = [cards, rules.ranks, rules.draw].join();
  if (latest.key !== key) latest = { key, solver: new Solver(cards, rules) };

  for (let kept = moves.length; kept >= 0; kept--) {
    const line = latest.solver.winningLine(Position.of({ cards, rules, moves: moves.slice(0, kept) }));
    if (line !== null) return { line: kept === moves.length ? line : null, lastWinnable: kept };
  }
  return { line: null, lastWinnable: null };
}
