// Keying in paper slips: a table's number, then one letter, or -1 for a drop. No Enter, and no waiting.

import { redraw } from "../redraw.js";
import { request } from "../request.js";
import { outbox } from "./queue.js";

const form = document.getElementById("slips");
const input = document.getElementById("slip");
const boxes = document.getElementById("boxes");
const tape = document.getElementById("tape");
const round = () => document.querySelector("[data-round]")?.dataset.round;
/** The slip that would change a result. Keyed a second time, it does. */
let doubted;

function print(tone, textContent) {
  tape.prepend(Object.assign(document.createElement("li"), { className: tone, textContent }));
  // A slip that was refused stays in sight, however fast the next ones come.
  [...tape.querySelectorAll(".good")].slice(6).forEach((line) => line.remove());
}

async function showBoxes(typed) {
  const { ok, text } = await request(`${input.dataset.boxes}?slip=${parseInt(typed)}`);
  if (input.value.trim() === typed) redraw(boxes, ok ? text : "");
}

input.addEventListener("input", () => {
  const typed = input.value.trim();
  boxes.replaceChildren();
  if (/^\d+-?$/.test(typed)) showBoxes(typed);
  if (!/(\p{L}|-\d)$/u.test(typed)) return;
  const slip = typed.toUpperCase().replaceAll(" ", "");
  const fields = { slip, round: round(), ...(slip === doubted && { replace: "yes" }) };
  outbox.add({ url: form.action, fields, label: `slip ${slip}` });
  input.value = doubted = "";
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  // With the last slip in, Enter goes on to what comes next.
  if (!input.value) document.querySelector("[data-next]")?.focus();
});

document.addEventListener("queue:sent", ({ detail: { entry, text } }) => {
  if (entry?.fields.slip) print("good", text);
});
document.addEventListener("queue:refused", (event) => {
  const { entry, text } = event.detail;
  if (!entry.fields.slip) return;
  event.preventDefault();
  if (entry.refusal.status === 409) doubted = entry.fields.slip;
  const advice = entry.refusal.status === 409 ? ` Key ${entry.fields.slip} again to correct it.` : "";
  print("bad", `${entry.fields.slip} was not entered. ${text}${advice}`);
});

document.addEventListener("keydown", (event) => {
  if (form.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") input.value = "";
  if (event.target.matches("input, textarea, select") && event.target !== input) return;
  if (event.key === "/") event.preventDefault();
  if (/^[\d/]$/.test(event.key)) input.focus();
});

const follow = () => (form.hidden = !round());
document.addEventListener("redraw", follow);
follow();
if (!form.hidden && matchMedia("(pointer: fine)").matches) input.focus({ preventScroll: true });
