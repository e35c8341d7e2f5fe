"""The hall's list of infractions."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction

from accounts import audit
from accounts.actors import Actor
from accounts.permissions import Permission
from files.names import clean_text, normalize_name
from hall.revisions import require_revision
from tournaments.models import Infraction, Penalty

Kind = Penalty.Kind
MAX_INFRACTIONS = 200
FIRST_INFRACTIONS = {
    "Broke a rule of the game": Kind.WARNING,
    "Saw a hidden card": Kind.WARNING,
    "Slow play": Kind.WARNING,
    "Marked cards or sleeves": Kind.WARNING,
    "Rude behaviour": Kind.WARNING,
    "Late to the table": Kind.GAME_LOSS,
    "Deck differs from its list": Kind.GAME_LOSS,
    "Help from outside the match": Kind.MATCH_LOSS,
    "Cheating or fixing a result": Kind.DISQUALIFICATION,
    "Threats or harassment": Kind.DISQUALIFICATION,
}


def add_first_infractions() -> None:
    if not Infraction.objects.exists():
        first = (Infraction(name=n, usual_penalty=kind) for n, kind in FIRST_INFRACTIONS.items())
        Infraction.objects.bulk_create(first)


def edits_infractions(actor: Actor) -> bool:
    """Return whether the actor is an organiser or a judge of the hall. An event's duty is less."""
    return actor.has_perm(Permission.CREATE_EVENTS) or actor.has_perm(Permission.JUDGE)


def require_editing_infractions(actor: Actor) -> None:
    if not edits_infractions(actor):
        raise PermissionDenied("You need the organiser or the judge role to change infractions.")


def details_of(infraction: Infraction) -> dict[str, object]:
    return {name: getattr(infraction, name) for name in ("name", "usual_penalty", "retired")}


@transaction.atomic
def add_infraction(*, by: Actor, **details: object) -> Infraction:
    require_editing_infractions(by)
    if Infraction.objects.count() >= MAX_INFRACTIONS:
        raise ValidationError(
            f"The list holds {MAX_INFRACTIONS} infractions. Rename a retired one."
        )
    return _save(Infraction(), details, "Added", by)


@transaction.atomic
def change_infraction(
    infraction_id: int, *, by: Actor, revision: str = "", **details: object
) -> Infraction:
    """Change an infraction. Penalties that were given for it keep the name that it had."""
    require_editing_infractions(by)
    infraction = Infraction.objects.select_for_update(no_key=True).get(pk=infraction_id)
    require_revision(revision, details_of(infraction))
    return _save(infraction, details, f'Changed "{infraction}" to', by)


def _save(infraction: Infraction, details: dict[str, object], verb: str, by: Actor) -> Infraction:
    for field in details_of(infraction).keys() & details:
        setattr(infraction, field, details[field])
    infraction.name = clean_text(infraction.name)
    infraction.clean_fields()
    taken = ValidationError({"name": f'"{infraction}" is on the list already.'})
    others = Infraction.objects.exclude(pk=infraction.pk).values_list("name", flat=True)
    if normalize_name(infraction.name) in map(normalize_name, others):
        raise taken
    try:
        infraction.save()
    except IntegrityError:
        raise taken from None
    state = ", retired" if infraction.retired else ""
    text = f'{verb} "{infraction}": {infraction.get_usual_penalty_display().lower()}{state}.'
    audit.record(infraction, "infraction", text, by=by)
    return infraction
