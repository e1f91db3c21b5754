// The way into the hidden-stock solver, which is given only what a player can know.

import { rankOf } from "../game/cards.js";
import { odds } from "./hidden/odds.js";

/** `{chance, exact, choices, best}` for `position`. Sorting the stock hides its order. */
export function oddsOf({ columns, top, stock, rules }, options) {
  const unseen = stock.map(rankOf).sort((one, other) => one - other);
  return odds({ columns: columns.map((cards) => cards.map(rankOf)), top: rankOf(top), unseen, rules }, options);
}
