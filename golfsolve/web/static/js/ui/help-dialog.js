// How to play, with the rules of the deal in play.

import { SHUFFLE_STYLES, STYLES } from "../deals/styles.js";
import { openDialog } from "./dialogs.js";
import { byId, element } from "./dom.js";
import { RULE_WORDS } from "./words.js";

export function openHelpDialog(rules) {
  byId("help-ranks").textContent = RULE_WORDS[rules.ranks];
  byId("help-draw").textContent = RULE_WORDS[rules.draw];
  byId("help-styles").replaceChildren(
    ...SHUFFLE_STYLES.flatMap((style) => [
      element("dt", {}, STYLES[style].label),
      element("dd", {}, STYLES[style].about),
    ]),
  );
  openDialog("help-dialog");
}
