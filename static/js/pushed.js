// Listens to the version that the hall pushes for a page, so that the page can skip its polls.
// Whenever there is no stream, or it has fallen silent, nothing is skipped.

import { isWriting } from "./request.js";

/** The hall repeats the version every four seconds. */
const SILENT_MS = 6000;
/** A stream that has failed or been silent for this long is opened again. */
const REOPEN_MS = 15000;

export class Pushed {
  /** `shown()` gives the page's version, and `poll()` fetches the page. */
  constructor(path, shown, poll) {
    Object.assign(this, { path, shown, poll, source: null, version: null, heardAt: 0 });
    // A browser opens six connections to a host, so only the page last looked at keeps a stream.
    this.otherPages = new BroadcastChannel("pushed");
    this.otherPages.onmessage = () => this.close();
    document.addEventListener("visibilitychange", () => this.open());
    addEventListener("online", () => this.open());
    addEventListener("focus", () => this.source || this.open());
    addEventListener("offline", () => this.close());
    this.open();
  }

  /** Whether the hall has lately said that the page's version is the current one. */
  get isCurrent() {
    return this.version === this.shown() && Date.now() - this.heardAt < SILENT_MS;
  }

  open() {
    this.close();
    if (document.hidden) return;
    this.otherPages.postMessage("");
    this.source = new EventSource(`${this.path}?stream`);
    this.source.onmessage = ({ data }) => this.hear(Number(data));
    this.source.onerror = () => {
      this.close();
      this.reopenLater();
    };
    this.reopenLater();
  }

  hear(version) {
    // The first poll clears a warning left by one that failed. A write brings its own page.
    const isNews = this.version === null || version > this.shown();
    Object.assign(this, { version, heardAt: Date.now() });
    this.reopenLater();
    if (isNews && !isWriting()) this.poll();
  }

  reopenLater() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.open(), REOPEN_MS);
  }

  close() {
    clearTimeout(this.timer);
    this.source?.close();
    Object.assign(this, { source: null, version: null });
  }
}
