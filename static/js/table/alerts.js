// Calls the player when a decision becomes theirs and when their clock is low: in the tab's title,
// and by sound and vibration if they have turned those on in the menu.

const SIGNALS = {
  turn: { notes: [659, 880], pulses: [90, 70, 90] },
  clock: { notes: [440, 440, 349], pulses: [250] },
};
const YOUR_TURN = "Your turn · ";

const chosen = {};
let audio;

function sound(notes) {
  audio ??= new AudioContext();
  // A browser holds sound back until the page has had a tap. Notes must not pile up meanwhile.
  if (audio.state !== "running" && !navigator.userActivation?.isActive) return;
  audio.resume();
  notes.forEach((frequency, order) => {
    const at = audio.currentTime + 0.02 + order * 0.14;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(0.12, at + 0.015).exponentialRampToValueAtTime(0.001, at + 0.55);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.6);
  });
}

export function signal(name, only) {
  const { notes, pulses } = SIGNALS[name];
  if (chosen.sounds && only !== "vibration") sound(notes);
  if (chosen.vibration && only !== "sounds") navigator.vibrate?.(pulses);
}

/** Whether the game waits for a player whose device this is. */
export const isAsked = (table) => Boolean(table.prompt?.seats.some((seat) => table.speaks_for.includes(seat)));

export function alertPlayer(old, table) {
  if (isAsked(table) && !isAsked(old)) signal("turn");
  document.title = (document.hidden && isAsked(table) ? YOUR_TURN : "") + document.title.replace(YOUR_TURN, "");
}

for (const button of document.querySelectorAll("[data-alert]")) {
  const name = button.dataset.alert;
  const choose = (on) => button.setAttribute("aria-pressed", (chosen[name] = on));
  button.hidden = name === "vibration" && !navigator.vibrate;
  try {
    choose(localStorage[name] === "on");
  } catch {
    // A browser that stores nothing starts with both off.
  }
  button.addEventListener("click", () => {
    choose(!chosen[name]);
    signal("turn", name);
    localStorage[name] = chosen[name] ? "on" : "";
  });
}

addEventListener("click", () => chosen.sounds && (audio ??= new AudioContext()).resume());
