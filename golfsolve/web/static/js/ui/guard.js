// Drops the presses that a player did not mean, before any button hears of them:
//
//   - the second half of a double click;
//   - a press too soon after a change of scene, such as a dialog's opening or closing, to be an answer to it;
//   - a run of presses in one place that began before the scene changed, however long it goes on;
//   - the repeats of a held Enter or Space.

const DOUBLE_CLICK_MS = 350;
const SETTLE_MS = 350;
const SURPRISE_MS = 700;
const RUN_GAP_MS = 500;
const SAME_PLACE_PX = 40;

let scene = { since: -Infinity, unasked: false };
let accepted = null; // The last press that got through.

/** Says that something else now lies under the player's finger. An `unasked` change takes longer to notice. */
export function sceneChanged({ unasked = false } = {}) {
  scene = { since: performance.now(), unasked };
}

export function bindGuard() {
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}

function onKey(event) {
  if (!["Enter", " "].includes(event.key)) accepted = null;
  else if (event.repeat && event.target.matches("button, input")) event.preventDefault();
}

function onClick(event) {
  if (!event.isTrusted) return;
  const { timeStamp: time, clientX: x, clientY: y } = event;
  const press = { time, runEnd: time, x, y, scene, byKey: event.detail === 0, button: event.target.closest("button") };
  const inRun = continuesRun(press);
  if (inRun) accepted.runEnd = time;
  if (isTooSoon(press) || isDoubleClick(press) || (inRun && accepted.scene !== scene)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    accepted = press;
  }
}

function continuesRun({ time, x, y, byKey }) {
  if (accepted?.byKey !== byKey || time - accepted.runEnd >= RUN_GAP_MS) return false;
  return byKey || Math.hypot(x - accepted.x, y - accepted.y) < SAME_PLACE_PX;
}

// A typist who asks for a dialog need not look at it.
function isTooSoon({ time, byKey }) {
  return scene.unasked ? time - scene.since < SURPRISE_MS : !byKey && time - scene.since < SETTLE_MS;
}

function isDoubleClick({ time, byKey, button }) {
  const isAgain = !byKey && button !== null && button === accepted?.button;
  return isAgain && time - accepted.time < DOUBLE_CLICK_MS && !button.hasAttribute("data-repeats");
}
