/** Creates an element. A string child becomes text, never HTML. */
export function make(tag, { dataset = {}, ...properties } = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  Object.assign(element.dataset, dataset);
  element.append(...children);
  return element;
}

export const button = (label, dataset, className = "") =>
  make("button", { type: "button", dataset, className }, label);

export const byId = (id) => document.getElementById(id);
