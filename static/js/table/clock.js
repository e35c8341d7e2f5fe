// The turn clock. The hall says how long is left, so a phone's own clock may be wrong.

let endsAt = 0;

export function setClock() {
  endsAt = performance.now() + 1000 * document.querySelector(".turn-clock")?.dataset.seconds;
  tick();
}

function tick() {
  const clock = document.querySelector(".turn-clock");
  if (!clock) return;
  const left = Math.max(0, Math.ceil((endsAt - performance.now()) / 1000));
  clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  clock.classList.toggle("low", left <= 10);
}

setInterval(tick, 250);
