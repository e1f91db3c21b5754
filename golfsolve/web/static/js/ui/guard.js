// Drops the presses that a player did not mean, before any button hears of them:
//
//   - the second half of a double tap;
//   - a press too soon after a change of scene, such as a dialog's opening or closing, to be an answer to it;
//   - the repeats of a held Enter or Space.
//
// Each time is counted from the last change or the last press that got through, so no dropped press extends it.

import { slidTap } from "./taps.js";

const DOUBLE_TAP_MS = 180;
const SETTLE_MS = 350;
const SURPRISE_MS = 700;
const SURPRISED_RUN_MS = 1500; // For a finger that taps on where the last move was made.
const SAME_SPOT_PX = 12;
const SAME_PILE_PX = 40;

let scene = { since: -Infinity, unasked: false };
let accepted = { time: -Infinity, x: NaN, y: NaN }; // The last tap or click that got through.

/** Says that something else now lies under the player's finger. An `unasked` change takes longer to notice. */
export function sceneChanged({ unasked = false } = {}) {
  scene = { since: performance.now(), unasked };
}

/** A value that stays the same until the scene changes. */
export const currentScene = () => scene;

export function bindGuard() {
  addEventListener("click", onClick, { capture: true });
  addEventListener("touchend", onTouchEnd, { capture: true, passive: false });
  addEventListener("keydown", onKey, { capture: true });
}

function onKey(event) {
  if (event.repeat && ["Enter", " "].includes(event.key) && event.target.matches("button, input"))
    event.preventDefault();
}

function onClick(event) {
  if (!event.isTrusted) return;
  // A key's click has no `detail`. A typist who asks for a dialog need not look at it.
  const isDropped =
    event.detail === 0
      ? scene.unasked && event.timeStamp - scene.since < SURPRISE_MS
      : !admits(event.timeStamp, event, event.target.closest("button"));
  if (!isDropped) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

// Browsers make no click of a touch that slides, and differ on how far it may. So this makes it for them.
function onTouchEnd(event) {
  const [touch] = event.changedTouches;
  const button = slidTap(touch);
  if (!button) return;
  if (event.cancelable) event.preventDefault(); // Otherwise the browser has given up its own click already.
  if (admits(event.timeStamp, touch, button)) button.click();
}

function admits(time, { clientX: x, clientY: y }, button) {
  const distance = Math.hypot(x - accepted.x, y - accepted.y);
  const isRun =
    distance < SAME_PILE_PX && accepted.button?.matches(".pile") && accepted.time > scene.since - SURPRISE_MS;
  const wait = scene.unasked ? (isRun ? SURPRISED_RUN_MS : SURPRISE_MS) : SETTLE_MS;
  // A card that has just been played may have uncovered another button.
  const isAgain = button !== null && (button === accepted.button || distance < SAME_SPOT_PX);
  const isDouble = isAgain && time - accepted.time <= DOUBLE_TAP_MS && !button.hasAttribute("data-repeats");
  if (time - scene.since < wait || isDouble) return false;
  accepted = { time, x, y, button };
  return true;
}
