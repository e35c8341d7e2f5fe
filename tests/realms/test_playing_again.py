"""The bot's deck, rematches, a best of three, and playing on from a replay."""

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.management import call_command

from decks.services.decks import create_deck
from games.core.moves import write_move
from games.registry import all_games
from matches.models import Match
from matches.replay import get_replay
from matches.services.games import start_game
from realms.deck_pool import DeckChoice
from realms.models import Invitation, OnlineSeat
from realms.registry import get_realm
from realms.services.continuing import play_on
from realms.services.invitations import accept_invitation, invite
from realms.services.leaving import leave_match
from realms.services.practice import play_bot
from realms.services.queue import join_queue
from realms.services.rematches import play_again
from realms.services.timeouts import timeout_move
from tests.fixtures.matches import Playing
from tests.fixtures.people import client_for
from tests.realms.conftest import beat
from tests.realms.test_bots import let_the_bot_move


def presets_of(match):
    return [seat.preset for seat in OnlineSeat.objects.filter(bout=match.pk).order_by("pk")]


def invited(game, host, *guests, **terms):
    invitation = invite(game, by=host, **terms)
    for guest in guests:
        invitation = accept_invitation(invitation.secret, by=guest)
    return Playing(invitation.match, [host, *guests])


def test_the_bot_plays_the_chosen_preset_and_keeps_it_for_the_rematch(mythrel, ana):
    client = client_for(ana)
    choices = {"bot": "lookahead", "deck": "preset-Fen Court", "bot_deck": "preset-Ember Rush"}
    client.post("/online/mythrel/", choices)
    first = Match.objects.get()
    assert presets_of(first) == ["Fen Court", "Ember Rush"]
    with pytest.raises(ValidationError, match="that is over"):
        play_again(first.pk, by=ana)
    leave_match(first.pk, by=ana)
    page = client.post(f"/online/matches/{first.pk}/again/", follow=True)
    second = Match.objects.latest("pk")
    assert page.redirect_chain == [(f"/matches/{second.pk}/table/", 302)]
    assert (presets_of(second), second.side_names) == (presets_of(first), first.side_names)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_every_game_has_a_rematch_with_the_same_decks(samples, game, ana):
    samples(game.key)
    first = play_bot(game, "random", by=ana)
    leave_match(first.pk, by=ana)
    second = play_again(first.pk, by=ana)
    assert (second.pk > first.pk, presets_of(second)) == (True, presets_of(first))


def test_the_bot_borrows_only_its_opponents_own_decks(mythrel, ana, ben):
    deck = create_deck(mythrel, "Mine", mythrel.samples.decks[0].text, by=ana)
    match = play_bot(mythrel, "random", bot_choice=DeckChoice(deck), by=ana)
    bots = match.seats.last()
    assert (bots.deck, sorted(bots.lineup)) == (None, sorted(mythrel.samples.decks[0].main))
    with pytest.raises(PermissionDenied):
        play_bot(mythrel, "random", bot_choice=DeckChoice(deck), by=ben)


def test_a_rematch_is_shown_to_the_opponent_and_is_unrated(mythrel, ana, ben, person):
    table = beat(mythrel, "vortex", ana, ben)
    version = table.match.version
    invitation = play_again(table.pk, by=ben)
    assert play_again(table.pk, by=ben) == invitation
    assert table.match.version > version
    assert "Ben would like to play again." in client_for(ana).get(table.url).text
    with pytest.raises(PermissionDenied, match="players of the last match"):
        accept_invitation(invitation.secret, by=person("Cleo"))

    again = play_again(table.pk, by=ana)
    assert play_again(table.pk, by=ben) == again
    assert (again.ladder, presets_of(again)) == ("", presets_of(table.match))


def test_partners_stay_partners_in_whatever_order_they_ask(samples, ana, ben, person):
    cleo, dev = person("Cleo"), person("Dev")
    table = invited(samples("myth"), ana, ben, cleo, dev, seats=4)
    leave_match(table.pk, by=ana)
    *_, again = [play_again(table.pk, by=actor) for actor in (cleo, ana, dev, ben)]
    assert again.side_names == table.match.side_names == ["Ana & Cleo", "Ben & Dev"]


