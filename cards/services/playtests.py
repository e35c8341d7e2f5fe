"""Opens a draft set to whoever holds a secret link, and closes it again."""

from django.core.exceptions import ValidationError

from accounts import audit
from accounts.actors import Actor
from accounts.secrets import new_secret
from cards.models import CardSet
from cards.services.sets import changing_own_set


def open_playtest(set_id: int, *, by: Actor) -> CardSet:
    """Give the draft a link. If it has one, that stays."""
    with changing_own_set(set_id, by=by) as (_, card_set):
        if not card_set.is_draft:
            raise ValidationError(f"{card_set} is released, so everyone can see it already.")
        if not card_set.playtest_secret:
            card_set.playtest_secret = new_secret()
            card_set.save(update_fields=["playtest_secret"])
            audit.record(card_set, "set.playtest", f"Made a playtest link for {card_set}.", by=by)
    return card_set


def end_playtest(set_id: int, *, by: Actor) -> None:
    with changing_own_set(set_id, by=by) as (_, card_set):
        if card_set.playtest_secret:
            card_set.playtest_secret = ""
            card_set.save(update_fields=["playtest_secret"])
            audit.record(card_set, "set.playtest", f"Ended the playtest of {card_set}.", by=by)
