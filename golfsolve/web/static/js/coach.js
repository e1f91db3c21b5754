// Hints, "can I still win?" and the way back to the last winnable move.

import { DRAW } from "./game/position.js";
import { SolverClient } from "./solver/client.js";
import { closeDialogs } from "./ui/dialogs.js";
import { say } from "./ui/messages.js";
import { cardName, counted } from "./ui/words.js";

const KNOWS_STOCK = "Hints know the order of the stock.";

export class Coach {
  #controller;
  #solver = new SolverClient();
  #lastHelped = null; // Asking again about one position counts as one hint.

  constructor(controller) {
    this.#controller = controller;
  }

  hint() {
    return this.#consult({
      ifWinnable: ([move]) => {
        this.#controller.table.pointAt(move);
        say(`${describeHint(move, this.#controller.position)} ${KNOWS_STOCK}`);
      },
    });
  }

  checkWinnable() {
    return this.#consult({ ifWinnable: () => say(`Yes, this game can still be won. ${KNOWS_STOCK}`) });
  }

  takeBack() {
    return this.#consult({
      ifWinnable: () => say("This game can still be won, so there is nothing to take back."),
      ifThrownAway: (movesAgo) => {
        this.#controller.undo(movesAgo);
        say(`Took back ${counted(movesAgo, "move")}. The game can be won from here.`);
      },
    });
  }

  async #consult({ ifWinnable, ifThrownAway = offerTakeBack }) {
    const { game, position } = this.#controller;
    this.#controller.cancelEndScreen();
    closeDialogs();
    if (position.won) return say("You have already won this game.");

    say("Thinking…");
    const advice = await this.#solver.advise(game).catch(() => null);
    if (position !== this.#controller.position) return; // The player has moved on.
    if (advice === null) return say("The solver could not start, so there is no hint. You can still play.");

    if (position !== this.#lastHelped) this.#controller.countHint();
    this.#lastHelped = position;
    if (advice.line !== null) ifWinnable(advice.line);
    else if (advice.lastWinnable !== null) ifThrownAway(game.moves.length - advice.lastWinnable);
    else say("This deal cannot be won, even from the start. See how few cards you can leave.");
  }
}

function offerTakeBack(movesAgo) {
  say(`No win is left: it slipped away ${counted(movesAgo, "move")} ago.`, { offerTakeBack: true });
}

function describeHint(move, position) {
  if (move !== DRAW) return `Play the ${cardName(position.cardMovedBy(move))} from column ${move}.`;
  return position.plays().length > 0 ? "Draw a card: every play here loses." : "Draw a card.";
}
