// The choice of shuffle style.

import { SHUFFLE_STYLES, STYLES } from "../deals/styles.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { byId, element, onClick } from "./dom.js";

/** `onDeal` is given the chosen shuffle style. */
export function bindNewGameDialog({ onDeal, onDaily }) {
  byId("style-choices").append(...SHUFFLE_STYLES.map(styleChoice));
  const form = byId("new-game-form");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    closeDialogs();
    onDeal(new FormData(form).get("shuffle"));
  });
  onClick("daily", () => {
    closeDialogs();
    onDaily();
  });
}

export function openNewGameDialog(style, { givesUpGame }) {
  const choice = byId("style-choices").querySelector(`[value="${style}"]`);
  choice.checked = true;
  byId("give-up-note").hidden = !givesUpGame;
  openDialog("new-game-dialog");
  choice.focus();
}

function styleChoice(style) {
  const { label, about } = STYLES[style];
  const [labelId, aboutId] = [`${style}-label`, `${style}-about`];
  const names = { "aria-labelledby": labelId, "aria-describedby": aboutId };
  return element(
    "label",
    { class: "choice" },
    element("input", { type: "radio", name: "shuffle", value: style, ...names }),
    element("strong", { id: labelId }, label),
    element("span", { id: aboutId }, about),
  );
}
