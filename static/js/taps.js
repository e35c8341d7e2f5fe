// Tracks whether a tap is under way. A redraw waits for its end, because a phone sends the click
// to whatever lies under the finger when it lifts, and a redraw may have moved things by then.

/** A longer press is not a tap, or its release was missed. */
const LONGEST_PRESS_MS = 2000;
/** The click follows the release within this time, if it comes at all. */
const CLICK_DELAY_MS = 400;

let tap = null;
let resolveTap;
let timer;

/** Returns a promise for the end of the tap under way, or null if there is none. */
export const tapEnded = () => tap;

function endTapIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    tap = null;
    resolveTap?.();
  }, ms);
}

function startTap({ target }) {
  // Dragging a slider is meant to redraw the page.
  if (target.matches("[type=range]")) return;
  tap ??= new Promise((resolve) => (resolveTap = resolve));
  endTapIn(LONGEST_PRESS_MS);
}

addEventListener("pointerdown", startTap, true);
addEventListener("pointerup", () => endTapIn(CLICK_DELAY_MS), true);
for (const type of ["click", "pointercancel"]) addEventListener(type, () => endTapIn(0), true);
