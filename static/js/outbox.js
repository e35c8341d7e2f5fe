// A queue of requests that must reach the hall once, and in order. They wait in localStorage while
// the network is down. Each carries a key, so that the hall ignores a repeat.

import { KEY_FIELD, newKey } from "./idempotency.js";
import { requestJson } from "./request.js";

const RETRY_MS = 1500;

/**
 * An entry is `{url, fields, label}`. It is marked `waited` if it could not be sent at once and
 * `failed` after a network error, and it has a `refusal` if the hall refused it. Sending stops at a
 * refused entry, and the later ones stay in the queue.
 *
 * `onChange(entries)` draws the queue. `onSuccess(body, next)` gets each answer, and may change the
 * next entry. `onRefusal(entry)` may return true to drop the entry and go on sending. `post(url, fields)`
 * sends one entry, as `requestJson` does.
 */
export class Outbox {
  constructor(name, { onChange, onSuccess = () => {}, onRefusal = () => false, post = requestJson }) {
    Object.assign(this, { name: `outbox:${name}`, onChange, onSuccess, onRefusal, post, sending: false });
    this.entries = this.load();
    addEventListener("online", () => this.flush());
    addEventListener("storage", ({ key }) => {
      if (key === this.name) this.onChange((this.entries = this.load()));
    });
    setInterval(() => this.flush(), RETRY_MS);
    queueMicrotask(() => {
      this.onChange(this.entries);
      this.flush();
    });
  }

  add({ fields, ...entry }) {
    const waited = this.entries.length > 0;
    this.save([...this.entries, { ...entry, waited, fields: { key: newKey(), ...fields, [KEY_FIELD]: newKey() } }]);
    this.flush();
  }

  /** Changes a refused entry's fields, and sends it as a new request. */
  retry(key, fields = {}) {
    this.update(key, (entry) => ({ fields: { ...entry.fields, ...fields, [KEY_FIELD]: newKey() }, refusal: null }));
    this.flush();
  }

  remove(key) {
    this.save(this.entries.filter((entry) => entry.fields.key !== key));
  }

  update(key, change) {
    this.save(this.entries.map((e) => (e.fields.key === key ? { ...e, ...change(e) } : e)));
  }

  async flush() {
    if (this.sending) return;
    this.sending = true;
    try {
      while (this.entries.length && !this.entries[0].refusal && (await this.send(this.entries[0])));
    } finally {
      this.sending = false;
    }
  }

  async send(entry) {
    const { key } = entry.fields;
    const answer = await this.post(entry.url, entry.fields);
    if (answer === null) {
      if (!entry.failed) this.update(key, () => ({ waited: true, failed: true }));
    } else if (answer.ok) {
      this.entries = this.entries.filter((each) => each.fields.key !== key);
      this.onSuccess(answer.body, this.entries[0]);
      this.save(this.entries);
    } else if (this.onRefusal({ ...entry, refusal: { ...answer.body, status: answer.status } })) {
      this.remove(key);
    } else {
      this.update(key, () => ({ waited: true, refusal: answer.body }));
    }
    return answer !== null;
  }

  load() {
    try {
      return JSON.parse(localStorage[this.name]);
    } catch {
      return [];
    }
  }

  save(entries) {
    this.entries = entries;
    try {
      if (entries.length) localStorage[this.name] = JSON.stringify(entries);
      else delete localStorage[this.name];
    } catch {
      // A browser that stores nothing still keeps the queue for as long as the page is open.
    }
    this.onChange(entries);
  }
}
