// The layer over the board in which motion plays. It takes no input, and a screen reader hears the
// log instead. A box is a centre and a size within it.

const layer = Object.assign(document.createElement("div"), { className: "motion", inert: true });
layer.setAttribute("aria-hidden", "true");
document.body.append(layer);

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const running = new Set();
const board = () => document.querySelector(".stage .board");
let rate = 1;

/** Whether nothing may travel. Cards and numbers then only fade in and out. */
export const isStill = () => reduced.matches;
export const isFacing = () => Boolean(document.querySelector(".stage.facing"));

/** Lays the overlay on the board, and returns the board's box with the size of its em. */
export function cover() {
  const { x, y, width, height } = board().getBoundingClientRect();
  const style = getComputedStyle(board());
  Object.assign(layer.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px`, fontSize: style.fontSize });
  // A game's stylesheet colours its pieces, and so their ghosts.
  layer.className = `motion board-${document.body.dataset.game}`;
  return { x: width / 2, y: height / 2, w: width, h: height, em: parseFloat(style.fontSize) };
}

export function boxOf(element) {
  const [{ x, y, width, height }, origin] = [element, board()].map((each) => each.getBoundingClientRect());
  const turned = element.matches(".facing .far *, .turned");
  return { x: x - origin.x + width / 2, y: y - origin.y + height / 2, w: width, h: height, turned };
}

/** Creates a part of a picture. The stylesheet writes its `words`, so a search of the page skips them. */
export function part(className, words, ...children) {
  const element = Object.assign(document.createElement("div"), { className });
  if (words) element.dataset.words = words;
  element.append(...children.filter(Boolean));
  return element;
}

/** Puts an element into the overlay, centred on the box. */
export function put(element, { x, y, w, h, turned }) {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: w ? `${w}px` : "", height: h ? `${h}px` : "" });
  element.classList.toggle("turned", Boolean(turned));
  return layer.appendChild(element);
}

/** Puts a likeness of a piece into the overlay, or a card's back if the piece has no face. */
export function ghost({ face, letters, box }) {
  const element = part(face ? "ghost" : "ghost face-down", "", face?.cloneNode(true));
  if (letters) element.style.setProperty("--letters", letters);
  return put(element, box);
}

export function animate(element, frames, duration, options) {
  const shown = isStill() ? frames.map(({ translate, scale, rotate, ...rest }) => rest) : frames;
  const animation = element.animate(shown, { duration, ...options });
  animation.playbackRate = rate;
  running.add(animation);
  animation.onfinish = () => running.delete(animation);
  return animation;
}

/** Animates an element of the overlay, and then removes it. */
export function once(element, frames, duration, options) {
  animate(element, frames, duration, { fill: "both", ...options }).addEventListener("finish", () => element.remove());
}

/** Waits by the animations' own clock. It is rejected if the motion is dropped meanwhile. */
export const wait = (duration) => animate(layer, [], duration).finished;

export function setRate(next) {
  rate = next;
  for (const animation of running) animation.playbackRate = rate;
}

export function clear() {
  for (const animation of running) animation.cancel();
  running.clear();
  layer.replaceChildren();
}
