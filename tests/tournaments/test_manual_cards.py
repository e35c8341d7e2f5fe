"""A rated online event takes no manual cards."""

import pytest
from django.core.exceptions import ValidationError

from tests.fixtures.manual_cards import make_manual, sample_deck
from tests.fixtures.people import client_for
from tournaments.services import decks, events, rounds


@pytest.fixture
def mythrel(samples):
    return samples("mythrel")


def register(game, event, *names):
    """The name of a card that their decks hold."""
    for name in names:
        actor = event.actor(name)
        deck, card = sample_deck(game, actor)
        decks.register_deck(event.entry(name).pk, actor.player_id, deck, by=actor)
    return card


@pytest.fixture
def manual(mythrel):
    make_manual(mythrel, name := mythrel.samples.decks[0].main[-1])
    return name


def test_a_deck_with_one_is_refused_by_the_cards_name(mythrel, day, manual):
    with pytest.raises(ValidationError, match=f"the manual card {manual}"):
        register(mythrel, day(2, mode="dealt"), "Ana")


@pytest.mark.parametrize(
    ("settings", "change"),
    [({"mode": "dealt", "rated": False}, {"rated": True}), ({"mode": "table"}, {"mode": "dealt"})],
)
def test_another_event_takes_it_and_then_cannot_become_both(mythrel, day, manual, settings, change):
    event = day(2, **settings)
    register(mythrel, event, "Ana")
    with pytest.raises(ValidationError, match="in the decks of Ana"):
        events.update_event(event.pk, by=event.by, **change)


def test_an_event_that_was_played_with_one_cannot_be_rated_afterwards(mythrel, day, manual):
    event = day(2, mode="dealt", rated=False)
    register(mythrel, event, "Ana", "Ben")
    event.play()
    for name in ("Ana", "Ben"):
        entry = event.entry(name)
        decks.withdraw_deck(entry.pk, entry.members.get().decks.get().pk, by=event.by)
    with pytest.raises(ValidationError, match="Ana and Ben"):
        events.update_event(event.pk, by=event.by, rated=True)


def test_an_erratum_before_the_start_holds_it_up_until_the_organiser_decides(mythrel, day):
    event = day(2, mode="dealt")
    name = register(mythrel, event, "Ana", "Ben")
    preview = event.preview()
    make_manual(mythrel, name)
    with pytest.raises(ValidationError, match=r"Ana and Ben.*make the event unrated"):
        rounds.publish_round(preview.pk, by=event.by)
    own_page = f"/events/{event.pk}/entries/{event.entry('Ana').pk}/decks/"
    assert "so it takes no manual cards" in client_for(event.by).get(own_page).text
    events.update_event(event.pk, by=event.by, rated=False)
    assert rounds.publish_round(preview.pk, by=event.by).published


def test_an_erratum_after_the_start_does_not_reach_the_event(mythrel, day):
    event = day(4, mode="dealt")
    name = register(mythrel, event, "Ana", "Ben", "Cleo", "Dev")
    event.play()
    make_manual(mythrel, name)
    event.play()
    assert event.round.number == 2
