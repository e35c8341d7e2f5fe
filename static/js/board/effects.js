// What each small piece of motion looks like. None moves the board's own controls.

import { animate, boxOf, cover, isFacing, isStill, once, part, put } from "./overlay.js";

const OUT = "cubic-bezier(.2, .8, .3, 1)";
const offset = (from, to, share = 1) => `${(to.x - from.x) * share}px ${(to.y - from.y) * share}px`;

/** Keyframes that come in from `start`, stay, and fade. */
const comeAndGo = (start, duration, end = {}) => [
  { opacity: 0, ...start, easing: OUT },
  { opacity: 1, scale: 1, translate: "0 0", offset: Math.min(0.3, 240 / duration) },
  { opacity: 1, scale: 1, translate: "0 0", offset: 1 - Math.min(0.3, 200 / duration) },
  { opacity: 0, ...end },
];

/** Fades the face of the board's own piece, while its ghost is on the way. */
export function dim(element, duration, delay = 0) {
  const face = !isStill() && element.querySelector(".face");
  if (face) animate(face, [{ filter: "opacity(.2)" }, { filter: "opacity(.2)", offset: 0.9 }, {}], duration + delay);
}

export function ring(element, tone = "", delay = 0) {
  const frames = [{ opacity: 0, scale: 1 }, { opacity: 1, offset: 0.15 }, { opacity: 0, scale: 1.22 }];
  once(put(part(`ring ${tone}`), boxOf(element)), frames, 600, { delay, easing: "ease-out" });
}

/** Flies a ghost to a box. It stays there with `stays`, and shrinks into a pile with `sinks`. */
export function fly(ghost, from, to, { delay = 0, stays, sinks } = {}) {
  put(ghost, sinks ? { ...from, x: to.x, y: to.y } : to);
  const start = { translate: offset(to, from), scale: sinks ? 1 : Math.min(from.w / to.w, from.h / to.h) };
  const end = { translate: "0 0", scale: sinks ? Math.min(1, to.h / from.h) * 0.7 : 1 };
  const frames = isStill() ? [{ opacity: 0 }, { opacity: 0 }] : [start, { opacity: 1, offset: 0.92 }, { ...end, opacity: sinks ? 0 : 1 }];
  (stays ? animate : once)(ghost, frames, 380, { delay, easing: "cubic-bezier(.4, 0, .2, 1)", fill: stays ? "backwards" : "both" });
}

/** The ghost draws back, strikes after 300 ms, and returns. */
export function lunge(ghost, from, to, stays) {
  const frames = [
    { translate: "0 0", zIndex: 2 },
    { translate: offset(from, to, -0.08), scale: 1.14, offset: 0.27, easing: "cubic-bezier(.6, 0, 1, .7)" },
    { translate: offset(from, to, 0.86), scale: 1.08, offset: 0.5, easing: OUT },
    { translate: "0 0", zIndex: 2 },
  ];
  (stays ? animate : once)(ghost, frames, 600);
}

export function bolt(from, to, tone = "") {
  if (isStill()) return;
  const frames = [{ opacity: 0, scale: 0.5 }, { opacity: 1, offset: 0.15 }, { translate: offset(from, to), opacity: 1, scale: 1.2 }];
  once(put(part(`bolt ${tone}`), { x: from.x, y: from.y }), frames, 300, { easing: "ease-in" });
}

export function arrow(from, to, duration) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const line = put(part("arrow", "", part("")), { x: from.x + across / 2, y: from.y + down / 2, w: Math.hypot(across, down) });
  line.style.transform = `translate(-50%, -50%) rotate(${Math.atan2(down, across)}rad)`;
  once(line, comeAndGo({}, duration), duration);
  animate(line.firstChild, [{ scale: "0 1" }, { scale: "1 1" }], 280, { easing: OUT });
}

