// The three ways in which the game speaks: the line under the table, screen-reader announcements, and
// notices about faults, which stay until they are dismissed.

import { byId, element } from "./dom.js";

const warned = new Set();

/** Shows `text` under the table, with the offer to go back to the last winnable move if `offerTakeBack`. */
export function say(text, { offerTakeBack = false } = {}) {
  byId("message").textContent = text;
  byId("take-back").hidden = !offerTakeBack;
}

/** Tells screen readers what the table shows. */
export function announce(text) {
  byId("announcer").textContent = text;
}

/** Shows a notice. One with a `topic` replaces the last on that topic. */
export function notify(text, topic = "") {
  if (topic) withdrawNotice(topic);
  const dismiss = element("button", { type: "button", class: "close", "aria-label": "Dismiss" }, "×");
  const notice = element("div", { class: "notice", "data-topic": topic }, element("p", {}, text), dismiss);
  dismiss.addEventListener("click", () => notice.remove());
  byId("notices").append(notice);
}

export function withdrawNotice(topic) {
  byId("notices").querySelector(`[data-topic="${topic}"]`)?.remove();
}

/** A notice for a fault that would otherwise be reported at every move. */
export function notifyOnce(text) {
  if (!warned.has(text)) notify(text);
  warned.add(text);
}
