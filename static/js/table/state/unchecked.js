// Builds a move from taps with no legal moves to go by, from the kinds of move that the game has.

import { isSame } from "./checked.js";
import { enter, reset, seatRef } from "./entering.js";
import { writeLine } from "./notation.js";

/** Returns the verbs that fit the first thing tapped, its usual one first. */
export function fittingVerbs({ table, move: { taps: [first] } }) {
  const kind = first.picked || first.inHand ? "card" : "piece";
  const verbs = table.verbs.filter(({ subject }) => [kind, "any"].includes(subject));
  const isUsual = ({ words }) => words === first.verb;
  return [...verbs.filter(isUsual), ...verbs.filter((verb) => !isUsual(verb))];
}

export function currentVerb(state) {
  const verbs = fittingVerbs(state);
  return verbs.find(({ words }) => words === state.move.verb) ?? verbs[0];
}

export function lineSoFar(state, target) {
  const { words = "", joiner } = currentVerb(state) ?? {};
  const { taps, detail } = state.move;
  const subject = [taps.map((each) => each.ref).join(` ${joiner} `), detail].filter(Boolean).join(" ");
  return writeLine(seatRef(state, state.move.seat), words, subject, target);
}

export function tap(state, event) {
  const { marks } = event;
  const { move } = state;
  if (move.adding) return { ...state, picker: null, move: { ...move, adding: false, taps: [...move.taps, marks] } };
  if (move.taps.some((each) => isSame(each, marks))) return reset(state);
  const aims = move.taps.length && (currentVerb(state)?.target ?? "never") !== "never";
  if (aims && !marks.inHand) return enter(state, { ...event, line: lineSoFar(state, marks.ref) });
  const started = start(state, event);
  return marks.picked && move.verb ? chooseVerb(started, { ...event, verb: move.verb }) : started;
}

export function start(before, { marks }) {
  const state = marks.picked ? before : reset(before);
  const seat = state.table.served.includes(marks.seat) ? marks.seat : state.move.seat;
  return { ...state, picker: null, move: { ...state.move, seat, taps: [marks] } };
}

/** A verb that takes no target is entered at once. Another waits for one. */
export function chooseVerb(before, event) {
  const state = { ...before, move: { ...before.move, verb: event.verb } };
  return currentVerb(state).target === "never" ? enter(state, { ...event, line: lineSoFar(state) }) : state;
}

/** The next tap is a further subject, as in "play Fairy and 9H". */
export const addSubject = (state) => ({ ...state, move: { ...state.move, adding: true } });

export const addDetail = (state, { detail }) => ({ ...state, move: { ...state.move, detail } });
