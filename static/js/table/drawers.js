// The parts of the page that slide over the board on a small screen, and the two-way switch.

import { byId } from "./dom.js";

const main = document.querySelector("main");

function show(name) {
  if (name) main.dataset.drawer = name;
  else delete main.dataset.drawer;
}

document.addEventListener("click", ({ target }) => {
  const name = target.closest("button[data-drawer]")?.dataset.drawer;
  if (name !== undefined) show(name === main.dataset.drawer ? "" : name);
  if (target.closest("#menu :is(button, a):not([aria-pressed])")) byId("menu").open = false;
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && show(""));
