// The table turns taps into lines of notation. It knows no game: the hall sends the legal moves,
// and a board marks what can be tapped with `data-ref`. docs/adding-a-game.md lists the marks.

import { Outbox } from "../outbox.js";
import { redraw } from "../redraw.js";
import { requestJson } from "../request.js";
import { button, byId } from "./dom.js";
import { label, quote, remaining, splitLine, writeLine } from "./notation.js";
import { Overrides } from "./overrides.js";
import { Picker } from "./picker.js";
import { Position } from "./position.js";
import { drawUnsent } from "./unsent.js";

/** A second tap this soon is a bounce. It would end the next player's turn too. */
const BOUNCE_MS = 500;
const MARGIN_PX = 12;

const position = new Position((moved) => (moved ? moveOn() : draw()));
const picker = new Picker(`${position.url}cards/`, draw);
const overrides = byId("overrides") && new Overrides(enterOverride);
const outbox = new Outbox(position.url, { changed: queueChanged, answered, refused });

/** The seat whose move is being entered, and the marks of what has been tapped for it. */
let speaker = position.data.speaker;
let taps = [];
let refusal = null;
/** Whether anything on the board was lit after the last move. */
let hadChoice = false;
/** A card that was just described, to be picked as soon as the hall knows it. */
let described = "";

const serving = () => Boolean(position.data.playing && position.data.served.length);
const seatRef = (seat = speaker) => position.data.seats[seat].ref;
/** With moves unsent, or the hall out of reach, the offers are stale and taps go unjudged. */
const blind = () => !position.reachable || outbox.entries.some((entry) => entry.waited);

function candidates(refs = taps.map((tap) => tap.ref), seat = speaker) {
  const all = [...(position.data.offers ?? []), ...picker.offers];
  const distinct = new Map(all.filter((o) => o.seat === seat).map((o) => [o.line, o]));
  return [...distinct.values()]
    .map((offer) => ({ ...offer, left: remaining(offer, refs) }))
    .filter((offer) => offer.left);
}

function startOver(seat = speaker) {
  speaker = seat;
  taps = [];
  picker.offers = [];
  picker.close();
  draw();
}

function moveOn() {
  const waited = !hadChoice;
  startOver(position.data.speaker);
  hadChoice = Boolean(document.querySelector(".board .lit"));
  if (waited && position.data.dealt) showLit();
}

/** A long board may have everything that can be tapped off the screen, or under the dock. */
function showLit() {
  const floor = byId("dock").getBoundingClientRect().top;
  const boxes = [...document.querySelectorAll(".board .lit")].map((lit) => lit.getBoundingClientRect());
  const gaps = boxes.map(({ top, bottom }) => Math.min(top - MARGIN_PX, 0) || Math.max(bottom + MARGIN_PX - floor, 0));
  const [least] = gaps.sort((a, b) => Math.abs(a) - Math.abs(b));
  if (Math.abs(least) > MARGIN_PX) scrollBy(0, least);
}

function tap(marks) {
  refusal = null;
  const refs = taps.map((each) => each.ref);
  const leadsOn = (...args) => !blind() && candidates(...args).length > 0;
  if (!serving()) taps = [marks];
  else if (taps.length && leadsOn([...refs, marks.ref])) taps.push(marks);
  else if (refs.includes(marks.ref)) taps = [];
  else if (taps[0]?.verb && !startsAnother(marks)) return enter(unjudged(marks));
  else begin(marks);
  const found = blind() || !serving() ? [] : candidates();
  // One tap on the board only looks at a card. From the picker, it plays it.
  const meant = taps.length > 1 || (taps.length && "picked" in marks);
  if (meant && found.length === 1 && !found[0].left.length) return enter(found[0].line);
  const inPicker = (ref) => picker.choices.querySelector(`[data-ref="${CSS.escape(ref)}"]`);
  if (taps.length && !found.some((offer) => offer.left.some(inPicker))) picker.close();
  draw();
  if (taps.length && !picker.isOpen) showLit();
}

/** The player has changed their mind, rather than aimed at something that is not lit. */
function startsAnother(marks) {
  return "picked" in marks || (!blind() && candidates([marks.ref]).length > 0);
}

function begin(marks) {
  const owner = Number(marks.seat ?? speaker);
  const usable = (seat) => candidates([marks.ref], seat).length > 0;
  if (position.data.served.includes(owner) && !usable(speaker) && (blind() || usable(owner))) {
    speaker = owner;
  }
  taps = [marks];
  if (marks.verb && !blind() && !usable(speaker)) explain(marks);
}

