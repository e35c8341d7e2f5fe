// The casters' board. The hall holds back whatever is newer than the delay, so this only follows it.

import * as motion from "../board/motion.js";
import { warn } from "../hall.js";
import { parseHtml, redraw } from "../redraw.js";
import { request } from "../request.js";

const POLL_MS = 1000;
const page = document.getElementById("cast");
const newsIn = (root) => JSON.parse(root.getElementById("news").textContent);

function draw(html) {
  const next = parseHtml(html);
  const [shown, now] = [newsIn(document), newsIn(next)];
  const goesOn = shown && shown.game === now?.game;
  if (!goesOn) motion.drop();
  const news = goesOn && { own: [], moves: now.moves.filter(({ number }) => number > shown.move) };
  motion.show(() => redraw(page, next.childNodes), news);
}

async function poll() {
  const { status, text } = await request(`${location.pathname}?v=${document.getElementById("stage").dataset.version}`);
  // The hall's own page says why the link no longer works.
  if (status === 403 || status === 404) return location.reload();
  warn(status === 200 || status === 204 ? "" : "The hall cannot be reached just now.");
  setTimeout(poll, POLL_MS);
  if (status === 200) draw(text);
}

setTimeout(poll, POLL_MS);
