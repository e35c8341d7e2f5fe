// Draws the moves that are waiting for the network, or for a refused move to be fixed.

import { redraw } from "../redraw.js";
import { button, byId, make } from "./dom.js";

export function drawUnsent(entries) {
  const section = byId("unsent");
  const [first] = entries;
  section.hidden = !first?.waited;
  section.querySelector("p").textContent = first?.refusal
    ? `Refused: ${first.refusal.detail} Mend this move or drop it, and the rest will follow.`
    : `${entries.length} unsent. Play on: they are judged when the hall can be reached.`;
  redraw(byId("unsent-moves"), entries.map(row));
}

function row({ fields: { key, line }, refusal, ghost }) {
  const item = make("li", { className: "row", dataset: { key } });
  if (refusal) {
    const input = make("input", { defaultValue: line, className: "grow" });
    input.setAttribute("aria-label", "The refused move");
    item.append(input, button("Send", { action: "resend" }), button("Drop", { action: "drop" }));
  } else {
    item.append(make("span", { className: "grow" }, line));
    // A card that was played while the network was down is not on the board yet.
    if (ghost) item.append(button(ghost.name, ghost));
    item.append(make("span", { className: "badge warn" }, "unsent"));
  }
  return item;
}
