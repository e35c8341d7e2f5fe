// Reads moves as JSON, and prints for each the lines that taps on its cards and on buttons can
// enter: `checked` with the hall's offers, and `unchecked` with the network down.

import { readFileSync } from "node:fs";

import { describeBar } from "../../../static/js/table/state/bar.js";
import { initialState, reduce } from "../../../static/js/table/state/reducer.js";

const MAX_TAPS = 9;
const step = (state, event) => reduce(state, { ...event, key: "key", now: 0 });

function linesFrom(state, taps, move, found = new Map(), count = 0) {
  const line = state.queue[0]?.fields.line;
  if (line) return found.set(line, Math.min(count, found.get(line) ?? count));
  if (count === MAX_TAPS) return found;
  const isShown = (ref) => move.shown.includes(ref) || Boolean(state.picker && move.listed.includes(ref));
  const { buttons } = describeBar(state, [move.seat], isShown);
  const events = buttons.map(({ event }) => event).filter(({ type }) => !["cancel", "overrule"].includes(type));
  const [next] = taps;
  if (next && Boolean(next.picked) === Boolean(state.picker)) events.push({ type: "tap", marks: next });
  for (const event of events) {
    const tapped = event.marks?.ref ?? event.detail;
    const isOurs = tapped !== undefined && tapped === next?.ref;
    if (tapped !== undefined && !isOurs) continue;
    let after = step(state, event);
    if (event.type === "pick") after = step(after, { type: "listed", refs: move.listed, offers: move.listed_offers });
    linesFrom(after, isOurs ? taps.slice(1) : taps, move, found, count + 1);
  }
  return found;
}

const results = JSON.parse(readFileSync(0, "utf8")).map((move) => {
  const state = step(initialState(move.table), { type: "speak", seat: move.seat });
  const offline = step(state, { type: "connection", online: false });
  const lines = (from, taps) => Object.fromEntries(linesFrom(from, taps, move));
  return { checked: lines(state, move.taps.filter((tap) => !tap.unsaid)), unchecked: lines(offline, move.taps) };
});
console.log(JSON.stringify(results));
