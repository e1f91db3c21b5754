// The Golf solitaire solver for other games, in Node or a browser. golfsolve.d.ts describes it.

import { checkFields, InputError, quoted, SearchLimitError } from "./errors.js";
import { checkCards } from "./game/cards.js";
import { Position } from "./game/position.js";
import { variantOf, withDefaults } from "./game/rules.js";
import { oddsOf } from "./solver/fair.js";
import { solverFrom } from "./solver/solvers.js";

export { InputError };
export { SearchLimitError };

/** With every card known: whether the game can be won, and moves that leave the fewest cards. */
export function solve(game, options) {
  const position = positionOf(game);
  if (game.unseen?.length > 1) throw new InputError("solve needs the order of the stock: give stock, or use odds");
  const moves = solverFrom(position, checkOptions(options).effort).bestLine(position);
  const { won, cardsLeft } = position.after(moves);
  return { winnable: won, moves, cardsLeft };
}

/** With the stock hidden: the best chance of a win, that of each legal move, and the move to make. */
export function odds(game, options) {
  const checked = checkOptions(options);
  const position = positionOf(game);
  if (!position.variant.isClassic) throw new InputError("odds is for classic Golf only: for a variant, use solve");
  return oddsOf(position, checked);
}

function checkOptions({ effort = 1, promptly = false } = {}) {
  if (!Number.isFinite(effort) || effort < 0) {
    throw new InputError(`effort is a number from 0 up, not ${quoted(effort)}`);
  }
  return { effort, promptly };
}

function positionOf(game) {
  const layout = ["columns", "tableau"].find((field) => game?.[field] !== undefined);
  const piles = layout ? [layout, "foundation", "stock", "unseen"] : ["cards"];
  const { cards, moves = "", rules: given = {} } = checkFields(game, "a game", [...piles, "moves", "rules"]);
  const rules = withDefaults(checkFields(given, "rules", ["ranks", "draw", "variant"]));
  if (typeof moves !== "string") throw new InputError(`moves is a string such as "3D1", not ${quoted(moves)}`);
  if (game.unseen !== undefined && moves !== "") throw new InputError("moves need a stock in order, not unseen");
  return (layout ? positionAsItStands(game, rules) : Position.of({ cards, rules })).after(moves);
}

function positionAsItStands({ columns, tableau, foundation, stock, unseen }, rules) {
  const variant = variantOf(rules);
  if ((stock === undefined) === (unseen === undefined)) throw new InputError("give either stock or unseen");
  const named = [
    ...(tableau === undefined ? namedColumns(columns, variant) : namedPlaces(tableau, variant)),
    ...namedPile(stock ?? unseen, stock === undefined ? "unseen" : "stock", variant.stockSize),
    ...(foundation === null && !variant.hasStarter ? [] : [[foundation, "the foundation"]]),
  ];
  const cards = named.map(([card]) => card);
  checkCards(cards, variant, (index) => named[index][1]);

  tableau ??= variant.piles.flatMap((pile, column) => pile.map((_, row) => columns[column][row] ?? null));
  const position = new Position({ rules, tableau, stock: stock ?? unseen, top: foundation });
  const early = tableau.findIndex((card, place) => !card && position.coversOf(place).length > 0);
  if (early >= 0) throw new InputError(`card ${early + 1} of tableau has gone, but is still covered`);
  return position;
}

// Each of these gives `[card, its name in a message]` for the cards of a field, after checking its shape.

function namedColumns(columns, { columns: heights }) {
  if (!heights) throw new InputError("this variant has no columns: give tableau");
  if (!Array.isArray(columns) || columns.length !== heights.length) {
    throw new InputError(`columns is a list of ${heights.length} lists`);
  }
  return heights.flatMap((height, column) => namedPile(columns[column], `column ${column + 1}`, height));
}

function namedPlaces(tableau, { tableauSize }) {
  if (!Array.isArray(tableau) || tableau.length !== tableauSize) {
    throw new InputError(`tableau is a list of ${tableauSize} cards, with null for each that has gone`);
  }
  return namedPile(tableau, "tableau", tableauSize).filter(([card]) => card !== null);
}

function namedPile(cards, name, most) {
  if (!Array.isArray(cards) || cards.length > most) throw new InputError(`${name} is a list of up to ${most} cards`);
  return Array.from(cards, (card, index) => [card, `card ${index + 1} of ${name}`]);
}
