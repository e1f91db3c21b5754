// The review of a finished game of classic Golf. It works back from the last move, since late positions are
// quick: first exactly while that is quick, then by estimates, and then exactly again for as far as it can.

import { DRAW, Position, rewound } from "./game/position.js";
import { SolverClient } from "./solver/client.js";
import { isDialogOpen } from "./ui/dialogs.js";
import { byId } from "./ui/dom.js";
import { say } from "./ui/messages.js";
import { openReviewDialog, showReview, showReviewFault } from "./ui/review-dialog.js";
import { moveWords } from "./ui/words.js";

// Times a hint's work, for each run of plays.
const QUICK_EFFORT = 0.5;
const PATIENT_EFFORT = 50; // About 200 MB at most.

export class Review {
  #controller;
  #solver = new SolverClient();
  #openings = 0;

  /** The offer of a review, for the message line. */
  offer = { label: "Review the game", key: "R", action: () => this.#controller.ifLive(() => this.open()) };

  /** The last line to be played to its end, or null: `{game, odds, appraisal, isSettled}`. */
  round = null;

  constructor(controller) {
    this.#controller = controller;
    byId("review-dialog").addEventListener("close", () => isDialogOpen("review-dialog") || this.#solver.stop());
  }

  async open() {
    const { round } = this;
    if (!round) return say("The review opens when the game is over.");
    const opening = ++this.#openings;
    const isWanted = () => opening === this.#openings && isDialogOpen("review-dialog");
    const show = () => showReview(round, (kept) => this.#controller.ifLive(() => this.#goBackTo(round, kept)));
    this.#solver.interrupt();
    openReviewDialog();
    show();
    for (const step of this.#steps(round)) {
      const answer = await this.#solver.ask(step.question, step.game, step.options);
      if (!isWanted()) return;
      if (answer === undefined) return showReviewFault(round);
      step.take(answer);
      show();
    }
    round.isSettled = true;
    show();
  }

  *#steps(round) {
    const { game, odds } = round;
    if (!odds[0]) yield* exactSteps(round, QUICK_EFFORT);
    for (let kept = odds.findLastIndex((known) => !known); kept >= 0; kept--) {
      const take = (estimate) => (odds[kept] = estimate);
      yield { question: "fairOdds", game: rewound(game, kept), options: { effort: 0 }, take };
    }
    if (!round.isSettled) yield* exactSteps(round, PATIENT_EFFORT);
  }

  #goBackTo({ game, odds }, kept) {
    const before = rewound(game, kept);
    const { best, exact } = odds[kept];
    this.#controller.goBackTo(before.moves);
    this.#controller.table.pointAt(best);
    const advice = `${exact ? "This time," : "Best guess:"} ${moveWords(best, Position.of(before))}.`;
    say(`Back before move ${kept + 1}. ${advice}`, this.offer);
  }
}

/** One sweep serves all the positions between two draws. They go on until one is too much work. */
function* exactSteps({ game, odds }, effort) {
  const lastOpen = () => odds.findLastIndex((known) => !known?.exact);
  for (let last = lastOpen(); last >= 0; last = lastOpen()) {
    const first = game.moves.slice(0, last).lastIndexOf(DRAW) + 1;
    const take = (exact) => exact && odds.splice(first, exact.length, ...exact);
    yield { question: "exactOdds", game: rewound(game, last), options: { first, effort }, take };
    if (lastOpen() === last) return;
  }
}
