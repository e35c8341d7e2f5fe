// Writes lines of match notation, and matches taps against the legal moves.

export const quote = (text) => `"${text.replaceAll('"', '""')}"`;

/** Splits a line into the seat's name and the rest. */
export function splitLine(line) {
  const [, seat = "", rest = line] = line.match(/^("(?:[^"]|"")*"|[^:]*):\s*(.*)$/) ?? [];
  return [seat, rest];
}

export function writeLine(seat, verb, [subject, target]) {
  return `${seat}: ${verb} ${subject}${target ? ` -> ${target}` : ""}`;
}

/**
 * Returns the refs that are still to be tapped for an offer, or null if the taps do not lead to it.
 * Subjects may come in any order, and the target comes last.
 */
export function remaining({ subjects, target }, taps) {
  const left = [...subjects];
  for (const [index, ref] of taps.entries()) {
    if (left.includes(ref)) left.splice(left.indexOf(ref), 1);
    else return !left.length && ref === target && index === taps.length - 1 ? [] : null;
  }
  return left.length || target === null ? left : [target];
}

export const label = (verb) =>
  verb === "end" ? "End turn" : verb[0].toUpperCase() + verb.slice(1);
