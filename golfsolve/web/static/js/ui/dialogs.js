// What all the dialogs share.

import { byId, element, rescueFocus } from "./dom.js";
import { sceneChanged } from "./guard.js";

const PADDING_PX = 8;

/** An `unasked` dialog is one that the player is not waiting for. */
export function openDialog(id, { unasked = false } = {}) {
  closeDialogs();
  byId(id).showModal();
  byId(id).querySelector(".content").scrollTop = 0;
  markOverflow(byId(id));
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
    const content = dialog.querySelector(".content");
    content.addEventListener("scroll", () => markOverflow(dialog));
    const sizes = new ResizeObserver(() => markOverflow(dialog));
    for (const node of [content, ...content.children]) sizes.observe(node);
    content.after(element("div", { class: "more", "aria-hidden": "true" }, element("span", {}, "More below")));
  }
}

/** Phones hide their scroll bars, so a dialog says when it has more to show. */
function markOverflow(dialog) {
  const { scrollHeight, scrollTop, clientHeight } = dialog.querySelector(".content");
  dialog.classList.toggle("has-more", scrollHeight - scrollTop - clientHeight > PADDING_PX);
}
