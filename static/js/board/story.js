// Tells one answer's moves in order. It knows no game: the hall sends each move as cues (see
// games/core/cues.py), and whatever else differs between the two boards is shown too.

import * as effects from "./effects.js";
import { boxOf, cover, ghost, isFacing, isStill, part, wait } from "./overlay.js";
import { Scene, isHand, portrait, survey, totalOf, turnSign } from "./scene.js";

/** Cues of these effects play together when they follow one another. */
const TOGETHER = ["move", "draw", "death", "label"];
const signed = (by) => (by > 0 ? `+${by}` : `−${-by}`);
const zoneName = (cue) => cue.target?.zone?.split("/").at(-1);

/** The piece that last declared an attack. Its damage may come several answers later. */
let aiming;

function beatsOf(cues) {
  const beats = [];
  for (const cue of cues) {
    const last = beats.at(-1)?.[0];
    if (last?.effect === cue.effect && TOGETHER.includes(cue.effect) && zoneName(last) === zoneName(cue)) beats.at(-1).push(cue);
    else beats.push([cue]);
  }
  return beats;
}

export class Story {
  /** The moves of the seats in `own` need no time for reading. `you` is the seat to address. */
  constructor(before, { moves, own, you, verdict }) {
    Object.assign(this, { before, after: survey(), scene: new Scene(before), own, you, verdict, labelled: new Set() });
    this.moves = moves.filter(({ cues }) => cues.length);
  }

  /** `pace(count)` is told how many moves are left. */
  async tell(pace) {
    const cues = this.moves.flatMap((move) => move.cues);
    const isPlain = cues.every(({ effect }) => effect === "move" || effect === "draw");
    const isUndo = this.moves.some((move) => move.undo);
    cover();
    if (isPlain && !isUndo) this.showNumbers();
    for (const [done, move] of this.moves.entries()) {
      pace(this.moves.length - done);
      await this.tellMove(move);
    }
    if (!isPlain && !isUndo) this.showNumbers();
    if (!isUndo) this.showComingsAndGoings(cues);
    for (const piece of this.scene.pieces.values()) piece.ghost?.remove();
    if (this.verdict) {
      await wait(350);
      effects.banner(this.verdict.words, `verdict ${this.verdict.tone}`, 2600);
    } else if (this.before.turn !== this.after.turn && !cues.some(({ effect }) => effect === "turn")) {
      effects.ring(turnSign());
    }
  }

  async tellMove({ seat, cues }) {
    Object.assign(this, { seat, clash: [] });
    // A piece that this move takes off the table stands there until its moment comes.
    for (const { effect, source, target } of cues) {
      const leaving = { move: source, death: target }[effect];
      if (leaving && !isHand(this.scene.pieces.get(leaving.piece)?.zone)) this.find(leaving);
    }
    for (const beat of beatsOf(cues)) await this[beat[0].effect](beat[0], beat);
  }

  find(spot) {
    return this.scene.find(spot, this.seat);
  }

  /** Returns the box of the seat that is moving. */
  get home() {
    const element = portrait(this.seat);
    return element ? boxOf(element) : { ...cover(), w: 40, h: 40 };
  }

  async play({ source, target, words }) {
    const piece = this.scene.piece(this.scene.idOf(source, this.seat));
    const aim = this.find(target);
    const inPlay = piece?.box && !isHand(piece.zone) && this.find(source);
    if (inPlay) effects.ring(inPlay);
    if (this.own.includes(this.seat)) return aim && effects.arrow(inPlay ? boxOf(inPlay) : this.home, boxOf(aim), 700);
    const card = piece?.card ?? part("plain-card", source.name);
    const letters = card.querySelector(".card-pips") ? 0 : card.querySelector(".card-text")?.textContent.length ?? 0;
    const duration = Math.min(2600, 1300 + 14 * letters);
    const box = effects.hold(card, words, this.home, duration);
    if (aim) effects.arrow(box, boxOf(aim), duration);
    await wait(duration - 200);
    if (piece && !inPlay) Object.assign(piece, { box, piled: true });
  }

