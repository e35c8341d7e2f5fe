// Stands in for `navigator.serial`, which a headless browser cannot grant. The page gets real
// streams; the test feeds them with `board.say` and finds what the page wrote in `board.heard`.

window.board = {
  heard: "",
  readable: null,
  getInfo: () => ({ usbVendorId: 0x2341, usbProductId: 0x43 }),
  async open() {
    this.readable = new ReadableStream({ start: (source) => (this.source = source) });
    const write = (bytes) => void (this.heard += new TextDecoder().decode(bytes));
    this.writable = new WritableStream({ write });
  },
  async close() {
    this.readable = null;
  },
  say(text) {
    this.source.enqueue(new TextEncoder().encode(text));
  },
  unplug() {
    this.readable = null;
    this.source.error(new DOMException("The device has been lost.", "NetworkError"));
  },
};
navigator.serial = Object.assign(new EventTarget(), {
  requestPort: async () => board,
  getPorts: async () => [board],
});
