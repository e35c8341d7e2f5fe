// Behaviour for every event page: clocks, the name filter, the viewer's own row, and the arithmetic
// dialog.

import { normalizeName } from "../names.js";
import { tickClocks } from "./clock.js";
import { refresh } from "./queue.js";

const { own } = document.getElementById("act").dataset;
const finder = document.querySelector("[data-find]");
const currentSeat = () => document.querySelector("[data-seat]")?.dataset.seat;
let seat = currentSeat();
/** A phone also buzzes for each announcement, and for each call that is new on a judge's page. */
const currentNews = () =>
  [...document.querySelectorAll("[data-announced], .floor [data-call]")].map(({ dataset }) => dataset.announced ?? dataset.call);
let news = currentNews();

function decorate() {
  tickClocks();
  const wanted = normalizeName(finder?.value ?? "");
  for (const row of document.querySelectorAll("[data-name]")) {
    row.hidden = !normalizeName(row.dataset.name).includes(wanted);
  }
  // Lists are the same for everyone, so that the hall draws each only once.
  if (own) document.querySelectorAll(`[data-entry~="${own}"]`).forEach((row) => row.classList.add("mine"));
  const hasNews = seat !== currentSeat() || currentNews().some((each) => !news.includes(each));
  if (hasNews && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
  [seat, news] = [currentSeat(), currentNews()];
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-working]");
  if (!link) return;
  event.preventDefault();
  await htmx.ajax("GET", link.pathname + link.search, "#working-body");
  document.getElementById("working").showModal();
  if (link.hash !== "#points") document.getElementById(link.hash.slice(1))?.scrollIntoView();
});

// On a small phone the scores and "Send" open below the fold.
document.addEventListener("click", ({ target }) => {
  const report = target.closest(".report > summary")?.parentElement;
  if (report) requestAnimationFrame(() => report.scrollIntoView({ block: "nearest" }));
});

document.addEventListener("visibilitychange", () => document.hidden || refresh());
document.addEventListener("redraw", decorate);
finder?.addEventListener("input", decorate);
decorate();
