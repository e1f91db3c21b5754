// The review of a round, `{game, odds, appraisal, isSettled}`. `odds[n]` is for the position after n moves, once
// known. Only exact chances blame a move: an estimate can be out by 40 points.

import { DRAW, Position } from "../game/position.js";
import { openDialog } from "./dialogs.js";
import { byId, element, svgElement } from "./dom.js";
import { sceneChanged } from "./guard.js";
import { cardName, chanceWords, NO_SOLVER, parWords, percent } from "./words.js";

const MOST_SLIPS = 3;
const LEAST_COST = 0.005; // A smaller cost would not show in whole per cents.
const LEAST_ESTIMATED_COST = 0.05; // An estimate's mean error is about this.

let shownSlips = null;

export function openReviewDialog() {
  shownSlips = null;
  openDialog("review-dialog");
}

export function showReviewFault({ odds }) {
  byId("review-progress").textContent = odds[0] ? estimatedWords(odds) : "";
  if (!odds[0]) byId("review-status").textContent = NO_SOLVER;
}

/** Shows as much as is known. `onGoBack` is given the number of moves before the one that the player picks. */
export function showReview({ game, odds, appraisal, isSettled }, onGoBack) {
  const isWhole = odds.every(Boolean);
  const slips = isWhole ? costliestMoves(game, odds) : [];
  byId("review-par").textContent = parWords(Position.of(game), appraisal?.par ?? null);
  byId("review-chart").replaceChildren(
    ...chart(game.moves, odds),
    ...slips.map((slip) => marker(slip, odds, onGoBack)),
  );
  byId("review-chart").setAttribute("aria-label", isWhole ? describeChart(odds) : "Your chance of a win");
  byId("review-last").textContent = `Move ${game.moves.length}`;
  showSlips(slips, game, onGoBack);
  const verdict = isWhole ? verdictWords(slips, odds) : "Thinking…";
  if (byId("review-status").textContent !== verdict) byId("review-status").textContent = verdict;
  const progress = isSettled || odds[0]?.exact ? "" : " Still working on them…";
  byId("review-progress").textContent = isWhole ? estimatedWords(odds) + progress : "";
}

/** The list changes as estimates give way to exact chances, perhaps just as the player picks from it. */
function showSlips(slips, game, onGoBack) {
  if (JSON.stringify(slips) === shownSlips) return;
  if (shownSlips !== null && byId("review-slips").firstChild) sceneChanged();
  shownSlips = JSON.stringify(slips);
  const hadFocus = byId("review-slips").contains(document.activeElement);
  byId("review-slips").replaceChildren(...slips.map((slip) => slipItem(slip, game, onGoBack)));
  if (hadFocus) byId("review-dialog").querySelector(".close").focus();
}

/** A move costs what it takes from the best chance, before any card is turned: luck is not counted. */
function costliestMoves({ moves }, odds) {
  const steps = [...moves].map((move, kept) => {
    const { choices, best, exact } = odds[kept];
    const [after, before] = [move, best].map((one) => choices.find((choice) => choice.move === one).chance);
    return { kept, move, best, before, after, exact, cost: before - after };
  });
  const costly = steps.filter(({ cost, exact }) => cost >= (exact ? LEAST_COST : LEAST_ESTIMATED_COST));
  const worst = costly.sort((one, other) => other.cost - one.cost).slice(0, MOST_SLIPS);
  return worst.sort((one, other) => one.kept - other.kept);
}

/** The exact chances are those of the game's last moves, so this counts its first. */
const estimatedMoves = (odds) => odds.findIndex(({ exact }) => exact);

function estimatedWords(odds) {
  const count = estimatedMoves(odds);
  if (count === 0) return "Every chance here is exact.";
  return `${count === 1 ? "Move 1 has" : `Moves 1 to ${count} have`} only rough estimates.`;
}

function verdictWords(slips, odds) {
  const estimated = estimatedMoves(odds);
  if (slips.length > 0) return `What ${estimated > 0 ? "seems to have " : ""}cost most. Pick one to go back:`;
  const unsure = "estimates show no clear mistake, though they can miss one.";
  if (estimated === odds.length - 1) return `The ${unsure}`;
  if (estimated > 0)
    return `From move ${estimated + 1} on, no move cost you as much as a point. Before that, the ${unsure}`;
  if (odds[0].chance === 0) return "No order of the stock could have won this deal.";
  return `No move cost you as much as a point${odds.at(-1).chance === 0 ? ": the stock was against you" : ""}.`;
}

function describeChart(odds) {
  const peak = odds.reduce((best, step) => (step.chance > best.chance ? step : best));
  const [first, highest] = [odds[0], peak].map(({ chance, exact }) => chanceWords(chance, exact));
  return `Your chance of a win began at ${first}, and was at best ${highest}, after move ${odds.indexOf(peak)}. ${estimatedWords(odds)}`;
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

function marker({ kept, exact }, odds, onGoBack) {
  const [x, y] = [across(kept, odds), down(odds[kept].chance)];
  const parts = [svgElement("circle", { cx: x, cy: y, r: 10 }), svgElement("text", { x, y }, kept + 1)];
  const node = svgElement("g", { class: exact ? "slip" : "slip guess" }, ...parts);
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
    element(
      "span",
      {},
      `You chose ${played}, and ${better} ${exact ? "was better" : "may have been better, at an estimate"}.`,
    ),
  );
  button.addEventListener("click", () => onGoBack(kept));
  return element("li", {}, button);
}
