// A button with `data-queue` goes through the unsent queue, so it works while the network is down.

import { Outbox } from "../outbox.js";
import { parseHtml, redraw } from "../redraw.js";
import { requestJson } from "../request.js";

const panel = document.getElementById("unsent");
const refusals = [];

export const outbox = new Outbox(`event:${document.getElementById("act").dataset.event}`, {
  onChange: draw,
  post,
  onSuccess: (body) => announce("sent", { entry: sending, text: body.detail }),
  onRefusal(entry) {
    if (announce("refused", { entry, text: entry.refusal.detail })) refusals.push(entry);
    return true;
  },
});
let sending;

export function refresh() {
  document.body.dispatchEvent(new Event("refresh"));
}

/** Sends an entry, and draws the page as its answer brings it. */
async function post(url, fields) {
  const live = () => document.getElementById("live");
  const poll = live()?.getAttribute("hx-get");
  const answer = await requestJson(url, fields, poll);
  if (!answer?.body.html) return answer;
  // A poll that is under way is older than this answer. One that has come meanwhile may be either.
  htmx.trigger(live(), "htmx:abort");
  if (live().getAttribute("hx-get") === poll) redraw(live(), parseHtml(answer.body.html).children, { outer: true });
  else refresh();
  return answer;
}

/** Fires a queue event, and returns false if a listener has handled it. */
function announce(what, detail) {
  return document.dispatchEvent(new CustomEvent(`queue:${what}`, { detail, cancelable: true }));
}

function draw(entries) {
  [sending] = entries;
  // Entries only count as unsent once the first of them has failed.
  const unsent = sending?.failed ? entries : [];
  // The seat page offers no second report while the first is waiting.
  panel.classList.toggle("has-result", unsent.some(({ url }) => /\/(report|confirm|dispute)\/$/.test(url)));
  redraw(panel, [
    ...unsent.map(({ label }) => notice("warn", `Unsent: ${label}. It goes out when the network is back.`)),
    ...refusals.map(({ label, refusal }) => notice("bad", `${label} was refused. ${refusal.detail}`)),
  ]);
}

function notice(tone, textContent) {
  return Object.assign(document.createElement("p"), { className: `notice ${tone}`, textContent });
}

panel.addEventListener("click", () => {
  refusals.length = 0;
  draw(outbox.entries);
});

document.addEventListener("submit", (event) => {
  const { submitter: button, target: form } = event;
  if (event.defaultPrevented || !button?.dataset.queue) return;
  event.preventDefault();
  const fields = Object.fromEntries(button.name ? [[button.name, button.value]] : []);
  if (form.dataset.entries) fields.entries = form.dataset.entries;
  const ticked = [...form.querySelectorAll("input:checked")];
  for (const { name, value } of ticked) fields[name] = name in fields ? `${fields[name]},${value}` : value;
  const label = ticked.map((box) => box.dataset.says).join(", ") || button.dataset.queue;
  refusals.length = 0;
  const url = button.getAttribute("formaction") ?? form.action;
  const last = outbox.entries.at(-1);
  // A second tap while the first is on its way adds nothing.
  if (last?.url !== url || last.label !== label) outbox.add({ url, fields, label });
  form.closest("details")?.removeAttribute("open");
});
