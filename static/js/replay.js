// The replay's controls. The hall draws each position, so no hidden card reaches this page.

import * as motion from "./board/motion.js";
import { warn } from "./hall.js";
import { parseHtml, redraw } from "./redraw.js";
import { request } from "./request.js";
import { byId } from "./table/dom.js";
import { tapEnded } from "./taps.js";

/** While it plays, the least time for a move, and for one of which the log says nothing. */
const STEP_MS = { told: 1200, silent: 250 };
const SWIPE_PX = 50;

const readJson = (id, root = document) => JSON.parse(root.getElementById(id).textContent);
const [page, stage, scrub, play, speed, eyes, comment] = ["replay", "stage", "scrub", "play", "speed", "eyes", "comment"].map(byId);
const { url, total, turns, sides, turning_points: points } = readJson("replay-data");
const log = document.querySelector(".log");
const last = turns.length - 1;
const frames = new Map();
let current = Number(scrub.value);
let shown = current;
let loading = false;
let playing = false;
let timer;

const queryFor = (move) => `?${new URLSearchParams({ move, eyes: eyes.value })}`;
const turnStarts = turns.map((_, move) => move).filter((move) => move === 0 || turns[move] !== turns[move - 1]);
const pointMoves = points.map(({ move }) => move);
const before = (moves) => moves.findLast((move) => move < current) ?? 0;
const after = (moves) => moves.find((move) => move > current) ?? last;

const destinations = {
  back: () => current - 1,
  forward: () => current + 1,
  turnBack: () => before(turnStarts),
  turnForward: () => after(turnStarts),
  pointBack: () => before(pointMoves),
  pointForward: () => after(pointMoves),
  start: () => 0,
  end: () => last,
};
const keys = {
  ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "turnBack", ArrowDown: "turnForward",
  ShiftArrowLeft: "pointBack", ShiftArrowRight: "pointForward", Home: "start", End: "end",
};

/** Returns the HTML of a move's frame, or null if the hall did not send it. */
function load(move) {
  const fetchFrame = async () => {
    const { ok, text } = await request(`${url}frame/${queryFor(move)}`);
    if (!ok) frames.delete(move);
    return ok ? text : null;
  };
  if (!frames.has(move)) frames.set(move, fetchFrame());
  return frames.get(move);
}

/** Draws a move. Only a step to the next one has motion. */
function draw(move, html) {
  const frame = parseHtml(html);
  const news = move === shown + 1 && readJson("news", frame);
  shown = move;
  if (!playing || !news) motion.drop();
  const told = motion.show(() => [...frame.children].forEach((part) => redraw(byId(part.id), part.childNodes)), news);
  if (!playing) return;
  load(Math.min(move + 1, last));
  const pause = STEP_MS[news.silent ? "silent" : "told"] / speed.value;
  const own = setTimeout(() => told.then(() => timer === own && goTo(current + 1)), pause);
  timer = own;
}

/** Makes one request at a time, so dragging along the graph skips the positions that it passes. */
async function drawCurrentMove() {
  if (loading) return;
  loading = true;
  let html = "";
  while (shown !== current && html !== null) {
    const move = current;
    html = await load(move);
    await tapEnded();
    if (html) draw(move, html);
  }
  loading = false;
  warn(html === null ? "The hall cannot be reached just now." : "");
  if (html === null) setPlaying(false);
  else history.replaceState(null, "", url + queryFor(current));
}

function markCurrentMove() {
  const along = (100 * current) / (last || 1);
  const point = points.find(({ move }) => move === current)?.words ?? "";
  const totals = sides.map(({ name, totals }) => `${name} ${totals[current]}`);
  scrub.value = current;
  scrub.setAttribute("aria-valuetext", `Move ${current} of ${last}, turn ${turns[current]}. ${total}: ${totals.join(", ")}.`);
  for (const id of ["cursor", "ahead"]) byId(id).setAttribute("x", `${along}%`);
  byId("ahead").setAttribute("width", `${100 - along}%`);
  byId("turning-point").textContent = point;
  document.querySelectorAll(".legend b").forEach((each, side) => (each.textContent = sides[side].totals[current]));
  log.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const entry = log.querySelector(`[data-move="${current}"]`);
  entry.setAttribute("aria-current", "step");
  log.scrollTop = entry.offsetTop + (entry.offsetHeight - log.clientHeight) / 2;
  if (comment) comment.action = comment.action.replace(/moves\/\d+/, `moves/${current}`);
  for (const field of page.querySelectorAll("input[name=move]")) field.value = current;
}

function goTo(move) {
  const next = Math.min(Math.max(move, 0), last);
  if (next !== current) timer = clearTimeout(timer);
  current = next;
  markCurrentMove();
  if (current === last) setPlaying(false);
  drawCurrentMove();
}

function setPlaying(on) {
  playing = on && last > 0;
  timer = clearTimeout(timer);
  play.textContent = playing ? "Pause" : "Play";
  if (playing) goTo(current === last ? 0 : current + 1);
}

function showNotes(open) {
  if (open) page.dataset.drawer = "notes";
  else delete page.dataset.drawer;
  page.querySelector("[aria-controls=beside]").setAttribute("aria-expanded", open);
  markCurrentMove();
}

play.addEventListener("click", () => setPlaying(!playing));
// A comment or an offer is about the move that is shown, so the replay must not run on meanwhile.
for (const part of page.querySelectorAll("#comment, .from-here")) {
  for (const type of ["focusin", "click"]) part.addEventListener(type, () => setPlaying(false));
}
speed.addEventListener("change", () => motion.setSpeed(Number(speed.value)));
eyes.addEventListener("change", () => location.assign(url + queryFor(current)));
scrub.addEventListener("input", () => goTo(Number(scrub.value)));
// Some phones move a slider only by its thumb.
for (const type of ["pointerdown", "pointermove"]) {
  scrub.addEventListener(type, ({ pointerType, clientX, buttons }) => {
    const { left, width } = scrub.getBoundingClientRect();
    if (pointerType !== "mouse" && buttons) goTo(Math.round((last * (clientX - left)) / width));
  });
}

document.addEventListener("click", (event) => {
  const { go: place, move, drawer } = event.target.closest("[data-go], [data-move], button[data-drawer]")?.dataset ?? {};
  if (drawer) showNotes(!page.dataset.drawer);
  if (!place && !move) return;
  event.preventDefault();
  goTo(place ? destinations[place]() : Number(move));
});

function handleKey(event) {
  const typing = event.target.matches("input:not([type=range]), select, textarea");
  const place = keys[(event.shiftKey ? "Shift" : "") + event.key];
  if (event.key === "Escape") showNotes(false);
  if (typing || event.altKey || event.ctrlKey || event.metaKey) return;
  if (place) goTo(destinations[place]());
  else if (event.key === " " && !event.target.closest("button, summary")) setPlaying(!playing);
  else return;
  event.preventDefault();
}

let touch = null;
stage.addEventListener("touchstart", ({ touches }) => (touch = touches.length === 1 ? touches[0] : null), { passive: true });
stage.addEventListener("touchend", ({ changedTouches: [end] }) => {
  if (!touch) return;
  const across = end.clientX - touch.clientX;
  if (Math.abs(across) > SWIPE_PX + Math.abs(end.clientY - touch.clientY)) goTo(current - Math.sign(across));
});

motion.setSpeed(Number(speed.value));
showNotes(Boolean(page.dataset.drawer) || location.hash.startsWith("#comment-"));
window.earlyKeys.forEach(handleKey);
delete window.earlyKeys;
document.addEventListener("keydown", handleKey);
