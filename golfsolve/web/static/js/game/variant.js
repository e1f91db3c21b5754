// A variant: the layout and the cards of one game of the Golf family, and how its moves are spelled, as in
// `game/variant.py`. A place is a card's index in the card string, counted from 0.

import { InputError } from "../errors.js";
import { COLUMN_HEIGHT, COLUMNS, DECK, JOKER } from "./cards.js";
import { NAMED_VARIANTS } from "./named-variants.js";
import { checkedKeys, LARGEST_STOCK } from "./variant-keys.js";

const MOST_NUMBERED_COLUMNS = 9;
const MOST_CACHED = 32;

const ascending = (one, other) => one - other;

export class Variant {
  static #cache = new Map();

  /** The variant for a name, or for a variant file's keys. Throws InputError if there is none. */
  static from(given = "golf") {
    const text = JSON.stringify(given);
    if (Variant.#cache.size > MOST_CACHED) Variant.#cache.clear();
    if (!Variant.#cache.has(text)) Variant.#cache.set(text, new Variant(structuredClone(checkedKeys(given))));
    return Variant.#cache.get(text);
  }

  constructor({ name = "", coordinates, ranks = "standard", draw = "any", ...game }) {
    const { face_down = false, decks = 1, jokers = 0, start = "dealt", starter } = game;
    const covered_by = game.covered_by?.map((covers) => [...new Set(covers)].sort(ascending));
    const columns = covered_by ? undefined : (game.columns ?? Array(COLUMNS).fill(COLUMN_HEIGHT));
    Object.assign(this, { name, coordinates, ranks, draw, columns, starter, decks, jokers, faceDown: face_down });

    let places = 0;
    /** The places of each column, from buried to exposed. With `covered_by`, each card is a pile. */
    this.piles = (columns ?? covered_by.map(() => 1)).map((height) => Array.from({ length: height }, () => places++));
    this.pileAt = this.piles.flatMap((pile, index) => pile.map(() => index));
    this.tableauSize = places;
    /** For each place, the places that lie directly on it. */
    this.covers =
      covered_by?.map((covers) => covers.map((cover) => cover - 1)) ??
      this.piles.flatMap((pile) => pile.map((_, row) => pile.slice(row + 1, row + 2)));
    /** The places, each after all that lie on it. */
    this.exposedFirst = exposedFirst(this.covers);
    if (coordinates && coordinates.length !== places) {
      throw new InputError(`coordinates has ${coordinates.length} points for ${places} cards`);
    }

    /** Every card, dealt or not, in its order before the shuffle. */
    this.deck = [...Array(decks).fill(DECK).flat(), ...Array(jokers).fill(JOKER)];
    this.hasStarter = start === "dealt";
    this.stockStart = places + this.hasStarter;
    this.stockSize = game.stock ?? Math.max(this.deck.length - this.stockStart, 0);
    this.cardCount = this.stockStart + this.stockSize;
    if (this.cardCount > this.deck.length) {
      throw new InputError(`the game needs ${this.cardCount} cards, and the decks hold ${this.deck.length}`);
    }
    if (this.stockSize > LARGEST_STOCK)
      throw new InputError(`a stock may have at most ${LARGEST_STOCK} cards: set stock`);

    /** Whether a play is spelled as its card's place, with spaces between moves, and not as a column. */
    this.movesByPlace = !columns || columns.length > MOST_NUMBERED_COLUMNS;
    const identity = { columns, covered_by, face_down, decks, jokers, stock: this.stockSize, start, starter };
    /** The same text for the same game, whatever its name, coordinates and default rules. Browsers hold its hash. */
    this.identity = JSON.stringify(identity);
    /** The whole variant, to be stored. */
    this.record = JSON.parse(JSON.stringify({ name, ...identity, coordinates }));
  }

  get isClassic() {
    return this.identity === CLASSIC.identity;
  }

  /** The name of the named game that this is, if it is one and is drawn like it. */
  get knownAs() {
    const isSame = (name) => !this.coordinates && Variant.from(name).identity === this.identity;
    return Object.keys(NAMED_VARIANTS).find(isSame);
  }

  /** For a link or a table's cell: a named game's name, or else the record as JSON. */
  get asText() {
    return this.knownAs ?? JSON.stringify(this.record);
  }

  /** The move that plays the card at `place`. */
  moveAt(place) {
    return String((this.movesByPlace ? place : this.pileAt[place]) + 1);
  }

  /** The moves of a move string. */
  split(moves) {
    return this.movesByPlace ? (moves.match(/\S+/g) ?? []) : [...moves];
  }

  join(moves) {
    return moves.join(this.movesByPlace ? " " : "");
  }
}

const CLASSIC = Variant.from("golf");

function exposedFirst(covers) {
  const order = new Set();
  while (order.size < covers.length) {
    const next = covers.findIndex((above, place) => !order.has(place) && above.every((cover) => order.has(cover)));
    if (next < 0) throw new InputError("cards cover each other in a circle, so none of them is ever exposed");
    order.add(next);
  }
  return [...order];
}
