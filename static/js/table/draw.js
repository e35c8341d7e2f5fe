// Draws the state: what is lit on the board, the bars of controls, the notices and the unsent moves.

import { redraw } from "../redraw.js";
import { button, byId, isVisible, make, setText } from "./dom.js";
import { buttonFor, describeBar } from "./state/bar.js";
import { readable } from "./state/notation.js";
import { canEnterMoves, litRefs, matchingOffers, pendingRefs } from "./state/offers.js";
import { labelOf } from "./state/queue.js";

const main = document.querySelector("main");

/** Returns the seats of the near and the far bar. There is a far one if the phone faces both ways. */
function barSeats({ table, speaker, move }, facing) {
  if (!table.seats) return [[], []];
  if (!facing) return [[...new Set([speaker, move.seat, ...table.speaks_for])], []];
  const isNear = (seat) => table.seats[seat].team === table.seats[table.own_seat ?? 0].team;
  return [table.served.filter(isNear), table.served.filter((seat) => !isNear(seat))];
}

export function draw(state, { facing }) {
  const [near, far] = barSeats(state, facing);
  main.classList.toggle("facing", facing);
  main.classList.toggle("far-speaks", far.includes(state.move.seat));
  document.querySelector("#table .stage")?.classList.toggle("facing", facing);
  byId("picker").hidden = !state.picker;
  byId("far-bar").hidden = !facing;
  drawBoard(state);
  drawBar(byId("bar"), state, near);
  if (facing) drawBar(byId("far-bar"), state, far);
  drawNotices(state);
  drawUnsent(state);
  const rare = state.table.prompt?.choices.filter((choice) => choice.rare) ?? [];
  redraw(byId("rare-moves"), rare.map((choice) => barButton(buttonFor(state, choice))));
}

function drawBoard(state) {
  const { taps } = state.move;
  const lit = litRefs(state);
  const pending = pendingRefs(state);
  for (const element of document.querySelectorAll("main [data-ref]")) {
    const { ref, piece } = element.dataset;
    const chosen = taps.some((tap) => tap.ref === ref && tap.piece === piece);
    const isPending = pending.includes(piece ?? ref);
    const isLit = lit.has(ref) && !chosen && !isPending;
    const classes = { chosen, lit: isLit, target: isLit && taps.length > 0, pending: isPending, dragging: chosen && state.dragging };
    for (const [name, on] of Object.entries(classes)) element.classList.toggle(name, on);
    const heard = (chosen && "chosen") || (classes.target && "legal target") || (isLit && "can act") || (isPending && "unsent");
    // The board's own description, of the card's text and marks, follows.
    element.dataset.about ??= element.getAttribute("aria-description") ?? "";
    element.setAttribute("aria-description", [heard, element.dataset.about].filter(Boolean).join(". "));
  }
  for (const pile of document.querySelectorAll(".board .pile")) pile.classList.toggle("lit", Boolean(pile.querySelector(".lit")));
  const mayDrop = state.dragging && taps[0].inHand && matchingOffers(state).some((offer) => !offer.left.length);
  document.querySelector(".board")?.classList.toggle("drop", Boolean(mayDrop));
}

function drawBar(bar, state, seats) {
  const { table } = state;
  const shown = new Set([...document.querySelectorAll("main [data-ref]")].filter(isVisible).map((each) => each.dataset.ref));
  const { sentence, detail, buttons, scrolls } = describeBar(state, seats, (ref) => shown.has(ref));
  const isAsked = canEnterMoves(state) && table.prompt.seats.some((seat) => seats.includes(seat));
  bar.classList.toggle("asked", isAsked);
  setText(bar.querySelector(".decision b"), sentence);
  setText(bar.querySelector(".decision small"), detail && `If play goes on: ${detail}`);
  bar.querySelector(".undo").hidden = !table.served?.length;
  // Where the buttons are those of several players, each says whose it is.
  const isShared = new Set(buttons.map(({ seat }) => seat ?? state.speaker)).size > 1;
  const row = bar.querySelector(".buttons");
  row.classList.toggle("sideways", Boolean(scrolls));
  const elements = buttons.map((each) => barButton(each, isShared && table.seats[each.seat]?.name));
  redraw(row, elements, { focusInstead: () => row.lastElementChild ?? bar.querySelector(".decision") });
  drawSpeakers(bar.querySelector("select"), state, main.matches(".facing") ? seats : table.served);
}

function barButton({ label, event, primary, busy, ghost, counts }, owner) {
  const className = Object.entries({ primary, busy, ghost, counts }).filter(([, on]) => on).map(([name]) => name).join(" ");
  const attributes = { "aria-label": owner && `${label} (${owner})` };
  return button([owner && make("small", {}, owner), label], event, { className, attributes });
}

function drawSpeakers(select, state, seats = []) {
  select.hidden = !canEnterMoves(state) || seats.length < 2;
  redraw(select, seats.map((seat) => make("option", { value: seat }, `for ${state.table.seats[seat].name}`)));
  select.value = seats.includes(state.speaker) ? state.speaker : seats[0];
}

function drawNotices({ notices, table }) {
  const items = notices.map(({ id, text, note, tone, line, reason, mayForce, unknownCard }) => {
    const force = { type: "overrule", section: "typed", values: { line, force: true } };
    // Only a line from the dialog has a reason, if an empty one. What was typed there is not lost.
    const edit = reason !== undefined && { type: "overrule", section: "typed", values: { line, reason } };
    const describe = { type: "overrule", section: "describe", values: { name: unknownCard } };
    return make(
      "div", { id: `notice-${id}`, className: `notice ${tone}` },
      make("p", {}, text, " ", note && make("small", {}, note)),
      edit ? button("Edit…", edit) : mayForce && button("Force it…", force, { className: "forces" }),
      unknownCard && !table.dealt && button("Describe it", describe),
      button("×", { type: "dismiss", id }, { className: "quiet icon", attributes: { "aria-label": "Dismiss" } }),
    );
  });
  redraw(byId("notices"), items);
}

function drawUnsent({ queue, online }) {
  const box = byId("unsent");
  const held = queue.filter((entry) => entry.held);
  const waiting = queue.some((entry) => entry.waited) ? queue : [];
  box.hidden = online && !waiting.length;
  if (box.matches(".held") !== held.length > 0) box.open = held.length > 0;
  box.classList.toggle("held", held.length > 0);
  const count = waiting.length ? `${waiting.length} unsent` : "Moves will wait here";
  setText(box.querySelector("b"), held.length ? `${held.length} to review` : `${online ? "" : "No connection. "}${count}`);
  setText(box.querySelector("summary small"), waiting.length && !held.length ? labelOf(waiting.at(-1)) : "");
  redraw(byId("unsent-moves"), waiting.map((entry) => unsentRow(entry, entry === held[0])));
  byId("held-moves").hidden = held.length < 2;
}

/** Held moves are sent in their order, so only the first has Send. */
function unsentRow(entry, isNext) {
  const { key, line } = entry.fields;
  const label = { "aria-label": "The refused move" };
  return make(
    "li", { id: `unsent-${key}` },
    entry.refusal && make("p", { attributes: { role: "alert" } }, `Refused: ${entry.refusal.detail}`),
    entry.refusal ? make("input", { defaultValue: readable(line), attributes: label }) : make("span", {}, labelOf(entry)),
    isNext && button("Send", { type: "release", entry: key }),
    entry.held ? button("Drop", { type: "drop", entry: key }) : make("span", { className: "badge warn" }, "unsent"),
  );
}
