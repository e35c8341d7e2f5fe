"""Saves the history that came with a set's file. Callers are inside `changing_cards`."""

from typing import Any

from django.core.exceptions import ValidationError

from accounts.actors import Actor
from cards.batches import batches
from cards.carrying import NewHistory, NewLimits, differences_of
from cards.models import CardSet, CardVersion, CarriedErratum, Ruling
from cards.selectors import format_values
from cards.services.formats import save_format
from files.errors import UnreadableInput
from files.names import normalize_name
from games.core.game import AnyGame


def save_history(game: AnyGame, new: NewHistory, *, by: Actor) -> None:
    """Call it once the file's cards are written. Raise UnreadableInput if a format is refused."""
    present = CardVersion.objects.filter(card__game=game.key, ended_at=None)
    cards = {
        key: (pk, number)
        for batch in batches({*new.errata, *(key for key, _ in new.rulings)})
        for key, pk, number in present.filter(card__key__in=batch).values_list(
            "card__key", "card", "number"
        )
    }
    CarriedErratum.objects.bulk_create(
        (
            CarriedErratum(
                card_id=cards[key][0],
                version=cards[key][1] if key in new.explained else None,
                dated=erratum.dated,
                differences=differences_of(erratum),
                remark=erratum.note,
            )
            for key, errata in new.errata.items()
            for erratum in errata
        ),
        batch_size=1000,
    )
    Ruling.objects.bulk_create(
        (
            Ruling(card_id=cards[key][0], dated=r.dated, text=r.text.strip())
            for key, r in new.rulings
        ),
        batch_size=1000,
    )
    for limits in new.formats:
        _save_limits(game, limits, by)


def _save_limits(game: AnyGame, new: NewLimits, by: Actor) -> None:
    """Change the limits of the file's cards, and keep all else about a format that the hall has."""
    values = format_values(game)[new.key] if new.key else _new_format(game, new)
    kept = {
        card: n for card, n in values["limits"].items() if normalize_name(card) not in new.limits
    }
    values["limits"] = kept | {key: n for key, n in new.limits.items() if n is not None}
    try:
        save_format(game, key=new.key, **values, by=by)
    except ValidationError as error:
        raise UnreadableInput(f'The format "{new.source.name}": {error.messages[0]}') from error


def _new_format(game: AnyGame, new: NewLimits) -> dict[str, Any]:
    source = new.source
    released = CardSet.objects.live().filter(game=game.key).exclude(released_at=None)
    sets = released.filter(code__in=source.sets or ()).values_list("code", flat=True)
    return {
        "name": source.name,
        "kinds": source.kinds,
        "sets": None if source.sets is None else list(sets),
        "limits": {},
        "promos_in_total": source.promos_in_total,
    }
