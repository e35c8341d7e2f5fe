// The table turns taps into lines of notation. It knows no game: the hall sends the legal moves,
// and a board marks what can be tapped with `data-ref`. docs/adding-a-game.md lists the marks.
//
// This module is the wiring. Events go to the reducer in state/, and the page follows its state.

import { newKey } from "../idempotency.js";
import { requestJson } from "../request.js";
import { byId, marksOf } from "./dom.js";
import { enableDragging } from "./drag.js";
import { draw } from "./draw.js";
import "./drawers.js";
import { Overrides } from "./overrides.js";
import { Picker } from "./picker.js";
import { Position } from "./position.js";
import { Sender } from "./sender.js";
import { guard, isSettling, settle } from "./settle.js";
import { quote, writeLine } from "./state/notation.js";
import { canEnterMoves } from "./state/offers.js";
import { initialState, reduce } from "./state/reducer.js";

/** At a physical table, the time in which someone can say that they respond to a winning move. */
const LAST_CALL_MS = 4000;

const position = new Position(update);
const picker = new Picker(position.url, () => state, update);
const sender = new Sender(position, () => state, (event) => update([event]));
const overrides = byId("overrides") && new Overrides(enterOverride);
const [TOLD, FACING] = [`told:${position.url}`, `facing:${position.url}`];

let state = initialState(position.data, { queue: sender.load(), told: JSON.parse(sessionStorage[TOLD] ?? "[]") });
let endingTimer;
/** The name of a card that was just described. The list opens on it once the hall has it. */
let describedCard = "";

/** Gives the reducer events, and draws. `change` is a change to the page that goes with them. */
function update(events, change, cause = {}) {
  const before = state;
  state = events.reduce((next, event) => reduce(next, { ...event, key: newKey(), now: Date.now() }), state);
  if (state === before && !change) return;
  guard(() => {
    change?.();
    const facing = Boolean(sessionStorage[FACING]) && state.table.served?.length > 1;
    byId("facing")?.setAttribute("aria-pressed", facing);
    draw(state, { facing });
    document.dispatchEvent(new CustomEvent("tabledrawn", { detail: state }));
  }, cause);
  if (state.queue !== before.queue && events[0]?.type !== "stored") sender.save(state.queue);
  follow(before);
}

const act = (event, tapped) => update([event], null, { byPlayer: true, tapped });

/** Starts whatever the new state calls for. */
function follow(before) {
  const { table, queue, asking, ending } = state;
  if (queue.length && state.online) sender.flush();
  if (state.told !== before.told) sessionStorage[TOLD] = JSON.stringify(state.told);
  if (asking && asking !== before.asking) askWhyNot(asking.line);
  if (ending !== before.ending) {
    clearTimeout(endingTimer);
    if (ending) endingTimer = setTimeout(() => update([{ type: "end" }]), table.dealt ? 0 : LAST_CALL_MS);
  }
  if (canEnterMoves(state) && !table.dealt && state.online) picker.prepare();
  if (state.picker && !before.picker) picker.open(state.picker.query);
  else if (state.picker && table.key !== before.table.key) picker.load();
  if (describedCard && !queue.length) {
    const query = describedCard;
    describedCard = "";
    if (table.key !== before.table.key) update([{ type: "pick", seat: state.speaker, query }]);
  }
}

async function askWhyNot(line) {
  const answer = await requestJson(`${position.url}why/?${new URLSearchParams({ line })}`);
  update([{ type: "explained", line, refusal: answer?.ok === false ? answer.body : null }]);
}

function enterOverride(line, fields, { name }) {
  act({ type: "enter", line, fields });
  if (name) picker.add(name);
  describedCard = name ?? "";
}

/** Returns the event that a button stands for. The page's own say so in `data-event`. */
function eventOf(element) {
  const { event, ref, adjust, by, post, say, ask, ...fields } = element.dataset;
  if (event) return JSON.parse(event);
  if (ref) return { type: "tap", marks: marksOf(element) };
  if (adjust) return { type: "adjust", what: adjust, by: Number(by) };
  if (say) return { type: "press", line: writeLine(state.table.seats[state.speaker].ref, say), confirm: ask };
  return post && { type: "post", path: post, fields, label: element.textContent, confirm: ask };
}

function handle(event, element) {
  if (event.confirm && !confirm(event.confirm)) return;
  if (event.type === "overrule") {
    const values = event.section === "describe" ? { name: picker.input.value, ...event.values } : event.values;
    overrides.open(state.table, state.move.seat, event.section, values);
  } else if (event.type === "face") {
    sessionStorage[FACING] = sessionStorage[FACING] ? "" : "on";
    update([], () => (byId("menu").open = false));
  } else if (event.asksText) {
    const text = prompt(event.asksText)?.trim();
    if (text) act({ ...event, line: `${event.line} ${quote(text)}` }, element);
  } else if (event.type === "release") {
    act({ ...event, line: element.parentElement.querySelector("input")?.value }, element);
  } else {
    act(event, element);
  }
}

document.addEventListener("click", (click) => {
  const element = click.target.closest("main :is(button, a)");
  if (element && isSettling(element)) return click.preventDefault();
  const event = element?.matches("[type=button]") && !element.closest(".panels, dialog") && eventOf(element);
  if (!event) return;
  if (["press", "undo", "post", "release", "drop"].includes(event.type)) settle(element);
  handle(event, element);
  // From the keyboard, the next thing to choose gets the focus.
  if (!click.detail && event.type === "tap") document.querySelector(".board .target, #bar .buttons .primary")?.focus();
});

document.addEventListener("change", ({ target }) => target.matches(".bar select") && act({ type: "speak", seat: Number(target.value) }));
document.addEventListener("keydown", ({ key }) => key === "Escape" && act({ type: "cancel" }));
setInterval(() => update([{ type: "tick" }]), 1000);
enableDragging(act);

const messages = [...document.querySelectorAll("main > .notice")];
const told = messages.map((each) => ({ type: "tell", notice: { text: each.textContent, tone: each.matches(".good") ? "good" : "bad" } }));
update([{ type: "position", table: position.data }, ...told], () => messages.forEach((each) => each.remove()), { byPlayer: true });
position.follow();
