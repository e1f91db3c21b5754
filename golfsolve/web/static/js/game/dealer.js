// The mulberry32 dealer: a seed gives the same deal as `golfsolve deal SEED`.

import { DECK } from "./cards.js";

const WORD = 2 ** 32;
export const LAST_SEED = WORD - 1;

/** Whether `text` is a seed in decimal. */
export const isSeed = (text) => /^\d+$/.test(text) && Number(text) <= LAST_SEED;

/** Every seed is equally likely. */
export const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** The card string for `seed`. */
export function dealSeed(seed) {
  const next = mulberry32(seed);
  const deck = [...DECK];
  for (let last = deck.length - 1; last > 0; last--) {
    const other = Math.floor((next() / WORD) * (last + 1));
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  return deck.join("");
}

function mulberry32(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) >>> 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return (mixed ^ (mixed >>> 14)) >>> 0;
  };
}
