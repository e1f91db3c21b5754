// Single-key shortcuts.

/** `actions` maps a lower-case key to its action. */
export function bindKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const key = meantKey(event);
    if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, key)) return;
    if (!document.body.classList.contains("ready")) return;
    // An open dialog lets through only the shortcuts of its own buttons.
    const dialog = document.querySelector("dialog[open]");
    if (dialog && !dialog.querySelector(`[aria-keyshortcuts="${key}" i]:not([hidden])`)) return;
    event.preventDefault();
    // A held key would run through the stock; only undo is safe to repeat.
    if (!event.repeat || key === "u") actions[key]();
  });
}

// A layout with no Latin letters, or with its digits shifted, goes by where the key lies.
function meantKey({ key, code, shiftKey }) {
  if (/^Digit/.test(code) && !shiftKey) return code.at(-1);
  const isForeignLetter = /^Key/.test(code) && /^[^\p{ASCII}]|^Process$/u.test(key);
  return (isForeignLetter ? code.at(-1) : key).toLowerCase();
}
