// Sends the queue to the hall, one entry at a time, and keeps it on the device until it is answered.

import { requestJson } from "../request.js";
import { nextToSend } from "./state/queue.js";

const RETRY_MS = 1500;
/** An entry that takes this long is shown as unsent. */
const SLOW_MS = 2000;

export class Sender {
  /** `position.show(body)` draws an answer's position. */
  constructor(position, getState, dispatch) {
    Object.assign(this, { position, getState, dispatch, name: `outbox:${position.url}`, sending: false });
    addEventListener("online", () => this.flush());
    addEventListener("storage", ({ key }) => key === this.name && dispatch({ type: "stored", queue: this.load() }));
    setInterval(() => this.flush(), RETRY_MS);
  }

  load() {
    try {
      return JSON.parse(localStorage[this.name]).map((entry) => ({ path: "move", held: Boolean(entry.refusal), ...entry }));
    } catch {
      return [];
    }
  }

  save(queue) {
    try {
      if (queue.length) localStorage[this.name] = JSON.stringify(queue);
      else delete localStorage[this.name];
    } catch {
      // A browser that stores nothing still keeps the queue for as long as the page is open.
    }
  }

  async flush() {
    if (this.sending) return;
    this.sending = true;
    try {
      for (let entry; (entry = nextToSend(this.getState())) && (await this.send(entry)); );
    } finally {
      this.sending = false;
    }
  }

  /** Returns whether the hall answered. */
  async send({ path, fields, tried }) {
    const entry = fields.key;
    if (!tried) this.dispatch({ type: "tried", entry });
    const slow = setTimeout(() => this.dispatch({ type: "delayed" }), SLOW_MS);
    const answer = await requestJson(`${this.position.url}${path}/`, fields, this.position.pollUrl);
    clearTimeout(slow);
    if (!answer) {
      this.dispatch({ type: "connection", online: false });
    } else if (answer.ok) {
      this.position.show(answer.body, { type: "accepted", entry, outcome: answer.body.outcome });
    } else {
      const { html, ...refusal } = answer.body;
      this.position.show({ html }, { type: "refused", entry, refusal });
    }
    return Boolean(answer);
  }
}
