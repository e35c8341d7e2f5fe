// Round clocks. They count down from the time left that the hall sent, so a phone's clock may be
// wrong.

export function tickClocks() {
  for (const clock of document.querySelectorAll(".clock[data-left]")) {
    // A redraw removes this mark. Date.now() goes on while a phone sleeps; performance.now() does not.
    clock.dataset.seenAt ??= Date.now();
    const passed = clock.dataset.state === "running" ? (Date.now() - clock.dataset.seenAt) / 1000 : 0;
    const left = Math.ceil(clock.dataset.left - passed);
    const seconds = String(Math.abs(left) % 60).padStart(2, "0");
    const text = `${left < 0 ? "+" : ""}${Math.floor(Math.abs(left) / 60)}:${seconds}`;
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("low", left > 0 && left <= 300);
    clock.classList.toggle("up", left <= 0);
    clock.closest(".ticket")?.classList.toggle("time-is-up", left <= 0);
  }
}

setInterval(tickClocks, 250);
