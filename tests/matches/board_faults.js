// Puts a board on the page's stage, and returns what is out of view, covered, broken or too small.
(html) => {
  const stage = document.querySelector(".stage");
  stage.innerHTML = html;
  const faults = [];
  const fault = (element, what) => faults.push(`${(element.ariaLabel ?? element.textContent).trim().slice(0, 30)} ${what}`);
  const box = (element) => element.getBoundingClientRect();
  const shown = (selector) => [...stage.querySelectorAll(selector)].filter((each) => box(each).width);
  const inside = (a, b) => a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");
  if (!inside(box(stage), new DOMRect(0, 0, innerWidth, innerHeight))) faults.push("the stage is off the screen");
  const board = stage.querySelector(".board");
  if (board.scrollHeight > board.clientHeight) faults.push("the board scrolls");
  const inRows = stage.querySelectorAll(".zone .piece").length;
  if (inRows < 8 || shown(".zone .piece").length < inRows) faults.push("pieces are missing");

  const parts = shown(".piece, .zone .face-down, .player, .total, summary, .turn-sign, .phases, .samples");
  const boxes = parts.map(box);
  parts.forEach((part, index) => {
    const own = boxes[index];
    if (!inside(own, box(part.closest(".zone") ?? stage))) fault(part, "is clipped");
    if (boxes.some((other, at) => at > index && overlap(own, other))) fault(part, "overlaps another part");
    if (!part.contains(document.elementFromPoint(own.x + own.width / 2, own.y + own.height / 2))) fault(part, "is covered");
    if (part.matches(".piece") && Math.min(own.width, own.height) < 22) fault(part, "is tiny");
  });
  for (const button of shown("[data-adjust]")) {
    if (box(button).width < 32 || box(button).height < 40) fault(button, "is hard to tap");
  }

  for (const name of shown(".name > span")) {
    if (name.scrollWidth > name.clientWidth + 1 || name.scrollHeight > name.clientHeight + 1) fault(name, "is cut off");
    if (!inside(box(name), box(name.closest("button")))) fault(name, "leaves its piece");
    const size = parseFloat(getComputedStyle(name).fontSize);
    if (size < 6) fault(name, `is ${size.toFixed(1)} px`);
    for (const word of name.textContent.matchAll(/[\p{Script=Latin}'’]+/gu)) {
      const range = new Range();
      range.setStart(name.firstChild, word.index);
      range.setEnd(name.firstChild, word.index + word[0].length);
      if (range.getClientRects().length > 1) fault(name, `breaks in "${word[0]}"`);
    }
  }
  return faults;
};
