// Matches what has been tapped against the legal moves that the hall offers.

import { wordsOf } from "./notation.js";

export const canEnterMoves = ({ table }) => Boolean(table.playing && table.served.length);

/**
 * Returns whether the offers still hold. They do not once a move has had to wait, nor while play
 * at a physical table goes on without the hall.
 */
export const offersHold = ({ table, queue, online }) =>
  (online || table.dealt) && !queue.some((entry) => entry.waited && entry.path === "move");

/** Returns the refs that moves on their way to the hall have used. */
export const pendingRefs = ({ queue }) => queue.flatMap((entry) => entry.uses ?? []);

/**
 * Returns the refs that are still to be tapped for an offer, or null if the taps do not lead to it.
 * Subjects may come in any order, and the target comes last.
 */
export function remaining({ subjects, target }, refs) {
  const left = [...subjects];
  for (const [index, ref] of refs.entries()) {
    if (left.includes(ref)) left.splice(left.indexOf(ref), 1);
    else return !left.length && ref === target && index === refs.length - 1 ? [] : null;
  }
  return left.length || target === null ? left : [target];
}

/** Returns the offers that a half-made move can still become, each with the refs that are `left`. */
export function matchingOffers(state, { seat, verb, taps, offers } = state.move) {
  if (!canEnterMoves(state) || !offersHold(state)) return [];
  // A button for "attack sword" has already said "sword".
  const refs = [...verb.split(" ").slice(1), ...taps.map((tap) => tap.ref)];
  const fits = (offer) => offer.seat === seat && (!verb || wordsOf(offer.line).startsWith(`${verb} `));
  const distinct = new Map([...state.table.offers, ...offers].filter(fits).map((o) => [o.line, o]));
  return [...distinct.values()]
    .map((offer) => ({ ...offer, left: remaining(offer, refs) }))
    .filter((offer) => offer.left);
}

/** Returns the refs that may be tapped next. Between moves, those of every seat that is spoken for. */
export function litRefs(state) {
  const { move, picker, table } = state;
  const seats = move.taps.length || picker ? [move.seat] : new Set([move.seat, ...(table.speaks_for ?? [])]);
  return new Set([...seats].flatMap((seat) => matchingOffers(state, { ...move, seat })).flatMap((offer) => offer.left));
}
