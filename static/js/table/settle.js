// Nothing may change its meaning under a finger. A control that turns up where another just was
// takes no tap for a moment, and looks faded meanwhile.

import { isVisible } from "./dom.js";

const SETTLE_MS = 400;
const ANY = "main button, main a, main summary";
/** One tap on these enters something. A tap on any other piece only selects it. */
const DECISIVE = "[data-event], [data-post], [data-say], [data-adjust], [data-picked], .target, .ending a";

const settling = new Map();
let vacated = [];

export const isSettling = (element) => settling.has(element);

const boxesOf = (selector) =>
  new Map([...document.querySelectorAll(selector)].filter(isVisible).map((each) => [each, each.getBoundingClientRect()]));

const isStill = (one, other) => one && other && Math.abs(one.x - other.x) + Math.abs(one.y - other.y) < 4;

function overlaps(one, other) {
  const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return across > Math.min(one.width, other.width) / 4 && down > Math.min(one.height, other.height) / 4;
}

/** Calls `change`. If it is the player's own doing, their finger is on `tapped` and nowhere else. */
export function guard(change, { byPlayer, tapped }) {
  const before = boxesOf(ANY);
  change();
  const now = performance.now();
  const after = boxesOf(ANY);
  const underFinger = [...before].filter(([element]) => !byPlayer || element === tapped);
  const places = underFinger.map(([element, box]) => ({ element, box, until: now + SETTLE_MS }));
  vacated = vacated.filter(({ until }) => until > now);
  for (const [element, box] of after) {
    const isNew = element.matches(DECISIVE) && !isStill(before.get(element), box);
    if (isNew && [...vacated, ...places].some((old) => old.element !== element && overlaps(old.box, box))) settle(element);
  }
  vacated.push(...places.filter(({ element, box }) => !isStill(box, after.get(element))));
  // A redraw takes the attribute off.
  for (const element of settling.keys()) element.setAttribute("aria-disabled", "true");
}

export function settle(element) {
  element.setAttribute("aria-disabled", "true");
  clearTimeout(settling.get(element));
  settling.set(element, setTimeout(() => {
    settling.delete(element);
    element.removeAttribute("aria-disabled");
  }, SETTLE_MS));
}