  async move(_, cues) {
    const flights = cues.filter((cue, order) => this.flyPiece(cue, Math.min(order * 45, 250)));
    if (flights.length) await wait(isStill() ? 150 : 440);
  }

  flyPiece({ source, target: { zone, seat } }, delay) {
    const { scene } = this;
    const piece = scene.piece(source.piece);
    if (!piece || piece.dead) return piece && (piece.dead = false);
    const [old, landed] = [scene.standing(source.piece), scene.standing(source.piece, zone)];
    const from = (piece.zone && old && old !== landed ? boxOf(old) : piece.box) ?? this.home;
    const place = landed ?? scene.zone(zone) ?? portrait(seat);
    const stays = !landed && Boolean(place?.matches(".zone:not(.hand), .ranks"));
    const sinks = !landed && !stays;
    const to = stays ? scene.passingPlace(place, zone) : place ? boxOf(place) : from;
    const start = piece.box || !sinks ? from : { ...from, w: from.h * 1.2, h: from.h * 1.7 };
    const likeness = landed ? this.after.pieces.get(source.piece) ?? piece : piece;
    const flier = piece.ghost ?? ghost({ ...likeness, box: start });
    effects.fly(flier, start, to, { delay, stays, sinks });
    if (landed) effects.dim(landed, 380, delay);
    if (landed && !isHand(zone)) effects.ring(landed, "", delay + 300);
    return Object.assign(piece, { zone, box: sinks ? { ...start, x: to.x, y: to.y } : to, piled: sinks, ghost: stays ? flier : null });
  }

  async draw(_, cues) {
    const { em } = cover();
    for (const [order, { source, target }] of cues.slice(0, 8).entries()) {
      const [deck, hand] = [this.find(source), this.find(target)];
      if (!deck || !hand) continue;
      const isNew = ({ dataset }) => dataset.piece && !this.scene.piece(Number(dataset.piece))?.zone;
      const drawn = [...hand.querySelectorAll(".piece")].find(isNew);
      const from = { ...boxOf(deck), w: em * 2.6, h: em * 3.6 };
      const to = boxOf(drawn ?? hand);
      effects.fly(ghost({ box: from }), from, to, { delay: order * 90, sinks: !drawn });
      if (!drawn) continue;
      effects.dim(drawn, 380, order * 90);
      Object.assign(this.scene.piece(Number(drawn.dataset.piece)), { zone: target.zone, box: to });
    }
    await wait(300 + Math.min(cues.length, 8) * 90);
  }

  async attack({ source, target }) {
    const [attacker, defender] = [this.find(source), this.find(target)];
    if (!attacker || !defender) return;
    const [from, to] = [boxOf(attacker), boxOf(defender)];
    const isGhost = attacker.matches(".ghost");
    this.clash = [attacker, defender];
    if (isStill()) effects.arrow(from, to, 900);
    else if (source.seat !== undefined) effects.bolt(from, to, "harm");
    else effects.lunge(isGhost ? attacker : ghost({ ...this.scene.piece(this.scene.idOf(source)), box: from }), from, to, isGhost);
    if (!isGhost) effects.dim(attacker, 600);
    await wait(300);
    effects.ring(defender, "harm");
    // Numbers belong on the attacker's place, which it has left for the moment.
    if (isGhost) await wait(220);
  }

  async aim({ source, target }) {
    const [attacker, defender] = [this.find(source), this.find(target)];
    aiming = source.piece;
    if (!attacker || !defender) return;
    effects.ring(attacker, "harm");
    effects.arrow(boxOf(attacker), boxOf(defender), 900);
    await wait(650);
  }

  async pulse({ source }) {
    const element = this.find(source);
    if (!element) return;
    effects.ring(element, "source");
    await wait(320);
  }

