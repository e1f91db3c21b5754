// The way into the searches that know every card.

import { GeneralSolver } from "./general.js";
import { ClassicSolver } from "./search.js";

/** A solver for `position` and those that follow from it. Classic Golf's needs no limit, so `effort` is not used. */
export const solverFrom = (position, effort) =>
  position.variant.isClassic ? new ClassicSolver(position) : new GeneralSolver(effort);
