// At a physical table nobody enters hands, so a card is picked from a list as it is played.

import { normalizeName } from "../names.js";
import { redraw } from "../redraw.js";
import { requestJson } from "../request.js";
import { byId, make } from "./dom.js";
import { quote } from "./state/notation.js";
import { matchingOffers, offersHold } from "./state/offers.js";

const MAX_SHOWN = 120;
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

export class Picker {
  constructor(url, getState, update) {
    Object.assign(this, { url, getState, update, requestCount: 0, everyCard: null, seen: new Map() });
    this.input = byId("picker").querySelector("input");
    this.choices = byId("choices");
    this.input.addEventListener("input", () => this.load());
  }

  /** Fetches the name of every card of the game, so that any can be picked with the network down. */
  async prepare() {
    if (this.everyCard) return;
    this.everyCard = [];
    const answer = await requestJson(`${this.url}names/`);
    this.everyCard = answer?.ok ? answer.body.cards.map(([name, ref]) => ({ name, ref, key: normalizeName(name) })) : null;
  }

  /** Lists a card that was described here, though the hall may not have heard of it yet. */
  add(name) {
    this.seen.set(quote(name), { name, ref: quote(name) });
  }

  open(query) {
    this.input.value = query;
    this.choices.replaceChildren();
    if (matchMedia("(pointer: fine)").matches) this.input.focus();
    this.load();
  }

  async load() {
    const number = ++this.requestCount;
    const { seat } = this.getState().move;
    const query = new URLSearchParams({ seat, q: this.input.value });
    const answer = this.getState().online && (await requestJson(`${this.url}cards/?${query}`));
    if (number !== this.requestCount || !this.getState().picker) return;
    if (answer?.ok) for (const card of answer.body.cards) this.seen.set(card.ref, card);
    const { cards, offers, more } = answer?.ok ? answer.body : this.searchNames();
    const events = [{ type: "listed", refs: cards.map((card) => card.ref), offers }];
    if (answer === null) events.unshift({ type: "connection", online: false });
    this.update(events, () => redraw(this.choices, this.makeChoices(cards, offers, more)), { byPlayer: true });
  }

  /** The cards that have been listed before come first, since they are the likely ones. */
  searchNames() {
    const typed = normalizeName(this.input.value);
    const seen = [...this.seen.values()].filter((card) => normalizeName(card.name).includes(typed));
    const others = (this.everyCard ?? []).filter((card) => card.key.includes(typed) && !this.seen.has(card.ref));
    const cards = [...seen, ...others];
    return { cards: cards.slice(0, MAX_SHOWN), offers: [], more: cards.length > MAX_SHOWN };
  }

  makeChoices(cards, offers, more) {
    const state = this.getState();
    const legal = offersHold(state) ? matchingOffers(state, { ...state.move, offers }) : [];
    const playable = new Set(legal.flatMap((offer) => offer.left));
    const sorted = [...cards].sort((a, b) => playable.has(b.ref) - playable.has(a.ref) || byName(a.name, b.name));
    const verb = state.move.verb || state.table.verbs.find(({ subject }) => subject === "card")?.words;
    const note = more ? "Type to find any other card." : !cards.length && "No card has such a name.";
    return [...sorted.map((card) => makeChoice(card, state.move.seat, verb)), ...(note ? [make("p", { className: "muted" }, note)] : [])];
  }
}

function makeChoice({ ref, name, text = "", cost, stats, art }, seat, verb) {
  return make(
    "button", { type: "button", title: text, dataset: { ref, name, seat, verb, picked: "" } },
    art && make("img", { loading: "lazy", alt: "", src: art }),
    make("span", {}, make("b", {}, name), make("small", {}, [cost, stats].filter(Boolean).join(" · "))),
  );
}
