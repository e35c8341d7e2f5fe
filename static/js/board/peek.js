// Shows the full card of a piece, or the notes on a portrait, on hover, a long press or keyboard
// focus. Each carries them in a <template>, so this needs no network.

const HOVER_MS = 300;
const PRESS_MS = 450;
const SLOP_PX = 8;
const GAP_PX = 10;

const panel = Object.assign(document.createElement("div"), { className: "full-card", hidden: true });
// A screen reader hears the same from the piece's own label and description.
panel.setAttribute("aria-hidden", "true");
document.body.append(panel);

let shown = null;
let hovered = null;
let timer = 0;
let press = null;
let swallowClick = false;

const subjectOf = (target) => target.closest?.(".board :is(.piece, .player)") ?? null;

function show(subject) {
  const template = subject.isConnected && subject.querySelector("template");
  if (!template || document.querySelector(".dragging")) return hide();
  shown = subject;
  panel.replaceChildren(template.content.cloneNode(true));
  panel.classList.toggle("turned", Boolean(subject.closest(".facing .far")));
  panel.hidden = false;
  place(subject.getBoundingClientRect(), Boolean(subject.closest(".edge.near")));
}

function hide() {
  clearTimeout(timer);
  shown = null;
  panel.hidden = true;
}

/**
 * Puts the panel beside the piece if it fits there, or else above or below it. A card in the
 * hand has it above if it can, which leaves the rest of the hand in view.
 */
function place(piece, inHand) {
  const { offsetWidth: width, offsetHeight: height } = panel;
  const { clientWidth, clientHeight } = document.documentElement;
  const within = (at, size, room) => Math.max(4, Math.min(at, room - size - 4));
  let left = [piece.right + GAP_PX, piece.left - GAP_PX - width].find((x) => x > 0 && x + width < clientWidth);
  let top = (piece.top + piece.bottom - height) / 2;
  if (left === undefined || (inHand && piece.top > height + GAP_PX)) {
    left = (piece.left + piece.right - width) / 2;
    top = piece.top > clientHeight - piece.bottom ? piece.top - GAP_PX - height : piece.bottom + GAP_PX;
  }
  panel.classList.toggle("leftward", left + width < piece.left);
  panel.style.left = `${within(left, width, clientWidth)}px`;
  panel.style.top = `${within(top, height, clientHeight)}px`;
}

// These listen first, since the table's script may stop an event.
const on = (type, listener) => addEventListener(type, listener, true);

// A card that arrives under a resting mouse is not being pointed at, so only movement counts.
on("pointermove", (event) => {
  if (press && Math.hypot(event.clientX - press.x, event.clientY - press.y) > SLOP_PX) {
    clearTimeout(timer);
  }
  if (event.pointerType !== "mouse" || event.buttons) return;
  const subject = subjectOf(event.target);
  if (subject === hovered) return;
  const delay = shown ? 0 : HOVER_MS;
  hovered = subject;
  hide();
  if (subject) timer = setTimeout(show, delay, subject);
});

on("pointerdown", (event) => {
  hide();
  swallowClick = false;
  const subject = subjectOf(event.target);
  if (!subject || event.pointerType === "mouse") return;
  press = { x: event.clientX, y: event.clientY };
  timer = setTimeout(() => {
    show(subject);
    swallowClick = Boolean(shown);
  }, PRESS_MS);
});

for (const type of ["pointerup", "pointercancel"]) {
  on(type, () => {
    if (press) hide();
    press = null;
  });
}

on("click", (event) => {
  // A click from the keyboard or a screen reader has no `detail`, and follows no press.
  if (swallowClick && event.detail) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  swallowClick = false;
});

on("contextmenu", (event) => press && event.preventDefault());
on("focusin", ({ target }) => subjectOf(target)?.matches(":focus-visible") && show(target));
on("focusout", ({ target }) => target === shown && !press && hide());
on("keydown", ({ key }) => ["Escape", "Enter", " "].includes(key) && hide());
on("redraw", () => shown && show(shown));
addEventListener("resize", hide);
addEventListener("scroll", () => shown && show(shown));
document.documentElement.addEventListener("mouseleave", () => {
  hovered = null;
  hide();
});
