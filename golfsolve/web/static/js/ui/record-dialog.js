// The win record, and its export.

import { styleLabel } from "../deals/styles.js";
import { resultsCsv } from "../storage/csv.js";
import { tally } from "../storage/results.js";
import { openDialog } from "./dialogs.js";
import { byId, element } from "./dom.js";

/** Has a row for each style in `offered`, and for any other that has been played. */
export function openRecordDialog(results, offered) {
  const styles = new Set([...offered, "daily", "link", ...results.map(({ style }) => style)]);
  byId("record-rows").replaceChildren(...[...styles].map((style) => recordRow(results, style)));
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
  return element("tr", {}, element("th", { scope: "row" }, styleLabel(style)), ...cells);
}
