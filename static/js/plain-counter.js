// A simple counter with no rules. Its totals are the sum of its taps, kept in this browser.

import { redraw } from "./redraw.js";
import { tapEnded } from "./taps.js";

const form = document.getElementById("counter-setup");
const tallies = document.getElementById("tallies");
const boxes = [...form.querySelectorAll("[name=shown]")];
const clone = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

const state = { players: 2, shown: [boxes[0].value], starts: {}, names: [], taps: [], ...load() };

function load() {
  try {
    return JSON.parse(localStorage.plainCounter);
  } catch {
    return {};
  }
}

function save() {
  localStorage.plainCounter = JSON.stringify(state);
  for (const output of tallies.querySelectorAll("output")) {
    const { player, total } = output.closest(".tally").dataset;
    const taps = state.taps.filter((tap) => tap.player === player && tap.total === total);
    output.value = taps.reduce((sum, tap) => sum + tap.by, Number(form.elements[total].value));
  }
}

function makePanel(player) {
  const section = clone("tally-player");
  section.dataset.player = player;
  section.querySelector("input").defaultValue = state.names[player] ?? `Player ${player + 1}`;
  for (const total of state.shown) {
    const row = clone("tally-total");
    Object.assign(row.dataset, { player, total });
    row.querySelector("small").textContent = total;
    section.append(row);
  }
  return section;
}

function draw() {
  redraw(tallies, Array.from({ length: state.players }, (_, player) => makePanel(player)));
  save();
}

tallies.addEventListener("click", ({ target }) => {
  if (!target.dataset.by) return;
  state.taps.push({ ...target.closest(".tally").dataset, by: Number(target.dataset.by) });
  save();
});
tallies.addEventListener("input", ({ target }) => {
  state.names[target.closest("[data-player]").dataset.player] = target.value;
  save();
});
form.addEventListener("change", () => {
  state.players = Number(form.elements.players.value);
  state.shown = boxes.filter((box) => box.checked).map((box) => box.value);
  for (const { value } of boxes) state.starts[value] = form.elements[value].value;
  // A field also changes when a press elsewhere takes its focus.
  Promise.resolve(tapEnded()).then(draw);
});
document.getElementById("counter-undo").addEventListener("click", () => {
  state.taps.pop();
  save();
});
document.getElementById("counter-reset").addEventListener("click", () => {
  if (confirm("Set every total back to its start?")) state.taps = [];
  save();
});

form.elements.players.value = state.players;
for (const box of boxes) box.checked = state.shown.includes(box.value);
for (const [total, start] of Object.entries(state.starts)) form.elements[total].value = start;
draw();
