// The one way to redraw part of a page, for htmx and for the modules. It morphs the old elements
// into the new ones, and keeps the focus, the caret, scrolling, edited fields and whatever is open.
//
// A control is only ever morphed into one that does the same thing. An `id` says that it does; a
// control with no id gets one from its address, its form and the `data-*` on it and around it.
// So change an element's id to reset the fields inside it. `data-keep` leaves an element alone.

import { tapEnded } from "./taps.js";

const CONTROLS = "a[href], button, input:not([type=hidden]), select, textarea, details, dialog, [hx-get], [hx-post]";
const DEFINING_ATTRIBUTE = /^(data-.*|href|action|formaction|name|type|hx-get|hx-post)$/;
const ID_PREFIX = "control-";
const controlIds = new Map();

/**
 * Morphs the children of `target` into `content`, which is HTML or a list of nodes, and then fires
 * "redraw" on it. "beforeredraw" comes first, with the new content as its detail. With `outer`, `target` itself is morphed. If the focused control is gone
 * afterwards, the element that `focusInstead` returns gets the focus.
 */
export function redraw(target, content, { outer = false, focusInstead } = {}) {
  const next = document.createElement("div");
  next.append(...(typeof content === "string" ? parseHtml(content).childNodes : content));
  target.dispatchEvent(new CustomEvent("beforeredraw", { bubbles: true, detail: next }));
  const parent = target.parentElement;
  const focused = target.contains(document.activeElement) && document.activeElement;
  const restoreScrolling = rememberScrolling(target);
  for (const root of [target, next]) identifyControls(root, target.id);
  Idiomorph.morph(target, [...next.childNodes], {
    morphStyle: outer ? "outerHTML" : "innerHTML",
    callbacks: { beforeNodeMorphed, beforeAttributeUpdated },
  });
  const drawn = target.isConnected ? target : parent;
  htmx.process(drawn);
  drawn.dispatchEvent(new Event("redraw", { bubbles: true }));
  // Where a browser cannot move an element in place, a move costs it its scrolling and its focus.
  restoreScrolling();
  if (focused && document.activeElement === document.body) {
    (focused.isConnected ? focused : focusInstead?.())?.focus({ preventScroll: true });
  }
}

export function parseHtml(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

/** Returns the id that the template gave. In a form, `.id` could be a field of that name. */
function givenId(element) {
  const id = element.getAttribute("id");
  return id?.startsWith(ID_PREFIX) ? null : id;
}

function identifyControls(root, rootId) {
  const counts = new Map();
  for (const control of root.querySelectorAll(CONTROLS)) {
    if (givenId(control)) continue;
    const parts = [rootId, control.localName];
    for (let element = control; element !== root; element = element.parentElement) {
      const id = givenId(element);
      if (id !== rootId) parts.push(...(id ? [id] : describe(element)));
      if (id) break;
    }
    const purpose = parts.join("\n");
    counts.set(purpose, (counts.get(purpose) ?? 0) + 1);
    if (!controlIds.has(purpose)) controlIds.set(purpose, controlIds.size);
    control.setAttribute("id", `${ID_PREFIX}${controlIds.get(purpose)}-${counts.get(purpose)}`);
  }
}

/** Lists what an element adds to the purpose of a control that it is, or that it contains. */
function describe(element) {
  const names = element.getAttributeNames().filter((name) => DEFINING_ATTRIBUTE.test(name));
  const parts = names.map((name) => `${name}=${element.getAttribute(name)}`);
  if (element.matches("button, [type=checkbox], [type=radio]")) parts.push(element.value);
  if (element.matches("details")) parts.push(element.className);
  if (element.matches("form")) {
    const stamps = "[name=csrfmiddlewaretoken], [name=idempotency_key], [name=seen]";
    const hidden = element.querySelectorAll(`[type=hidden]:not(${stamps})`);
    parts.push(...Array.from(hidden, ({ name, value }) => `${name}=${value}`));
  }
  return parts.sort();
}

function beforeNodeMorphed(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) return true;
  // Most rows of a long list are unchanged, and comparing them is much quicker than morphing them.
  if (old.matches("[data-keep]") || (old.matches("tr, li") && old.isEqualNode(next))) return false;
  // Only a field's default is redrawn. The browser then updates the field unless it was edited.
  if (old.matches("input, textarea, option")) {
    for (const key of ["defaultValue", "defaultChecked", "defaultSelected"]) {
      if (old[key] !== next[key]) old[key] = next[key];
    }
  }
  return true;
}

function beforeAttributeUpdated(name, element) {
  // An empty element is a new one, which Idiomorph is about to fill.
  if (name === "open") return !element.hasChildNodes();
  if (name === "value") return !element.matches("input, textarea");
  return name !== "checked" && name !== "selected";
}

/** A scroller may be made anew, so it is found again by its tag, its class and its order. */
function rememberScrolling(root) {
  const findAll = (tag, name) => [...root.querySelectorAll(tag)].filter((each) => each.className === name);
  const scrolled = [...root.querySelectorAll("*")].filter((each) => each.scrollTop || each.scrollLeft);
  const restorers = scrolled.map((old) => {
    const { localName, className, scrollLeft, scrollTop } = old;
    const index = findAll(localName, className).indexOf(old);
    return () => {
      const now = old.isConnected && old.className === className ? old : findAll(localName, className)[index];
      if (now?.scrollLeft !== scrollLeft || now.scrollTop !== scrollTop) now?.scrollTo(scrollLeft, scrollTop);
    };
  });
  return () => restorers.forEach((restore) => restore());
}

// htmx's default swap morphs the inside of the target, and hx-swap="morph" morphs all of it.
htmx.defineExtension("redraw", {
  handleSwap(style, target, fragment) {
    const outer = style === "morph";
    const swap = () => target.isConnected && redraw(target, outer ? fragment.children : fragment.childNodes, { outer });
    if (tapEnded()) tapEnded().then(swap);
    else swap();
    return true;
  },
});
// htmx looks for extensions on the element that asked, which may have left the page by now.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.requestConfig.elt.setAttribute("hx-ext", "redraw");
});
