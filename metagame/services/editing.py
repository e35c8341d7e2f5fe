"""An editor's changes to archetypes. The log names them by number, as their lists may be closed."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet

from accounts import audit
from accounts.actors import Actor
from accounts.permissions import Permission
from decks.lists.lines import clean_title
from games.registry import get_game
from hall.errors import Conflict
from hall.revisions import require_revision
from metagame.models import Archetype, Play, Variant
from metagame.selectors.archetypes import public_archetypes
from metagame.services.locking import lock_metagame
from metagame.services.names import name_archetypes
from metagame.services.tallies import count_archetypes
from tournaments.results.labels import label_key


@transaction.atomic
def name_archetype(archetype_id: int, name: str, *, by: Actor, revision: str = "") -> Archetype:
    """Give an archetype a name of its own. With a blank one, it is named after its lists again."""
    archetype = _lock(archetype_id, by, "name an archetype")
    require_revision(revision, {"name": archetype.name})
    name = _clean_name(name, "name") if name.strip() else ""
    if name and (other := _holder_of(name, archetype.game)) and other != archetype:
        problem = f'Another archetype is called "{other}". Merge the two, or choose another name.'
        raise ValidationError({"name": problem})
    Archetype.objects.filter(pk=archetype_id).update(
        name=name, key=label_key(name), named=bool(name), edited=True
    )
    name_archetypes(get_game(archetype.game), [archetype_id])
    text = f'Named archetype {archetype_id} "{name}".'
    audit.record(
        archetype, "archetype", text if name else f"Unnamed archetype {archetype_id}.", by=by
    )
    return Archetype.objects.get(pk=archetype_id)


@transaction.atomic
def merge_archetypes(archetype_id: int, into_id: int, *, by: Actor) -> Archetype:
    """Move all of an archetype's lists and labels to another, which is returned."""
    archetype = _lock(archetype_id, by, "merge archetypes")
    others = public_archetypes().filter(game=archetype.game).exclude(pk=archetype_id)
    if (into := others.filter(pk=into_id).first()) is None:
        raise ValidationError({"into": "Choose another archetype of the same game."})
    audit.record(into, "archetype", f"Merged archetype {archetype_id} into {into_id}.", by=by)
    return _move(archetype.variants.all(), archetype, into)


@transaction.atomic
def move_variants(
    archetype_id: int, variant_ids: Collection[int], to: str, *, by: Actor
) -> Archetype:
    """Move some of an archetype's lists and labels to the archetype of that name, or a new one."""
    archetype = _lock(archetype_id, by, "correct an archetype")
    variants = archetype.variants.filter(pk__in=variant_ids, plays__isnull=False).distinct()
    if not variant_ids:
        raise ValidationError({"variants": "Choose at least one list or label."})
    if variants.count() < len(set(variant_ids)):
        raise Conflict(f"Some of these are no longer in {archetype}. Nothing was moved.")
    name = _clean_name(to, "to")
    target = _holder_of(name, archetype.game) or Archetype.objects.create(
        game=archetype.game, name=name, key=label_key(name), named=True
    )
    if target == archetype:
        raise ValidationError({"to": f"They are in {archetype} already. Name another archetype."})
    text = f"Moved {len(set(variant_ids))} of archetype {archetype_id}'s variants to {target.pk}."
    audit.record(target, "archetype", text, by=by)
    return _move(archetype.variants.filter(pk__in=variant_ids), archetype, target)


def _lock(archetype_id: int, by: Actor, to: str) -> Archetype:
    by.require(Permission.EDIT_CARDS, to)
    lock_metagame()
    if (archetype := public_archetypes().filter(pk=archetype_id).first()) is None:
        raise Conflict("This archetype has been merged, or its lists have been closed.")
    return archetype


def _clean_name(name: str, field: str) -> str:
    if not label_key(name := clean_title(name)):
        raise ValidationError({field: "A name needs a letter or a digit."})
    return name


def _holder_of(name: str, game: str) -> Archetype | None:
    """Return the public archetype of this name. A hidden one gives it up, and so stays unknown."""
    same = Archetype.objects.filter(game=game, key=label_key(name))
    same.filter(tallies=None).update(name="", key="", named=False)
    return same.first()


def _move(variants: QuerySet[Variant], source: Archetype, target: Archetype) -> Archetype:
    events = set(Play.objects.filter(variant__in=variants).values_list("tally", flat=True))
    variants.update(archetype=target)
    count_archetypes(sorted(events))
    both = Archetype.objects.filter(pk__in=[source.pk, target.pk])
    both.update(edited=True)
    both.filter(variants=None).delete()
    name_archetypes(get_game(source.game), [source.pk, target.pk])
    return both.get(pk=target.pk)
