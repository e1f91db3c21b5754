// The errors, and the checks and wording that their messages share.

/** A fault in a link, a bank, a deal or a move. Its text is fit to show to a player. */
export class InputError extends Error {
  name = "InputError";
}

/** A search reached its limit. `winnable` is false if it proved that much, and `moves` is its best line. */
export class SearchLimitError extends Error {
  name = "SearchLimitError";

  constructor(winnable, moves) {
    const open = winnable === false ? "how few cards this lost game can leave" : "whether the game can be won";
    super(`the search gave up before it knew ${open}: raise effort`);
    this.winnable = winnable;
    this.moves = moves;
  }
}

/** Outside text, quoted and cut short enough to stand in a message. */
export function quoted(value) {
  const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  return `“${text.length > 24 ? `${text.slice(0, 24)}…` : text}”`;
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** `value`, if it is an object with only `allowed` fields. A misspelt field would otherwise be passed over. */
export function checkFields(value, name, allowed) {
  if (!isObject(value)) throw new InputError(`${name} must be an object, not ${quoted(value)}`);
  const unknown = Object.keys(value).find((field) => !allowed.includes(field));
  if (unknown !== undefined) throw new InputError(`${name} may have ${allowed.join(", ")}, but not ${quoted(unknown)}`);
  return value;
}

/** `value`, if it is among `choices`. */
export function oneOf(value, name, choices) {
  if (!choices.includes(value))
    throw new InputError(`${name} must be one of ${choices.join(", ")}, not ${quoted(value)}`);
  return value;
}
