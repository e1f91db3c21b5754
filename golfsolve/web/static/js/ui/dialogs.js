// What all the dialogs share.

import { byId, rescueFocus } from "./dom.js";
import { sceneChanged } from "./guard.js";

/** An `unasked` dialog is one that the player is not waiting for. */
export function openDialog(id, { unasked = false } = {}) {
  closeDialogs();
  byId(id).showModal();
  byId(id).querySelector(".content").scrollTop = 0;
  sceneChanged({ unasked });
}

/** Whether the dialog with this id is open; with no id, whether any is. */
export const isDialogOpen = (id) => (id ? byId(id).open : document.querySelector("dialog[open]") !== null);

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) {
    dialog.close();
    sceneChanged();
  }
}

/** Lets each dialog be closed by its close button, as well as by Escape. */
export function bindDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close").addEventListener("click", closeDialogs);
    dialog.addEventListener("cancel", () => sceneChanged());
    dialog.addEventListener("close", rescueFocus);
  }
}
