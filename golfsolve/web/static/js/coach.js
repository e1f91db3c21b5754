// Help during a game. A hint knows only what the player knows. The rest are peeks: they know the stock.

import { DRAW } from "./game/position.js";
import { closeDialogs } from "./ui/dialogs.js";
import { say } from "./ui/messages.js";
import { chanceWords, counted, moveWords, NO_SOLVER, sentence } from "./ui/words.js";

const KNOWS_STOCK = "A peek knows the order of the stock.";
const NEVER_WINNABLE = "This deal cannot be won, even from the start.";

export class Coach {
  #controller;
  #solver;

  /** The offer to go back, for the message line. */
  takeBackOffer = {
    label: "Take me back to my last winnable move",
    key: "B",
    action: () => this.#controller.ifLive(() => this.takeBack()),
  };

  constructor(controller, solver) {
    this.#controller = controller;
    this.#solver = solver;
  }

  hint() {
    if (this.#controller.position.over) return this.#controller.move(DRAW); // Which shows the end screen.
    this.#consult("hint", "fairOdds", ({ best, chance, exact }) => {
      const move = this.#pointAt(best);
      if (chance > 0) say(sentence(`${move}. Your chance of a win is ${chanceWords(chance, exact)}.`));
      else
        say(
          `${exact ? "No order of the stock wins" : "A win looks out of reach"} from here. To leave fewer cards, ${move}.`,
        );
    });
  }

  peek() {
    if (this.#controller.position.over) return this.checkWinnable();
    this.#consult("peek", "peek", ({ line, cardsLeft, lastWinnable }) => {
      const first = line[0] ?? DRAW; // With no card left to clear, there are only draws.
      const move = this.#pointAt(first);
      if (cardsLeft > 0) return this.#sayLost(lastWinnable, `To leave ${counted(cardsLeft, "card")}, ${move}.`);
      const passes = first === DRAW && this.#controller.position.plays().length > 0;
      say(sentence(`${move}${passes ? ": every play here loses" : ""}. ${KNOWS_STOCK}`));
    });
  }

  checkWinnable() {
    this.#consult("peek", "lastWinnable", (kept) => {
      if (kept === this.#controller.game.moves.length) say(`Yes, this game can still be won. ${KNOWS_STOCK}`);
      else this.#sayLost(kept);
    });
  }

  takeBack() {
    this.#consult("peek", "lastWinnable", (kept) => {
      const { moves } = this.#controller.game;
      if (kept === null) return this.#sayLost(kept);
      if (kept === moves.length) return say("This game can still be won, so there is nothing to take back.");
      this.#controller.goBackTo(moves.slice(0, kept));
      say(`Took back ${counted(moves.length - kept, "move")}. The game can be won from here.`);
    });
  }

  async #consult(kind, question, tell) {
    const { game, position } = this.#controller;
    closeDialogs();
    if (position.won) return say("You have already won this game.");

    say("Thinking…");
    const answer = await this.#solver.ask(question, game);
    this.#controller.ifLive(() => {
      if (position !== this.#controller.position) return; // The player has moved on.
      if (answer === undefined) return say(`${NO_SOLVER} You can still play.`);
      this.#controller.countHelp(kind);
      tell(answer);
    });
  }

  /** Marks the pile of `move`, and returns the move in words. */
  #pointAt(move) {
    this.#controller.table.pointAt(move);
    return moveWords(move, this.#controller.position);
  }

  #sayLost(lastWinnable, advice = "") {
    if (lastWinnable === null) return say(`${NEVER_WINNABLE} ${advice || "See how few cards you can leave."}`);
    const movesAgo = counted(this.#controller.game.moves.length - lastWinnable, "move");
    say(`The win slipped away ${movesAgo} ago. ${advice}`.trim(), this.takeBackOffer);
  }
}
