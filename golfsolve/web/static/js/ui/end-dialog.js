// The win and loss screens.

import { hasLevels, styleLabel } from "../deals/styles.js";
import { counted } from "../errors.js";
import { openDialog } from "./dialogs.js";
import { byId } from "./dom.js";
import { parWords, resultWords } from "./words.js";

/** `record` is the tally for the game's style, and `result` the game's own. The next deal has `nextStyle`. */
export function openEndDialog({ game, position, record, result, nextStyle, nextBank }) {
  const { won, cardsLeft, draws } = position;
  const { undos, hints, restarts } = game;
  byId("end-dialog").classList.toggle("won", won);
  byId("end-title").textContent = won ? "You won!" : "No moves left";
  byId("end-summary").textContent = won ? winSummary(position) : lossSummary(position);
  const figures = { "cards-left": cardsLeft, draws, undos, hints, restarts };
  for (const [name, figure] of Object.entries(figures)) byId(`end-${name}`).textContent = figure;
  const better = result?.cardsLeft < cardsLeft ? `${resultWords(result)} ` : "";
  byId("end-record").textContent = `${better}${styleLabel(game.style)} deals: ${record.won} won of ${record.played}.`;
  const isUnwon = game.style === nextStyle && game.level !== null && !result?.won;
  const level = isUnwon ? `Try level ${game.level} again` : "Next level";
  const next = hasLevels(nextBank) ? level : `Next ${styleLabel(nextStyle)} deal`;
  for (const id of ["end-next", "review-next"]) byId(id).textContent = next;
  byId("end-undo").hidden = won;
  openDialog("end-dialog", { unasked: true });
}

/** Fills in what only the solver knows, `{winnable, par}`, which may come after the screen has opened. */
export function showAppraisal(position, appraisal) {
  const { winnable, par = null } = appraisal ?? {};
  byId("end-take-back").hidden = position.won || !winnable;
  byId("end-verdict").textContent = appraisal ? verdictWords(position, winnable, par) : "";
  byId("end-par").textContent = par === null ? "" : ` (par\u00a0${par})`;
}

function verdictWords(position, winnable, par) {
  if (position.won) return position.variant.stockSize > 0 ? parWords(position, par) : "";
  if (winnable === undefined) return "The search gave up before it knew whether this deal can be won.";
  return winnable ? "" : "No line of play wins this deal.";
}

function winSummary({ variant, stock }) {
  const spare = `, with ${stock.length > 0 ? counted(stock.length, "stock card") : "nothing"} to spare`;
  return `${variant.columns ? "Every column" : "The table"} is clear${variant.stockSize > 0 ? spare : ""}.`;
}

function lossSummary({ variant, cardsLeft }) {
  return `${cardsLeft <= 3 ? "So close. " : ""}${variant.stockSize > 0 ? "The stock is gone and no" : "No"} card plays.`;
}
