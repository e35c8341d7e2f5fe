"""Each kind of page that no area's own browser test checks, on the demo's data."""

from itertools import cycle

from accounts.actors import Actor
from accounts.models import Player
from cards.models import Printing
from decks.models import Deck
from hall.setup import prepare_hall
from matches.models import Match
from metagame.models import Archetype
from series.models import Series
from server.demo import add_demo
from tests.fixtures.browser import assert_usable
from tournaments.models import Event, Pairing


def under(prefix, *paths):
    return [f"{prefix}{path}" for path in paths]


def pages():
    """What a stranger opens, what Ana does, and what the administrator does."""
    over, running = (
        Event.objects.filter(status="finished").first(),
        Event.objects.get(status="running"),
    )
    entry = running.members.get(player__name="Ana").entry_id
    table = Pairing.objects.filter(round__event=running).first()
    deck = Deck.objects.filter(owner__name="Ana", game="mythrel").first()
    printing = Printing.objects.first()
    archetype = Archetype.objects.first().get_absolute_url()
    stranger = [
        *under("/", "", "sign-in/", "nowhere/", "manual/events/", "counters/"),
        *under("/events/", "", f"{over.pk}/", f"{running.pk}/join/", f"{running.pk}/projector/"),
        *under(f"/events/{over.pk}/", "standings/", "pairings/"),
        "/events/projector/",
        *under("/cards/", f"{printing.card_id}/", "mythrel/formats/", "mythrel/help/"),
        "/ratings/",
        *under("/series/", "", f"{Series.objects.get().pk}/projector/"),
        *under("/metagame/mythrel/", "", "matchups/", "cards/"),
        archetype,
    ]
    player = [
        f"/events/{running.pk}/entries/{entry}/decks/",
        *under("/decks/", "", "new/"),
        *under(f"/decks/{deck.pk}/", "", "odds/", "versions/"),
        *under("/matches/", "", "new/battlegrounds/"),
        Match.objects.filter(games__isnull=False).first().get_absolute_url(),
        "/lab/",
        "/metagame/mythrel/lists/",
    ]
    administrator = [
        *under(
            "/",
            "people/",
            "audit/",
            "backups/",
            "phones/",
            "account/tokens/",
            "events/new/mythrel/",
        ),
        *under(f"/events/{running.pk}/", "players/", "settings/", "log/", f"tables/{table.pk}/"),
        f"/events/{running.pk}/stream/",
        *under(f"/events/{running.pk}/", "judging/", "penalties/"),
        *under(f"/events/{running.pk}/", f"tables/{table.pk}/deck-check/", "deck-lists/"),
        f"/events/{Event.objects.exclude(prizes='').get().pk}/prizes/",
        *under(f"/events/{running.pk}/rounds/1/", "slips/", "arrange/"),
        f"/cards/sets/{printing.set_id}/",
        f"{archetype}edit/",
    ]
    return stranger, player, administrator


def test_every_page_is_usable(visit, administrator):
    prepare_hall()
    add_demo()
    viewers = [None, Actor.of(Player.objects.get(name="Ana")), administrator]
    themes, faults = cycle(["dark", "light"]), {}
    for viewer, paths in zip(viewers, pages(), strict=True):
        # Neighbouring pages are alike, so they get different screens.
        for phone in True, False:
            page = visit("/healthz", viewer, phone=phone)
            for path in paths[phone::2]:
                page.emulate_media(color_scheme=next(themes))
                assert page.goto(path).status == (404 if path == "/nowhere/" else 200), path
                try:
                    assert_usable(page)
                except AssertionError as fault:
                    faults[path] = str(fault)
            page.close()
    assert faults == {}
