"""A player whose game starts is called to it, and never plays one unawares."""

import re
from functools import partial
from html import unescape

import pytest
from django.core.exceptions import ValidationError

from games.registry import all_games
from hall.polling import version_reader
from matches.models import MoveRequest
from matches.scores import Score
from matches.services.answers import answer_requests
from matches.services.reopening import reopen_game
from matches.services.results import report_result, withdraw_result
from realms.deck_pool import DeckChoice
from realms.models import Ticket
from realms.registry import get_realm
from realms.selectors.play import current_match
from realms.services.invitations import accept_invitation, invite
from realms.services.leaving import leave_match
from realms.services.queue import join_queue
from tests.fixtures.matches import Playing
from tests.fixtures.people import client_for
from tests.realms.conftest import give_scales, meet

CALL = "Your game has started"


def poll_of(page):
    return unescape(re.search(r'data-poll="([^"]+)"', page.text)[1])


def seat_all(game, *actors, **table):
    secret = invite(game, seats=len(actors), by=actors[0], **table).secret
    *_, last = (accept_invitation(secret, by=actor) for actor in actors[1:])
    return Playing(last.match, actors)


def test_a_page_opened_before_the_queue_calls_its_player_until_they_are_out(
    mythrel, ana, ben, django_assert_num_queries
):
    phone = client_for(ana)
    poll = poll_of(phone.get("/decks/"))
    with django_assert_num_queries(2):
        assert phone.get(poll).status_code == 204
    path, query = poll.split("?")
    assert query.endswith(f"&v={version_reader(path)()}")

    table = meet(mythrel, "origin", ana, ben)
    assert table.url in phone.get(poll).text
    assert client_for().get(poll).text.strip() == ""
    assert [CALL in phone.get(url).text for url in ("/cards/", table.url)] == [True, False]
    poll = poll_of(phone.get("/decks/"))
    table.enter("Ana: concede")
    assert CALL not in phone.get(poll).text
    assert CALL in client_for(ben).get("/decks/").text


def test_a_guest_who_sat_down_is_called_when_the_table_fills(samples, ana, ben):
    invitation, phone = invite(samples("challenge"), seats=3, by=ana), client_for()
    assert "data-poll" not in phone.get("/").text
    phone.post(invitation.get_absolute_url(), {"name": "Zed"})
    assert "data-waiting" in phone.get("/online/calls/").text
    accept_invitation(invitation.secret, by=ben)
    assert CALL in phone.get("/online/calls/").text
    assert CALL in client_for(ana).get("/").text


@pytest.mark.parametrize(("mode", "is_called"), [("dealt", True), ("table", False)])
def test_an_events_dealt_match_calls_a_guest_who_holds_only_a_pass(samples, day, mode, is_called):
    samples("mon")
    friday, phones = day(game="mon", mode=mode), [client_for(), client_for()]
    for phone, name in zip(phones, ("Yan", "Zed"), strict=True):
        phone.post(f"/events/{friday.pk}/join/", {"name": name})
    poll = poll_of(phones[0].get("/cards/"))
    friday.pair()
    assert (CALL in phones[0].get(poll).text) == is_called


def test_playing_a_bot_leaves_the_queue_and_calls_nobody(mythrel, ana, ben):
    phone = client_for(ana)
    phone.post("/online/mythrel/", {"realm": "origin"})
    assert "left the queue" in phone.post("/online/mythrel/", {"bot": "random"}, follow=True).text
    join_queue(mythrel, get_realm(mythrel, "origin"), by=ben)
    assert current_match(ben.player) is None
    lobby = phone.get("/online/mythrel/").text
    assert CALL not in lobby
    assert 'data-confirm="Start afresh?' in lobby


def test_a_link_made_again_is_the_same_and_its_guests_keep_their_seats(samples, ana, ben, person):
    game, host, guest = samples("challenge"), client_for(ana), client_for()
    first = invite(game, by=ana)
    link = invite(game, seats=3, by=ana).get_absolute_url()
    guest.post(link, {"name": "Zed"})
    assert invite(game, seats=3, by=ana).get_absolute_url() == link == first.get_absolute_url()
    other = invite(game, by=person("Cleo")).secret
    for ends_it in (
        lambda: invite(game, by=ana),
        lambda: join_queue(game, get_realm(game), by=ana),
        lambda: accept_invitation(other, by=ana),
    ):
        with pytest.raises(ValidationError, match="has Zed seated"):
            ends_it()
    assert [ticket.player.name for ticket in first.tickets.all()] == ["Ana", "Zed"]
    assert "the others lose their seats" in host.get(link).text
    host.post("/online/challenge/waiting/stop/")
    assert "Its host withdrew it" in guest.get(link).text


