// One pass of a beam search, for any variant. A layer holds the positions just after a play that have the same
// number of cards left. Each is a mask of the tableau's places, in two words; the top rank; and the cards drawn.
//
// A layer's most promising positions are expanded first, until the next layer is full. If no layer ever fills,
// the pass has seen everything, and its answer is exact. Three kinds of position are dropped with no loss:
//
//   - one that cannot get down to the cards asked for, by `#leastLeft`;
//   - a later play of a card that could be played before a draw: it gives the same mask and top with more of the
//     stock gone, and the earlier play can draw its way to whatever follows;
//   - for that reason, under free draws, one that differs from another only by more draws.

import { countRanks, JOKER_RANK, rankOf, RANKS } from "../game/cards.js";
import { acceptedRanks } from "../game/rules.js";
import { SupplyBound } from "./supply.js";

const PLACE_BITS = 6;
const MOST_CHILDREN = 1 << PLACE_BITS;
const DRAW_COST = 6; // In a score, against 1 for each pair of cards of which one must go before the other.

const lowBit = (place) => (place < 32 ? 1 << place : 0);
const highBit = (place) => (place < 32 ? 0 : 1 << (place - 32));
const maskOf = (places, bit) => places.reduce((mask, place) => mask | bit(place), 0);

class Layer {
  size = 0;

  constructor(width) {
    const room = width + MOST_CHILDREN;
    [this.low, this.high, this.steps] = [0, 0, 0].map(() => new Int32Array(room)); // A step is a parent and a place.
    [this.top, this.draws] = [0, 0].map(() => new Uint8Array(room));
    this.scores = new Uint16Array(room);
  }

  /** The indexes, with the lowest score first. */
  bestFirst() {
    const scores = this.scores.subarray(0, this.size);
    const starts = new Int32Array(scores.reduce((most, score) => Math.max(most, score), 0) + 2);
    for (const score of scores) starts[score + 1]++;
    for (let score = 1; score < starts.length; score++) starts[score] += starts[score - 1];
    const order = new Int32Array(this.size);
    for (let index = 0; index < this.size; index++) order[starts[scores[index]]++] = index;
    return order;
  }
}

export class Beam {
  #start;
  #ranks;
  #coversLow;
  #coversHigh;
  #buries; // By place: how many cards cannot be played before it.
  #stockRanks;
  #inStockAfter; // By cards drawn: the undrawn cards, counted by rank.
  #openedAfter; // By cards drawn: a bit for each rank that plays on an undrawn card.
  #accepts;
  #drawsFreely;
  #supply;
  #inTableau = countRanks([]);
  #exposed = new Int8Array(MOST_CHILDREN);
  #mostLeft;
  #slots; // A hash table of the next layer: an index plus 1.

