// The win record, and its export.

import { STYLES } from "../deals/styles.js";
import { resultsCsv } from "../storage/csv.js";
import { tally } from "../storage/results.js";
import { openDialog } from "./dialogs.js";
import { byId, element } from "./dom.js";

export function openRecordDialog(results) {
  byId("record-rows").replaceChildren(...Object.keys(STYLES).map((style) => recordRow(results, style)));
  byId("export").disabled = results.length === 0;
  openDialog("record-dialog");
}

export function downloadResults(results) {
  const link = byId("download");
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([resultsCsv(results)], { type: "text/csv;charset=utf-8" }));
  link.click();
}

function recordRow(results, style) {
  const { played, won, unaided } = tally(results, style);
  const rate = played > 0 ? `${Math.round((100 * won) / played)}%` : "–";
  const cells = [played, won, rate, unaided].map((figure) => element("td", {}, figure));
  return element("tr", {}, element("th", { scope: "row" }, STYLES[style].label), ...cells);
}
