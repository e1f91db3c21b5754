// Where a deal comes from: "random", "daily", "link", or a bank. Styles are stored in browsers and exported,
// so they never change.

const BANKLESS = ["random", "daily", "link"];

const ABOUT_TIER = {
  winnable: "Sure to have a solution, from gentle to fiendish.",
  easy: "Winnable, and a simulated player who plans ahead usually wins.",
  medium: "Winnable, and that simulated player wins about half the time.",
  hard: "Winnable, but that simulated player rarely finds the way.",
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
  const range = `of difficulty ${lowest} to ${highest} out of 100`;
  if (kind === "range") return `Winnable, and ${range}.`;
  return `${size} winnable ${size === 1 ? "level" : "levels"} ${kind === "ramp" ? "in order" : "in a cycle"}, ${range}.`;
}
