// The review of a round, `{game, odds, appraisal}`. `odds[n]` is for the position after n moves, once known.

import { DRAW, Position } from "../game/position.js";
import { openDialog } from "./dialogs.js";
import { byId, element, svgElement } from "./dom.js";
import { cardName, chanceWords, NO_SOLVER, parWords, percent } from "./words.js";

const MOST_SLIPS = 3;
const LEAST_COST = 0.005; // A smaller cost would not show in whole per cents.

export const openReviewDialog = () => openDialog("review-dialog");

export function showReviewFault() {
  byId("review-status").textContent = NO_SOLVER;
}

/** Shows as much as is known. `onGoBack` is given the number of moves before the one that the player picks. */
export function showReview({ game, odds, appraisal }, onGoBack) {
  const isWhole = odds.every(Boolean);
  const slips = isWhole ? costliestMoves(game, odds) : [];
  byId("review-par").textContent = parWords(Position.of(game), appraisal?.par ?? null);
  byId("review-chart").replaceChildren(
    ...chart(game.moves, odds),
    ...slips.map((slip) => marker(slip, odds, onGoBack)),
  );
  byId("review-chart").setAttribute("aria-label", isWhole ? describeChart(odds) : "Your chance of a win");
  byId("review-last").textContent = `Move ${game.moves.length}`;
  byId("review-slips").replaceChildren(...slips.map((slip) => slipItem(slip, game, onGoBack)));
  const verdict = slips.length > 0 ? "What cost most. Pick one to go back:" : cleanWords(odds);
  byId("review-status").textContent = isWhole ? verdict : "Thinking…";
}

/** A move costs what it takes from the best chance, before any card is turned: luck is not counted. */
function costliestMoves({ moves }, odds) {
  const steps = [...moves].map((move, kept) => {
    const { choices, best, exact } = odds[kept];
    const [after, before] = [move, best].map((one) => choices.find((choice) => choice.move === one).chance);
    return { kept, move, best, before, after, exact, cost: before - after };
  });
  const worst = steps.filter(({ cost }) => cost >= LEAST_COST).sort((one, other) => other.cost - one.cost);
  return worst.slice(0, MOST_SLIPS).sort((one, other) => one.kept - other.kept);
}

function cleanWords(odds) {
  if (odds[0]?.exact && odds[0].chance === 0) return "No order of the stock could have won this deal.";
  return `No move cost you as much as a point${odds.at(-1).chance === 0 ? ": the stock was against you" : ""}.`;
}

function describeChart(odds) {
  const peak = odds.reduce((best, step) => (step.chance > best.chance ? step : best));
  const [first, highest] = [odds[0], peak].map(({ chance, exact }) => chanceWords(chance, exact));
  return `Your chance of a win began at ${first}, and was at best ${highest}, after move ${odds.indexOf(peak)}.`;
}

// Lengths are in per cent, so the chart stretches to any width and its text does not.
const across = (kept, odds) => `${(100 * kept) / (odds.length - 1)}%`;
const down = (chance) => `${100 - 100 * chance}%`;

function chart(moves, odds) {
  const line = (kind, x1, y1, x2, y2) => svgElement("line", { class: kind, x1, y1, x2, y2 });
  const grid = [0, 0.5, 1].flatMap((chance) => [
    line("grid", 0, down(chance), "100%", down(chance)),
    svgElement("text", { class: "axis", x: -6, y: down(chance) }, percent(chance)),
  ]);
  const steps = [...moves].flatMap((move, kept) => {
    const [from, to] = [across(kept, odds), across(kept + 1, odds)];
    const tick = move === DRAW ? [line("draw", to, "102%", to, "106%")] : [];
    if (!odds[kept]) return tick;
    const kind = odds[kept].exact ? "exact" : "estimated";
    return [...tick, line(kind, from, down(odds[kept].chance), to, down(odds[kept + 1].chance))];
  });
  return [...grid, ...steps];
}

function marker({ kept }, odds, onGoBack) {
  const [x, y] = [across(kept, odds), down(odds[kept].chance)];
  const parts = [svgElement("circle", { cx: x, cy: y, r: 10 }), svgElement("text", { x, y }, kept + 1)];
  const node = svgElement("g", { class: "slip" }, ...parts);
  node.addEventListener("click", () => onGoBack(kept));
  return node;
}

function slipItem({ kept, move, best, before, after, exact }, game, onGoBack) {
  const position = Position.of({ ...game, moves: game.moves.slice(0, kept) });
  const [played, better] = [move, best].map((one) =>
    one === DRAW ? "a draw" : `the ${cardName(position.cardMovedBy(one))}`,
  );
  const button = element(
    "button",
    { type: "button", class: "row" },
    element("strong", {}, `Move ${kept + 1}: ${exact ? "" : "about "}${percent(before)} → ${percent(after)}`),
    element("span", {}, `You chose ${played}, and ${better} was better.`),
  );
  button.addEventListener("click", () => onGoBack(kept));
  return element("li", {}, button);
}
