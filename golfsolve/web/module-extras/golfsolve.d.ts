/** A rank from `A23456789TJQK` and a suit from `CDHS`: "TD" is the ten of diamonds. */
export type Card = string;

/** "1" to "7" plays that column, and "D" draws. */
export type Move = "1" | "2" | "3" | "4" | "5" | "6" | "7" | "D";

export interface Rules {
  /** Which ranks join. The default, "standard", does not wrap, and lets a Queen play on a King. */
  ranks?: "standard" | "no-queens-on-kings" | "wrap";
  /** Whether a player may draw at "any" time, which is the default, or only when "stuck". */
  draw?: "any" | "stuck";
}

/** A deal, and the moves made in it so far. */
export interface Game {
  /** All 52 cards: columns 1 to 7, each from buried to exposed; the starter; the stock in draw order. */
  cards: string;
  /** Such as "3D17". */
  moves?: string;
  rules?: Rules;
}

interface Table {
  /** Seven columns of up to five cards, each from buried to exposed. */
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

/** A position as a player sees it. */
export interface HiddenPosition extends Table {
  /** The undrawn cards, in any order. */
  unseen: readonly Card[];
}

export interface Solution {
  winnable: boolean;
  /** A win; failing that, moves that leave the fewest cards, as far as the last play. */
  moves: string;
  /** How many column cards `moves` leaves. */
  cardsLeft: number;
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

/** Solves a game exactly, with the order of the stock known. */
export function solve(game: Game | Position): Solution;

/** The odds for a player who cannot see the stock. The order of a known stock is ignored. */
export function odds(game: Game | Position | HiddenPosition, options?: OddsOptions): Odds;
