// A board read by Web Serial. The page only cuts the bytes into lines; the hall reads them.

import { requestJson } from "../request.js";

export const hasSerial = "serial" in navigator;

const BAUD = 9600;
const MAX_LINE_LENGTH = 200;
const ASK_MS = 900;
/** How long the board has to answer new totals before they are sent again. */
const SET_MS = 2000;
const BUSY = "The port would not open. Close the Serial Monitor, a bridge or any tab that has it.";

const identity = (port) => JSON.stringify(port.getInfo());

export class Board {
  /** `changed(message)` is told of each change, with what the player should know of it. */
  constructor(url, side, outbox, changed) {
    Object.assign(this, { url, outbox, changed, memory: `board:${url}${side}` });
    Object.assign(this, { counter: null, reading: false, last: "", askedAt: 0, setAt: 0 });
    navigator.serial?.addEventListener("connect", () => this.resume(this.counter));
  }

  get lineUrl() {
    return `${this.url}${this.counter}/line/`;
  }

  /** Asks the player for a port, for this `counter` or for a new one that is paired at `pairAt`. */
  async choose({ counter, pairAt }) {
    const port = await navigator.serial.requestPort().catch(() => null);
    if (!port) return;
    if (!(await opens(port))) return this.changed(BUSY);
    if (pairAt) {
      const answer = await requestJson(pairAt, {});
      if (!answer?.ok) {
        await port.close();
        return this.changed(answer?.body.detail ?? "The hall cannot be reached just now.");
      }
      counter = answer.body.counter;
    }
    sessionStorage[this.memory] = `${counter} ${identity(port)}`;
    await this.read(port, counter);
  }

  /** After a reload or a pulled cable, takes up the same board again, if it can be told apart. */
  async resume(counter) {
    if (!hasSerial || !counter || this.reading) return;
    this.counter = counter;
    const same = (port) => sessionStorage[this.memory] === `${counter} ${identity(port)}`;
    const ports = (await navigator.serial.getPorts()).filter((p) => same(p) && !p.readable);
    if (ports.length === 1 && (await opens(ports[0]))) await this.read(ports[0], counter);
  }

  async read(port, counter) {
    if (counter !== this.counter) this.last = "";
    Object.assign(this, { port, counter, reading: true, refusal: "" });
    this.changed("");
    const timer = setInterval(() => this.askForTotals(), SET_MS);
    // A framing error ends one stream, and the port then has another. A pulled cable leaves none.
    while (port.readable && !this.refusal) {
      this.reader = port.readable.getReader();
      const ended = await this.readLines().catch(() => false);
      this.reader.releaseLock();
      if (ended) break;
    }
    clearInterval(timer);
    await port.close().catch(() => {});
    this.reading = false;
    this.changed(this.refusal || "The board is unplugged. It keeps its totals: plug it in again.");
  }

  /** A line that is cut short is dropped with its stream: `Health: 8` may have been 80. */
  async readLines() {
    const decoder = new TextDecoder();
    let unfinished = "";
    for (;;) {
      const { value, done } = await this.reader.read();
      if (done) return true;
      const text = unfinished + decoder.decode(value, { stream: true });
      const lines = text.split(/[\r\n]+|(?=\$MYTH)/);
      unfinished = lines.pop().slice(-2 * MAX_LINE_LENGTH);
      for (const line of lines) this.take(line.replaceAll("\0", "\ufffd").trim());
    }
  }

  take(line) {
    if (!/\d/.test(line) || line.length > MAX_LINE_LENGTH) return;
    // Timers stall in a tab behind a video call, so the board's own repeats prompt this too.
    if (line === this.last) return this.askForTotals();
    this.last = line;
    this.outbox.add({ url: this.lineUrl, fields: { line }, at: Date.now() });
  }

  async askForTotals() {
    if (this.outbox.entries.length) return this.outbox.flush();
    if (Date.now() - this.askedAt < ASK_MS) return;
    this.askedAt = Date.now();
    const { last } = this;
    const answer = await requestJson(this.lineUrl, {});
    if (answer && !answer.ok) {
      this.refusal = answer.body.detail;
      await this.reader.cancel().catch(() => {});
    } else if (answer?.body.set && last === this.last && Date.now() - this.setAt > SET_MS) {
      this.setAt = Date.now();
      await this.write(answer.body.set).catch(() => {});
    }
  }

  async write(line) {
    const writer = this.port.writable.getWriter();
    try {
      await writer.write(new TextEncoder().encode(`${line}\r\n`));
    } finally {
      writer.releaseLock();
    }
  }
}

function opens(port) {
  return port.open({ baudRate: BAUD }).then(
    () => true,
    () => false,
  );
}
