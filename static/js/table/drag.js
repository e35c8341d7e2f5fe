// Dragging a card from the hand, or a piece at its target. The reducer sees a `grab` and a `letGo`.

import { make, marksOf } from "./dom.js";

const START_PX = 10;

export function enableDragging(dispatch) {
  let press = null;
  let follower = null;
  let endedAt = -Infinity;

  function end(event) {
    if (follower) {
      follower.remove();
      endedAt = performance.now();
      dispatch({ type: "letGo", ...event });
    }
    press = follower = null;
  }

  addEventListener("pointerdown", ({ target, isPrimary, button, clientX, clientY }) => {
    if (!isPrimary) return;
    end({ onBoard: false });
    const piece = button === 0 && target.closest(".board [data-ref]:is([data-verb], .lit):not(.player)");
    press = piece ? { piece, x: clientX, y: clientY } : null;
  });

  addEventListener("pointermove", ({ isPrimary, clientX: x, clientY: y }) => {
    if (!press || !isPrimary) return;
    if (!follower && Math.hypot(x - press.x, y - press.y) > START_PX) {
      const marks = marksOf(press.piece);
      follower = marks.inHand ? carry(press) : aim(press);
      dispatch({ type: "grab", marks });
    }
    follower?.moveTo(x, y);
  });

  addEventListener("pointerup", ({ isPrimary, clientX, clientY }) => {
    if (!isPrimary) return;
    const under = document.elementFromPoint(clientX, clientY);
    const over = under?.closest(".board [data-ref]");
    // A card may be dropped on another of the hand that it is played with.
    const onBoard = Boolean(under?.closest(".board") && (!under.closest(".hand") || over?.matches(".lit")));
    end({ onBoard, over: over && marksOf(over) });
  });

  addEventListener("pointercancel", () => end({ onBoard: false }));
  addEventListener("dragstart", (event) => event.target.closest?.(".board") && event.preventDefault());
  // The browser follows a drag with a click.
  addEventListener("click", (event) => performance.now() - endedAt < 50 && event.stopPropagation(), true);
}

/** A picture of the card follows the pointer, leaning the way that it moves. */
function carry({ piece, x: fromX }) {
  const { width, height } = piece.getBoundingClientRect();
  const picture = piece.querySelector("img")?.cloneNode();
  const card = make("div", { className: "carried" }, picture, make("b", {}, piece.dataset.name));
  Object.assign(card.style, { width: `${Math.max(width, 72)}px`, height: `${Math.max(height, 100)}px` });
  document.body.append(card);
  return {
    moveTo(x, y) {
      const lean = Math.max(-12, Math.min(12, (x - fromX) / 12));
      card.style.transform = `translate(${x}px, ${y}px) translate(-50%, -70%) rotate(${lean}deg)`;
    },
    remove: () => card.remove(),
  };
}

/** An arrow runs from the piece to the pointer. */
function aim({ piece }) {
  const { left, top, width, height } = piece.getBoundingClientRect();
  const [fromX, fromY] = [left + width / 2, top + height / 2];
  const arrow = make("div", { className: "aiming" });
  document.body.append(arrow);
  return {
    moveTo(x, y) {
      arrow.style.width = `${Math.hypot(x - fromX, y - fromY)}px`;
      arrow.style.transform = `translate(${fromX}px, ${fromY}px) rotate(${Math.atan2(y - fromY, x - fromX)}rad)`;
    },
    remove: () => arrow.remove(),
  };
}
