// Keeps a colour picker and its text field in step. Only the text, which may be blank, is sent.

const picker = document.querySelector("[data-picks]");
const field = document.getElementById(picker.dataset.picks);

picker.addEventListener("input", () => {
  field.value = picker.value;
});
field.addEventListener("input", () => {
  if (/^#[0-9a-f]{6}$/i.test(field.value)) picker.value = field.value;
});
