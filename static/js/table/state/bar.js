// What a bar of controls says and offers. Each button holds the event that a tap on it sends.

import { isOnItsWay, seatRef } from "./entering.js";
import { capitalize, readable, wordsOf, writeLine } from "./notation.js";
import { canEnterMoves, matchingOffers, offersHold } from "./offers.js";
import { currentVerb, fittingVerbs, lineSoFar } from "./unchecked.js";

const CANCEL = { label: "Cancel", event: { type: "cancel" } };

/** Returns `{sentence, detail, buttons}` for the bar of these seats. `isShown(ref)` asks the board. */
export function describeBar(state, seats, isShown) {
  const { table, move, picker } = state;
  const idle = { sentence: table.prompt?.sentence ?? table.status, detail: table.prompt?.outlook ?? "", buttons: [] };
  if (!canEnterMoves(state)) return idle;
  const isOurs = seats.includes(move.seat);
  const isBegun = isOurs && move.taps.length > 0;
  if (isBegun && !offersHold(state)) return halfMadeUnchecked(state);
  if (isBegun && matchingOffers(state).length) return halfMade(state, isShown);
  if (isOurs && picker) return { sentence: `${table.seats[move.seat].name}: which card?`, buttons: [CANCEL] };
  if (state.ending && !table.dealt) {
    const buttons = [{ label: "Wait", event: { type: "cancel" } }, { label: "End it now", event: { type: "end" }, primary: true, counts: true }];
    return { sentence: "That ends the game, unless someone responds.", buttons };
  }
  if (!offersHold(state)) return betweenUncheckedMoves(state, seats);
  const choices = table.prompt.choices.filter(({ seat, rare, ref }) => !rare && [null, ...seats].includes(seat) && !isShown(ref));
  const playsCards = table.prompt.takes_cards && seats.includes(state.speaker);
  const buttons = [...(playsCards ? [playACard(state.speaker)] : []), ...choices.map((choice) => buttonFor(state, choice))];
  return { ...idle, buttons: buttons.sort((one, other) => Boolean(one.primary) - Boolean(other.primary)) };
}

const playACard = (seat) => ({ label: "Play a card", seat, event: { type: "pick", seat } });

export function buttonFor(state, { seat, label, line, verb, primary, confirm, asks_text: asksText }) {
  const event = line ? { type: "press", line, confirm, asksText } : { type: "pick", seat, verb };
  return { label, seat, primary, event, busy: isOnItsWay(state, line ?? "") };
}

const selection = ({ move }) => move.taps.map((tap) => tap.name ?? readable(tap.ref)).join(", ");

function halfMade(state, isShown) {
  const offers = matchingOffers(state);
  const whole = offers.filter((offer) => !offer.left.length);
  const next = [...new Set(offers.flatMap((offer) => offer.left))];
  const nameOf = ({ verb, line }) => {
    if (whole.filter((offer) => offer.verb === verb).length > 1) return capitalize(readable(wordsOf(line)));
    if (state.table.prompt.choices.some((choice) => choice.ref && choice.line === line)) return "Choose";
    return state.table.verbs.find(({ words }) => words === verb)?.label ?? capitalize(verb);
  };
  // A part of the move that is not on the board, such as a mode or a number, gets a button.
  const unseen = next.filter((ref) => !isShown(ref));
  const isListed = (ref) => state.move.listed.includes(ref) && offers.some(({ subjects }) => subjects.includes(ref));
  const parts = unseen.filter((ref) => !isListed(ref)).map((ref) => ({
    label: capitalize(readable(ref)), primary: !whole.length, event: { type: "tap", marks: { ref, name: readable(ref) } },
  }));
  if (!state.picker && unseen.some(isListed)) parts.push({ label: "Add a card", event: { type: "pick", keep: true } });
  const finishes = whole.map((offer) => ({ label: nameOf(offer), primary: true, event: { type: "press", line: offer.line } }));
  return { sentence: `${selection(state)}: ${nextStep(state, whole, next.filter(isShown), parts)}.`, buttons: [CANCEL, ...parts, ...finishes] };
}

function nextStep({ dragging, move }, whole, lit, parts) {
  if (dragging && lit.length) return "let go on a lit target";
  if (dragging && whole.length && move.taps[0].inHand) return "let go on the board";
  if (lit.length) return whole.length || parts.length ? "tap what is lit, or a button" : "tap a lit target";
  return whole.length + parts.length > 1 ? "choose how" : "confirm, or cancel";
}

function halfMadeUnchecked(state) {
  const { move, table } = state;
  const verb = currentVerb(state);
  const named = `${table.seats[move.seat].name}, ${selection(state)} ${move.detail}`.trim();
  const fromList = !table.dealt && { label: "A card…", event: { type: "pick", keep: true } };
  if (move.adding) return { sentence: `${named}: ${verb.joiner} what?`, buttons: [CANCEL, fromList].filter(Boolean) };
  const aims = verb && verb.target !== "never";
  const others = move.verb || move.detail || move.taps.length > 1 ? [] : fittingVerbs(state).slice(1);
  const details = (!move.detail && verb?.details) || [];
  const buttons = [
    CANCEL,
    verb && verb.target !== "always" && { label: verb.label, primary: true, event: { type: "press", line: lineSoFar(state) } },
    ...others.map(({ words, label }) => ({ label, event: { type: "chooseVerb", verb: words } })),
    verb?.joiner && { label: `${capitalize(verb.joiner)}…`, event: { type: "addSubject" } },
    ...(aims ? ghosts(state) : []),
    ...details.map((detail) => ({ label: capitalize(detail), event: { type: "addDetail", detail } })),
    verb?.target === "maybe" && { label: "At itself", event: { type: "press", line: lineSoFar(state, move.taps[0].ref) } },
    { label: "Type…", event: { type: "overrule", section: "typed", values: { line: lineSoFar(state) } } },
  ];
  const sentence = aims ? `${named}: ${verb.label}. Tap its target or a button.` : `${named}: what does it do?`;
  return { sentence, buttons: buttons.filter(Boolean), scrolls: true };
}

function betweenUncheckedMoves(state, seats) {
  const { table, queue } = state;
  const seat = seats.includes(state.speaker) ? state.speaker : seats[0];
  const bare = table.verbs.filter(({ subject }) => !subject).map(({ words, label }, index) => ({
    label, primary: !index, event: { type: "press", line: writeLine(seatRef(state, seat), words) },
  }));
  const [usual, ...rest] = bare;
  const buttons = table.dealt
    ? table.prompt.choices.map((choice) => buttonFor(state, choice))
    : [playACard(seat), usual, ...ghosts(state), ...rest].filter(Boolean);
  const sentence = queue.some((entry) => entry.held)
    ? "A move was refused: send or drop each of those that wait."
    : `${table.seats[seat].name}: play on. Moves are judged when the hall is back.`;
  return { sentence, buttons, scrolls: true };
}

/** Returns a button for each card whose play is unsent, which stands in for it on the board. */
function ghosts({ queue, table }) {
  if (!table.verbs.some(({ subject }) => subject === "piece")) return [];
  return queue.filter((entry) => entry.ghost).map(({ ghost }) => ({ label: ghost.name, ghost: true, event: { type: "tap", marks: ghost } }));
}
