// The Golf solitaire solver for other games, in Node or a browser. golfsolve.d.ts describes it.

import { InputError, quoted } from "./errors.js";
import { checkCards, COLUMN_HEIGHT, COLUMNS, STOCK_SIZE } from "./game/cards.js";
import { Position } from "./game/position.js";
import { DEFAULT_RULES, parseRules } from "./game/rules.js";
import { oddsOf } from "./solver/fair.js";
import { Solver } from "./solver/search.js";

export { InputError };

/** With the stock known: whether the game can be won, and moves that leave the fewest cards. */
export function solve(game) {
  const position = positionOf(game);
  if (game.unseen?.length > 1) throw new InputError("solve needs the order of the stock: give stock, or use odds");
  const moves = new Solver(position).bestLine(position);
  const { won, cardsLeft } = position.after(moves);
  return { winnable: won, moves, cardsLeft };
}

/** With the stock hidden: the best chance of a win, that of each legal move, and the move to make. */
export function odds(game, options = {}) {
  const { effort = 1, promptly = false } = checkFields(options, "the options", ["effort", "promptly"]);
  if (!Number.isFinite(effort) || effort < 0)
    throw new InputError(`effort is a number from 0 up, not ${quoted(effort)}`);
  return oddsOf(positionOf(game), { effort, promptly });
}

function positionOf(game) {
  const isDeal = game?.columns === undefined;
  const piles = isDeal ? ["cards"] : ["columns", "foundation", "stock", "unseen"];
  const { cards, moves = "", rules: given = {} } = checkFields(game, "a game", [...piles, "moves", "rules"]);
  const rules = parseRules({ ...DEFAULT_RULES, ...checkFields(given, "rules", Object.keys(DEFAULT_RULES)) });
  if (typeof moves !== "string") throw new InputError(`moves is a string such as "3D1", not ${quoted(moves)}`);
  if (game.unseen !== undefined && moves !== "") throw new InputError("moves need a stock in order, not unseen");
  return (isDeal ? Position.of({ cards, rules }) : positionAsItStands(game, rules)).after(moves);
}

function positionAsItStands({ columns, foundation, stock, unseen }, rules) {
  if (!Array.isArray(columns) || columns.length !== COLUMNS)
    throw new InputError(`columns is a list of ${COLUMNS} lists`);
  if ((stock === undefined) === (unseen === undefined)) throw new InputError("give either stock or unseen");
  const piles = [
    ...Array.from(columns, (cards, column) => [`column ${column + 1}`, cards, COLUMN_HEIGHT]),
    [stock === undefined ? "unseen" : "stock", stock ?? unseen, STOCK_SIZE],
  ];
  for (const [name, cards, most] of piles) {
    if (!Array.isArray(cards) || cards.length > most) throw new InputError(`${name} is a list of up to ${most} cards`);
  }
  const places = piles.flatMap(([name, cards]) => Array.from(cards, (_, place) => `card ${place + 1} of ${name}`));
  checkCards([...piles.flatMap(([, cards]) => [...cards]), foundation], (place) => places[place] ?? "the foundation");
  return new Position(rules, columns, stock ?? unseen, [foundation]);
}

// A misspelt field would otherwise be passed over, and the answer be for other rules.
function checkFields(value, name, allowed) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new InputError(`${name} must be an object, not ${quoted(value)}`);
  }
  const unknown = Object.keys(value).find((field) => !allowed.includes(field));
  if (unknown !== undefined) throw new InputError(`${name} may have ${allowed.join(", ")}, but not ${quoted(unknown)}`);
  return value;
}
