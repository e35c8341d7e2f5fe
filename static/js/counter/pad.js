// The on-screen counter. Fingers make chords as on the board. For a mouse or a keyboard, blue
// stays down until the next press, and green with red has a button of its own.

const CHORD_MS = 80;

export function watchPads(panel, send) {
  /** For each pad, the colours that have gone down and wait for the rest of their chord. */
  const pendingChords = new Map();

  function press(button) {
    const pad = button.closest("[data-pad]");
    const colours = button.dataset.colours.split(" ");
    if (colours[0] === "blue") return setBlueDown(pad, !isBlueDown(pad));
    if (colours.some((colour) => pendingChords.get(pad)?.colours.has(colour))) sendChord(pad);
    if (!pendingChords.has(pad)) {
      pendingChords.set(pad, { colours: new Set(), timer: setTimeout(sendChord, CHORD_MS, pad) });
    }
    for (const colour of colours) pendingChords.get(pad).colours.add(colour);
  }

  function sendChord(pad) {
    const { colours, timer } = pendingChords.get(pad);
    clearTimeout(timer);
    pendingChords.delete(pad);
    const chord = [...colours].sort();
    if (isBlueDown(pad) && chord.length === 1) chord.push("blue");
    setBlueDown(pad, false);
    send(pad.dataset.pad, chord.join("+"));
  }

  panel.addEventListener("pointerdown", (event) => {
    const button = event.target.closest("[data-colours]");
    if (button && event.button === 0) press(button);
  });
  // A key or a screen reader clicks with no pointer, and then the click's count is 0.
  panel.addEventListener("click", (event) => {
    const button = event.target.closest("[data-colours]");
    if (button && event.detail === 0 && !event.pointerType) press(button);
  });
}

const blue = (pad) => pad.querySelector("[aria-pressed]");
const isBlueDown = (pad) => blue(pad).getAttribute("aria-pressed") === "true";
const setBlueDown = (pad, down) => blue(pad).setAttribute("aria-pressed", down);
