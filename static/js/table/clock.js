// The turn clock.

import { minutesAndSeconds, secondsLeft } from "../countdown.js";

const LOW_SECONDS = 10;
let wasLow = false;

/** Fires "clocklow" on the document when a running clock becomes low. */
export function tickClock() {
  const clock = document.querySelector(".turn-clock");
  if (!clock) return;
  const left = Math.max(0, secondsLeft(clock));
  const isLow = left <= LOW_SECONDS;
  clock.textContent = minutesAndSeconds(left);
  clock.classList.toggle("low", isLow);
  if (isLow && !wasLow && left && clock.dataset.state === "running") document.dispatchEvent(new Event("clocklow"));
  wasLow = isLow;
}

setInterval(tickClock, 250);
