// Builds a move from taps while the legal moves are known.
//
// A tap is `{ref, name}`, with the `seat` that owns it and its usual `verb` and `aim` if it has any.
// `piece` tells two copies in a hand apart, and a card from the list is `picked`.

import { enter, reset, seatRef } from "./entering.js";
import { writeLine } from "./notation.js";
import { refusalNotice, tell } from "./notices.js";
import { matchingOffers } from "./offers.js";

const withTaps = (state, taps) => ({ ...state, move: { ...state.move, taps } });

export function tap(state, event) {
  const { marks } = event;
  const { move } = state;
  const [first] = move.taps;
  const further = { ...move, taps: [...move.taps, marks] };
  if (first && matchingOffers(state, further).length) return finish({ ...state, move: further }, event);
  if (move.taps.some((each) => isSame(each, marks))) return state.picker ? withTaps(state, []) : reset(state);
  if (first?.verb && !startsAnotherMove(state, marks)) return aimAnyway(state, event);
  const started = start(state, event);
  // One tap on the board only selects a card, but one tap in the list plays it.
  return marks.picked ? finish(started, event) : started;
}

export const isSame = (one, other) => one.ref === other.ref && one.piece === other.piece;

/** Selects something, for the seat that can move it. If none can, the hall is asked why not. */
export function start(before, event) {
  const { marks } = event;
  const state = marks.picked ? before : reset(before);
  const { move, table } = state;
  const owner = table.served.includes(marks.seat) ? marks.seat : move.seat;
  const offersOf = (seat) => matchingOffers(state, { ...move, seat, taps: [marks] });
  const seat = [move.seat, owner, ...table.speaks_for].find((each) => offersOf(each).length) ?? owner;
  const offers = offersOf(seat);
  // A card that can only follow another, as a banned King may follow a joker, is refused alone.
  const onlyFollows = offers.every(({ subjects }) => subjects.indexOf(marks.ref) > move.verb.split(" ").length - 1);
  const line = marks.verb && onlyFollows && writeLine(seatRef(state, seat), marks.verb, marks.ref, marks.aim);
  const asking = line ? { line, mayGoOn: offers.length > 0 } : null;
  const started = { ...state, asking, move: { ...move, seat, taps: [marks] } };
  return asking || offers.length ? started : tellIdle(started, event);
}

/** Enters the move if only one is left. The list of cards stays open unless the move goes on elsewhere. */
export function finish(state, event) {
  const offers = matchingOffers(state);
  if (offers.length === 1 && !offers[0].left.length) return enter(state, { ...event, line: offers[0].line });
  const goesOnElsewhere = offers.some(({ subjects, left }) => left.some((ref) => !subjects.includes(ref) || !state.move.listed.includes(ref)));
  const isPicked = offers.length > 0 && offers.every(({ left }) => !left.length);
  return goesOnElsewhere || isPicked ? { ...state, picker: null } : state;
}

/** Returns whether the tap starts a different move, as opposed to aiming at an illegal target. */
function startsAnotherMove(state, marks) {
  const [first] = state.move.taps;
  const offers = matchingOffers(state);
  if (marks.picked || marks.inHand || !offers.length) return true;
  if (first.picked) return false;
  const aims = offers.some((offer) => offer.target !== null);
  return !aims || matchingOffers(state, { ...state.move, taps: [marks] }).length > 0;
}

/** Sends a move at a target that is not lit, so that the hall names the rule against it. */
export function aimAnyway(state, event) {
  const { seat, taps } = state.move;
  const subject = taps.map((each) => each.ref).join(" ");
  return enter(state, { ...event, line: writeLine(seatRef(state, seat), taps[0].verb, subject, event.marks.ref) });
}

/** The hall has said why the selected card cannot act, or has found no rule against it. */
export function explained(state, event) {
  const { asking, move } = state;
  if (asking?.line !== event.line) return state;
  const settled = { ...state, asking: null };
  if (asking.mayGoOn && (event.refusal?.kind !== "illegal" || move.taps.length > 1)) return settled;
  if (!event.refusal) return tellIdle(settled, event);
  return tell(settled, { ...refusalNotice(event.refusal, event.line), explains: true }, event);
}

/** A player is only ever a target, so a tap on one alone needs no excuse. */
function tellIdle(state, event) {
  const [{ ref, name }] = state.move.taps;
  if (state.table.seats.some((seat) => seat.ref === ref)) return reset(state);
  return tell(state, { text: `${name} has no move to make just now.`, tone: "warn", explains: true }, event);
}
