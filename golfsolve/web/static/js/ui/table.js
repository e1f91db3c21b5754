// The table. Each card is one element for the whole game: this module says which pile it is in, and the
// style sheet places it and animates the change. Input and labels belong to buttons laid over the piles.

import { counted } from "../errors.js";
import { DRAW } from "../game/position.js";
import { showFace } from "./card-face.js";
import { byId, element, setVariables } from "./dom.js";
import { bindPile } from "./drag.js";
import { layersOf, shapesOf } from "./shape.js";
import { foundationLabel, pileLabel, wantedRanks } from "./words.js";

const FANNED_CARDS = 3; // How many cards peep out from under the foundation's top card.
const WORTH_A_BAND = 1.15; // How much larger the cards must grow.

export class Table {
  #cards = []; // By place in the card string.
  #buttons = []; // By pile of the tableau.
  #slots = []; // By column.
  #shapes;
  #shape;
  #position = null;
  #onMove;
  #onBuried;

  /** `onMove` is given the move for a pile that is chosen, and `onBuried` the place of a covered card that is. */
  constructor({ onMove, onBuried }) {
    this.#onMove = onMove;
    this.#onBuried = onBuried;
    this.#bind(byId("stock"), () => DRAW);
    addEventListener("resize", () => this.#position && this.#fit());
  }

  /** Replaces the cards with a fresh pack for `position`, which deals itself out. */
  newPack(position) {
    const { variant } = position;
    const hadFocus = byId("piles").contains(document.activeElement);
    this.#position = position;
    this.#shapes = shapesOf(variant);
    this.#cards = Array.from({ length: variant.cardCount }, (_, place) => this.#newCard(place, variant));
    this.#buttons = variant.piles.map((_, pile) => this.#newButton(pile, variant));
    this.#slots = (variant.columns ?? []).map((_, column) =>
      element("div", { class: "slot", "aria-hidden": "true", "data-key": column + 1 }),
    );
    byId("table").classList.toggle("no-stock", variant.stockSize === 0);
    this.#fit();
    byId("piles").replaceChildren(...this.#slots, ...this.#buttons);
    byId("cards").replaceChildren(...this.#cards);
    if (hadFocus) this.#focusNear(0);
  }

  show(position) {
    const focused = this.#buttons.indexOf(document.activeElement);
    this.#position = position;
    this.pointAt(null);
    this.#showTableau(position);
    this.#showStock(position);
    this.#showFoundation(position);
    byId("cards-left").textContent = position.cardsLeft;
    if (focused >= 0 && this.#buttons[focused].disabled) this.#focusNear(focused);
  }

  /** Marks the pile of a hinted move; null marks none. */
  pointAt(hinted) {
    for (const button of [byId("stock"), ...this.#buttons]) button.classList.remove("hinted");
    if (hinted === null) return;
    const pile = this.#position.variant.pileAt[this.#position.placeMovedBy(hinted)];
    (this.#buttons[pile] ?? byId("stock")).classList.add("hinted");
  }

  /** Shakes the card that `move` cannot move. */
  refuse(move) {
    const node = this.#cardOf(move);
    if (!node || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    node.animate({ translate: ["0", "-4px", "4px", "-3px", "2px", "0"] }, 280);
  }

  /** Moves the focus to the next exposed card: to the right for a `step` of 1, and to the left for -1. */
  stepFocus(step) {
    const piles = this.#openPiles();
    const from = piles.indexOf(this.#buttons.indexOf(document.activeElement));
    const to = from < 0 ? Math.min(step, 0) : (from + step) % piles.length;
    this.#buttons[piles.at(to)]?.focus();
  }

  #newCard(place, { tableauSize, stockStart }) {
    const node = element("div", { class: "card" });
    if (place < stockStart) setVariables(node, { "deal-order": Math.min(place, tableauSize) });
    // A button lies over each exposed card, so a click that reaches a card has found a buried one.
    node.addEventListener("click", () => node.classList.contains("buried") && this.#onBuried(place));
    return node;
  }

  #newButton(pile, variant) {
    const button = element("button", { type: "button", class: "pile column" });
    if (!variant.movesByPlace) button.setAttribute("aria-keyshortcuts", pile + 1);
    this.#bind(button, () => variant.moveAt(this.#topOf(pile)));
    return button;
  }

  #bind(button, moveOf) {
    const onChoose = () => this.#onMove(moveOf());
    bindPile(button, { cardOf: () => this.#cardOf(moveOf()), target: byId("foundation"), onChoose });
  }

  #cardOf(move) {
    return this.#cards[this.#position.placeMovedBy(move)];
  }

  /** The place of a pile's top card, or of its last to go. */
  #topOf(pile) {
    return this.#position.topOfPile(pile) ?? this.#position.variant.piles[pile][0];
  }

  #pointOf(pile) {
    return this.#shape.points[this.#topOf(pile)];
  }

  /** The piles with an exposed card, in reading order. */
  #openPiles() {
    const [piles, points] = [[...this.#buttons.keys()], this.#buttons.map((_, pile) => this.#pointOf(pile))];
    return piles
      .filter((pile) => this.#position.isExposed(this.#topOf(pile)))
      .sort((one, other) => points[one].band - points[other].band || points[one].across - points[other].across);
  }

  #focusNear(pile) {
    const { across, down } = this.#pointOf(pile);
    const distance = (other) => Math.hypot(this.#pointOf(other).across - across, this.#pointOf(other).down - down);
    const [nearest] = this.#openPiles().sort((one, other) => distance(one) - distance(other));
    this.#buttons[nearest]?.focus();
  }

  /** Takes the shape that gives the largest cards. Only the style sheet knows their size, so it tries each. */
  #fit() {
    let largest = -1;
    for (const shape of this.#shapes) {
      setVariables(byId("table"), shape.size);
      const width = byId("foundation").offsetWidth;
      if (width > largest * WORTH_A_BAND) [this.#shape, largest] = [shape, width];
    }
    const { variant } = this.#position;
    const { size, points } = this.#shape;
    setVariables(byId("table"), size);
    layersOf(variant, this.#shape).forEach((layer, place) =>
      setVariables(this.#cards[place], { ...points[place], layer }),
    );
    this.#slots.forEach((slot, column) => setVariables(slot, points[variant.piles[column][0]]));
    this.#showTableau(this.#position);
  }

  #showTableau(position) {
    position.tableau.forEach((card, place) => {
      if (card) this.#put(place, "tableau", position.seenAt(place), !position.isExposed(place));
    });
    this.#buttons.forEach((button, pile) => {
      const place = this.#topOf(pile);
      setVariables(button, this.#pointOf(pile));
      button.style.setProperty("--layer", this.#cards[place].style.getPropertyValue("--layer"));
      button.setAttribute("aria-label", pileLabel(position, pile));
      // An empty column keeps its button. A lone card's is there for screen readers while the card is covered.
      button.disabled = !position.variant.columns && !position.isExposed(place);
      button.classList.toggle("gone", button.disabled && !position.tableau[place]);
    });
  }

  #showStock({ stock, variant, draws }) {
    stock.forEach((_, depth) => {
      const node = this.#put(variant.stockStart + draws + depth, "stock", null);
      setVariables(node, { level: stock.length - depth, depth: depth / Math.max(variant.stockSize, 16) });
    });
    byId("stock").setAttribute("aria-label", `Draw from the stock: ${counted(stock.length, "card")}`);
    byId("stock-count").textContent = stock.length;
  }

  #showFoundation(position) {
    position.played.forEach((place, level, { length }) => {
      const depth = Math.min(length - 1 - level, FANNED_CARDS);
      setVariables(this.#put(place, "foundation", position.deal[place], depth > 0), { level, depth });
    });
    byId("foundation").setAttribute("aria-label", foundationLabel(position));
    byId("wanted").textContent = wantedRanks(position) || "nothing";
  }

  /** A `face` of null is a card that lies face down. */
  #put(place, pile, face, buried = false) {
    const node = this.#cards[place];
    node.dataset.pile = pile;
    node.classList.toggle("buried", buried);
    showFace(node, face);
    return node;
  }
}
