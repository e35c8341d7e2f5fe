"""The organisers and judges of one event."""

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.actors import Actor
from accounts.models import Player
from files.names import clean_text, did_you_mean, normalize_name, similar_names
from tournaments.access import require_organiser
from tournaments.models import Event, StaffMember
from tournaments.services.changes import SHARED_PAGES, lock_event, record_change


@transaction.atomic
def add_staff(event_id: int, name: str, duty: str, *, by: Actor) -> StaffMember:
    """Add a player who has a login to the staff, or change their duty."""
    event = lock_event(event_id)
    require_organiser(by, event, "add staff")
    if duty not in StaffMember.Duty.values:
        raise ValidationError({"duty": "A duty is organiser or judge."})
    logins = Player.objects.filter(user__is_active=True)
    player = logins.filter(key=normalize_name(name)).first()
    if player is None:
        hint = did_you_mean(similar_names(name, logins.values_list("name", flat=True)))
        raise ValidationError(
            {"name": f'Staff need a login, and "{clean_text(name)}" has none.{hint}'}
        )
    if duty != StaffMember.Duty.ORGANISER:
        _ensure_another_organiser(event, player.pk)
    staff, _ = event.staff.update_or_create(player=player, defaults={"duty": duty})
    record_change(event, "staff", f"Made {player} {duty} of the event.", by=by, to=SHARED_PAGES)
    return staff


@transaction.atomic
def remove_staff(event_id: int, player_id: int, *, by: Actor) -> None:
    event = lock_event(event_id)
    require_organiser(by, event, "remove staff")
    if staff := {each.player_id: each for each in event.staff.all()}.get(player_id):
        _ensure_another_organiser(event, player_id)
        staff.delete()
        record_change(
            event, "staff", f"Removed {staff.player} as {staff.duty}.", by=by, to=SHARED_PAGES
        )


def _ensure_another_organiser(event: Event, player_id: int) -> None:
    organisers = event.staff.filter(duty=StaffMember.Duty.ORGANISER).values_list(
        "player", flat=True
    )
    if list(organisers) == [player_id]:
        raise ValidationError("An event needs an organiser. Add another first.")
