"""The one way in which a game's cards, sets and formats change.

A service makes its change inside `changing_cards`. What it did is then worked out, kept as history,
and passed on to decks, events and collections. A preview is that same change, rolled back.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from django.db import transaction

from accounts.actors import Actor
from accounts.permissions import Permission
from cards import hooks
from cards.changes import PoolChanges, PoolSnapshot
from cards.consequences import MAX_LISTED, ChangedItem, Consequences
from cards.models import CardPool
from cards.services.history import record_history
from cards.services.versions import CardUpdate
from games.core.game import AnyGame
from hall.last_steps import atomic_with_last_steps


class _OpenChange(NamedTuple):
    update: CardUpdate
    before: PoolSnapshot
    by: Actor


#: The change that is under way, by game.
_open: ContextVar[dict[str, _OpenChange] | None] = ContextVar("card_changes", default=None)


@contextmanager
def changing_cards(game: AnyGame, to: str, *, by: Actor) -> Iterator[CardUpdate]:
    """Check that `by` may do this, and lock the game's cards for the change."""
    by.require(Permission.EDIT_CARDS, to)
    if (changes := _open.get()) is None:
        with one_change(), changing_cards(game, to, by=by) as update:
            yield update
        return
    if game.key not in changes:
        changes[game.key] = _OpenChange(_lock(game), PoolSnapshot(game), by)
    yield changes[game.key].update


@contextmanager
def one_change(keep: Callable[[Consequences], bool] = lambda _: True) -> Iterator[Consequences]:
    """Treat all that the block does to cards as one change, and roll it back unless `keep` agrees.

    The consequences are filled in when the block ends.
    """
    found, changes = Consequences(), dict[str, _OpenChange]()
    token = _open.set(changes)
    try:
        with atomic_with_last_steps():
            yield found
            for change in changes.values():
                _finish(change, found)
            if not keep(found):
                transaction.set_rollback(True)
    finally:
        _open.reset(token)


def _lock(game: AnyGame) -> CardUpdate:
    CardPool.objects.get_or_create(game=game.key)
    pool = CardPool.objects.select_for_update().get(game=game.key)
    CardPool.objects.filter(pk=pool.pk).update(revision=secrets.token_hex(16))
    return CardUpdate(game, pool.revision)


def _finish(change: _OpenChange, found: Consequences) -> None:
    update = change.update
    changes = PoolChanges(update.game, change.before, update.renamed, update.at)
    if not changes:
        return
    record_history(changes)
    cards = [
        ChangedItem((each.before or each.card).name, differences, each.remark)
        for each in changes.cards
        if (differences := [*each.rewordings, *each.reprints]) or each.remark
    ]
    formats = [
        ChangedItem(each.before.name, each.differences, each.remark)
        for each in changes.formats.values()
        if each.differences or each.remark
    ]
    listed = cards[:MAX_LISTED]
    found.add(Consequences(len(changes.added), listed, len(cards) - len(listed), formats))
    for answer in hooks.cards_changed(changes, change.by):
        found.add(answer or Consequences())
