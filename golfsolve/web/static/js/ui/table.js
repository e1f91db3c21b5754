// The table. Each card is one element for the whole game: this module says which pile it is in, and the
// style sheet places it and animates the change. Input and labels belong to buttons laid over the piles.

import { COLUMN_CARDS } from "../game/cards.js";
import { COLUMN_MOVES, DRAW } from "../game/position.js";
import { cardElement } from "./card-face.js";
import { byId, element, setVariables } from "./dom.js";
import { bindPile } from "./drag.js";
import { cardName, columnLabel, counted, wantedRanks } from "./words.js";

const FANNED_CARDS = 3; // How many cards peep out from under the foundation's top card.

export class Table {
  #cards = new Map();
  #buttons = new Map([[DRAW, byId("stock")]]);
  #position = null;
  #onBuried;

  /** `onMove` is given the move for a pile that is chosen, and `onBuried` a covered card that is. */
  constructor({ onMove, onBuried }) {
    this.#onBuried = onBuried;
    COLUMN_MOVES.forEach((move, column) => {
      const button = element("button", { type: "button", class: "pile column", "aria-keyshortcuts": move });
      const slot = element("div", { class: "slot", "aria-hidden": "true", "data-key": move });
      for (const node of [button, slot]) setVariables(node, { column });
      byId("columns").append(slot, button);
      this.#buttons.set(move, button);
    });
    for (const [move, button] of this.#buttons) {
      bindPile(button, { cardOf: () => this.#cardOf(move), target: byId("foundation"), onChoose: () => onMove(move) });
    }
  }

  /** Replaces the cards with a fresh pack, which deals itself out at the next `show`. */
  newPack({ columns, stock, foundation }) {
    this.#cards.clear();
    [...columns.flat(), ...foundation, ...stock].forEach((card, order) => {
      const node = cardElement(card);
      if (!stock.includes(card)) setVariables(node, { "deal-order": Math.min(order, COLUMN_CARDS) });
      // A button lies over each exposed card, so a click that reaches a card has found a buried one.
      node.addEventListener("click", () => node.classList.contains("buried") && this.#onBuried(card));
      this.#cards.set(card, node);
    });
    byId("cards").replaceChildren(...this.#cards.values());
  }

  show(position) {
    this.#position = position;
    this.pointAt(null);
    position.columns.forEach((cards, column) => this.#showColumn(cards, column));
    this.#showStock(position.stock);
    this.#showFoundation(position);
    byId("cards-left").textContent = position.cardsLeft;
  }

  /** Marks the pile of a hinted move; null marks none. */
  pointAt(hinted) {
    for (const [move, button] of this.#buttons) button.classList.toggle("hinted", move === hinted);
  }

  /** Shakes the card that `move` cannot move. */
  refuse(move) {
    const node = this.#cardOf(move);
    if (!node || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    node.animate({ translate: ["0", "-4px", "4px", "-3px", "2px", "0"] }, 280);
  }

  #cardOf(move) {
    return this.#cards.get(this.#position.cardMovedBy(move));
  }

  #showColumn(cards, column) {
    cards.forEach((card, row) => this.#place(card, "column", { column, row }, row < cards.length - 1));
    const button = this.#buttons.get(COLUMN_MOVES[column]);
    setVariables(button, { row: Math.max(cards.length - 1, 0) });
    button.setAttribute("aria-label", columnLabel(cards, column));
  }

  #showStock(stock) {
    stock.forEach((card, depth) => this.#place(card, "stock", { level: stock.length - depth, depth }));
    byId("stock").setAttribute("aria-label", `Draw from the stock: ${counted(stock.length, "card")}`);
    byId("stock-count").textContent = stock.length;
  }

  #showFoundation(position) {
    position.foundation.forEach((card, level, { length }) => {
      const depth = Math.min(length - 1 - level, FANNED_CARDS);
      this.#place(card, "foundation", { level, depth }, depth > 0);
    });
    byId("foundation").setAttribute("aria-label", `Foundation: ${cardName(position.top)}`);
    byId("wanted").textContent = wantedRanks(position) || "nothing";
  }

  #place(card, pile, variables, buried = false) {
    const node = this.#cards.get(card);
    node.dataset.pile = pile;
    node.classList.toggle("buried", buried);
    setVariables(node, variables);
  }
}
