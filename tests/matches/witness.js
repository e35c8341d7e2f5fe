// Watches a table's page for test_random_taps_in_browser.py. It notes each entry that the player
// makes, and what was in view when it left the queue. It can also spoil the next request.

const witness = (window.witness = JSON.parse(sessionStorage.witness ?? '{"entries": {}, "notices": {}}'));
/** The rows of the unsent list that the player has just asked to drop. */
let dropping = [];

function inView(element) {
  const { top, left, bottom, right, height } = element.getBoundingClientRect();
  return height > 0 && top >= -1 && left >= -1 && bottom <= innerHeight + 1 && right <= innerWidth + 1;
}

document.addEventListener("tabledrawn", ({ detail: { queue } }) => {
  const fresh = [...document.querySelectorAll("#notices .notice")].filter((each) => !witness.notices[each.id] && inView(each));
  for (const each of fresh) witness.notices[each.id] = each.querySelector("p").textContent.trim();
  for (const entry of Object.values(witness.entries)) {
    if (entry.told || queue.some(({ fields }) => fields.key === entry.key)) continue;
    entry.told = fresh.map(({ id }) => witness.notices[id]);
    entry.dropped = [entry.key, entry.undoes].some((key) => dropping.includes(`unsent-${key}`));
  }
  for (const { path, fields } of queue) witness.entries[fields.key] = { ...fields, path };
  dropping = [];
  sessionStorage.witness = JSON.stringify(witness);
});

document.addEventListener("click", ({ target }) => {
  const rows = { Drop: [target.closest("li")], "Drop them all": document.querySelectorAll("#unsent li") };
  dropping = [...(rows[target.textContent] ?? [])].map(({ id }) => id);
}, true);

const send = fetch;
window.fetch = async (url, options) => {
  const fault = /\/(move|answer)\/$/.test(url) && window.nextFault;
  if (fault) window.nextFault = null;
  if (fault === "lose the request") throw new TypeError(fault);
  if (fault === "delay the request") await new Promise((done) => setTimeout(done, 400));
  const answer = await send(url, options);
  if (fault === "lose the answer") throw new TypeError(fault);
  if (fault === "delay the answer") await new Promise((done) => setTimeout(done, 400));
  return answer;
};

/** Returns the middle of each of these controls that a finger can reach, and that takes a tap now. */
window.reachable = (selector) =>
  [...document.querySelectorAll(selector)].flatMap((each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    const middle = { x: x + width / 2, y: y + height / 2 };
    const isOpen = each.contains(document.elementFromPoint(middle.x, middle.y));
    return isOpen && !each.matches("[aria-disabled=true], .busy") ? [middle] : [];
  });
