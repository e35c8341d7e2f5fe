// The position on the page: drawn by the hall, and kept current by polling.

import { warn } from "../hall.js";
import { ask } from "../outbox.js";
import { setClock } from "./clock.js";
import { byId } from "./dom.js";

const POLL_MS = { dealt: 500, table: 1000 };

const dataOf = (root) => JSON.parse(root.querySelector("#table-data").textContent);

export class Position {
  /** `changed(moved)` is called after each redraw; `moved` if the game itself went on. */
  constructor(changed) {
    Object.assign(this, { changed, root: byId("table"), reachable: true });
    this.url = this.root.dataset.url;
    this.data = dataOf(this.root);
    setClock();
    this.schedule();
    document.addEventListener("visibilitychange", () => this.poll());
  }

  schedule() {
    const wait = POLL_MS[this.data.dealt ? "dealt" : "table"];
    setTimeout(() => this.poll().finally(() => this.schedule()), wait);
  }

  async poll() {
    if (document.hidden) return;
    const answer = await ask(`${this.url}position/?v=${this.data.version}`).catch(() => null);
    this.reachable = answer !== null;
    if (!answer) warn("The hall cannot be reached. Moves will wait on this device.");
    else warn(answer.status === 404 ? "This match has been taken back." : "");
    if (answer?.status === 200) this.show(answer.body.html);
  }

  show(html) {
    const next = document.createElement("template");
    next.innerHTML = html;
    const data = dataOf(next.content);
    // Answers can overtake each other.
    if (data.version <= this.data.version) return;
    const moved = data.key !== this.data.key;
    const restore = this.rememberPlace();
    this.root.replaceChildren(next.content);
    this.data = data;
    restore();
    setClock();
    if (moved) byId("announcer").textContent = this.root.querySelector(".log li")?.textContent;
    this.changed(moved);
  }

  /** A redraw keeps the keyboard's place, and the piles that were opened. */
  rememberPlace() {
    const all = (selector) => [...this.root.querySelectorAll(selector)];
    const mark = (element) => JSON.stringify({ ...element.dataset });
    const focused = this.root.contains(document.activeElement) && mark(document.activeElement);
    const opened = all("details[open]").map(mark);
    return () => {
      for (const pile of all("details")) pile.open = opened.includes(mark(pile));
      all("button").find((each) => mark(each) === focused)?.focus({ preventScroll: true });
    };
  }
}
