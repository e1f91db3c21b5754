// Single-key shortcuts.

/** `actions` maps a lower-case key to its action. */
export function bindKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, key)) return;
    // An open dialog lets through only the shortcuts of its own buttons.
    const dialog = document.querySelector("dialog[open]");
    if (dialog && !dialog.querySelector(`[aria-keyshortcuts="${key}" i]:not([hidden])`)) return;
    event.preventDefault();
    // A held key would run through the stock; only undo is safe to repeat.
    if (!event.repeat || key === "u") actions[key]();
  });
}
