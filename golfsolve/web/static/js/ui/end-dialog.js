// The win and loss screens.

import { STYLES } from "../deals/styles.js";
import { openDialog } from "./dialogs.js";
import { byId } from "./dom.js";
import { counted } from "./words.js";

/** `record` is the tally for the game's style, and `nextStyle` the style that the next deal will have. */
export function openEndDialog({ game, position, record, nextStyle }) {
  const { won, cardsLeft, draws, stock } = position;
  byId("end-dialog").classList.toggle("won", won);
  byId("end-title").textContent = won ? "You won!" : "No moves left";
  byId("end-summary").textContent = won ? winSummary(stock.length) : lossSummary(cardsLeft);
  const figures = { "cards-left": cardsLeft, draws, undos: game.undos, hints: game.hints };
  for (const [name, figure] of Object.entries(figures)) byId(`end-${name}`).textContent = figure;
  byId("end-record").textContent = `${STYLES[game.style].label} deals: ${record.won} won of ${record.played}.`;
  byId("end-next").textContent = `Next ${STYLES[nextStyle].label} deal`;
  for (const id of ["end-undo", "end-take-back"]) byId(id).hidden = won;
  openDialog("end-dialog");
}

function winSummary(spare) {
  return `Every column is clear, with ${spare > 0 ? counted(spare, "stock card") : "nothing"} to spare.`;
}

function lossSummary(cardsLeft) {
  return `${cardsLeft <= 3 ? "So close. " : ""}The stock is gone and no card plays.`;
}
