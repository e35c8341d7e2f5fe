// Sends the GET that an operation's page describes, and shows its answer.

const MOST_SHOWN = 100_000;
const [form, curl, status, answer, asMe] = ["try", "curl", "status", "answer", "as-me"].map((id) =>
  document.getElementById(id),
);

function address() {
  let path = form.dataset.path;
  const query = new URLSearchParams();
  for (const input of form.querySelectorAll("[data-place]")) {
    const value = input.value.trim();
    if (!value) continue;
    if (input.dataset.place === "query") query.append(input.name, value);
    else path = path.replace(`{${input.name}}`, encodeURIComponent(value));
  }
  return `${location.origin}${path}${String(query) && "?"}${query}`;
}

function showCommand() {
  const quoted = `'${address().replaceAll("'", "%27")}'`;
  curl.textContent = curl.textContent.replace(/'[^']*'/, () => quoted);
}

async function textOf(response) {
  const type = response.headers.get("Content-Type") ?? "";
  if (response.status === 204) return "";
  if (type.includes("json")) return JSON.stringify(await response.json(), null, 2);
  if (type.startsWith("text/")) return response.text();
  return `A file of type ${type}, ${(await response.blob()).size} bytes long.`;
}

function show(tone, words, text = "") {
  Object.assign(status, { hidden: false, className: `notice ${tone}`, textContent: words });
  answer.textContent = text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}\n…` : text;
  answer.hidden = !text;
}

form?.addEventListener("input", showCommand);
form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    const response = await fetch(address(), { credentials: asMe?.checked ? "same-origin" : "omit" });
    const words = `${response.status} ${response.statusText}`;
    show(response.ok ? "good" : "bad", words, await textOf(response));
  } catch {
    show("bad", "The hall did not answer.");
  }
});