  constructor(position) {
    const { variant, tableau, stock, rules } = (this.#start = position);
    this.#ranks = Int8Array.from(tableau, rankOf);
    this.#coversLow = Int32Array.from(variant.covers, (covers) => maskOf(covers, lowBit));
    this.#coversHigh = Int32Array.from(variant.covers, (covers) => maskOf(covers, highBit));
    this.#buries = buriedCounts(variant);
    this.#accepts = acceptedRanks(rules);
    this.#stockRanks = Int8Array.from(stock, rankOf);
    const tails = Array.from({ length: stock.length + 1 }, (_, draws) => stock.slice(draws));
    this.#inStockAfter = tails.map(countRanks);
    this.#openedAfter = Int32Array.from(tails, (tail) => maskOf(tail, (card) => this.#accepts[rankOf(card)]));
    this.#drawsFreely = rules.draw === "any";
    this.#supply = new SupplyBound(rules);
  }

  /**
   * Looks for a line that leaves at most `mostLeft` cards. Returns the `places` played in the longest line that it
   * met, and whether it is `exhaustive`: if so, and such a line exists, none is longer. `width` is a power of 2.
   */
  search(mostLeft, width) {
    const { tableau, top } = this.#start;
    const places = [...tableau.keys()].filter((place) => tableau[place]);
    let [layer, next] = [new Layer(width), new Layer(width)];
    [layer.low[0], layer.high[0], layer.top[0]] = [maskOf(places, lowBit), maskOf(places, highBit), rankOf(top)];
    layer.size = 1;
    this.#mostLeft = mostLeft;
    this.#slots = new Int32Array(2 * width);

    const history = [];
    let exhaustive = true;
    for (;;) {
      this.#slots.fill(0);
      next.size = 0;
      for (const index of layer.bestFirst()) {
        if (next.size >= width) {
          exhaustive = false;
          break;
        }
        this.#expand(layer, index, next);
      }
      if (next.size === 0) return { places: traceBack(history, layer.bestFirst()[0]), exhaustive };
      history.push(next.steps.slice(0, next.size));
      [layer, next] = [next, layer];
    }
  }

  #expand(layer, index, next) {
    const [low, high] = [layer.low[index], layer.high[index]];
    const inTableau = this.#inTableau.fill(0);
    let [exposedCount, untried, burial] = [0, 0, 0];
    for (let word = 0; word < 2; word++) {
      for (let bits = word ? high : low; bits; bits &= bits - 1) {
        const place = 32 * word + 31 - Math.clz32(bits & -bits);
        inTableau[this.#ranks[place]]++;
        burial += this.#buries[place];
        if (low & this.#coversLow[place] || high & this.#coversHigh[place]) continue;
        this.#exposed[exposedCount++] = place;
        untried |= 1 << this.#ranks[place];
      }
    }
    for (let draws = layer.draws[index], top = layer.top[index]; untried; top = this.#stockRanks[draws++]) {
      const playable = this.#accepts[top] & untried;
      for (let at = 0; playable && at < exposedCount; at++) {
        const place = this.#exposed[at];
        const rank = this.#ranks[place];
        if (!((playable >> rank) & 1)) continue;
        inTableau[rank]--;
        const child = this.#admit(next, low ^ lowBit(place), high ^ highBit(place), rank, draws);
        inTableau[rank]++;
        if (child < 0) continue;
        next.steps[child] = (index << PLACE_BITS) | place;
        next.scores[child] = burial - this.#buries[place] + DRAW_COST * draws;
      }
      if (draws === this.#stockRanks.length || (playable && !this.#drawsFreely)) return;
      untried &= ~playable;
    }
  }

  /** Puts a position in `layer` and returns its index, or returns -1 if it is not needed. */
  #admit(layer, low, high, top, draws) {
    const slots = this.#slots;
    const mixed = Math.imul(low, 0x9e3779b1) + Math.imul(high, 0x85ebca6b) + top + (this.#drawsFreely ? 0 : draws << 4);
    let slot = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> (Math.clz32(slots.length) + 1);
    for (; slots[slot]; slot = (slot + 1) & (slots.length - 1)) {
      const index = slots[slot] - 1;
      if (layer.low[index] !== low || layer.high[index] !== high || layer.top[index] !== top) continue;
      if (layer.draws[index] === draws) return -1;
      if (!this.#drawsFreely) continue;
      if (layer.draws[index] < draws) return -1;
      layer.draws[index] = draws;
      return index;
    }
    if (this.#leastLeft(top, draws) > this.#mostLeft) return -1;
    const index = layer.size++;
    slots[slot] = index + 1;
    layer.low[index] = low;
    layer.high[index] = high;
    layer.top[index] = top;
    layer.draws[index] = draws;
    return index;
  }

  /** No line leaves fewer cards than this, of those in `#inTableau`. */
  #leastLeft(top, draws) {
    const [inTableau, inStock] = [this.#inTableau, this.#inStockAfter[draws]];
    // A joker needs no base, and is a base for any one card.
    const jokers = inTableau[JOKER_RANK] + inStock[JOKER_RANK] + (top === JOKER_RANK ? 1 : 0);
    const unmatched = this.#supply.shortfall(inTableau, inStock, top) - jokers;
    if (jokers > 0 || unmatched > this.#mostLeft) return unmatched;

    // A run starts on the top card or a stock card, and cannot cross a rank that has no card left.
    let cutOff = 0;
    for (let rank = 0; rank < RANKS.length; rank++) if (inTableau[rank]) cutOff |= 1 << rank;
    for (let reached = (this.#accepts[top] | this.#openedAfter[draws]) & cutOff; reached && cutOff;) {
      const rank = 31 - Math.clz32(reached);
      cutOff &= ~reached;
      reached = (reached ^ (1 << rank)) | (this.#accepts[rank] & cutOff);
    }
    let stranded = 0;
    for (; cutOff; cutOff &= cutOff - 1) stranded += inTableau[31 - Math.clz32(cutOff & -cutOff)];
    return Math.max(unmatched, stranded);
  }
}

function buriedCounts({ covers, exposedFirst }) {
  const above = [];
  for (const place of exposedFirst) above[place] = new Set(covers[place].flatMap((cover) => [cover, ...above[cover]]));
  return Int8Array.from(covers, (_, place) => above.filter((places) => places.has(place)).length);
}

function traceBack(history, last) {
  const places = [];
  let index = last;
  for (const steps of history.toReversed()) {
    places.unshift(steps[index] & (MOST_CHILDREN - 1));
    index = steps[index] >>> PLACE_BITS;
  }
  return places;
}
