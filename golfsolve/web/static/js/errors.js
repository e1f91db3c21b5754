/** A fault in a link, a bank, a deal or a move. Its text is fit to show to a player. */
export class InputError extends Error {}

/** Outside text, quoted and cut short enough to stand in a message. */
export function quoted(value) {
  const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  return `“${text.length > 24 ? `${text.slice(0, 24)}…` : text}”`;
}
