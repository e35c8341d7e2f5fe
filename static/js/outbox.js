// Entries that must reach the hall once, and in order. They wait in localStorage while the network
// is down, and each carries a key, so that sending one again never doubles it.

import { requestJson } from "./request.js";

const RETRY_MS = 1500;

/** A key for a request that may be sent twice. Plain HTTP has no `randomUUID`. */
function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * An entry is `{url, fields, label}`. It is `waited` once it could not go at once, `failed` once
 * the network let it down, and has a `refusal` when the hall said no.
 * Sending stops at an entry that is refused, and those behind it stay.
 *
 * `changed(entries)` draws the queue. `answered(body, next)` gets each success, and may change the
 * entry that goes next. `refused(entry)` may return true to drop the entry instead of halting.
 */
export class Outbox {
  constructor(name, { changed, answered = () => {}, refused = () => false }) {
    Object.assign(this, { name: `outbox:${name}`, changed, answered, refused, sending: false });
    this.entries = this.stored();
    addEventListener("online", () => this.flush());
    addEventListener("storage", ({ key }) => {
      if (key === this.name) this.changed((this.entries = this.stored()));
    });
    setInterval(() => this.flush(), RETRY_MS);
    queueMicrotask(() => {
      this.changed(this.entries);
      this.flush();
    });
  }

  add({ fields, ...entry }) {
    const waited = this.entries.length > 0;
    this.save([...this.entries, { ...entry, waited, fields: { key: newKey(), ...fields } }]);
    this.flush();
  }

  /** Changes an entry's fields, and lets the queue go on. */
  retry(key, fields = {}) {
    this.update(key, (entry) => ({ fields: { ...entry.fields, ...fields }, refusal: null }));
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
    const answer = await requestJson(entry.url, entry.fields);
    if (answer === null) {
      if (!entry.failed) this.update(key, () => ({ waited: true, failed: true }));
    } else if (answer.ok) {
      this.entries = this.entries.filter((each) => each.fields.key !== key);
      this.answered(answer.body, this.entries[0]);
      this.save(this.entries);
    } else if (this.refused({ ...entry, refusal: { ...answer.body, status: answer.status } })) {
      this.remove(key);
    } else {
      this.update(key, () => ({ waited: true, refusal: answer.body }));
    }
    return answer !== null;
  }

  stored() {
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
    this.changed(entries);
  }
}
