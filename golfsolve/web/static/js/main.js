// Builds the game's parts and connects them to the page's buttons and keys.

import { Coach } from "./coach.js";
import { Controller } from "./controller.js";
import { Dealing } from "./dealing.js";
import { Site } from "./deals/site.js";
import { Ending } from "./ending.js";
import { COLUMN_MOVES, DRAW } from "./game/position.js";
import { SolverClient } from "./solver/client.js";
import { Games, isTodaysDaily } from "./storage/games.js";
import { tally } from "./storage/results.js";
import { Store } from "./storage/store.js";
import { bindDialogs } from "./ui/dialogs.js";
import { byId, onClick } from "./ui/dom.js";
import { bindGuard } from "./ui/guard.js";
import { openHelpDialog } from "./ui/help-dialog.js";
import { bindKeys } from "./ui/keyboard.js";
import { notifyOnce } from "./ui/messages.js";
import { bindNewGameDialog, openNewGameDialog } from "./ui/new-game-dialog.js";
import { downloadResults, openRecordDialog } from "./ui/record-dialog.js";
import { copyLink, openShareDialog } from "./ui/share-dialog.js";

const site = new Site(document.documentElement.dataset);
const store = new Store(new URL(".", location.href).pathname, notifyOnce);
const games = new Games(store);
const solver = new SolverClient();
const controller = new Controller(games, site);
const coach = new Coach(controller, solver);
const dealing = new Dealing({ controller, games, store, site });
const ending = new Ending({ controller, solver, coach, standing });

function standing() {
  const { game } = controller;
  const record = tally(store.read("results"), game.style);
  return { record, result: games.resultOf(game), nextStyle: dealing.style, nextBank: site.bankOf(dealing.style) };
}

function chooseNewGame() {
  const { game } = controller;
  openNewGameDialog({
    site,
    style: dealing.style,
    underWay: games.isUnderWay(game),
    isDaily: isTodaysDaily(game),
    setAside: games.setAside(game),
    onGoBack: (other) => dealing.goBackTo(other),
  });
}

/** An action on the game in play. */
const onTable = (action) => () =>
  controller.ifLive(() => {
    ending.cancelEndScreen();
    action();
  });

const showHelp = () => openHelpDialog(controller.game.rules, site);
const undo = onTable(() => controller.undo());
const restart = onTable(() => controller.restart());
const hint = onTable(() => coach.hint());
const peek = onTable(() => coach.peek());
const checkWinnable = onTable(() => coach.checkWinnable());
const takeBack = onTable(() => coach.takeBack());
const review = onTable(() => ending.review());
const dealNext = () => dealing.deal();

const BUTTONS = {
  "new-game": chooseNewGame,
  restart,
  undo,
  hint,
  peek,
  winnable: checkWinnable,
  share: () => openShareDialog(controller.game),
  "copy-link": copyLink,
  record: () => openRecordDialog(store.read("results"), site.styles),
  export: () => downloadResults(store.read("results")),
  help: showHelp,
  daily: () => dealing.daily(),
  "end-next": dealNext,
  "end-review": review,
  "end-choose": chooseNewGame,
  "end-restart": restart,
  "end-undo": undo,
  "end-take-back": takeBack,
  "review-next": dealNext,
};

const KEYS = {
  ...Object.fromEntries(
    [...COLUMN_MOVES, DRAW].map((move) => [move.toLowerCase(), onTable(() => controller.move(move))]),
  ),
  u: undo,
  h: hint,
  p: peek,
  w: checkWinnable,
  b: takeBack,
  r: review,
  n: chooseNewGame,
  "?": showHelp,
};

byId("cannot-start").remove();
bindGuard();
for (const [id, action] of Object.entries(BUTTONS)) onClick(id, action);
bindKeys(KEYS);
bindDialogs();
bindNewGameDialog((choice) => dealing.deal(choice));
for (const event of ["storage", "pageshow"]) addEventListener(event, () => controller.catchUp());
dealing.start();
