// The win and loss screens.

import { hasLevels, styleLabel } from "../deals/styles.js";
import { openDialog } from "./dialogs.js";
import { byId } from "./dom.js";
import { counted, parWords, resultWords } from "./words.js";

/** `record` is the tally for the game's style, and `result` the game's own. The next deal has `nextStyle`. */
export function openEndDialog({ game, position, record, result, nextStyle, nextBank }) {
  const { won, cardsLeft, draws, stock } = position;
  const { undos, hints, restarts } = game;
  byId("end-dialog").classList.toggle("won", won);
  byId("end-title").textContent = won ? "You won!" : "No moves left";
  byId("end-summary").textContent = won ? winSummary(stock.length) : lossSummary(cardsLeft);
  const figures = { "cards-left": cardsLeft, draws, undos, hints, restarts };
  for (const [name, figure] of Object.entries(figures)) byId(`end-${name}`).textContent = figure;
  const better = result?.cardsLeft < cardsLeft ? `${resultWords(result)} ` : "";
  byId("end-record").textContent = `${better}${styleLabel(game.style)} deals: ${record.won} won of ${record.played}.`;
  const next = hasLevels(nextBank) ? "Next level" : `Next ${styleLabel(nextStyle)} deal`;
  for (const id of ["end-next", "review-next"]) byId(id).textContent = next;
  byId("end-undo").hidden = won;
  openDialog("end-dialog", { unasked: true });
}

/** Fills in what only the solver knows, `{winnable, par}`, which may come after the screen has opened. */
export function showAppraisal(position, appraisal) {
  const { winnable, par = null } = appraisal ?? {};
  byId("end-take-back").hidden = position.won || !winnable;
  byId("end-verdict").textContent = winnable === false ? "No line of play wins this deal." : "";
  if (position.won) byId("end-verdict").textContent = parWords(position, par);
  byId("end-par").textContent = par === null ? "" : ` (par\u00a0${par})`;
}

function winSummary(spare) {
  return `Every column is clear, with ${spare > 0 ? counted(spare, "stock card") : "nothing"} to spare.`;
}

function lossSummary(cardsLeft) {
  return `${cardsLeft <= 3 ? "So close. " : ""}The stock is gone and no card plays.`;
}
