// The draft as this tab knows it: the hall's last word, and the edits still on their way there.
//
// An edit is `{changes: [{key, name, sideboard, count, printing}]}`, `{name}` or `{format}`. Each
// says what is to be and not what to add, so one that is sent twice does no harm.

import { request } from "../request.js";

const RETRY_MS = 2000;
const POLL_MS = 4000;

export class Draft {
  #edits = [];
  #sending = null;
  #polling = false;
  #stuck = false;

  /** `page` is the builder, which shows what happens: see builder.js. */
  constructor({ deck, change, draft }, state, page) {
    this.urls = { change, draft };
    this.shelf = `deck-edits-${deck}`;
    this.state = state;
    this.page = page;
  }

  /** Sends what a reload left unsent, and follows other tabs from now on. */
  start() {
    const left = JSON.parse(sessionStorage.getItem(this.shelf));
    if (left) {
      this.#edits = left.edits;
      this.state.revision = left.revision;
      this.#send();
    }
    setInterval(() => this.#poll(), POLL_MS);
    addEventListener("focus", () => this.#poll());
    addEventListener("beforeunload", (event) => {
      if (this.#stuck || this.#edits.length > 1) event.preventDefault();
    });
    this.page.paint();
  }

  get status() {
    if (this.#stuck) return "Not saved";
    return this.#edits.length ? "Saving…" : "Saved";
  }

  count(key, sideboard) {
    const changes = this.#edits.flatMap((edit) => edit.changes ?? []);
    const last = changes.filter((each) => each.key === key && each.sideboard === sideboard).pop();
    return last?.count ?? this.state.counts[key]?.[Number(sideboard)] ?? 0;
  }

  detail(name) {
    return this.#edits.filter((edit) => name in edit).pop()?.[name] ?? this.state[name];
  }

  edit(edit) {
    // The first may have reached the hall already, so only those behind it are joined.
    const last = this.#edits.length > 1 && this.#edits[this.#edits.length - 1];
    if (last?.changes && edit.changes) last.changes.push(...edit.changes);
    else this.#edits.push(edit);
    this.#keep();
    this.#send();
  }

  /** Resolves when the hall has every edit. */
  async saved() {
    await this.#sending;
  }

  #keep() {
    const left = { revision: this.state.revision, edits: this.#edits };
    if (left.edits.length) sessionStorage.setItem(this.shelf, JSON.stringify(left));
    else sessionStorage.removeItem(this.shelf);
    this.page.paint();
  }

  #send() {
    this.#sending ??= (async () => {
      while (this.#edits.length) {
        await this.#sendFirst();
        this.#keep();
      }
      this.#sending = null;
    })();
  }

  async #sendFirst() {
    const { status, text } = await request(this.urls.change, {
      method: "POST",
      keepalive: true,
      headers: { Accept: "application/json", "Content-Type": "application/json" },
      body: JSON.stringify({ ...this.#edits[0], revision: this.state.revision }),
    });
    if (this.#stuck) this.page.tell("");
    this.#stuck = ![200, 400, 409].includes(status);
    if (this.#stuck) {
      this.page.tell(
        [403, 404].includes(status)
          ? "You are signed out, or this deck is deleted. Sign in and reload: this tab keeps your changes."
          : "The hall cannot be reached. Keep building: this tab keeps your changes, and will send them.",
      );
      this.page.paint();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    } else if (status === 400) {
      this.page.tell(JSON.parse(text).detail);
      this.#edits.shift();
    } else {
      this.state = this.page.show(text);
      if (status === 200) this.#edits.shift();
      else if (!(await this.page.settle(this.#edits))) this.#edits = [];
    }
  }

  async #poll() {
    if (this.#polling || this.#sending || document.hidden) return;
    const { revision } = this.state;
    this.#polling = true;
    const { status, text } = await request(`${this.urls.draft}?v=${revision}`);
    this.#polling = false;
    if (status !== 200 || this.#sending || this.state.revision !== revision) return;
    this.state = this.page.show(text);
    this.page.paint();
    this.page.tell("This deck was changed in another tab or on another device. This is the new list.");
  }
}
