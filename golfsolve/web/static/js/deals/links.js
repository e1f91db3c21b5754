// Links to deals: ?seed=N, ?cards=CARDS or ?daily, the first two with optional &ranks= and &draw=.

import { InputError, quoted } from "../errors.js";
import { parseDeal } from "../game/cards.js";
import { dealSeed, isSeed, LAST_SEED } from "../game/dealer.js";
import { parseRules } from "../game/rules.js";
import { seededDeal } from "./source.js";

const PARAMETERS = ["seed", "cards", "daily", "dealer", "ranks", "draw"];

// What a sentence may put straight after a link. No good link ends with any of it.
const CLOSING_MARKS = /(?:[.,;:!?)\]}*_'"]|%(?:20|22|27|29|3E|5D|C2%BB|E2%80%(?:99|9D|A6)|E3%80%82))+$/i;

export const hasLink = (address) => PARAMETERS.some((name) => parsed(address).searchParams.has(name));

/** The deal that the link in `address` names, or "daily". Throws InputError if it is broken. */
export function readLink(address, siteRules) {
  const query = parsed(address).searchParams;
  if (["seed", "cards", "daily"].flatMap((name) => query.getAll(name)).length !== 1) {
    throw new InputError("it must name exactly one deal, by seed, cards or daily");
  }
  if (query.has("daily")) return "daily";

  const rules = parseRules({ ...siteRules, ...Object.fromEntries(query) });
  if (query.has("cards")) {
    const cards = query.get("cards").toUpperCase();
    parseDeal(cards);
    return { style: "link", cards, rules };
  }
  const seed = query.get("seed");
  const dealer = query.get("dealer") ?? "mulberry32";
  if (dealer !== "mulberry32") throw new InputError(`a deal from the dealer ${quoted(dealer)} needs its cards`);
  if (!isSeed(seed)) throw new InputError(`a seed is a whole number from 0 to ${LAST_SEED}, not ${quoted(seed)}`);
  return seededDeal("link", Number(seed), rules);
}

/** `address` with no deal in it, so that a reload or a bookmark resumes the game in progress. */
export function withoutLink(address) {
  const url = parsed(address);
  for (const name of PARAMETERS) url.searchParams.delete(name);
  return url.href;
}

/** A link to `deal` on the page at `address`. It gives a seed only if that seed deals these very cards. */
export function linkTo({ name, cards, rules }, address) {
  const identity = isSeed(name) && dealSeed(Number(name)) === cards ? { seed: name } : { cards };
  return new URL(`?${new URLSearchParams({ ...identity, ...rules })}`, address).href;
}

function parsed(address) {
  const url = new URL(address);
  url.search = url.search.replace(CLOSING_MARKS, "");
  return url;
}
