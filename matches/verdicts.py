"""The engine's verdicts as JSON, the same for the table, the API and the commands."""

from typing import Any

from games.core.errors import IllegalMove, Refusal, RuleSource, UnknownCard
from games.core.judging import JudgedRecord

OLD_RECORD = "The record was made under earlier rulings. Upload it, and it opens with every line."
UNREAD: dict[str, Any] = {"legal": False, "finished": False, "winners": [], "seats": []}


def verdict_on(judged: JudgedRecord) -> dict[str, Any]:
    state, rules, refusal = judged.state, judged.referee.rules, judged.refusal
    error = {"line": judged.line, "message": refusal.message} if refusal else None
    described = describe(refusal) if refusal else None
    if described and judged.old_rulings and not judged.is_unreadable:
        described["note"] += f" {OLD_RECORD}"
    winners = state.outcome.winners if state.outcome else ()
    return {
        "legal": refusal is None,
        "error": error,
        "refusal": described,
        "finished": state.outcome is not None,
        "winners": [state.seats[seat].name for seat in winners],
        "seats": [
            {
                "name": seat.name,
                "totals": rules.seat_totals(state, seat.id),
                "in_play": [piece.card.name or "?" for piece in rules.in_play(state, seat.id)],
            }
            for seat in state.seats
        ],
    }


def describe(refusal: Refusal) -> dict[str, Any]:
    described: dict[str, Any] = {"detail": refusal.message, "kind": refusal.kind, "note": ""}
    if isinstance(refusal, IllegalMove):
        whose = "The publisher's rule" if refusal.source is RuleSource.PUBLISHER else "Our ruling"
        note = f"{whose}, on an unofficial sample card." if refusal.sample else f"{whose}."
        described |= {"rule": refusal.rule, "source": refusal.source.value, "note": note}
    if isinstance(refusal, UnknownCard):
        described["unknown_card"] = refusal.name
    return described
