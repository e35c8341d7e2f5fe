"""Gives every entry of `history.py` an open list, and counts the metagame as a finish would."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.db.models import OuterRef, Subquery

from benchmarks.timing import time_call
from cards.selectors import catalog
from decks.models import CardUse, Deck, DeckVersion
from files.names import normalize_name
from games.registry import get_game
from hall.bulk import insert_rows
from matches.models import Seat
from metagame.services.tallies import count_event
from tournaments.models import Event, Member, Registration

ARCHETYPES, CARDS, CARDS_A_DECK = 40, 400, 15
#: How often a player brings a list that is new, and how many of those are public or like no other.
NEW_LISTS, PUBLIC_LISTS, BREWS = 0.25, 0.2, 0.02


def add_lists() -> list[float]:
    """Return the milliseconds that counting each event took. The events become three a week."""
    chance, events = Random(1), list(Event.objects.order_by("starts_at"))
    real = [card.name for card in catalog(get_game("mythrel")).all()]
    pool = [*real, *(f"Card {n}" for n in range(CARDS))][:CARDS]
    cores = [chance.sample(pool, CARDS_A_DECK) for _ in range(ARCHETYPES)]
    latest, timings = {}, []
    for age, event in zip(range(len(events), 0, -1), events, strict=True):
        with transaction.atomic():
            starts_at = event.starts_at - timedelta(weeks=age / 3)
            Event.objects.filter(pk=event.pk).update(lists_open=True, starts_at=starts_at)
            members = list(event.members.values_list("pk", "player"))
            new = [p for _, p in members if p not in latest or chance.random() < NEW_LISTS]
            lists = [_list(cores, pool, chance) for _ in new]
            latest |= zip(new, _store_decks(new, lists, chance), strict=True)
            _register(event, [(member, latest[player]) for member, player in members])
            event.refresh_from_db()
            timings.append(time_call(count_event, event)[1])
    return timings


def _list(cores: list[list[str]], pool: list[str], chance: Random) -> list[str]:
    if chance.random() < BREWS:
        return chance.sample(pool, CARDS_A_DECK)
    (core,) = chance.choices(cores, [1 / rank for rank in range(1, len(cores) + 1)])
    kept = chance.sample(core, CARDS_A_DECK - chance.randrange(4))
    return [*kept, *chance.sample([n for n in pool if n not in kept], CARDS_A_DECK - len(kept))]


def _store_decks(owners: list[int], lists: list[list[str]], chance: Random) -> list[int]:
    lines = [
        [{"name": name, "count": 2, "sideboard": False, "set": "", "number": ""} for name in names]
        for names in lists
    ]
    shown = [chance.random() < PUBLIC_LISTS for _ in owners]
    decks = Deck.objects.bulk_create(
        Deck(owner_id=owner, game="mythrel", name="Mythrel deck", draft=draft, visibility=seen)
        for owner, draft, public in zip(owners, lines, shown, strict=True)
        for seen in ["public" if public else "private"]
    )
    versions = DeckVersion.objects.bulk_create(
        DeckVersion(deck=deck, number=1, lines=deck.draft, shared=public)
        for deck, public in zip(decks, shown, strict=True)
    )
    own = DeckVersion.objects.filter(deck=OuterRef("pk")).values("pk")
    Deck.objects.filter(pk__in=[deck.pk for deck in decks]).update(latest=Subquery(own))
    uses = [(deck.pk, normalize_name(line["name"])) for deck in decks for line in deck.draft]
    insert_rows(CardUse, ["deck_id", "key"], uses, saved=True)
    return [version.pk for version in versions]


def _register(event: Event, rows: list[tuple[int, int]]) -> None:
    insert_rows(Registration, ["member_id", "version_id"], rows, name="Mythrel deck")
    member = Member.objects.filter(event=event, player=OuterRef("player"))
    seats = Seat.objects.filter(match__pairing__round__event=event)
    seats.update(deck=Subquery(member.values("decks__version")))