def test_an_undo_waits_only_for_those_who_still_play(samples, ana, ben, person):
    table = seat_all(samples("challenge"), ana, ben, cleo := person("Cleo"))
    leave_match(table.pk, by=cleo)
    assert table.enter("Ana: undo").proposed
    assert answer_requests(
        table.pk, [MoveRequest.objects.waiting().get().key], agree=True, by=ben
    ).move


@pytest.mark.parametrize("has_been_seated", [True, False])
def test_an_undone_concession_never_puts_a_player_in_two_games(
    mythrel, ana, ben, person, has_been_seated
):
    table, origin, cleo = (
        meet(mythrel, "origin", ana, ben),
        get_realm(mythrel, "origin"),
        person("C"),
    )
    table.enter("Ana: concede", "Ana: undo")
    key = MoveRequest.objects.waiting().get().key
    join_queue(mythrel, origin, by=ana)
    if has_been_seated:
        join_queue(mythrel, origin, by=cleo)
        with pytest.raises(ValidationError, match="Ana is in another game"):
            answer_requests(table.pk, [key], agree=True, by=ben)
    else:
        answer_requests(table.pk, [key], agree=True, by=ben)
        join_queue(mythrel, origin, by=cleo)
        assert current_match(cleo.player) is None
        assert "You are playing in" in Ticket.objects.get(player=ana.player).trouble


@pytest.mark.parametrize(
    "key",
    [g.key for g in all_games() if any(s.seats == 4 and s.team_size == 2 for s in g.seatings)],
)
def test_leaving_a_team_game_warns_of_what_it_does_to_the_partner(samples, key, ana, person):
    game = samples(key)
    teams = next(s for s in game.seatings if s.seats == 4 and s.team_size == 2)
    table = seat_all(game, ana, *map(person, "BCD"), options=dict(teams.options))
    warning = re.search(r"Leave this game\? ([^\"]*)", client_for(ana).get(table.url).text)[1]
    leave_match(table.pk, by=ana)
    assert warning == (
        "That is a loss, for C too."
        if table.game.finished
        else "You are out of it, and the others play on without you."
    )


def test_a_deck_is_offered_only_where_it_can_sit(samples, ana, ben):
    game, phone = samples("battlegrounds"), client_for(ben)
    (value,) = phone.get("/online/battlegrounds/").context["form"].misfits
    assert "Free Company" in value
    for seats in (2, 3):
        link = invite(game, DeckChoice(), seats=seats, by=ana).get_absolute_url()
        assert ("Free Company" in phone.get(link).text) == (seats == 3)


def test_buying_asks_first_and_says_so(mythrel, ana):
    give_scales(ana, 50)
    phone = client_for(ana)
    assert 'data-confirm="Spend' in phone.get("/online/shop/").text
    assert "is yours" in phone.post("/online/shop/", {"buy": "moss-mat"}, follow=True).text


@pytest.mark.parametrize("ending", ["left", "withdrawn", "ruled"])
def test_a_judge_never_puts_a_player_in_two_games(mythrel, ana, ben, judge, person, ending):
    table = meet(mythrel, "origin", ana, ben)
    bring_back = partial(reopen_game, table.pk, 1, by=judge)
    if ending == "ruled":
        report_result(table.pk, Score((1, 0)), by=judge)
        bring_back = partial(withdraw_result, table.pk, by=judge)
    else:
        leave_match(table.pk, by=ben)
    if ending == "withdrawn":
        withdraw_result(table.pk, by=judge)
    other = meet(mythrel, "origin", ana, person("Cleo"))
    with pytest.raises(ValidationError, match="Ana is in another game"):
        bring_back()
    leave_match(other.pk, by=ana)
    bring_back()
    assert current_match(ana.player).pk == table.pk
