// What all the dialogs share.

import { byId } from "./dom.js";

export function openDialog(id) {
  closeDialogs();
  byId(id).showModal();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

/** Lets each dialog be closed by its buttons marked `data-close`. */
export function bindCloseButtons() {
  for (const button of document.querySelectorAll("dialog [data-close]")) {
    button.addEventListener("click", closeDialogs);
  }
}
