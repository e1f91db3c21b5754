// Builds the game's parts and connects them to the page's buttons and keys.

import { Coach } from "./coach.js";
import { Controller } from "./controller.js";
import { Dealing } from "./dealing.js";
import { COLUMN_MOVES, DRAW } from "./game/position.js";
import { parseRules } from "./game/rules.js";
import { Store } from "./storage/store.js";
import { bindCloseButtons, closeDialogs } from "./ui/dialogs.js";
import { byId, onClick } from "./ui/dom.js";
import { openHelpDialog } from "./ui/help-dialog.js";
import { bindKeys } from "./ui/keyboard.js";
import { notifyOnce } from "./ui/messages.js";
import { bindNewGameDialog, openNewGameDialog } from "./ui/new-game-dialog.js";
import { downloadResults, openRecordDialog } from "./ui/record-dialog.js";
import { copyLink, openShareDialog } from "./ui/share-dialog.js";

const store = new Store(notifyOnce);
const controller = new Controller(store);
const coach = new Coach(controller);
const dealing = new Dealing(controller, store, parseRules(document.documentElement.dataset));

const chooseNewGame = () => openNewGameDialog(store.read("style"), { givesUpGame: controller.underWay });
const showHelp = () => openHelpDialog(controller.game.rules);
const undo = () => controller.undo();
const restart = () => controller.restart();
const hint = () => coach.hint();
const checkWinnable = () => coach.checkWinnable();
const takeBack = () => coach.takeBack();

function dealNext() {
  closeDialogs();
  dealing.deal(store.read("style"));
}

function dealInStyle(style) {
  store.write("style", style);
  dealNext();
}

const BUTTONS = {
  "new-game": chooseNewGame,
  restart,
  undo,
  hint,
  winnable: checkWinnable,
  "take-back": takeBack,
  share: () => openShareDialog(controller.game),
  "copy-link": copyLink,
  record: () => openRecordDialog(store.read("results")),
  export: () => downloadResults(store.read("results")),
  help: showHelp,
  "end-next": dealNext,
  "end-choose": chooseNewGame,
  "end-restart": restart,
  "end-undo": undo,
  "end-take-back": takeBack,
};

const KEYS = {
  ...Object.fromEntries([...COLUMN_MOVES, DRAW].map((move) => [move.toLowerCase(), () => controller.move(move)])),
  u: undo,
  h: hint,
  w: checkWinnable,
  b: takeBack,
  n: chooseNewGame,
  "?": showHelp,
};

byId("cannot-start").remove();
await dealing.start();

for (const [id, action] of Object.entries(BUTTONS)) onClick(id, action);
bindKeys(KEYS);
bindCloseButtons();
bindNewGameDialog({ onDeal: dealInStyle, onDaily: () => dealing.deal("daily") });
document.body.classList.add("ready");
