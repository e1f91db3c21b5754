// Where a deal comes from: "random", "daily", "link", or a bank. Styles are stored in browsers and exported,
// so they never change.

import { counted } from "../errors.js";

const BANKLESS = ["random", "daily", "link"];

const ABOUT_TIER = {
  winnable: "Sure to have a solution, from gentle to fiendish.",
  easy: "Winnable, and simulated players usually win.",
  medium: "Winnable, and simulated players win about half the time.",
  hard: "Winnable, but simulated players seldom find the way.",
};

/** A bank's style is its name, unless that is taken. */
export const styleOfBank = ({ name }) => (BANKLESS.includes(name) ? `${name}-bank` : name);

/** Whether the bank's deals are levels, to be dealt in order. */
export const hasLevels = (bank) => ["ramp", "cycle"].includes(bank?.kind);

export function styleLabel(style) {
  return style === "link" ? "Shared" : style.replace(/[-_]/g, " ").replace(/^./, (first) => first.toUpperCase());
}

/** A sentence on the deals of `bank`, or on Random deals if there is none. */
export function aboutDeals(bank) {
  if (!bank) return "A fresh, unsorted shuffle. It may have no solution at all.";
  const { name, kind, size, lowest, highest } = bank;
  if (kind === "tier") return ABOUT_TIER[name];
  if (kind === "shuffled") return "A fresh shuffle that is sure to have a solution.";
  const range = lowest === undefined ? "" : `, of difficulty ${lowest} to ${highest} out of 100`;
  if (kind === "range") return `${counted(size, "winnable deal")}${range}.`;
  return `${counted(size, "winnable level")} ${kind === "ramp" ? "in order" : "in a cycle"}${range}.`;
}
