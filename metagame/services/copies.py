from django.db import transaction

from accounts.actors import Actor
from decks.models import Deck
from decks.selectors import latest_versions
from decks.services.decks import start_deck
from decks.services.drafts import store_draft
from decks.services.versions import version_draft
from metagame.selectors.lists import get_public_list


@transaction.atomic
def copy_list(registration_id: int, *, by: Actor) -> Deck:
    """Return the actor's private copy of an event's public list. An unchanged one is used again."""
    owner, listed = by.require_player("copy a list"), get_public_list(registration_id)
    event, name, lines = listed.event, listed.name, listed.registration.version.entries
    for earlier in latest_versions(owner, event.definition).filter(deck__name=name):
        if set(earlier.entries) == set(earlier.deck.entries) == set(lines):
            return earlier.deck
    deck = start_deck(event.definition, name, by=by, format_key=event.format)
    store_draft(deck, lines)
    version_draft(deck, f"Copied from {event}")
    return deck
