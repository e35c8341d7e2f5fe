// The dialog in which people overrule the engine. Each of its forms writes one line.

import { byId, make } from "./dom.js";
import { quote, readable, splitLine } from "./state/notation.js";

const setting = ([key, value]) => `${key}=${quote(value.replaceAll("\\", "\\\\"))}`;

const writers = {
  adjust: ({ holder, what, amount }, me) => `${me}: adjust ${holder} -> ${what} ${amount}`,
  move: ({ card, source, destination }, me) =>
    `${me}: move ${card.trim() || "?"} from ${source} -> ${destination}`,
  rewind: ({ count }, me) => `${me}: undo ${count}`,
  concede: ({ seat }) => `${seat}: concede`,
  define: ({ name, ...columns }, me) => {
    const given = Object.entries(columns).filter(([, value]) => value);
    return `${me}: define ${quote(name)} -> ${given.map(setting).join(", ")}`;
  },
  typed: ({ line, force }, me) => {
    const [seat, rest] = splitLine(line);
    return `${seat || me}: ${force ? "force " : ""}${force ? rest.replace(/^force /, "") : rest}`;
  },
};

export class Overrides {
  /** `enter(line, {reason, agreed}, fields)` is called with the line that a form wrote. */
  constructor(enter) {
    this.dialog = byId("overrides");
    this.field("holder").addEventListener("change", () => this.listValues());
    this.dialog.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!event.target.dataset.writes) return;
      const fields = Object.fromEntries(new FormData(event.target));
      const reason = this.field("reason").value;
      const agreed = this.field("agreed").checked ? "on" : "";
      this.dialog.close();
      enter(writers[event.target.dataset.writes](fields, this.me), { reason, agreed }, fields);
    });
  }

  field(name) {
    return this.dialog.querySelector(`[name="${name}"]`);
  }

  /** Opens the dialog clean, at one `section`, with `values` filled in. */
  open(data, speaker, section = "", values = {}) {
    Object.assign(this, { data, me: data.seats[speaker].ref });
    for (const form of this.dialog.querySelectorAll("form")) form.reset();
    this.setOptions("holder", data.holders.map(({ ref, label }) => [ref, label]));
    for (const name of ["source", "destination"]) this.setOptions(name, data.zones.map((ref) => [ref, readable(ref)]));
    this.setOptions("seat", data.served.map((seat) => [data.seats[seat].ref, data.seats[seat].name]));
    this.listValues();
    this.field("seat").value = this.me;
    this.field("agreed").closest("label").hidden = data.dealt;
    for (const [name, value] of Object.entries(values)) {
      this.field(name)[typeof value === "boolean" ? "checked" : "value"] = value;
    }
    for (const each of this.dialog.querySelectorAll("details")) {
      each.open = Boolean(section) && each.id === section;
    }
    this.dialog.showModal();
  }

  setOptions(name, choices) {
    this.field(name).replaceChildren(...choices.map(([value, label]) => make("option", { value }, label)));
  }

  listValues() {
    const { value } = this.field("holder");
    const { keys } = this.data.holders.find((holder) => holder.ref === value);
    this.setOptions("what", keys.map((key) => [key, key.replaceAll("_", " ")]));
  }
}
