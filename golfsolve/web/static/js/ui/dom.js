// Small DOM tools. Text goes in as text nodes only, so nothing from a link or a bank becomes markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svgElement(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function onClick(id, action) {
  byId(id).addEventListener("click", () => action());
}

/** Puts the focus on the table if it is nowhere, or on something that no longer shows. */
export function rescueFocus() {
  const { activeElement, body } = document;
  if (activeElement !== body && activeElement.getClientRects().length > 0) return;
  (byId("stock").hidden ? document.querySelector("button.column:enabled") : byId("stock"))?.focus();
}

/** Runs `change`, which may remove what has the focus. */
export function keepingFocus(change) {
  const focused = document.activeElement;
  change();
  if (!focused.isConnected) rescueFocus();
}

/** Sets CSS custom properties: `{row: 2}` sets `--row`. */
export function setVariables(node, variables) {
  for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, value);
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
