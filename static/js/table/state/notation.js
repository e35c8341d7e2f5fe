// Reads and writes lines of match notation.

export const quote = (text) => `"${text.replaceAll('"', '""')}"`;

/** Splits a line into the seat's name and the rest. */
export function splitLine(line) {
  const [, seat = "", rest = line] = line.match(/^("(?:[^"]|"")*"|[^:]*):\s*(.*)$/) ?? [];
  return [seat, rest];
}

export const wordsOf = (line) => splitLine(line)[1];

export const writeLine = (seat, verb, subject, target) =>
  `${seat}: ${[verb, subject, target && `-> ${target}`].filter(Boolean).join(" ")}`;

export const capitalize = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Returns a line or a reference as people read it: no ids, no quotes, and a real arrow. */
export const readable = (text) =>
  text.replace(/"((?:[^"]|"")*)"|@\d+(?= |$)|->/g, (found, quoted) =>
    quoted?.replaceAll('""', '"') ?? (found === "->" ? "→" : ""));
