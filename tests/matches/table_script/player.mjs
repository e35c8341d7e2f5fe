// Drives the table's reducer as a player would, with no browser.

import { describeBar } from "../../../static/js/table/state/bar.js";
import { nextToSend } from "../../../static/js/table/state/queue.js";
import { initialState, reduce } from "../../../static/js/table/state/reducer.js";

export const VERBS = [
  { words: "end", label: "End turn", subject: "", target: "never", hands_over: true },
  { words: "play", label: "Play", subject: "card", target: "maybe" },
  { words: "attack", label: "Attack", subject: "piece", target: "always" },
  { words: "defend", label: "Defend", subject: "piece", target: "never" },
];

export function offer(verb, subject, target = null, seat = 0) {
  const line = `${["Ana", "Ben"][seat]}: ${verb} ${subject}${target ? ` -> ${target}` : ""}`;
  return { line, seat, verb, subjects: [subject], target };
}

export const position = (more = {}) => ({
  key: "k0", game: 1, playing: true, dealt: false, undoes: "k0", answered: [], verbs: VERBS, offers: [],
  seats: [{ name: "Ana", ref: "Ana", team: 0 }, { name: "Ben", ref: "Ben", team: 1 }],
  own_seat: 0, served: [0, 1], speaks_for: [0, 1], speaker: 0,
  prompt: { seats: [0], sentence: "Ana: move.", choices: [{ seat: 0, label: "End turn", line: "Ana: end" }], takes_cards: true },
  ...more,
});

export class Player {
  constructor(table = position(), stored = {}) {
    Object.assign(this, { state: initialState(table, stored), now: 0, count: 0 });
  }

  /** A second passes before each event, unless `after` gives the milliseconds. */
  does(type, { after = 1000, ...more } = {}) {
    this.state = reduce(Object.freeze(this.state), { type, ...more, key: `e${++this.count}`, now: (this.now += after) });
    return this;
  }

  tap = (marks) => this.does("tap", { marks });
  offline = () => this.does("connection", { online: false });
  sees = (more) => this.does("position", { table: position(more) });

  press(label, more) {
    const { event } = this.buttons.find((button) => button.label === label);
    return this.does(event.type, { ...event, ...more });
  }

  /** The hall answers the next entry. */
  answer(refusal) {
    const entry = this.next.fields.key;
    return this.does("tried", { entry }).does(refusal ? "refused" : "accepted", { entry, refusal: { detail: refusal } });
  }

  get buttons() { return describeBar(this.state, [0, 1], (ref) => Boolean(ref)).buttons; }
  get next() { return nextToSend(this.state); }
  get lines() { return this.state.queue.map((entry) => entry.fields.line); }
  get keys() { return this.state.queue.map((entry) => entry.fields.key); }
  get told() { return this.state.notices.map((notice) => notice.text); }
}
