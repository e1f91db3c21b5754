// The game in play: every change to it is made, saved and shown here.

import { today } from "./deals/source.js";
import { freshSeed } from "./game/dealer.js";
import { Position } from "./game/position.js";
import { recordResult, tally, wasWon } from "./storage/results.js";
import { closeDialogs } from "./ui/dialogs.js";
import { byId } from "./ui/dom.js";
import { openEndDialog } from "./ui/end-dialog.js";
import { announce, say } from "./ui/messages.js";
import { Table } from "./ui/table.js";
import { cardName, counted, dealTitle, describeMove, describePosition, RULE_WORDS, whyIllegal } from "./ui/words.js";

const END_PAUSE_MS = 400; // Lets the last card land before the end screen covers it.

export class Controller {
  /** A deal with the player's progress in it, as it is stored. */
  game = null;
  /** Replaced whenever the cards move, and only then. */
  position = null;
  table = new Table({
    onMove: (move) => this.move(move),
    onBuried: (card) => say(`The ${cardName(card)} is covered. Only the last card of a column plays.`),
  });
  #store;
  #endTimer = null;

  constructor(store) {
    this.#store = store;
  }

  /** Whether the player has begun this game and not finished it. */
  get underWay() {
    const { moves, undos, restarts } = this.game;
    return moves.length + undos + restarts > 0 && !this.position.over && !wasWon(this.#store, this.game);
  }

  /** Starts a game of `deal`. A game that is under way is recorded as given up. */
  begin(deal) {
    if (this.game && this.underWay) recordResult(this.#store, this.game, this.position);
    const id = `${Date.now().toString(36)}-${freshSeed().toString(36)}`;
    this.resume({ id, date: today(), ...deal, moves: "", undos: 0, hints: 0, restarts: 0 });
  }

  resume(game) {
    this.game = game;
    this.table.newPack(Position.of(game));
    byId("deal-title").textContent = dealTitle(game);
    this.#moveTo(game.moves, `${dealTitle(game)}.`);
    if (game.moves === "") say(openingWords(game.rules));
  }

  move(move) {
    if (this.position.over) {
      this.#showEnd();
    } else if (this.position.legalMoves().includes(move)) {
      this.#moveTo(this.game.moves + move, describeMove(move, this.position.after(move)));
    } else {
      this.table.refuse(move);
      say(whyIllegal(move, this.position));
    }
  }

  undo(count = 1) {
    if (this.game.moves === "") return say("There is no move to undo.");
    this.game.undos += count;
    this.#moveTo(this.game.moves.slice(0, -count), `Took back ${counted(count, "move")}.`);
  }

  restart() {
    if (this.game.moves === "") return say("This is already the start of the deal.");
    this.game.restarts++;
    this.#moveTo("", "Restarted the deal.");
  }

  countHint() {
    this.game.hints++;
    this.#save();
  }

  #moveTo(moves, whatHappened) {
    this.game.moves = moves;
    this.position = Position.of(this.game);
    this.#save();

    this.cancelEndScreen();
    closeDialogs();
    this.table.show(this.position);
    for (const id of ["undo", "restart"]) byId(id).setAttribute("aria-disabled", moves === "");
    announce(`${whatHappened} ${describePosition(this.position)}`);

    const { over, won } = this.position;
    say(over ? (won ? "You won!" : "No moves left.") : "", { offerTakeBack: over && !won });
    if (over) this.#endTimer = setTimeout(() => this.#showEnd(), END_PAUSE_MS);
  }

  /** Keeps an end screen that is about to open from covering what the player has asked for since. */
  cancelEndScreen() {
    clearTimeout(this.#endTimer);
  }

  #save() {
    this.#store.write("game", this.game);
    if (this.position.over) recordResult(this.#store, this.game, this.position);
  }

  #showEnd() {
    if (document.querySelector("dialog[open]")) return;
    const record = tally(this.#store.read("results"), this.game.style);
    openEndDialog({ game: this.game, position: this.position, record, nextStyle: this.#store.read("style") });
  }
}

function openingWords({ ranks, draw }) {
  const unusual = [ranks !== "standard" && RULE_WORDS[ranks], draw !== "any" && RULE_WORDS[draw]].filter(Boolean);
  return unusual.join(" ") || "Clear the columns: play cards one rank above or below the foundation.";
}
