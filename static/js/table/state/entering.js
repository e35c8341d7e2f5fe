// Puts finished moves in the queue.

import { wordsOf, writeLine } from "./notation.js";
import { goOn, tell } from "./notices.js";
import { offersHold } from "./offers.js";
import { drop, enqueue, labelOf, lastStanding } from "./queue.js";

/** The same button again this soon is the second half of a double tap. */
const BOUNCE_MS = 400;

export const seatRef = ({ table }, seat) => table.seats[seat].ref;

/** Forgets the half-made move. */
export function reset(state, speaker = state.speaker) {
  const move = { seat: speaker, verb: "", taps: [], offers: [], listed: [], adding: false, detail: "" };
  return { ...state, speaker, move, picker: null, dragging: false, asking: null };
}

export const isOnItsWay = ({ queue }, line) => queue.some((entry) => entry.fields.line === line && !entry.waited);

export const isBounce = ({ lastPress }, what, now) => lastPress?.what === what && now - lastPress.at < BOUNCE_MS;

/** `fields` go to the hall with the line, and a `label` stands for it in the list of unsent moves. */
export function enter(state, event) {
  const { line, label, fields = {} } = event;
  const { table, move } = state;
  const [first] = move.taps;
  const words = `${wordsOf(line)} `;
  const verb = table.verbs.find((each) => words.startsWith(`${each.words} `));
  const blind = !offersHold(state) && !table.dealt;
  const entry = {
    fields: { ...fields, line },
    label,
    speaker: state.speaker,
    uses: first && !first.picked ? [first.piece ?? first.ref] : [],
    isUndo: words.startsWith("undo "),
    // A card that was played while the network was down is not on the board yet.
    ghost: first?.picked && { ref: `${seatRef(state, move.seat)}/${first.ref}`, name: first.name, seat: move.seat },
  };
  const speaking = table.seats.findIndex(({ ref }) => line.startsWith(`${ref}:`));
  const speaker = blind && verb?.hands_over ? (speaking + 1) % table.seats.length : state.speaker;
  return reset({ ...enqueue(goOn(state), entry, event), ending: null, undid: entry.isUndo }, speaker);
}

/** Enters a button's line, unless the button was tapped twice. */
export function press(state, event) {
  const what = wordsOf(event.line);
  if (isBounce(state, what, event.now) || isOnItsWay(state, event.line)) return state;
  return enter({ ...state, lastPress: { what, at: event.now } }, event);
}

/** Each tap on a total is a move of its own, so that they add up. */
export function adjust(state, event) {
  const amount = `${event.by > 0 ? "+" : ""}${event.by}`;
  const line = `${seatRef(state, state.speaker)}: adjust ${event.what} ${amount}`;
  return enqueue({ ...goOn(state), ending: null }, { fields: { line, agreed: "on" } }, event);
}

/** An Undo names its move. One that the hall cannot have had is simply not sent. */
export function undo(before, event) {
  if (isBounce(before, "undo", event.now)) return before;
  const state = { ...before, lastPress: { what: "undo", at: event.now } };
  const unsent = lastStanding(state);
  if (unsent && !unsent.tried) {
    const dropped = reset(drop(state, { entry: unsent.fields.key }), unsent.speaker);
    return tell(dropped, { text: `Taken back before it was sent: ${labelOf(unsent)}`, tone: "good" }, event);
  }
  const named = state.queue.some((entry) => entry.isUndo && entry.fields.undoes === state.table.undoes);
  const undoes = unsent?.fields.key ?? (named ? "" : state.table.undoes);
  const line = writeLine(seatRef(state, state.table.own_seat ?? state.speaker), "undo");
  const label = unsent && `Undo “${labelOf(unsent)}”`;
  return enter(reset(state, unsent?.speaker), { ...event, line, label, fields: { undoes } });
}

/** Queues something other than a move: an answer to a request, or the start of a game. */
export function post(state, event) {
  const { path, fields, label, now } = event;
  const what = JSON.stringify([path, fields]);
  if (isBounce(state, what, now) || state.queue.some((entry) => entry.what === what)) return state;
  return enqueue({ ...goOn(state), lastPress: { what, at: now } }, { path, fields, label, what }, event);
}
