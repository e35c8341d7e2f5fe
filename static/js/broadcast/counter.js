// The plain counter of a featured table. It shows what the hall has, plus the taps that are unsent.

import { Outbox } from "../outbox.js";
import { parseHtml, redraw } from "../redraw.js";
import { requestJson } from "../request.js";

const live = () => document.getElementById("live");
const news = document.getElementById("counter-news");
const { counter: path } = document.querySelector("[data-counter]").dataset;
let refusal = "";

/** What each request will do, by the end of its address. */
const changes = {
  "tap/": ({ totals }, { place, change }) => (totals.at(-1)[place] += change),
  "end-game/": ({ totals, winners, start }, { winner }) => [totals.push([...start]), winners.push(winner)],
  "reopen-game/": ({ totals, winners }) => [totals.pop(), winners.pop()],
};

const outbox = new Outbox(path, {
  onChange: draw,
  post: (url, fields) => requestJson(url, fields, live().getAttribute("hx-get")),
  onSuccess: ({ html }) => html && redraw(live(), parseHtml(html).children, { outer: true }),
  onRefusal: (entry) => (refusal = `A tap was not counted. ${entry.refusal.detail}`),
});

function current() {
  const counted = JSON.parse(document.getElementById("counted").textContent);
  for (const { url, fields } of outbox.entries) {
    if (fields.game === counted.totals.length) changes[url.slice(path.length)](counted, fields);
  }
  return counted;
}

function draw() {
  const { totals, winners } = current();
  document.querySelector("[data-game-number]").textContent = totals.length;
  document.querySelector("[data-reopen]").hidden = !winners.length;
  document.querySelectorAll("[data-place] output").forEach((output, place) => (output.value = totals.at(-1)[place]));
  for (const wins of document.querySelectorAll("[data-wins]")) {
    wins.textContent = winners.filter((side) => side === Number(wins.dataset.wins)).length;
  }
  const unsent = outbox.entries[0]?.failed && "Keep counting. The stream catches up when the network is back.";
  news.textContent = unsent || refusal;
  news.hidden = !news.textContent;
}

function send(address, fields) {
  refusal = "";
  htmx.trigger(live(), "htmx:abort");
  outbox.add({ url: path + address, fields: { game: current().totals.length, ...fields } });
}

document.addEventListener("click", ({ target }) => {
  const { by, winner, reopen } = target.closest("button")?.dataset ?? {};
  if (by) send("tap/", { place: Number(target.closest("[data-place]").dataset.place), change: Number(by) });
  if (reopen !== undefined && confirm("Go back to the game before? This game's totals are lost.")) send("reopen-game/", {});
  if (winner !== undefined) {
    target.closest("details").open = false;
    send("end-game/", { winner: winner && Number(winner) });
  }
});

// A poll could bring a tap that is still in the queue, which would then count twice on the screen.
document.addEventListener("htmx:confirm", (event) => {
  if (event.target.id === "live" && outbox.entries.length) event.preventDefault();
});
document.addEventListener("redraw", draw);
