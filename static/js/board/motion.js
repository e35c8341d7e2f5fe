// The board's motion. Stories wait their turn, go faster when many moves wait or the player taps,
// and are dropped when they no longer matter. The board never waits for them.

import { clear, setRate } from "./overlay.js";
import { survey } from "./scene.js";
import { Story } from "./story.js";

const HURRIED = 3;

let waiting = [];
let told = Promise.resolve();
let speed = 1;
let hurried = false;

/**
 * Calls `redraw`, and then shows what `news` says has happened: see `Story`. With no news nothing
 * is shown. Returns a promise for the end of the story.
 */
export function show(redraw, news) {
  const before = news && !document.hidden && document.querySelector(".stage .board") && survey();
  redraw();
  if (!before) return told;
  const story = new Story(before, news);
  if (!waiting.length) hurried = false;
  waiting.push(story);
  told = told.then(() => waiting.includes(story) && story.tell(pace)).catch((error) => {
    if (error.name !== "AbortError") reportError(error);
  }).finally(() => (waiting = waiting.filter((each) => each !== story)));
  return told;
}

function pace(left) {
  const behind = waiting.slice(1).reduce((sum, story) => sum + story.moves.length, left - 1);
  setRate(speed * (hurried ? HURRIED : Math.min(1 + behind / 16, 1.5)));
}

export function setSpeed(next) {
  speed = next;
  setRate(speed);
}

export function drop() {
  waiting = [];
  clear();
}

addEventListener("pointerdown", ({ target }) => {
  if (!waiting.length || !target.closest?.(".stage, .bar")) return;
  hurried = true;
  setRate(speed * HURRIED);
}, true);
addEventListener("resize", drop);
document.addEventListener("visibilitychange", drop);
