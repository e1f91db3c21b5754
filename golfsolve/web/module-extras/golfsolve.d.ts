/** A rank from `A23456789TJQK` and a suit from `CDHS`: "TD" is the ten of diamonds. A joker is "JK". */
export type Card = string;

/** In classic Golf, "1" to "7" plays that column, and "D" draws. */
export type Move = "1" | "2" | "3" | "4" | "5" | "6" | "7" | "D";

export type VariantName =
  | "golf"
  | "free-start"
  | "thieves"
  | "double-golf"
  | "tripeaks"
  | "elevator"
  | "escalator"
  | "black-hole"
  | "all-in-a-row";

/** The keys of a variant file. With none, it is classic Golf. */
export interface Variant {
  name?: string;
  /** The height of each column. */
  columns?: readonly number[];
  /** In place of `columns`: for each tableau card, the cards that lie on it, counted from 1. */
  covered_by?: readonly (readonly number[])[];
  /** Where to draw each card. It changes no answer, and nor does `face_down`. */
  coordinates?: readonly (readonly number[])[];
  face_down?: boolean;
  decks?: number;
  jokers?: number;
  /** The size of the stock. The default is the rest of the deck. */
  stock?: number;
  start?: "dealt" | "free";
  /** A fixed starter. */
  starter?: Card;
  /** The defaults for the rules of the same names. */
  ranks?: Rules["ranks"];
  draw?: Rules["draw"];
}

export interface Rules {
  /** The layout and the cards. The default is classic Golf, which is all that `odds` takes. */
  variant?: VariantName | Variant | undefined;
  /** Which ranks join. The default, "standard", does not wrap, and lets a Queen play on a King. */
  ranks?: "standard" | "no-queens-on-kings" | "wrap" | undefined;
  /** Whether a player may draw at "any" time, which is the default, or only when "stuck". */
  draw?: "any" | "stuck" | undefined;
}

/** A deal, and the moves made in it so far. */
export interface Game {
  /** The tableau, each column from buried to exposed; any starter; the stock in draw order. */
  cards: string;
  /** Such as "3D17". With `covered_by`, or over nine columns, a play is a place in `cards`: "19 D 20". */
  moves?: string;
  rules?: Rules;
}

interface Table {
  /** What is left of each column, from buried to exposed. */
  columns: readonly (readonly Card[])[];
  /** The foundation's top card. */
  foundation: Card;
  rules?: Rules;
}

/** A position as it stands. */
export interface Position extends Table {
  /** The undrawn cards, with the next one first. */
  stock: readonly Card[];
  /** Moves to make from here first. */
  moves?: string;
}

/** A position of any variant, as it stands. It gives `columns` or `tableau`. */
export interface VariantPosition {
  columns?: Table["columns"];
  /** The card at each place of the tableau, or null if it has gone. */
  tableau?: readonly (Card | null)[];
  /** Null before the first move of a free start. */
  foundation: Card | null;
  stock: readonly Card[];
  moves?: string;
  rules: Rules;
}

/** A position as a player sees it. */
export interface HiddenPosition extends Table {
  /** The undrawn cards, in any order. */
  unseen: readonly Card[];
}

export interface Solution {
  winnable: boolean;
  /** A win; failing that, moves that leave the fewest cards, as far as the last play. */
  moves: string;
  /** How many tableau cards `moves` leaves. */
  cardsLeft: number;
}

export interface SolveOptions {
  /** Scales the memory and time that a variant's search may take. The default is 1. Classic Golf needs no limit. */
  effort?: number;
}

export interface Odds {
  /** The best chance of a win, from 0 to 1. */
  chance: number;
  /** False if the chances are estimates, which after eight draws they are only with `promptly`. */
  exact: boolean;
  /** Each legal move, columns first, with the chance after it and before any card is turned. */
  choices: { move: Move; chance: number }[];
  /** The move to make, or null if the game is over. With no chance of a win, it aims at the fewest cards left. */
  best: Move | null;
}

export interface OddsOptions {
  /** Scales the work spent on an exact answer before settling for an estimate. The default is 1. */
  effort?: number;
  /** Keeps to that limit after eight draws too, where an exact answer can, rarely, take many seconds. */
  promptly?: boolean;
}

/** Thrown for a bad card, move, field or rule. Its message names the fault. */
export class InputError extends Error {}

/** Thrown when the search of a variant reaches its limit. */
export class SearchLimitError extends Error {
  /** False if the game is proved lost, and only the fewest cards left is open. Otherwise null. */
  winnable: false | null;
  /** The best line that was found. */
  moves: string;
}

/** Solves a game exactly, with the order of the stock known. */
export function solve(game: Game | Position | VariantPosition, options: SolveOptions): Solution;
export function solve(game: Game | Position | VariantPosition): Solution;

/** The odds for a player who cannot see the stock. The order of a known stock is ignored. */
export function odds(game: Game | Position | HiddenPosition, options?: OddsOptions): Odds;
