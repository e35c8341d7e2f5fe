// "Use this wording" puts the card's text, with that one sentence replaced, into "Plays as".

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-plays-as]");
  if (!button) return;
  const field = document.getElementById("id_plays_as");
  field.value = button.dataset.playsAs;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.focus();
});
