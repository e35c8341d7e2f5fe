// Choosing an infraction fills in the penalty that it suggests. The judge can still choose another.

const form = document.getElementById("penalty");

function showSuggestion() {
  for (const hint of form.querySelectorAll("[data-infraction]")) {
    hint.hidden = hint.dataset.infraction !== form.elements.infraction.value;
  }
  return form.querySelector("[data-infraction]:not([hidden])")?.dataset.kind;
}

if (form) {
  showSuggestion();
  form.elements.infraction.addEventListener("change", () => {
    form.elements.kind.value = showSuggestion() ?? "warning";
  });
}
