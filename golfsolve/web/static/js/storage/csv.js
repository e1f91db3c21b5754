// Results as CSV.

import { variantOf } from "../game/rules.js";

const COLUMNS = {
  deal: (result) => result.name ?? result.cards,
  style: (result) => result.style,
  won: (result) => result.won,
  cards_left: (result) => result.cardsLeft,
  undos: (result) => result.undos,
  hints: (result) => result.hints,
  restarts: (result) => result.restarts,
  draws: (result) => result.draws,
  date: (result) => result.date,
  difficulty: (result) => result.difficulty,
  cards: (result) => result.cards,
  ranks: (result) => result.rules.ranks,
  draw: (result) => result.rules.draw,
  peeks: (result) => result.peeks,
};

export function resultsCsv(results) {
  const hasVariants = results.some(({ rules }) => rules.variant);
  const columns = hasVariants ? { ...COLUMNS, variant: ({ rules }) => variantOf(rules).asText } : COLUMNS;
  const rows = results.map((result) => Object.values(columns).map((read) => cell(read(result))));
  return [Object.keys(columns), ...rows].map((row) => `${row.join(",")}\r\n`).join("");
}

// A deal's name comes from a bank. The apostrophe stops a spreadsheet from running it as a formula.
function cell(value) {
  const text = String(value ?? "").replace(/^[=+\-@\t\r\n]/, "'$&");
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
