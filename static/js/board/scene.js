// Finds things on the board for its motion. The board is always the true position, so a scene
// remembers where the story has got to, and stands a ghost wherever the board has no such piece.

import { boxOf, ghost } from "./overlay.js";

const one = (selector) => document.querySelector(`.stage .board ${selector}`);
const all = (selector) => [...document.querySelectorAll(`.stage .board ${selector}`)];
const zoneOf = (element) => element.closest("[data-zone]")?.dataset.zone;
const inRow = (id) => one(`.pieces [data-piece="${id}"]`);

export const portrait = (seat) => one(`[data-player="${seat}"]`);
export const turnSign = () => one(".turn-sign");
export const isHand = (zone) => Boolean(zone?.endsWith("/hand"));

/** Returns a seat's total of this name, or else its first. Partners may share one side's. */
export function totalOf(seat, key) {
  const totals = [...(portrait(seat)?.closest(".side").querySelectorAll("[data-total]") ?? [])];
  return key ? totals.find((each) => each.dataset.total === key) : totals[0];
}

function describe(element) {
  const name = element.querySelector(".name > span");
  const stats = [...element.querySelectorAll(".stat:is(.bottom-left, .bottom-right)")];
  return {
    name: element.dataset.name,
    zone: zoneOf(element),
    box: boxOf(element),
    face: element.querySelector(".face").cloneNode(true),
    letters: name && element.closest(".pieces") && getComputedStyle(name).fontSize,
    card: element.querySelector("template").content.firstElementChild.cloneNode(true),
    stats: stats.map((stat) => Number(stat.textContent)),
  };
}

/** Notes what the board shows now, to compare with after it is redrawn. */
export const survey = () => ({
  pieces: new Map(all(".pieces [data-piece]").map((each) => [Number(each.dataset.piece), describe(each)])),
  totals: new Map(all("[data-total]:first-child").map((each) => [Number(each.dataset.seat), Number(each.querySelector("b").textContent)])),
  turn: turnSign()?.textContent,
});

export class Scene {
  constructor(before) {
    /** Each piece as the story has it so far. One that has a `ghost` is standing in the overlay. */
    this.pieces = new Map([...before.pieces].map(([id, piece]) => [id, { ...piece }]));
  }

  /** Returns the id of the card that a cue means. One that is only named is looked for in play. */
  idOf({ piece, name }, seat) {
    if (piece !== undefined || !name) return piece;
    const named = all(".half [data-piece]").filter((each) => each.dataset.name === name && each.closest(".pieces"));
    const found = named.find((each) => Number(each.dataset.seat) === seat) ?? named[0];
    return found && Number(found.dataset.piece);
  }

  /** Returns what is known of a piece. One that the story has not met has no place yet. */
  piece(id) {
    const element = !this.pieces.has(id) && one(`[data-piece="${id}"]`);
    if (element) this.pieces.set(id, { ...describe(element), box: null, zone: null });
    return this.pieces.get(id);
  }

  /** Returns the board's own piece, if it is where the story has it. */
  standing(id, zone = this.pieces.get(id)?.zone) {
    const element = inRow(id);
    return element && (!zone || zoneOf(element) === zone) ? element : null;
  }

  /** Returns the element that shows a seat, a zone or a piece. A piece in a pile has none. */
  find(spot, seat) {
    if (!spot) return null;
    if (spot.zone) return this.zone(spot.zone) ?? portrait(spot.seat);
    if (spot.seat !== undefined) return portrait(spot.seat);
    const id = this.idOf(spot, seat);
    const piece = this.pieces.get(id);
    return this.standing(id) ?? (piece?.box && !piece.piled ? (piece.ghost ??= ghost(piece)) : null);
  }

  zone(key) {
    const element = one(`[data-zone="${key}"]`);
    return element?.closest(".pile")?.querySelector("summary") ?? element;
  }

  /** Returns a place in a row for a piece that only passes through it. */
  passingPlace(row, zone) {
    const room = boxOf(row);
    const others = [...this.pieces.values()].filter((each) => each.zone === zone && each.box).map((each) => each.box);
    const last = others.sort((a, b) => a.x - b.x).at(-1);
    const h = last?.h ?? Math.min(room.h * 0.85, room.w * 0.3);
    const w = last?.w ?? h * 0.72;
    const x = last ? Math.min(last.x + w * 1.08, room.x + (room.w - w) / 2) : room.x;
    return { ...room, x, y: last?.y ?? room.y, w, h };
  }
}
