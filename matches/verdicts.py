"""The verdict on a match record as JSON, for the API and `match_check`."""

from typing import Any

from games.core.judging import JudgedRecord
from hall.refusals import move_refusal

OLD_RECORD = "The record was made under earlier rulings. Upload it, and it opens with every line."
UNREADABLE_VERDICT: dict[str, Any] = {"legal": False, "finished": False, "winners": [], "seats": []}


def verdict_as_json(judged: JudgedRecord) -> dict[str, Any]:
    state, rules, refusal = judged.state, judged.referee.rules, judged.refusal
    error = {"line": judged.line, "message": refusal.message} if refusal else None
    described = move_refusal(refusal).as_json() if refusal else None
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
