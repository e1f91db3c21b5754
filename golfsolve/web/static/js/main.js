// Builds the game's parts and connects them to the page's buttons and keys.

import { Coach } from "./coach.js";
import { Controller } from "./controller.js";
import { Dealing } from "./dealing.js";
import { Site } from "./deals/site.js";
import { Ending } from "./ending.js";
import { DRAW } from "./game/position.js";
import { variantOf } from "./game/rules.js";
import { Review } from "./review.js";
import { SolverClient } from "./solver/client.js";
import { Games, isTodaysDaily } from "./storage/games.js";
import { tally } from "./storage/results.js";
import { Store } from "./storage/store.js";
import { bindDialogs, isDialogOpen } from "./ui/dialogs.js";
import { byId, onClick } from "./ui/dom.js";
import { bindGuard } from "./ui/guard.js";
import { openHelpDialog } from "./ui/help-dialog.js";
import { bindKeys } from "./ui/keyboard.js";
import { notifyOnce } from "./ui/messages.js";
import { bindNewGameDialog, openNewGameDialog, showSetAside } from "./ui/new-game-dialog.js";
import { downloadResults, openRecordDialog } from "./ui/record-dialog.js";
import { copyLink, openShareDialog } from "./ui/share-dialog.js";
import { bindTaps } from "./ui/taps.js";

const site = new Site(document.documentElement.dataset);
const store = new Store(new URL(".", location.href).pathname, variantOf(site.rules), notifyOnce);
const games = new Games(store);
const solver = new SolverClient();
const controller = new Controller(games, site);
// A variant's search can take many seconds, and the next question must not wait for an answer that is out of date.
controller.addEventListener("moved", () => controller.position.variant.isClassic || solver.interrupt());
const coach = new Coach(controller, solver);
const dealing = new Dealing({ controller, games, store, site });
const reviewer = new Review(controller);
const ending = new Ending({ controller, solver, coach, review: reviewer, standing });
const goBackTo = (game) => dealing.goBackTo(game);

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
    onGoBack: goBackTo,
  });
}

/** An action on the game in play. */
const onTable = (action) => () =>
  controller.ifLive(() => {
    ending.cancelEndScreen();
    action();
  });

const inClassic = (action) => () => controller.position?.variant.isClassic && action();

function playColumn(number) {
  const { movesByPlace, piles } = controller.position.variant;
  if (!movesByPlace && number <= piles.length) controller.move(String(number));
}

function catchUp() {
  controller.catchUp();
  dealing.catchUp();
  if (isDialogOpen("new-game-dialog")) showSetAside(games.setAside(controller.game), goBackTo);
}

const showHelp = () => openHelpDialog(controller.game.rules, site);
const undo = onTable(() => controller.undo());
const restart = onTable(() => controller.restart());
const hint = inClassic(onTable(() => coach.hint()));
const peek = onTable(() => coach.peek());
const checkWinnable = onTable(() => coach.checkWinnable());
const takeBack = onTable(() => coach.takeBack());
const review = inClassic(onTable(() => reviewer.open()));
const dealNext = () => dealing.dealOn();

const BUTTONS = {
  "new-game": chooseNewGame,
  restart,
  undo,
  hint,
  peek,
  winnable: checkWinnable,
  share: () => openShareDialog(controller.game, site.rules),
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
  ...Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8, 9].map((number) => [number, onTable(() => playColumn(number))])),
  arrowleft: () => controller.table.stepFocus(-1),
  arrowright: () => controller.table.stepFocus(1),
  d: onTable(() => controller.move(DRAW)),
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
bindTaps();
bindGuard();
for (const [id, action] of Object.entries(BUTTONS)) onClick(id, action);
// A held D would run through the stock. A held U stops where it brings back a finished game.
bindKeys(KEYS, (key) => key.startsWith("arrow") || (key === "u" && !controller.position.over));
bindDialogs();
bindNewGameDialog((choice) => dealing.deal(choice));
for (const event of ["storage", "pageshow"]) addEventListener(event, catchUp);
dealing.start();
