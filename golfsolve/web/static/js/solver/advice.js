// What the solvers have to tell a player about a game, `{cards, rules, moves}`.

import { DRAW, Position } from "../game/position.js";
import { oddsOf } from "./fair.js";
import { Solver } from "./search.js";

// Questions come in runs about one deal, so its solver is kept for what it has already proved.
let latest = { key: null, solver: null };

function solverFor({ cards, rules }) {
  const key = [cards, rules.ranks, rules.draw].join();
  if (latest.key !== key) latest = { key, solver: new Solver(Position.of({ cards, rules })) };
  return latest.solver;
}

/** The chance of a win for a player who cannot see the stock, that of each move, and the best move. */
export const fairOdds = (game, options) => oddsOf(Position.of(game), { ...options, promptly: true });

/** The most of the game's moves that can be kept with a win still possible; null if the deal never had one. */
export function lastWinnable(game) {
  for (let kept = game.moves.length; kept >= 0; kept--) {
    if (solverFor(game).winningLine(Position.of({ ...game, moves: game.moves.slice(0, kept) })) !== null) return kept;
  }
  return null;
}

/** With the stock known: the `line` that leaves the fewest cards, how many it leaves, and `lastWinnable`. */
export function peek(game) {
  const position = Position.of(game);
  const kept = lastWinnable(game);
  const line = solverFor(game).bestLine(position);
  return { line, cardsLeft: position.after(line).cardsLeft, lastWinnable: kept };
}

/** Whether the deal can be won, and its par: the fewest draws of a win that never passes up a play, or null. */
export function appraise({ cards, rules }) {
  const { columns, stock, foundation } = Position.of({ cards, rules });
  let par = null;
  // Each win found cuts the stock to one card less than it drew.
  for (let size = stock.length; size >= 0; size = par - 1) {
    const start = new Position({ ...rules, draw: "stuck" }, columns, stock.slice(0, size), foundation);
    const line = new Solver(start).winningLine(start);
    if (line === null) break;
    par = [...line].filter((move) => move === DRAW).length;
  }
  return { winnable: par !== null || lastWinnable({ cards, rules, moves: "" }) !== null, par };
}
