// All that the player is doing at the table, as one value that only `reduce` changes. Nothing in
// this folder touches the page, the network or the clock: each event brings `now`, and a new `key`.

import * as checked from "./checked.js";
import { adjust, enter, post, press, reset, undo } from "./entering.js";
import { dismiss, expire, goOn, tell, tellAnswers } from "./notices.js";
import { canEnterMoves, matchingOffers, offersHold } from "./offers.js";
import * as queue from "./queue.js";
import * as unchecked from "./unchecked.js";

/** `table` is the hall's data for the position. The queue, and what has been told, outlive a reload. */
export function initialState(table, { queue = [], told = [] } = {}) {
  const state = {
    table,
    queue,
    told,
    online: true,
    notices: [],
    /** The last button that entered something, to tell a double tap. */
    lastPress: null,
    /** The line that lets a won game end, while the page is about to enter it. */
    ending: null,
    /** The last move entered here was an Undo. */
    undid: false,
  };
  return reset(state, table.speaker ?? 0);
}

export function reduce(state, event) {
  const next = handlers[event.type](state, event);
  // While moves are unchecked, the page itself follows whose turn it is.
  const caughtUp = offersHold(next) && !offersHold(state) && !next.move.taps.length && !next.picker;
  return caughtUp ? reset(next, next.table.speaker) : next;
}

const builder = (state) => (offersHold(state) ? checked : unchecked);
const begin = (state) => ({ ...goOn(state), ending: null });

function tap(state, event) {
  return canEnterMoves(state) ? builder(state).tap(begin(state), event) : state;
}

function grab(state, event) {
  return canEnterMoves(state) ? { ...builder(state).start(begin(state), event), dragging: true } : state;
}

/** A card is let go `over` a piece or a player, on the open board, or back where it came from. */
function letGo(before, event) {
  const { over, onBoard } = event;
  if (!before.dragging) return before;
  const state = { ...before, dragging: false };
  const [held] = state.move.taps;
  if (!onBoard || (over && checked.isSame(over, held))) return reset(state);
  if (!offersHold(state)) return over && !held.inHand ? unchecked.tap(state, { ...event, marks: over }) : state;
  const offers = matchingOffers(state);
  const whole = offers.filter((offer) => !offer.left.length);
  if (over && offers.some((offer) => offer.left.includes(over.ref))) return checked.tap(state, { ...event, marks: over });
  if (held.inHand && whole.length === 1) return enter(state, { ...event, line: whole[0].line });
  const aims = offers.some((offer) => offer.target !== null);
  return over && aims && held.verb ? checked.aimAnyway(state, { ...event, marks: over }) : state;
}

/** Opens the list of cards. With `keep`, the card adds to the move that has been begun. */
function pick(before, { seat, verb = "", query = "", keep }) {
  const state = keep ? before : reset(begin(before));
  const move = keep ? state.move : { ...state.move, seat, verb };
  return { ...state, move, picker: { query } };
}

/** The list of cards has been drawn. */
function listed(state, { refs, offers }) {
  const { picker, move } = state;
  return picker ? { ...state, move: { ...move, listed: [...move.listed, ...refs], offers: [...move.offers, ...offers] } } : state;
}

function position(before, event) {
  const { table } = event;
  const state = tellAnswers({ ...before, table }, event);
  if (table.key === before.table.key && table.playing === before.table.playing) return state;
  const moved = { ...state, ending: table.dealt && !state.undid ? automaticLine(state) : null };
  if (canEnterMoves(moved) && table.game === before.table.game && survives(moved)) return moved;
  return reset(moved, table.speaker ?? 0);
}

/** A move that has been begun outlasts another's move, if it can still be made. */
function survives(state) {
  if (!offersHold(state) || state.picker) return true;
  return state.move.taps.length > 0 && matchingOffers(state).length > 0;
}

const automaticLine = ({ table }) => table.prompt?.choices.find((choice) => choice.automatic)?.line ?? null;

function accepted(before, event) {
  const entry = before.queue.find((each) => each.fields.key === event.entry);
  const state = queue.accepted(before, event);
  if (event.outcome === "unneeded") return tell(state, { text: "That had happened already.", tone: "good" }, event);
  const mayEnd = entry?.path === "move" && !entry.isUndo && !state.queue.length && !state.move.taps.length && !state.picker;
  return mayEnd ? { ...state, ending: automaticLine(state) } : state;
}

const handlers = {
  // What the player does.
  tap,
  grab,
  letGo,
  pick,
  press,
  enter,
  adjust,
  undo,
  post,
  dismiss,
  chooseVerb: unchecked.chooseVerb,
  addDetail: unchecked.addDetail,
  addSubject: unchecked.addSubject,
  cancel: (state) => reset(begin(state)),
  speak: (state, { seat }) => reset(begin(state), seat),
  release: queue.release,
  releaseHeld: queue.releaseHeld,
  drop: queue.drop,
  dropHeld: queue.dropHeld,
  // What the hall, the network and the clock do.
  position,
  listed,
  accepted,
  explained: checked.explained,
  tried: queue.tried,
  delayed: queue.delayed,
  refused: queue.refused,
  connection: (state, { online }) => (online === state.online ? state : { ...(online ? state : queue.delayed(state)), online }),
  stored: (state, { queue }) => ({ ...state, queue }),
  tell: (state, event) => tell(state, event.notice, event),
  tick: expire,
  end: (state, event) => (state.ending ? enter(state, { ...event, line: state.ending }) : state),
};
