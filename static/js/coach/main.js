// The coach of a guided game, and Hint. Both show some words and point at a move. The table tells
// this module each time that it has drawn itself, and knows nothing else of it.

import { request } from "../request.js";
import { byId, setText } from "../table/dom.js";
import { elementsAt, mark, nextTap } from "./pointing.js";

const [coach, hintButton] = [byId("coach"), byId("hint")];
const next = coach.querySelector("button");
const READ = `read:${location.pathname}`;

let state;
/** The answer to Hint. It lasts until the next move. */
let hint;

const readLesson = () => JSON.parse(byId("lesson-data")?.textContent ?? "null");

/** Returns how many of this move's remarks have been read. That outlives a reload. */
function remarksRead({ number }) {
  const [at, count] = JSON.parse(sessionStorage[READ] ?? "[]");
  return at === number ? count : 0;
}

/** A playing card is called "8 of spades", which its label has after its code. */
function nameOf(element) {
  const playing = element.querySelector(".playing") && element.getAttribute("aria-label").match(/\w+ of \w+/);
  return playing ? `the ${playing[0]}` : (element.dataset.name ?? `“${element.textContent}”`);
}

function draw() {
  const lesson = readLesson();
  const { table, move, queue } = state;
  if (hint?.after !== table.key) hint = null;
  const remark = lesson?.remarks?.[remarksRead(lesson)];
  const wanted = remark ? null : (lesson?.move ?? hint);
  const tap = wanted?.line && !queue.length ? nextTap(wanted, move.taps) : null;
  mark("suggested", [remark ? next : tap]);
  mark("discussed", remark?.look_at.flatMap(elementsAt) ?? []);
  setText(coach.querySelector("b"), hint?.title ? `${hint.title}.` : "");
  setText(coach.querySelector("span"), remark?.text ?? hint?.reason ?? lesson?.text ?? "");
  setText(coach.querySelector("em"), tap && lesson ? `Tap ${nameOf(tap)}.` : "");
  hintButton.hidden = !table.playing || Boolean(lesson && !lesson.left);
  coach.classList.toggle("silent", !lesson && !hint);
  if (!lesson) return;
  next.hidden = !remark;
  if (lesson.moves) coach.querySelector("progress").value = lesson.number / lesson.moves;
}

async function askForHint() {
  const after = state.table.key;
  if (hintButton.matches(".busy")) return;
  hintButton.classList.add("busy");
  const { ok, status, text, headers } = await request(hintButton.dataset.url, { headers: { Accept: "application/json" } });
  hintButton.classList.remove("busy");
  const body = status && headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : {};
  hint = ok ? body : { after, reason: body.detail ?? "The hall cannot be reached just now." };
  draw();
}

document.addEventListener("tabledrawn", ({ detail }) => {
  state = detail;
  draw();
});
// A pile has opened or closed.
document.addEventListener("toggle", () => state && draw(), true);
hintButton.addEventListener("click", askForHint);
// A hint lies over the last move and the way back, so a tap puts it away.
coach.addEventListener("click", () => {
  hint = null;
  draw();
});

let lastNext = -Infinity;
next?.addEventListener("click", ({ detail, timeStamp }) => {
  // The second half of a double tap would skip a remark.
  if (detail && timeStamp - lastNext < 400) return;
  lastNext = timeStamp;
  const lesson = readLesson();
  sessionStorage[READ] = JSON.stringify([lesson.number, remarksRead(lesson) + 1]);
  draw();
  if (!detail) document.querySelector(".suggested")?.focus();
});