/** Shows a number or a few words on an element, kept inside the board. */
export function label(element, words, tone = "", delay = 0) {
  const [box, { w, h }] = [boxOf(element), cover()];
  const shown = put(part(`label ${tone} ${/^[−+-]\d+$/.test(words) ? "amount" : ""}`, words[0].toUpperCase() + words.slice(1)), { x: 0, y: 0, turned: box.turned });
  const within = (at, size, room) => Math.max(size * 0.6, Math.min(at, room - size * 0.6));
  put(shown, { x: within(box.x, shown.offsetWidth, w), y: within(box.y, shown.offsetHeight, h), turned: box.turned });
  once(shown, comeAndGo({ scale: 1.8 }, 1100, { translate: `0 ${box.turned ? 0.6 : -0.6}em` }), 1100, { delay });
  const struck = tone === "harm" && element.querySelector(".face, .avatar, .gem");
  if (struck) animate(struck, [0, -6, 5, -3, 0].map((angle) => ({ rotate: `${angle}deg` })), 300, { delay });
}

export function perish(ghost) {
  const frames = [{}, { filter: "brightness(1.7) sepia(.6)", scale: 1.05, offset: 0.2 }, { filter: "brightness(.3) grayscale(1)", opacity: 0.9, offset: 0.6 }];
  once(ghost, [...frames, { filter: "brightness(0) blur(4px)", opacity: 0, scale: 0.7, rotate: "8deg" }], 620);
}

/** Shows words across the board. A phone that faces both ways shows them to each side. */
export function banner(words, className, duration) {
  const { x, y, em } = cover();
  for (const side of isFacing() ? [1, -1] : [0]) {
    const shown = put(part(`banner ${className}`, "", part("", words)), { x, y: y + side * em * 3.4, turned: side < 0 });
    once(shown, comeAndGo({ scale: "1 .3" }, duration), duration);
    animate(shown.firstChild, [{ scale: 1.35 }, { scale: 1 }], 450, { easing: OUT });
  }
}

/** Holds a full card at the side of the board, and returns its box. */
export function hold(card, words, from, duration) {
  const board = cover();
  const w = Math.min(board.em * (card.querySelector(".card-pips") ? 8 : 15), board.w * 0.48, board.h * 0.52);
  const box = { x: Math.max(w / 2 + board.em * 0.6, board.w > board.h ? board.w * 0.3 : 0), y: board.h * 0.42, w };
  const shown = put(part("held", "", card.cloneNode(true), part("told", words)), box);
  once(shown, comeAndGo({ translate: offset(box, from), scale: 0.2 }, duration), duration);
  return { ...box, h: w * 1.4 };
}

/** Two cards meet, each with its strength. The dice fall, and the higher sum wins. Returns their boxes. */
export function duel(cards, [ours, theirs, ...dice], duration) {
  const board = cover();
  const sums = [ours + dice[0], theirs + dice[1]];
  const w = Math.min(board.em * 11, board.w * 0.38, board.h * (isFacing() ? 0.28 : 0.42));
  const fighters = cards.map((card, side) => {
    const die = part("die");
    die.dataset.pips = dice[side];
    const line = part("reckoning", "", part("", `${[ours, theirs][side]} +`), die, part("", `= ${sums[side]}`));
    const fighter = part("duellist", "", card, line);
    fighter.style.width = `${w}px`;
    fighter.classList.toggle("turned", card.turned);
    return fighter;
  });
  once(put(part("duel", "", ...fighters), board), comeAndGo({}, duration).map(({ scale, translate, ...rest }) => rest), duration);
  const boxes = cards.map(boxOf);
  fighters.forEach((fighter, side) => {
    const [margin, toward] = [sums[side] - sums[1 - side], side ? -1 : 1];
    const [, die, sum] = fighter.lastChild.children;
    const late = (delay) => ({ delay, fill: "both", easing: OUT });
    animate(fighter, [{ translate: `${toward * -40}% 0` }, {}], 320, { easing: OUT });
    animate(die, [{ opacity: 0, rotate: "-400deg", translate: "0 -3em", scale: 2 }, { opacity: 1 }], 520, late(350 + side * 150));
    animate(sum, [{ opacity: 0, scale: 1.8 }, { opacity: 1 }], 250, late(1000));
    const outcome = margin > 0 ? { scale: 1.07, filter: "drop-shadow(0 0 .7em #ffd15c)" } : { scale: 0.93, filter: "grayscale(.9) brightness(.6)" };
    animate(fighter.firstChild, [{}, { translate: `${margin < 0 ? 0 : toward * 22}% 0`, offset: 0.3 }, outcome], 450, late(1300));
  });
  return boxes;
}
