// Draws a card, 100 by 140. Rank and suit share the top strip, which is all that shows of a buried card.

import { JOKER } from "../game/cards.js";
import { svgElement } from "./dom.js";

const COURTS = { J: "jack", Q: "queen", K: "king" };

// Each in a square of 100.
const SUIT_SHAPES = {
  C: "M28 26a22 22 0 1 1 44 0 22 22 0 0 1-3 12 22 22 0 1 1-15 28c0 14 5 24 13 31H33c8-7 13-17 13-31a22 22 0 1 1-15-28 22 22 0 0 1-3-12z",
  D: "M50 1Q67 28 90 50 67 72 50 99 33 72 10 50 33 28 50 1z",
  H: "M50 96C38 75 4 57 4 31 4 16 14 6 27 6c11 0 20 7 23 19C53 13 62 6 73 6c13 0 23 10 23 25 0 26-34 44-46 65z",
  S: "M50 2c11 20 43 35 43 58 0 12-9 20-20 20-8 0-15-4-19-11 1 12 5 21 13 28H33c8-7 12-16 13-28-4 7-11 11-19 11C16 80 7 72 7 60 7 37 39 22 50 2z",
  star: "M50 3l14 31 34 4-25 23 7 34-30-17-30 17 7-34L2 38l34-4z",
};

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

/** Draws `card` in `node`. A card of null lies face down, and the page then holds no trace of its face. */
export function showFace(node, card) {
  node.classList.toggle("down", card === null);
  if (card === null) {
    node.replaceChildren();
    delete node.dataset.suit;
  } else if (!node.firstChild) {
    node.append(svgElement("svg", { viewBox: "0 0 100 140" }, ...(card === JOKER ? joker() : face(card))));
    node.dataset.suit = card === JOKER ? "joker" : card[1];
  }
}

function face([rank, suit]) {
  return [
    svgElement("text", { x: rank === "T" ? 4 : 8, y: 33 }, rank === "T" ? "10" : rank),
    pip(suit, 78, 21, 28),
    svgElement("g", { class: "body" }, ...body(rank, suit)),
  ];
}

function joker() {
  const name = svgElement("text", { x: 7, y: 33, textLength: 86, lengthAdjust: "spacingAndGlyphs" }, "Joker");
  return [name, svgElement("g", { class: "body" }, pip("star", 50, 88, 72))];
}

function body(rank, suit) {
  if (rank in COURTS) {
    return [svgElement("use", { href: `art.svg#${COURTS[rank]}`, x: 8, y: 44, width: 84, height: 88 })];
  }
  const large = pip(suit, 50, 88, 60);
  if (rank === "A") return [large];
  // The style sheet shows the pips on a large card, and the single suit on a small one.
  const pips = PIPS[rank].map(([x, y]) => pip(suit, 50 + 24 * x, 88 + 32 * y, PIPS[rank].length > 8 ? 20 : 24));
  return [svgElement("g", { class: "pips" }, ...pips), svgElement("g", { class: "single-pip" }, large)];
}

function pip(suit, x, y, size) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})`;
  return svgElement("path", { d: SUIT_SHAPES[suit], transform });
}
