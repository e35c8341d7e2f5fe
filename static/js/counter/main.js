// The counters' panel at the table. The hall draws it; this sends what is pressed or read here.

import { Outbox } from "../outbox.js";
import { watchPads } from "./pad.js";
import { Board, hasSerial } from "./serial.js";

const panel = document.getElementById("counters");
const trouble = document.getElementById("counter-trouble");
const troubles = { queue: "", board: "" };

function tell(about, message) {
  troubles[about] = message;
  const text = Object.values(troubles).join(" ").trim();
  if (trouble.textContent !== text) trouble.textContent = text;
  trouble.hidden = !text;
}

// A refresh gives way to any other request of the panel, so it is asked for again after that one.
let outdated = false;

function refresh() {
  outdated = true;
  document.body.dispatchEvent(new Event("counters-changed"));
}

panel.addEventListener("htmx:beforeRequest", () => (outdated = false));
panel.addEventListener("htmx:afterRequest", () => setTimeout(() => outdated && refresh()));

/** Quick presses queue for a moment, which is not worth a warning. */
const PATIENCE_MS = 1500;

function showQueue() {
  const [first] = outbox.entries;
  const stuck = first && Date.now() - first.at > PATIENCE_MS;
  tell("queue", stuck ? `Kept here until the hall answers: ${outbox.entries.length}.` : "");
}

const outbox = new Outbox(panel.dataset.url, {
  changed: showQueue,
  answered: refresh,
  // Only an unpaired counter is refused, and nothing more can be done with what it said.
  refused({ refusal }) {
    tell("board", refusal.detail);
    return true;
  },
});

setInterval(showQueue, PATIENCE_MS);

watchPads(panel, (url, chord) => outbox.add({ url, fields: { chord }, at: Date.now() }));

const boards = [0, 1].map(
  (side) =>
    new Board(panel.dataset.url, side, outbox, (message) => {
      tell("board", message);
      showSerial();
      refresh();
    }),
);

function showSerial() {
  for (const note of panel.querySelectorAll("[data-without-serial]")) note.hidden = hasSerial;
  for (const button of panel.querySelectorAll("[data-serial]")) {
    button.disabled = !hasSerial;
    const needless = !hasSerial || teamOf(button).board.reading;
    if (button.dataset.serial === "again") button.hidden = needless;
  }
}

function teamOf(element) {
  const { side, counter } = element.closest("[data-side]").dataset;
  return { board: boards[side], counter };
}

panel.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-serial]");
  if (!button) return;
  const { board, counter } = teamOf(button);
  board.choose(button.dataset.serial === "again" ? { counter } : { pairAt: button.dataset.serial });
});
panel.addEventListener("redraw", showSerial);

showSerial();
for (const team of panel.querySelectorAll("[data-counter]")) {
  const { board, counter } = teamOf(team);
  board.resume(counter);
}

// On a phone the panel moves above the board once it keeps the score, and the eye must follow.
const leads = () => Boolean(panel.querySelector("[data-leads]"));
let led = leads();
panel.addEventListener("redraw", () => {
  if (leads() && !led && panel.getBoundingClientRect().top < 0) panel.parentElement.scrollIntoView();
  led = leads();
});