  async label(first, cues) {
    if (first.tone === "harm" && aiming !== undefined && first.source?.piece === aiming) {
      aiming = undefined;
      await this.attack(first);
    }
    const marks = cues.map((cue) => ({ ...cue, on: this.placeOfLabel(cue) })).filter(({ on }) => on);
    const sent = marks.filter(({ source }) => source?.name && !this.clash.includes(this.find(source)));
    for (const { source, on, tone } of sent) {
      const origin = this.find(source);
      if (origin) effects.ring(origin, "source");
      if (origin !== on) effects.bolt(origin ? boxOf(origin) : this.home, boxOf(on), tone);
    }
    if (sent.length) await wait(300);
    const places = marks.map(({ on }, order) => marks.slice(0, order).filter((each) => each.on === on).length);
    marks.forEach(({ on, words, tone }, order) => effects.label(on, words, tone, places[order] * 500));
    if (marks.length) await wait(520 + Math.max(...places) * 500);
  }

  placeOfLabel({ target, tone, total }) {
    if (target?.seat === undefined || !tone) {
      this.labelled.add(target?.piece);
      return this.find(target);
    }
    const gem = totalOf(target.seat, total);
    if (gem === totalOf(target.seat)) this.labelled.add(`seat ${gem?.dataset.seat}`);
    return gem ?? portrait(target.seat);
  }

  async death(_, cues) {
    const ghosts = cues.map(({ target }) => [this.find(target), this.scene.pieces.get(target?.piece)]).filter(([element]) => element?.matches(".ghost"));
    for (const [element, piece] of ghosts) {
      effects.perish(element);
      Object.assign(piece, { dead: true, box: null, zone: null, ghost: null });
    }
    if (ghosts.length) await wait(450);
  }

  async turn({ source: { seat } }) {
    aiming = undefined;
    const isYours = seat === this.you;
    effects.banner(isYours ? "Your turn" : `${portrait(seat).dataset.name}’s turn`, isYours ? "yours" : "", isYours ? 1200 : 900);
    await wait(650);
  }

  async call({ words }) {
    const duration = Math.min(1800, 800 + words.length * 22);
    effects.banner(words, "", duration);
    await wait(duration - 250);
  }

  async duel({ source, target, numbers }) {
    const cards = [source, target].map(({ piece, name }, side) => {
      const card = this.scene.piece(piece)?.card.cloneNode(true) ?? part("plain-card", name);
      const attackerIsFar = this.scene.pieces.get(source.piece)?.box?.turned ?? !this.home.turned;
      return Object.assign(card, { turned: isFacing() && attackerIsFar === !side });
    });
    const boxes = effects.duel(cards, numbers, 2500);
    await wait(2300);
    [source, target].forEach(({ piece }, side) => Object.assign(this.scene.piece(piece) ?? {}, { box: boxes[side], piled: true }));
  }

  async win({ source, words }) {
    effects.ring(portrait(source.seat), "source");
    effects.label(this.placeOfLabel({ target: source, tone: "help" }), words.replace("-", "−"), words.startsWith("-") ? "harm" : "help");
    await wait(500);
  }

  /** Shows the changes of main totals and of pieces' numbers that no cue speaks of. */
  showNumbers() {
    const { before, after, labelled } = this;
    const show = (element, by) => element && by && effects.label(element, signed(by), by > 0 ? "help" : "harm");
    for (const [seat, total] of after.totals) if (!labelled.has(`seat ${seat}`)) show(totalOf(seat), total - before.totals.get(seat));
    for (const [id, { stats, zone }] of after.pieces) {
      const old = before.pieces.get(id);
      if (old?.zone === zone && !isHand(zone) && !labelled.has(id)) show(this.scene.standing(id), stats.map((now, at) => now - old.stats[at]).findLast(Boolean));
    }
  }

  /** Shows the pieces that came or went with no cue, as tokens do. */
  showComingsAndGoings(cues) {
    const told = new Set(cues.map(({ effect, source, target }) => ({ move: source, death: target })[effect]?.piece));
    for (const [id, { zone }] of this.after.pieces) {
      const element = !this.before.pieces.has(id) && !told.has(id) && !isHand(zone) && this.scene.standing(id, zone);
      if (element) effects.ring(element, "source");
    }
    for (const [id, piece] of this.before.pieces) {
      if (!this.after.pieces.has(id) && !told.has(id) && !isHand(piece.zone)) effects.perish(ghost(piece));
    }
  }
}
