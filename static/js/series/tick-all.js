// Ticks every box of a list, or none if they are all ticked.

const button = document.querySelector("[data-tick-all]");
const boxes = [...document.querySelectorAll(".tick-boxes input")];
const allTicked = () => boxes.every((box) => box.checked);
const label = () => (button.textContent = allTicked() ? "Tick none" : "Tick all");

button?.addEventListener("click", () => {
  const ticked = !allTicked();
  boxes.forEach((box) => (box.checked = ticked));
  label();
});
button?.form.addEventListener("change", label);
