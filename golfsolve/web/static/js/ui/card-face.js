// Draws a card, 100 by 140. Rank and suit share the top strip, which is all that shows of a buried card.

import { element, svgElement } from "./dom.js";

const COURTS = { J: "jack", Q: "queen", K: "king" };

// Pips as [x, y], each from -1 to 1 across the card's body.
const pairs = (...heights) => heights.flatMap((y) => [[-1, y], [1, y]]);
const singles = (...heights) => heights.map((y) => [0, y]);
const PIPS = {
  2: singles(-0.8, 0.8),
  3: singles(-1, 0, 1),
  4: pairs(-0.8, 0.8),
  5: [...pairs(-0.8, 0.8), ...singles(0)],
  6: pairs(-1, 0, 1),
  7: [...pairs(-1, 0, 1), ...singles(-0.5)],
  8: [...pairs(-1, 0, 1), ...singles(-0.5, 0.5)],
  9: [...pairs(-1, -1 / 3, 1 / 3, 1), ...singles(0)],
  T: [...pairs(-1, -1 / 3, 1 / 3, 1), ...singles(-2 / 3, 2 / 3)],
};

export function cardElement([rank, suit]) {
  const face = svgElement(
    "svg",
    { viewBox: "0 0 100 140" },
    svgElement("text", { x: rank === "T" ? 4 : 8, y: 33 }, rank === "T" ? "10" : rank),
    pip(suit, 78, 21, 28),
    svgElement("g", { class: "body" }, ...body(rank, suit)),
  );
  return element("div", { class: "card", "data-suit": suit }, face);
}

function body(rank, suit) {
  if (rank in COURTS) return [art(COURTS[rank], { x: 8, y: 44, width: 84, height: 88 })];
  const large = pip(suit, 50, 88, 60);
  if (rank === "A") return [large];
  // The style sheet shows the pips on a large card, and the single suit on a small one.
  const pips = PIPS[rank].map(([x, y]) => pip(suit, 50 + 24 * x, 88 + 32 * y, PIPS[rank].length > 8 ? 20 : 24));
  return [svgElement("g", { class: "pips" }, ...pips), svgElement("g", { class: "single-pip" }, large)];
}

function pip(suit, x, y, size) {
  return art(`suit-${suit}`, { x: x - size / 2, y: y - size / 2, width: size, height: size });
}

const art = (name, box) => svgElement("use", { href: `art.svg#${name}`, ...box });
