"""Updates events when a player is exported or erased."""

from accounts import audit
from accounts.actors import SYSTEM
from accounts.models import Player
from tournaments.models import DeckCheck, Event, Member, Penalty, StaffMember
from tournaments.services.calls import forget_claims_of
from tournaments.services.entries import drop

REASON_OF_ERASED = "The reason was deleted with the account."


def export_entries(player: Player) -> dict[str, object]:
    members = Member.objects.filter(player=player).select_related("event", "entry")
    return {
        "events": [
            {
                "event": member.event.name,
                "game": member.event.game,
                "starts_at": member.event.starts_at.isoformat(),
                "status": member.entry.status,
                "sides": member.sides,
                "fixed_table": member.entry.fixed_table,
                "paid_at": member.entry.paid_at,
                "prize_given": member.entry.prize_given,
                "decks": [str(registration) for registration in member.decks.all()],
                "penalties": [str(penalty) for penalty in member.entry.penalties.all()],
                "deck_checks": [
                    {"round": check.round, "outcome": check.outcome, "note": check.note}
                    for check in member.entry.deck_checks.all()
                ],
            }
            for member in members.prefetch_related(
                "decks__version", "entry__penalties", "entry__deck_checks"
            )
        ],
        "event_duties": [
            {"event": staff.event.name, "duty": staff.duty}
            for staff in StaffMember.objects.filter(player=player).select_related("event")
        ],
    }


def drop_erased_player(player: Player, old_name: str) -> None:
    """Drop an erased player from unfinished events. Their results stay, under the new name."""
    StaffMember.objects.filter(player=player).delete()
    Penalty.objects.filter(entry__members__player=player).update(
        reason=REASON_OF_ERASED, infraction=None, infraction_name=""
    )
    DeckCheck.objects.filter(entry__members__player=player).delete()
    audit.redact(audit.entries_naming(player).filter(action__in=("penalty", "deck check")), player)
    forget_claims_of(player)
    members = Member.objects.filter(player=player).exclude(event__status=Event.Status.FINISHED)
    for member in members.order_by("event_id"):
        drop(member.entry_id, by=SYSTEM)
