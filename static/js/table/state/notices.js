// What the table has to tell its player: refusals, and how their requests ended.

/** Good news goes by itself. Bad news stays until the player has gone on, and had time to read it. */
const GOOD_MS = 5000;
const READING_MS = 3000;

/** `notice` has a `text`, and may have a `tone`, and the `note` and `line` of a refusal. */
export function tell(state, notice, { key, now }) {
  const others = state.notices.filter(({ text }) => text !== notice.text);
  return { ...state, notices: [...others, { tone: "bad", ...notice, id: `${key}-${others.length}`, at: now }] };
}

export const refusalNotice = ({ detail, note, kind, rule, unknown_card }, line) => ({
  text: detail, note, line, mayForce: kind === "illegal" && rule !== "undo", unknownCard: unknown_card,
});

/** The player has begun something else. An explanation of the last tap goes at once. */
export const goOn = (state) => ({
  ...state,
  notices: state.notices.filter((notice) => !notice.explains).map((notice) => ({ ...notice, passed: true })),
});

export const dismiss = (state, { id }) => ({ ...state, notices: state.notices.filter((notice) => notice.id !== id) });

export function expire(state, { now }) {
  const stays = ({ tone, at, passed }) => (tone === "good" ? now - at < GOOD_MS : !passed || now - at < READING_MS);
  return state.notices.every(stays) ? state : { ...state, notices: state.notices.filter(stays) };
}

/** Tells the player, once, how each of their requests ended. */
export function tellAnswers(state, event) {
  const fresh = (state.table.answered ?? []).filter(({ key }) => !state.told.includes(key));
  if (!fresh.length) return state;
  const told = { ...state, told: [...state.told, ...fresh.map(({ key }) => key)] };
  const tone = (outcome) => (["made", "withdrawn"].includes(outcome) ? "good" : "bad");
  return fresh.reduce((next, { words, outcome }) => tell(next, { text: words, tone: tone(outcome) }, event), told);
}
