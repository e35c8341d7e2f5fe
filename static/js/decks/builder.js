// The deck builder. Counts change on the page at once; the list, its problems and its charts come
// back from the hall, which alone knows the rules.

import { redraw } from "../redraw.js";
import { tapEnded } from "../taps.js";
import { Draft } from "./draft.js";
import { Finder } from "./finder.js";
import { listenToKeys } from "./keys.js";

const byId = (id) => document.getElementById(id);
const root = byId("builder");
const undos = [];

const page = {
  show(html) {
    redraw(byId("draft"), html, { focusInstead: rememberNeighbour() });
    return readState();
  },

  updateCounts() {
    for (const element of root.querySelectorAll("[data-key]")) showCounts(element);
    for (const input of root.querySelectorAll("[data-detail]")) {
      if (input !== document.activeElement) input.value = draft.detail(input.dataset.detail);
    }
    byId("saved").textContent = draft.status;
    byId("undo").disabled = !undos.length;
  },

  showMessage(message) {
    Object.assign(byId("aside"), { textContent: message, hidden: !message });
  },

  /** Asks whether to make the edits that conflicted with another tab's. */
  askAboutConflict(edits) {
    const dialog = byId("conflict");
    const items = edits.flatMap(describeEdit).map((textContent) =>
      Object.assign(document.createElement("li"), { textContent }),
    );
    dialog.querySelector("ul").replaceChildren(...items);
    dialog.returnValue = "";
    dialog.showModal();
    undos.length = 0;
    return new Promise((resolve) => {
      dialog.addEventListener("close", () => resolve(dialog.returnValue === "keep"), { once: true });
    });
  },
};

const draft = new Draft(root.dataset, readState(), page);
const finder = new Finder(byId("finder"), byId("results"), page.updateCounts);

function readState() {
  redraw(byId("standing"), byId("standing-now").innerHTML);
  return JSON.parse(byId("state").textContent);
}

function describeEdit({ changes, name, format }) {
  if (!changes) return [name === undefined ? `Format: ${format}` : `Name: ${name}`];
  return changes.map((each) => {
    const now = draft.state.counts[each.key]?.[Number(each.sideboard)] ?? 0;
    return `${each.count} ${each.name}${each.sideboard ? " in the sideboard" : ""} (it now has ${now})`;
  });
}

function showCounts(element) {
  const { key, sideboard } = cardOf(element);
  const [main, spare] = [draft.count(key, false), draft.count(key, true)];
  const count = element.querySelector("[data-count]");
  if (count) count.textContent = sideboard ? spare : main;
  const total = element.querySelector("[data-total]");
  if (total) {
    total.textContent = spare ? `${main}+${spare}` : main;
    element.classList.toggle("chosen", main + spare > 0);
  }
}

/** Returns a function that finds where the focus goes if its row leaves the list. */
function rememberNeighbour() {
  const rows = () => [...byId("draft").querySelectorAll("[data-key]")];
  const place = Math.max(0, rows().indexOf(document.activeElement.closest("[data-key]")));
  return () => (rows()[place] ?? rows().at(-1))?.querySelector(".named") ?? byId("open-hand");
}

const cardOf = ({ dataset }) => ({ key: dataset.key, name: dataset.name, sideboard: "sideboard" in dataset });
const countOf = (card) => draft.count(card.key, card.sideboard);
const withAdded = (card, step) => ({ ...card, count: Math.max(0, countOf(card) + step) });
const inOtherZone = (card) => ({ ...card, sideboard: !card.sideboard });

function change(...changes) {
  if (changes.every((each) => each.count === countOf(each))) return;
  undos.push(changes.map((each) => withAdded(each, 0)));
  page.showMessage("");
  draft.edit({ changes });
}

function undo() {
  if (undos.length) draft.edit({ changes: undos.pop() });
}

function act(action, element, button) {
  const card = cardOf(element);
  const amount = Number(element.parentElement?.dataset.amount);
  const take = (into) => change(amount ? { ...into, count: amount } : withAdded(into, 1));
  const hasSideboard = "hasSideboard" in root.dataset || card.sideboard;
  // A search result stands for both zones, so its minus takes from the sideboard once the deck has
  // none.
  const emptied = !countOf(card) && element.closest(".found");
  const actions = {
    take: () => take(card),
    spare: () => hasSideboard && take(inOtherZone(card)),
    more: () => change(withAdded(card, 1)),
    less: () => change(withAdded(emptied ? inOtherZone(card) : card, -1)),
    move: () => hasSideboard && countOf(card) && change(withAdded(card, -1), withAdded(inOtherZone(card), 1)),
    inspect: () => openDialog("inspector", `${root.dataset.card}?${new URLSearchParams({ name: card.name })}`),
    correct: () => {
      const meant = { ...card, key: button.dataset.toKey, name: button.dataset.toName };
      change({ ...card, count: 0 }, withAdded(meant, countOf(card)));
    },
  };
  actions[action]();
}

async function openDialog(id, url) {
  const [opener, neighbour] = [document.activeElement, rememberNeighbour()];
  const inside = byId(`${id}-body`);
  await draft.whenSaved();
  // The dialog starts afresh, without the choices that were made in it last time.
  inside.replaceChildren();
  await htmx.ajax("GET", url, { target: inside });
  await tapEnded();
  page.updateCounts();
  byId(id).showModal();
  byId(id).addEventListener("close", () => opener.isConnected || neighbour().focus(), { once: true });
}

function goTo(pane, control) {
  root.dataset.pane = pane;
  for (const button of root.querySelectorAll("[data-shows]")) {
    button.setAttribute("aria-pressed", button.dataset.shows === pane);
  }
  control?.focus();
}

function showAsLines(compact) {
  byId("results").classList.toggle("compact", compact);
  byId("compact").setAttribute("aria-pressed", compact);
  localStorage.cardsAsLines = compact;
}

root.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { act: action, shows, tool, goesTo } = button?.dataset ?? {};
  if (action) act(action, button.closest("[data-key]"), button);
  if (tool) openDialog("tool", tool);
  if (shows) (goTo(shows), scrollTo(0, 0));
  if (goesTo) goTo("deck", byId("draft").querySelector(`[data-key="${CSS.escape(goesTo)}"] button`));
});
byId("undo").addEventListener("click", undo);
byId("standing").addEventListener("click", () => goTo("deck", byId("problems")));
byId("compact").addEventListener("click", () => showAsLines(localStorage.cardsAsLines !== "true"));

root.addEventListener("change", ({ target }) => {
  const { detail, set, number } = target.dataset;
  if (detail) draft.edit({ [detail]: target.value });
  if (target.name === "printing") {
    const card = cardOf(target.closest("[data-key]"));
    const zones = [card, inOtherZone(card)].filter(countOf).map((each) => withAdded(each, 0));
    const copies = zones.length ? zones : [withAdded(card, 1)];
    draft.edit({ changes: copies.map((each) => ({ ...each, printing: [set, number] })) });
  }
});

byId("saving").addEventListener("submit", async (event) => {
  event.preventDefault();
  await draft.whenSaved();
  event.target.revision.value = draft.state.revision;
  event.target.submit();
});

listenToKeys({ finder, act, undo, goTo, setCount: (row, count) => change({ ...cardOf(row), count }) });
showAsLines(localStorage.cardsAsLines === "true");
goTo(root.dataset.pane, matchMedia("(pointer: fine)").matches ? byId("query") : null);
draft.start();
