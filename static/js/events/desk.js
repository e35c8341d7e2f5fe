// While only results come in, the hall sends the desk just the tables that have changed. The others
// are put back in before the page is morphed.

const tableNumber = (row) => Number(row.dataset.table ?? Number.MAX_SAFE_INTEGER);

document.addEventListener("beforeredraw", ({ detail: next }) => {
  const lists = [...next.querySelectorAll("[data-only-changes]")];
  const changed = new Set(lists.flatMap((list) => [...list.children].map(({ id }) => id)));
  for (const list of lists) {
    const kept = [...document.getElementById(list.id).children].filter(({ id }) => !changed.has(id));
    const rows = [...kept.map((row) => row.cloneNode(true)), ...list.children];
    list.replaceChildren(...rows.sort((one, other) => tableNumber(one) - tableNumber(other)));
    list.removeAttribute("data-only-changes");
  }
});
