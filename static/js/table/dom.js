/** Creates an element. A string child becomes text, never HTML, and a false one is left out. */
export function make(tag, { dataset = {}, attributes = {}, ...properties } = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  Object.assign(element.dataset, dataset);
  for (const [name, value] of Object.entries(attributes)) if (value) element.setAttribute(name, value);
  element.append(...children.filter(Boolean));
  return element;
}

/** Creates a button that sends `event` to the reducer. */
export const button = (label, event, properties = {}) =>
  make("button", { type: "button", dataset: { event: JSON.stringify(event) }, ...properties }, ...[label].flat());

export const byId = (id) => document.getElementById(id);

export const isVisible = (element) => element.checkVisibility?.() ?? element.offsetParent !== null;

/** Returns what the reducer needs to know of a piece, a player or a listed card. */
export function marksOf(element) {
  const { ref, name, piece, seat, verb, aim, picked } = element.dataset;
  const inHand = Boolean(element.closest(".hand"));
  return { ref, name, piece, seat: seat && Number(seat), verb, aim, inHand, picked: picked !== undefined };
}

/** Sets the text only if it differs, since a screen reader would say it again. */
export function setText(element, text = "") {
  if (element.textContent !== text) element.textContent = text;
}
