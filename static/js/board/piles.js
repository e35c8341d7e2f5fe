// A pile is a <details>, which opens by itself. This closes it again: by its button, by Escape,
// by a tap elsewhere, or when another opens.

const openPiles = () => document.querySelectorAll(".board .pile[open]");

function close(pile) {
  const hadFocus = pile.contains(document.activeElement);
  pile.open = false;
  if (hadFocus) pile.querySelector("summary").focus({ preventScroll: true });
}

document.addEventListener("click", ({ target }) => {
  for (const pile of openPiles()) {
    if (target.isConnected && (!pile.contains(target) || target.closest("[data-close]"))) close(pile);
  }
});

// This comes first, so that Escape closes a pile without also cancelling a move.
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !openPiles().length) return;
  openPiles().forEach(close);
  event.stopPropagation();
}, true);
