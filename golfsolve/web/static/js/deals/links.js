// Links to deals: ?seed=N, ?cards=CARDS, ?deal=CODE or ?daily. All but the last may add &ranks=, &draw= and
// &variant=. A code is a card string in Base64, so that a link shows no face-down card.

import { InputError, quoted } from "../errors.js";
import { parseDeal } from "../game/cards.js";
import { dealSeed, isSeed, LAST_SEED } from "../game/dealer.js";
import { sameVariant, variantOf, withDefaults } from "../game/rules.js";
import { seededDeal } from "./source.js";

const DEALS = ["seed", "cards", "deal", "daily"];
const PARAMETERS = [...DEALS, "dealer", "ranks", "draw", "variant"];

// What a sentence may put straight after a link. A link that is properly escaped ends with none of it.
const CLOSING_MARKS = /(?:[.,;:!?)\]}*_'"]|%(?:20|22|27|29|3E|5D|C2%BB|E2%80%(?:99|9D|A6)|E3%80%82))+$/i;

export const hasLink = (address) => PARAMETERS.some((name) => parsed(address).searchParams.has(name));

/** The deal that the link in `address` names, or "daily". Throws InputError if it is broken. */
export function readLink(address, siteRules) {
  const query = parsed(address).searchParams;
  if (DEALS.flatMap((name) => query.getAll(name)).length !== 1) {
    throw new InputError("it must name exactly one deal, by seed, cards, deal or daily");
  }
  if (query.has("daily")) return "daily";

  const rules = linkedRules(Object.fromEntries(query), siteRules);
  if (!query.has("seed")) {
    const cards = query.get("cards")?.toUpperCase() ?? decoded(atob, query.get("deal"), "a deal’s code");
    parseDeal(cards, variantOf(rules));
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
export function linkTo({ name, cards, rules }, address, siteRules) {
  const variant = variantOf(rules);
  const spelled = variant.faceDown ? { deal: btoa(cards).replace(/=+$/, "") } : { cards };
  const identity = isSeed(name) && dealSeed(Number(name), variant) === cards ? { seed: name } : spelled;
  const game = variant.isClassic && sameVariant(rules, siteRules) ? {} : { variant: variant.asText };
  return new URL(`?${new URLSearchParams({ ...identity, ...game, ranks: rules.ranks, draw: rules.draw })}`, address)
    .href;
}

/** What the link leaves out comes from the site, or from the link's variant if that is another game. */
function linkedRules({ variant: text, ...stated }, siteRules) {
  if (text === undefined) return withDefaults({ ...siteRules, ...stated });
  const variant = text.startsWith("{") ? decoded(JSON.parse, text, "a variant") : text;
  return withDefaults({ ...(sameVariant({ variant }, siteRules) ? siteRules : {}), ...stated, variant });
}

function decoded(decode, text, what) {
  try {
    return decode(text);
  } catch {
    throw new InputError(`${quoted(text)} is not ${what}`);
  }
}

function parsed(address) {
  const url = new URL(address);
  url.search = url.search.replace(CLOSING_MARKS, "");
  return url;
}
