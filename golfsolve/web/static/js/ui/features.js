// Parts of the page that only some variants have. An element with `data-for="stock"` shows only in a game with
// a stock, and one with `data-for="no-stock"` only in a game without.

import { byId } from "./dom.js";
import { gameName } from "./words.js";

const FEATURES = {
  classic: (variant) => variant.isClassic,
  columns: (variant) => Boolean(variant.columns),
  "number-keys": (variant) => !variant.movesByPlace,
  stock: (variant) => variant.stockSize > 0,
  starter: (variant) => variant.hasStarter,
  jokers: (variant) => variant.jokers > 0,
  decks: (variant) => variant.decks > 1,
  "face-down": (variant) => variant.faceDown,
  undealt: (variant) => variant.cardCount < variant.deck.length,
};

export function showFeaturesOf(variant) {
  for (const node of document.querySelectorAll("[data-for]")) {
    const [, lacks, feature] = node.dataset.for.match(/^(no-)?(.*)/);
    node.hidden = FEATURES[feature](variant) === Boolean(lacks);
  }
  byId("game-name").textContent = gameName(variant);
  document.title = `${gameName(variant)} solitaire`;
}
