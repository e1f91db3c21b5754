// What follows a game's last move: the end screen, and the review.

import { Position } from "./game/position.js";
import { isDialogOpen } from "./ui/dialogs.js";
import { openEndDialog, showAppraisal } from "./ui/end-dialog.js";
import { say } from "./ui/messages.js";
import { openReviewDialog, showReview, showReviewFault } from "./ui/review-dialog.js";
import { moveWords } from "./ui/words.js";

const END_PAUSE_MS = 400; // Lets the last card land before the end screen covers it.
const REVIEW_EFFORT = 0.1; // A review has up to 51 positions, so each gets this share of a hint's work.

export class Ending {
  #controller;
  #solver;
  #coach;
  #standing;
  #timer = null;
  #round = null; // The last line to be played to its end: `{game, odds, appraisal}`.
  #reviews = 0;
  #reviewOffer = { label: "Review the game", key: "R", action: () => this.#controller.ifLive(() => this.review()) };

  /** `standing` gives what the end screen says beyond the game itself. */
  constructor({ controller, solver, coach, standing }) {
    this.#controller = controller;
    this.#solver = solver;
    this.#coach = coach;
    this.#standing = standing;
    controller.addEventListener("moved", () => this.#onMoved());
    controller.addEventListener("stuck", () => this.#showEnd());
  }

  /** Keeps an end screen that is about to open from covering what the player has asked for since. */
  cancelEndScreen() {
    clearTimeout(this.#timer);
  }

  /** Works back from the last move, since the late positions are quick, and fills in the chart as it goes. */
  async review() {
    const round = this.#round;
    if (!round) return say("The review opens when the game is over.");
    const { game, odds } = round;
    const review = ++this.#reviews;
    const isWanted = () => review === this.#reviews && isDialogOpen("review-dialog");
    const show = () => showReview(round, (kept) => this.#controller.ifLive(() => this.#goBackTo(round, kept)));
    openReviewDialog();
    show();
    for (let kept = game.moves.length - 1; kept >= 0; kept--) {
      const before = { ...game, moves: game.moves.slice(0, kept) };
      odds[kept] ??= await this.#solver.ask("fairOdds", before, { effort: REVIEW_EFFORT });
      if (!isWanted()) return;
      if (!odds[kept]) return showReviewFault();
      show();
    }
  }

  async #onMoved() {
    const { game, position } = this.#controller;
    this.cancelEndScreen();
    if (this.#round?.game.id !== game.id) this.#round = null;
    if (!position.over) return;

    const odds = [...Array(game.moves.length), { chance: Number(position.won), exact: true }];
    const round = (this.#round = { game, odds, appraisal: null });
    const verdict = position.won ? "You won!" : "No moves left.";
    say(verdict, this.#reviewOffer);
    this.#timer = setTimeout(() => this.#controller.ifLive(() => this.#showEnd()), END_PAUSE_MS);

    round.appraisal = game.par === null ? await this.#solver.ask("appraise", game) : { winnable: true, par: game.par };
    if (position !== this.#controller.position) return;
    showAppraisal(position, round.appraisal);
    if (!position.won && round.appraisal?.winnable) say(verdict, this.#coach.takeBackOffer, { inPlaceOf: verdict });
  }

  #showEnd() {
    if (isDialogOpen()) return;
    const { game, position } = this.#controller;
    showAppraisal(position, this.#round.appraisal);
    openEndDialog({ game, position, ...this.#standing() });
  }

  #goBackTo({ game, odds }, kept) {
    const moves = game.moves.slice(0, kept);
    const { best } = odds[kept];
    this.#controller.goBackTo(moves);
    this.#controller.table.pointAt(best);
    say(
      `Back before move ${kept + 1}. This time, ${moveWords(best, Position.of({ ...game, moves }))}.`,
      this.#reviewOffer,
    );
  }
}
