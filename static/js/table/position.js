// The position on the page: drawn by the hall, and kept current by polling.

import { parseHtml, redraw } from "../redraw.js";
import { requestJson } from "../request.js";
import { tickClock } from "./clock.js";
import { byId } from "./dom.js";

const POLL_MS = { dealt: 500, table: 1000 };
/** A player's page says this often that it is still open. */
const PRESENCE_MS = 20000;

const readData = (root) => JSON.parse(root.querySelector("#table-data").textContent);

export class Position {
  /** `update(events, change)` makes a change to the page and gives the reducer events, as one step. */
  constructor(update) {
    Object.assign(this, { update, root: byId("table"), inDoubt: false });
    this.url = this.root.dataset.url;
    this.data = readData(this.root);
  }

  follow() {
    tickClock();
    this.schedule();
    this.sit();
    setInterval(() => this.sit(), PRESENCE_MS);
    document.addEventListener("visibilitychange", () => this.poll().then(() => this.sit()));
    addEventListener("offline", () => this.poll());
    // An unchanged poll brings no time, so the polls name no version until one is answered.
    document.addEventListener("clockjump", () => (this.inDoubt = true));
  }

  schedule() {
    const wait = POLL_MS[this.data.dealt ? "dealt" : "table"];
    setTimeout(() => this.poll().finally(() => this.schedule()), wait);
  }

  async poll() {
    if (document.hidden) return;
    const answer = await requestJson(`${this.url}position/?v=${this.inDoubt ? "" : this.data.version}`);
    const connection = { type: "connection", online: answer !== null };
    if (answer?.status === 200) this.show(answer.body, connection);
    else if (answer?.status === 404) this.update([{ type: "tell", notice: { text: "This match has been taken back." } }]);
    else this.update([connection]);
  }

  async sit() {
    if (document.hidden || !this.data.sit) return;
    const answer = await requestJson(`${this.url}sit/`, { v: this.data.version });
    if (answer?.body.html) this.show(answer.body);
  }

  /** Draws an answer's position, unless a later one is shown, and then sends the `events`. */
  show(answer, ...events) {
    const next = parseHtml(answer.html);
    const [old, table] = [this.data, readData(next)];
    if (table.version < old.version || (table.version === old.version && !this.inDoubt)) return this.update(events);
    Object.assign(this, { data: table, inDoubt: false });
    this.update([{ type: "position", table }, ...events], () => redraw(this.root, next.childNodes));
    tickClock();
    this.announce(old.game === table.game ? old.number : -1);
  }

  /** Tells a screen reader of every move after this one. */
  announce(number) {
    const fresh = [...this.root.querySelectorAll(".log li")].filter(({ dataset }) => Number(dataset.move) > number);
    if (fresh.length) byId("announcer").textContent = fresh.reverse().map((item) => item.textContent).join(" ");
  }
}
