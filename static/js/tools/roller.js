// A die roller that draws cards. The page holds the whole deck, so it works with the network down.

const form = document.getElementById("roller");
const outcome = document.getElementById("outcome");
const drawn = document.getElementById("drawn");
const deck = [...document.getElementById("deck").content.children];
let pile = [...deck];

/** Returns a uniform random number from 0 to `sides` - 1. */
function roll(sides) {
  const [number] = crypto.getRandomValues(new Uint32Array(1));
  return number < 2 ** 32 - (2 ** 32 % sides) ? number % sides : roll(sides);
}

function shuffle() {
  pile = [...deck];
  drawn.replaceChildren();
  outcome.textContent = `All ${deck.length} cards are shuffled.`;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const count = Number(form.elements.count.value);
  const putBack = form.elements.replace.checked;
  const ranOut = pile.length < count;
  if (ranOut) shuffle();
  const draw = () => (putBack ? deck[roll(deck.length)] : pile.splice(roll(pile.length), 1)[0]);
  const cards = Array.from({ length: count }, draw);
  const dice = cards.map((card) => Number(card.dataset.die));
  const sum = count > 1 ? ` = ${dice.reduce((a, b) => a + b)}` : "";
  const left = putBack ? "" : ` (${ranOut ? "shuffled anew, " : ""}${pile.length} left)`;
  drawn.replaceChildren(...cards.map((card) => card.cloneNode(true)));
  outcome.textContent = `You rolled ${dice.join(" + ")}${sum}${left}`;
});

form.elements.replace.addEventListener("change", shuffle);
document.getElementById("shuffle").addEventListener("click", shuffle);
