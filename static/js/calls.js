// Keeps the bar that calls a player to their table up to date. A visitor's page never polls, and
// a hidden page polls only while its player waits for a game.

import { redraw } from "./redraw.js";
import { request } from "./request.js";

const WAITING_MS = 2000;
const IDLE_MS = 10000;
const STARTED = "Your game has started · ";

const bar = document.getElementById("calls");
const otherTabs = new BroadcastChannel("calls");
const isWaiting = () => Boolean(bar.querySelector("[data-waiting]"));
const polls = () => Array.from(bar.querySelectorAll("[data-poll]"), ({ dataset }) => dataset.poll);
let timer;

async function ask(urls) {
  for (const url of urls) {
    const { status, text } = await request(url);
    if (status === 200) redraw(bar, text);
  }
  follow();
}

function follow() {
  document.title = (bar.querySelector("a") ? STARTED : "") + document.title.replace(STARTED, "");
  clearTimeout(timer);
  timer = setTimeout(() => ask(document.hidden && !isWaiting() ? [] : polls()), isWaiting() ? WAITING_MS : IDLE_MS);
}

/** The browser may have signed in, or become a guest, since this page was drawn. */
const askAfresh = () => ask([bar.dataset.url]);

if (bar) {
  follow();
  if (isWaiting() || bar.querySelector("a")) otherTabs.postMessage("");
  otherTabs.onmessage = askAfresh;
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") askAfresh();
  });
  document.addEventListener("visibilitychange", () => document.hidden || ask(polls()));
}
