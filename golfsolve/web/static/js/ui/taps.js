// Tells a tap from a drag. A tap may slide, if it ends on its own button and never strays far from it.

export const SLACK_PX = 16; // A press that moves less than this is a tap wherever it ends.
const STILL_PX = 4;
const STRAY_PX = 24;

let press = null;

export function bindTaps() {
  const listen = (type, action) =>
    addEventListener(type, (event) => event.isPrimary && action(event), { capture: true });
  listen("pointerdown", ({ target, clientX: x, clientY: y }) => {
    const button = target.closest("button");
    press = button && { button, box: button.getBoundingClientRect(), x, y, farthest: 0, strayed: false };
  });
  listen("pointermove", (event) => {
    if (!press) return;
    press.farthest = Math.max(press.farthest, Math.hypot(event.clientX - press.x, event.clientY - press.y));
    press.strayed ||= !isWithin(event, STRAY_PX);
  });
  listen("pointercancel", () => (press = null));
}

/** Whether the press that ends at `point` is a tap. */
export const isTap = (point) => press !== null && !press.strayed && (press.farthest < SLACK_PX || isWithin(point, 0));

/** The button of a tap that has slid to `point`, or null for any other press. */
export const slidTap = (point) => (isTap(point) && press.farthest > STILL_PX ? press.button : null);

function isWithin({ clientX: x, clientY: y }, margin) {
  const { left, right, top, bottom } = press.box;
  return x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin;
}