def test_a_best_of_three_keeps_its_players_until_one_has_won_twice(mythrel, ana, ben):
    table = invited(mythrel, ana, ben, best_of=3)
    table.enter("Ben: concede")
    assert table.match.result is None
    with pytest.raises(ValidationError, match="You are playing"):
        join_queue(mythrel, get_realm(mythrel, "origin"), by=ben)
    start_game(table.pk, by=ben)
    table.enter("Ben: concede")
    assert table.match.score.wins == (2, 0)
    assert play_again(table.pk, by=ana).best_of == 3


@pytest.mark.parametrize("in_game_two", [False, True])
def test_leaving_ends_a_best_of_three(in_game_two, mythrel, ana, ben):
    table = invited(mythrel, ana, ben, best_of=3)
    table.enter("Ben: concede")
    if in_game_two:
        start_game(table.pk, by=ana)
    leave_match(table.pk, by=ben)
    assert (table.match.score.wins, table.match.clock.due_at) == ((1, 0), None)


def test_only_two_players_can_play_a_best_of_three(samples, ana):
    with pytest.raises(ValidationError, match="between two players"):
        invite(samples("myth"), seats=4, best_of=3, by=ana)
    assert not Invitation.objects.exists()


SECRET = "4 Moor Giant\n4 Quarry Ox\n4 Mire Basilisk\n18 Tundra Stalker"


def test_playing_on_keeps_my_cards_and_deals_the_opponents_afresh(playing, ana, ben):
    table = playing("mythrel", ana, ben, mode="dealt", decks=SECRET, ladder="origin")
    mine = table.state.setup.seats.index("Ana")
    table.enter("Ana: keep", "Ben: keep")
    with pytest.raises(ValidationError, match="that is over"):
        play_on(get_replay(ana, table.pk, 1, None), 2, mine, by=ana)
    hand = [piece.name for piece in table.state.seats[mine].zones["hand"].pieces]
    table.enter("Ben: concede")

    new = Playing(play_on(get_replay(ana, table.pk, 1, None), 3, mine, by=ana), [ana])
    ours, theirs = (new.state.seats[at].zones for at in (mine, 1 - mine))
    assert (new.match.ladder, new.state.setup.seats[mine]) == ("", "Ana")
    assert [piece.name for piece in ours["hand"].pieces] == hand
    assert theirs["deck"].pool.count("Tundra Stalker") <= 4
    let_the_bot_move(new)
    new.enter(write_move(new.state, timeout_move(new.match.definition.rules, new.state, mine)))
    let_the_bot_move(new)
    assert any(line.startswith("Sage the Bot:") for line in new.lines)

    leave_match(new.pk, by=ana)
    assert client_for(ana).get(f"/matches/{new.pk}/games/1/").status_code == 200
    assert client_for(ana).get(f"/matches/{new.pk}/games/1/download/").status_code == 403
    call_command("match_rejudge", new.pk)
    assert play_again(new.pk, by=ana).pk > new.pk


def test_a_visitor_plays_on_from_a_physical_table_in_any_seat(playing, ana, ben):
    table = playing("mythrel", ana, ben, decks=SECRET + "\n4 Ember Whelp")
    table.enter("Ana: play Ember Whelp", "Ana: attack Ember Whelp -> Ben", "Ben: concede")
    address = f"/online/matches/{table.pk}/games/1/play-on/"
    assert client_for().post(address, {"move": 2, "seat": 0, "eyes": "all"}).status_code == 403
    page = client_for().post(address, {"move": 2, "seat": 0, "eyes": "0"}, follow=True)
    state = Playing(Match.objects.latest("pk"), []).state
    assert "Your move" in page.text
    assert state.seats[1].values["life"] == 33
    assert state.seats[0].zones["deck"].pool.count("Tundra Stalker") <= 4
