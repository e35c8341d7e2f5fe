// The position on the page: drawn by the hall, and kept current by polls, which a pushed version saves.

import * as motion from "../board/motion.js";
import { Pushed } from "../pushed.js";
import { parseHtml, redraw } from "../redraw.js";
import { requestJson } from "../request.js";
import { alertPlayer, isAsked, signal } from "./alerts.js";
import { tickClock } from "./clock.js";
import { byId } from "./dom.js";

const POLL_MS = { dealt: 500, table: 1000, hidden: 2000 };
/** After a longer silence, or more moves, the page shows the position and plays nothing old. */
const LONGEST_GAP = { ms: 10000, moves: 24 };
/** A player's page says this often that it is still open. */
const PRESENCE_MS = 20000;

const readData = (root) => JSON.parse(root.querySelector("#table-data").textContent);

export class Position {
  /** `update(events, change)` makes a change to the page and gives the reducer events, as one step. */
  constructor(update) {
    Object.assign(this, { update, root: byId("table"), inDoubt: false, heardAt: Date.now() });
    this.url = this.root.dataset.url;
    this.data = readData(this.root);
  }

  get pollUrl() {
    return `${this.url}position/?v=${this.inDoubt ? "" : this.data.version}`;
  }

  follow() {
    tickClock();
    this.pushed = new Pushed(`${this.url}position/`, () => this.data.version, () => this.pollOnce());
    this.schedule();
    this.sit();
    setInterval(() => this.sit(), PRESENCE_MS);
    document.addEventListener("visibilitychange", () => {
      alertPlayer(this.data, this.data);
      this.poll().then(() => this.sit());
    });
    document.addEventListener("clocklow", () => isAsked(this.data) && signal("clock"));
    addEventListener("offline", () => this.poll());
    // An unchanged poll brings no time, so the polls name no version until one is answered.
    document.addEventListener("clockjump", () => (this.inDoubt = true));
  }

  schedule() {
    const wait = POLL_MS[document.hidden ? "hidden" : this.data.dealt ? "dealt" : "table"];
    setTimeout(() => this.pollOnce({ unlessCurrent: true }).finally(() => this.schedule()), wait);
  }

  /** Polls, unless the last of these polls is still unanswered. */
  pollOnce(options) {
    return (this.polling ??= this.poll(options).finally(() => (this.polling = null)));
  }

  async poll({ unlessCurrent } = {}) {
    // A player's page listens while it is hidden, so that it can call them.
    if (document.hidden && !this.data.sit) return;
    const isCurrent = unlessCurrent && !this.inDoubt && this.pushed.isCurrent;
    const answer = isCurrent ? { status: 204 } : await requestJson(this.pollUrl);
    const connection = { type: "connection", online: answer !== null };
    if (answer?.status === 200) this.show(answer.body, connection);
    else if (answer?.status === 404) this.update([{ type: "tell", notice: { text: "This match has been taken back." } }]);
    else this.update([connection]);
    if (answer) this.heardAt = Date.now();
    tickClock();
  }

  async sit() {
    if (document.hidden || !this.data.sit) return;
    const answer = await requestJson(`${this.url}sit/`, {}, this.pollUrl);
    if (answer?.body.html) this.show(answer.body);
  }

  /** Draws an answer's position, unless a later one is shown, and then sends the `events`. */
  show(answer, ...events) {
    if (!answer.html) return this.update(events);
    const next = parseHtml(answer.html);
    const [old, table] = [this.data, readData(next)];
    if (table.version < old.version || (table.version === old.version && !this.inDoubt)) return this.update(events);
    Object.assign(this, { data: table, inDoubt: false });
    const isOwnMove = events.some(({ type }) => type === "accepted");
    const news = this.newsSince(old, isOwnMove);
    motion.show(() => this.update([{ type: "position", table }, ...events], () => redraw(this.root, next.childNodes)), news);
    alertPlayer(old, table);
    tickClock();
    this.announce(old.game === table.game ? old.number : -1);
  }

  /** Returns what the board's motion should show, and drops the motion that it outdates. */
  newsSince(old, isOwnMove) {
    const table = this.data;
    const isGap = Date.now() - this.heardAt > LONGEST_GAP.ms || table.number - old.number > LONGEST_GAP.moves;
    if (old.game !== table.game || old.key === undefined || isGap) return motion.drop();
    const moves = table.moves.filter(({ number }) => number > old.number);
    const verdict = !old.verdict && table.verdict;
    if ((isOwnMove && moves.length) || moves[0]?.undo) motion.drop();
    const you = table.speaks_for.length === 1 ? table.speaks_for[0] : null;
    return (moves.length > 0 || verdict) && { moves, verdict, own: table.speaks_for, you };
  }

  /** Tells a screen reader of every move after this one. */
  announce(number) {
    const fresh = [...this.root.querySelectorAll(".log li")].filter(({ dataset }) => Number(dataset.move) > number);
    if (fresh.length) byId("announcer").textContent = fresh.reverse().map((item) => item.textContent).join(" ");
  }
}