function unjudged(target) {
  const subject = taps.map((each) => each.ref).join(" ");
  return writeLine(seatRef(), taps[0].verb, [subject, target?.ref]);
}

async function explain(marks) {
  const owner = Number(marks.seat ?? speaker);
  const seat = seatRef(position.data.served.includes(owner) ? owner : speaker);
  const line = writeLine(seat, marks.verb, [marks.ref, marks.aim]);
  const answer = await requestJson(`${position.url}why/?${new URLSearchParams({ line })}`);
  if (answer && !answer.ok && taps[0] === marks) refusal = { ...answer.body, line };
  draw();
}

function enter(line, more = {}) {
  const [played] = taps;
  const verb = document.querySelector(".board .piece[data-verb]")?.dataset.verb;
  const ghost = played && "picked" in played && verb && {
    ref: `${seatRef()}/${played.ref}`, name: played.name, seat: speaker, verb,
  };
  // An entry behind another learns what it follows when that one is answered.
  const after = outbox.entries.length ? "" : position.data.key;
  const lastVerbs = document.querySelector("[data-last-verbs]")?.dataset.lastVerbs ?? "end";
  const isLast = lastVerbs.split(" ").includes(splitLine(line)[1].split(" ")[0]);
  const handsOver = blind() && !position.data.dealt && isLast;
  refusal = null;
  outbox.add({ url: `${position.url}move/`, fields: { line, after, ...more }, ghost });
  startOver(handsOver ? (speaker + 1) % position.data.seats.length : speaker);
}

function enterWithText(line, question) {
  const text = prompt(question)?.trim();
  if (text) enter(`${line} ${quote(text)}`);
}

function enterOverride(line, consent, fields) {
  described = fields.name ?? "";
  enter(line, consent);
}

/** Taps on a total add up while the others have yet to agree to the first. */
function adjust({ adjust: what, by }) {
  const line = `${seatRef()}: adjust ${what} `;
  const asked = [position.data.proposal, ...outbox.entries.map((entry) => entry.fields.line)];
  const before = position.data.proposal && asked.at(-1).startsWith(line) ? asked.at(-1) : "";
  const sum = Number(by) + (Number(before.slice(line.length)) || 0);
  enter(`${line}${sum < 0 ? sum : `+${sum}`}`, { agreed: "on" });
}

function answered(body, next) {
  if (next) next.fields.after = body.key;
  position.reachable = true;
  position.show(body.html);
  if (described && !next) pick(described);
  described = "";
}

function refused(entry) {
  position.poll();
  if (entry.waited || outbox.entries.length > 1) return false;
  refusal = { ...entry.refusal, line: entry.fields.line };
  described = "";
  return true;
}

function queueChanged(entries) {
  drawUnsent(entries);
  draw();
}

/** A board's own button may say whose card it is, its verb, and a word that goes `first`. */
function pick(query = "", { seat = speaker, verb, first } = {}) {
  const usual = document.querySelector("[data-pick-verb]")?.dataset.pickVerb ?? "play";
  refusal = null;
  startOver(Number(seat));
  if (first) taps = [{ ref: first, name: label(first), text: "" }];
  picker.open(speaker, verb ?? usual, query);
}

async function post(path, fields = {}) {
  const answer = await requestJson(`${position.url}${path}/`, fields);
  refusal = answer?.ok ? null : (answer?.body ?? { detail: "The hall cannot be reached." });
  if (answer?.ok) position.show(answer.body.html);
  draw();
}

function draw() {
  const found = serving() && !blind() ? candidates() : [];
  const lit = new Set(found.flatMap((offer) => offer.left));
  for (const element of document.querySelectorAll("[data-ref]")) {
    const { ref } = element.dataset;
    element.classList.toggle("lit", lit.has(ref));
    element.classList.toggle("chosen", taps.some((each) => each.ref === ref));
  }
  drawRefusal();
  drawPrompt(found);
  drawControls();
}

function drawRefusal() {
  const box = byId("refusal");
  box.hidden = !refusal;
  box.querySelector("p").textContent = refusal?.detail ?? "";
  box.querySelector("small").textContent = refusal?.note ?? "";
  box.querySelector("[data-action=force]").hidden = refusal?.kind !== "illegal";
  box.querySelector("[data-action=describe]").hidden = !refusal?.unknown_card || position.data.dealt;
}

