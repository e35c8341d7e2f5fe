"""Makes the tallies and the archetypes' names follow a card's new name."""

import sys
from functools import partial

from accounts.actors import Actor
from cards.changes import PoolChanges
from files.names import normalize_name
from hall.bulk import update_rows
from hall.last_steps import do_last
from metagame.models import Archetype, CardTally
from metagame.services.locking import lock_metagame
from metagame.services.names import name_archetypes


def follow_renames(changes: PoolChanges, by: Actor) -> None:
    if changes.renames:
        do_last(partial(_rename, changes), order=sys.maxsize)


def _rename(changes: PoolChanges) -> None:
    lock_metagame()
    game, renames = changes.game, changes.renames
    rows = CardTally.objects.filter(tally__event__game=game.key, key__in=renames)
    renamed = {
        pk: (normalize_name(renames[key]), renames[key])
        for pk, key in rows.values_list("pk", "key")
    }
    update_rows(CardTally, ["key", "name"], renamed)
    if renamed:
        archetypes = Archetype.objects.filter(game=game.key)
        name_archetypes(game, set(archetypes.values_list("pk", flat=True)))
