// Points at the next thing to tap for a move, and at what the coach is talking about.

import { isVisible } from "../table/dom.js";
import { remaining } from "../table/state/offers.js";

const all = (selector) => [...document.querySelectorAll(selector)];

/** Returns the one piece, player, pile or button that takes the `taps` so far on to the move. */
export function nextTap(move, taps) {
  const buttons = all("#bar .buttons button");
  const button = (fits) => buttons.find((each) => fits(JSON.parse(each.dataset.event)));
  const left = remaining(move, taps.map(({ ref }) => ref));
  const direct = button(({ line }) => line === move.line);
  if (direct) return direct;
  // A card that cannot act has no Cancel, and the next tap takes its place.
  if (!left?.length) return button(({ type }) => type === "cancel") ?? (left ? null : nextTap(move, []));
  const pieces = all(".board [data-ref]:not(.chosen)").filter(({ dataset }) => left.includes(dataset.ref));
  pieces.sort((one, other) => left.indexOf(one.dataset.ref) - left.indexOf(other.dataset.ref));
  const shown = pieces.find((each) => each.matches(".lit") && isVisible(each));
  const pile = pieces[0]?.closest(".pile:not([open])")?.firstElementChild;
  return shown ?? button(({ marks }) => left.includes(marks?.ref)) ?? pile ?? pieces[0];
}

export function elementsAt({ kind, name, seat }) {
  const selector = {
    card: `.piece[data-name="${CSS.escape(name)}"]`,
    total: `[data-total="${name}"][data-seat="${seat}"]`,
    zone: `[data-zone="${seat === null ? name : `${seat}/${name}`}"]`,
  };
  return all(`.board ${selector[kind]}`);
}

/** Gives the class to these elements and to no others. */
export function mark(name, elements) {
  for (const old of all(`.${name}`)) if (!elements.includes(old)) old.classList.remove(name);
  for (const element of elements) element?.classList.add(name);
}