function drawPrompt(found) {
  const box = byId("prompt");
  box.hidden = !taps.length;
  if (!taps.length) return;
  const whole = found.filter((offer) => !offer.left.length);
  const buttons = whole.map(({ verb, line }) =>
    button(label(whole.length > 1 ? splitLine(line)[1] : verb), { line }, "primary"));
  // What no board shows, such as a mode or a number, is chosen here.
  const shown = (ref) => [...document.querySelectorAll(".lit")].some(
    (element) => element.dataset.ref === ref && element.offsetParent,
  );
  for (const ref of new Set(found.flatMap((offer) => offer.left))) {
    if (!shown(ref)) buttons.push(button(label(ref), { ref, name: ref }, "lit"));
  }
  if (blind() && serving() && taps[0].verb) {
    buttons.push(button(label(taps[0].verb), { line: unjudged() }, "primary"));
  }
  const aiming = found.some((offer) => offer.left.length) ? "Tap what is lit." : "";
  box.querySelector("b").textContent = taps.map((each) => each.name ?? each.ref).join(", ");
  box.querySelector("small").textContent = `${taps.at(-1).text} ${aiming}`;
  redraw(byId("prompt-buttons"), buttons);
}

function drawControls() {
  const { served = [], seats, dealt } = position.data;
  byId("controls").hidden = !served.length;
  if (!served.length) return;
  const chip = (seat) => {
    const element = button(seats[seat].name, { speaker: seat });
    element.setAttribute("aria-pressed", seat === speaker);
    return element;
  };
  redraw(byId("speakers"), serving() && served.length > 1 ? served.map(chip) : []);
  const words = serving() ? wordsOnOffer() : [];
  const word = ({ verb, line, lapses }) =>
    button(label(verb), { say: splitLine(line)[1] }, lapses ? "" : "primary");
  redraw(byId("words"), words.map(word), { focusInstead: () => byId("words").lastElementChild });
  document.querySelector("[data-action=pick]").hidden = dealt || !serving();
}

/** The moves that are only a verb. While blind, any seat's are taken to be this seat's too. */
function wordsOnOffer() {
  const offers = position.data.offers.filter((o) => !o.subjects.length && o.target === null);
  const mine = offers.filter((offer) => offer.seat === speaker || (blind() && !offer.lapses));
  return [...new Map(mine.map((offer) => [offer.verb, offer])).values()];
}

const actions = {
  pick: ({ dataset }) => (picker.isOpen && !dataset.seat ? startOver() : pick("", dataset)),
  clear: () => startOver(),
  dismiss() {
    refusal = null;
    draw();
  },
  overrule: () => overrides.open(position.data, speaker),
  force: () => overrides.open(position.data, speaker, "typed", { line: refusal.line, force: true }),
  describe() {
    const name = refusal?.unknown_card ?? picker.input.value;
    overrides.open(position.data, speaker, "describe", { name });
  },
  resend(element) {
    const row = element.closest("li");
    const line = row.querySelector("input").value;
    outbox.retry(row.dataset.key, { line, after: position.data.key });
  },
  drop(element) {
    outbox.remove(element.closest("li").dataset.key);
    const [next] = outbox.entries;
    if (next) outbox.retry(next.fields.key, { after: position.data.key });
  },
};

let last = { what: "", at: -BOUNCE_MS };

function bounced(what, at) {
  const again = what === last.what && at - last.at < BOUNCE_MS;
  if (!again) last = { what, at };
  return again;
}

document.addEventListener("click", ({ target, timeStamp }) => {
  const element = target.closest("#table button[type=button], #dock button");
  if (!element) return;
  const { action, ask: question, line, post: path, say, ...marks } = element.dataset;
  if (question && !confirm(question)) return;
  const words = say ?? (line && splitLine(line)[1]);
  if (bounced(words ?? path ?? timeStamp, timeStamp)) return;
  if (action) actions[action](element);
  else if (path) post(path, marks);
  else if (line && marks.text) enterWithText(line, marks.text);
  else if (line || say) enter(line ?? `${seatRef()}: ${say}`);
  else if (marks.adjust) adjust(marks);
  else if (marks.speaker) startOver(Number(marks.speaker));
  else if (marks.ref) tap({ ...marks, text: element.title });
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && startOver());

async function sitDown() {
  if (position.data.sit) await post("sit");
  if (position.data.dealt) moveOn();
  else if (serving()) position.data.served.forEach((seat) => picker.fetch(seat));
}

sitDown();
