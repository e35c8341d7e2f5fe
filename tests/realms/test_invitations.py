from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.models import Player
from games.presets import preset_decks
from matches.models import Match
from realms.deck_pool import DeckChoice
from realms.models import Invitation
from realms.selectors.play import current_match
from realms.services.invitations import accept_invitation, invite
from realms.services.leaving import leave_match
from realms.services.queue import leave_queue
from tests.fixtures.matches import Playing
from tests.fixtures.people import client_for, who_is
from tests.realms.conftest import seconds_left


def test_a_stranger_with_the_link_gives_a_name_and_plays(mythrel, ana):
    host, stranger = client_for(ana), client_for()
    link = host.post("/online/mythrel/", {"invite": "", "deck": "preset-Ember Rush"}).url
    assert "Ana invites you" in stranger.get(link).text
    poll = f"{link}?v={host.get(link).context['version']}"
    assert host.get(poll, headers={"HX-Request": "true"}).status_code == 204

    assert "already plays here" in stranger.post(link, {"name": "ana"}).text
    stranger.post(link, {"name": "Ben"})
    table = Playing(Match.objects.get(), [ana, who_is(stranger)])
    assert (table.match.side_names, table.match.ladder) == (["Ana", "Ben"], "")
    assert host.get(poll, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert host.get(link).url == stranger.get(link).url == table.url
    assert "Every seat is taken" in client_for().post(link, {"name": "Cleo"}).text
    assert seconds_left(table) == 300


def test_a_deck_that_cannot_join_is_refused_and_makes_no_guest(samples, ana):
    game = samples("myth")
    name = preset_decks(game)[0].name
    link = invite(game, DeckChoice(preset=name), by=ana).get_absolute_url()
    page = client_for().post(link, {"name": "Ben", "deck": f"preset-{name}"})
    assert "the same pantheon" in page.text
    assert not Player.objects.filter(name="Ben").exists()


def test_a_larger_table_deals_when_it_is_full_and_plays_on_without_a_leaver(
    samples, ana, ben, person
):
    secret, cleo = invite(samples("challenge"), seats=3, by=ana).secret, person("Cleo")
    for actor in (ana, ben, ben):
        assert accept_invitation(secret, by=actor).match is None
    table = Playing(accept_invitation(secret, by=cleo).match, [ana, ben, cleo])
    leave_match(table.pk, by=ben)
    assert (table.match.score, current_match(ben.player)) == (None, None)
    leave_match(table.pk, by=cleo)
    assert table.match.score.winner == 0


@pytest.mark.parametrize("key", ["myth", "battlegrounds"])
def test_four_players_get_presets_that_may_share_a_table(samples, key, ana, person):
    secret = invite(samples(key), seats=4, by=ana).secret
    *_, last = (accept_invitation(secret, by=person(name)) for name in "BCD")
    assert last.match.side_names == ["Ana & C", "B & D"]


def test_a_table_that_the_game_does_not_have_is_refused(mythrel, ana):
    with pytest.raises(ValidationError, match="seats 2, not 3"):
        invite(mythrel, seats=3, by=ana)


def test_a_link_ends_when_it_is_withdrawn_or_a_day_old(mythrel, ana, ben):
    withdrawn, old = (invite(mythrel, by=actor).get_absolute_url() for actor in (ana, ben))
    leave_queue(by=ana)
    assert [client_for().get(link).status_code for link in (withdrawn, old)] == [404, 200]
    Invitation.objects.update(created_at=timezone.now() - timedelta(hours=25))
    assert client_for().get(old).status_code == 404
