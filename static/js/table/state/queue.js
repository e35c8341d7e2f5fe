// The entries that the hall has yet to answer. They are sent one at a time, in order.
//
// An entry is `{path, fields, label}`. It is `tried` once it may have reached the hall, `waited` if
// it was not answered at once, and `held` if it must be reviewed first. A `refusal` says why.

import { readable } from "./notation.js";
import { refusalNotice, tell } from "./notices.js";

const MAX_OWN_KEYS = 500;

const keyOf = (entry) => entry.fields.key;
const isMove = (entry) => entry.path === "move";
const change = (state, key, changes) => ({
  ...state,
  queue: state.queue.map((entry) => (keyOf(entry) === key ? { ...entry, ...changes } : entry)),
});

export const nextToSend = ({ queue }) => queue.find((entry) => !entry.held);
export const labelOf = (entry) => entry.label ?? readable(entry.fields.line);

/** Says which position a move was made against, and which of this device's moves come between. */
function against({ table }, earlier) {
  return { after: table.key, own: earlier.filter(isMove).slice(-MAX_OWN_KEYS).map(keyOf).join(",") };
}

export function enqueue(state, { path = "move", fields, ...entry }, { key }) {
  const { queue, online } = state;
  const held = path === "move" && queue.some((each) => each.held);
  const waited = !online || queue.some((each) => each.waited);
  const place = path === "move" ? against(state, queue) : {};
  const added = { ...entry, path, held, waited, fields: { ...fields, ...place, key, idempotency_key: key } };
  return { ...state, queue: [...queue, added] };
}

/** Returns the last unsent move that an Undo would be for. */
export function lastStanding({ queue }) {
  const undone = queue.map((entry) => entry.fields.undoes);
  return queue.filter((entry) => isMove(entry) && !entry.isUndo && !undone.includes(keyOf(entry))).at(-1);
}

/** Removes a move, and the Undo that was for it. */
export function drop(state, { entry: key }) {
  return { ...state, queue: state.queue.filter((entry) => keyOf(entry) !== key && entry.fields.undoes !== key) };
}

export const dropHeld = (state) => ({ ...state, queue: state.queue.filter((entry) => !entry.held) });

/** Lets a held move go, against the position as it is now. The player may have edited its line. */
export function release(state, { entry: key, line, key: attempt }) {
  const entry = state.queue.find((each) => keyOf(each) === key && each.held);
  if (!entry) return state;
  const edited = line === undefined || line === readable(entry.fields.line) ? {} : { line };
  const place = against(state, state.queue.filter((each) => !each.held));
  const fields = { ...entry.fields, ...edited, ...place, idempotency_key: `${attempt}-${key}` };
  return change(state, key, { fields, held: false, refusal: null, tried: false });
}

export function releaseHeld(state, event) {
  const held = state.queue.filter((entry) => entry.held);
  return held.reduce((next, entry) => release(next, { ...event, entry: keyOf(entry) }), state);
}

export const tried = (state, { entry }) => change(state, entry, { tried: true });

export const delayed = (state) => ({ ...state, queue: state.queue.map((entry) => ({ ...entry, waited: true })) });

export function accepted(state, { entry: key }) {
  return { ...state, online: true, queue: state.queue.filter((entry) => keyOf(entry) !== key) };
}

/** A lone refusal is simply told. Otherwise every move that is left waits to be reviewed. */
export function refused(state, event) {
  const { entry: key, refusal } = event;
  const entry = state.queue.find((each) => keyOf(each) === key);
  if (!entry) return state;
  if (!isMove(entry) || (!entry.waited && state.queue.length === 1)) {
    return tell(accepted(state, event), { ...refusalNotice(refusal, entry.fields.line), reason: entry.fields.reason }, event);
  }
  const queue = state.queue.map((each) => (isMove(each) ? { ...each, held: true, waited: true } : each));
  return change({ ...state, online: true, queue }, key, { refusal, tried: false });
}
