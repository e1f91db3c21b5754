// Single-key shortcuts.

import { currentScene } from "./guard.js";

/** `actions` maps a lower-case key to its action. A held key acts once, unless `mayRepeat(key)`. */
export function bindKeys(actions, mayRepeat) {
  let pressedIn = null; // A held key stops when a dialog opens or closes, or another game is laid out.

  document.addEventListener("keydown", (event) => {
    const key = meantKey(event);
    if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, key)) return;
    if (!document.body.classList.contains("ready")) return;
    if (!event.repeat) pressedIn = currentScene();
    // An open dialog lets through only the shortcuts of its own buttons.
    const dialog = document.querySelector("dialog[open]");
    if (dialog && !dialog.querySelector(`[aria-keyshortcuts="${key}" i]:not([hidden])`)) return;
    event.preventDefault();
    if (!event.repeat || (pressedIn === currentScene() && mayRepeat(key))) actions[key]();
  });
}

// A layout with no Latin letters, or with its digits shifted, goes by where the key lies.
function meantKey({ key, code, shiftKey }) {
  if (/^Digit/.test(code) && !shiftKey) return code.at(-1);
  const isForeignLetter = /^Key/.test(code) && /^[^\p{ASCII}]|^Process$/u.test(key);
  return (isForeignLetter ? code.at(-1) : key).toLowerCase();
}
