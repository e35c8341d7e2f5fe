// A seat's page polls only when the version that the hall pushes has changed.

import { Pushed } from "../pushed.js";
import { refresh } from "./queue.js";

const poll = () => new URL(document.getElementById("live").getAttribute("hx-get"), location);
const pushed = new Pushed(poll().pathname, () => Number(poll().searchParams.get("v")), refresh);

document.addEventListener("htmx:confirm", (event) => {
  const isTimed = event.target.id === "live" && !event.detail.triggeringEvent;
  if (isTimed && pushed.isCurrent) event.preventDefault();
});
