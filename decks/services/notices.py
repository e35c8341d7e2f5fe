from collections.abc import Sequence

from django.utils.formats import date_format

from accounts.actors import Actor
from cards.batches import batches
from cards.hooks import CardChange
from decks.lists.lines import DeckList
from decks.models import CardUse, Deck, Notice
from decks.selectors import notices_for
from games.core.game import AnyGame


def notify_of_errata(game: AnyGame, changes: Sequence[CardChange]) -> None:
    """Add a notice to each deck whose draft or latest version holds a changed card."""
    for batch in batches(changes):
        by_key = {change.key: change for change in batch}
        uses = CardUse.objects.filter(key__in=by_key, deck__game=game.key)
        Notice.objects.bulk_create(
            Notice(deck_id=deck_id, card=by_key[key].after.name, text=_erratum_text(by_key[key]))
            for deck_id, key in uses.values_list("deck", "key").distinct()
        )


def _erratum_text(change: CardChange) -> str:
    return f"{change.after.name} changed on {date_format(change.dated, 'j F Y')}. {change.summary}"


def save_list_notes(deck: Deck, found: DeckList) -> None:
    """Add a notice of what the list reader left out or assumed, replacing any earlier one."""
    deck.notices.filter(card="").delete()
    if found.notes:
        deck.notices.create(text="\n".join(found.notes))


def dismiss_notices(ids: Sequence[int], *, by: Actor) -> None:
    by.require_player("dismiss a notice")
    notices_for(by).filter(pk__in=ids).delete()
