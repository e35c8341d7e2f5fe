// Round clocks, and how long a judge call has waited.

import { minutesAndSeconds, secondsLeft } from "../countdown.js";

export function tickClocks() {
  for (const clock of document.querySelectorAll(".clock[data-left]")) {
    const left = secondsLeft(clock);
    const text = `${left < 0 ? "+" : ""}${minutesAndSeconds(Math.abs(left))}`;
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("low", left > 0 && left <= 300);
    clock.classList.toggle("up", left <= 0);
    clock.closest(".ticket")?.classList.toggle("time-is-up", left <= 0);
  }
  for (const wait of document.querySelectorAll(".waited")) {
    const text = minutesAndSeconds(Math.abs(secondsLeft(wait)));
    if (wait.textContent !== text) wait.textContent = text;
  }
}

setInterval(tickClocks, 250);

// An unchanged poll brings no time, so after a jump the polls name no version until one is answered.
let inDoubt = false;
document.addEventListener("clockjump", () => {
  inDoubt = true;
  document.body.dispatchEvent(new Event("refresh"));
});
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (inDoubt && detail.elt.id === "live") detail.path = detail.path.replace(/([?&]v=)[^&]*/, "$1");
});
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id === "live" && detail.xhr.status === 200) inDoubt = false;
});
