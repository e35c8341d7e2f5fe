"""Who gets hints, and how many."""

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from accounts.limits import RateLimit
from hall.errors import RateLimited
from realms.services import hints
from realms.services.hints import ask_for_hint
from realms.services.practice import play_bot
from tests.fixtures.matches import Playing
from tests.fixtures.people import client_for
from tests.realms.conftest import meet


def test_a_hint_is_a_move_that_can_be_entered_while_the_game_waits_for_one(mythrel, ana):
    table = Playing(play_bot(mythrel, "random", by=ana), [ana])
    hint = client_for(ana).get(f"/online/matches/{table.pk}/hint/").json()
    assert "for 3 mana or less" in hint["reason"]
    table.enter(hint["line"], after=hint["after"])
    with pytest.raises(ValidationError, match="the bot’s move"):
        ask_for_hint(table.match, by=ana)
    table.enter("Ana: concede")
    with pytest.raises(ValidationError, match="game is over"):
        ask_for_hint(table.match, by=ana)


def test_there_is_no_hint_against_a_person_or_for_a_spectator(mythrel, ana, ben):
    practice = Playing(play_bot(mythrel, "random", by=ana), [ana])
    table = meet(mythrel, "tranquil", ana, ben)
    for game, asker in ((table, ana), (practice, ben)):
        with pytest.raises(PermissionDenied):
            ask_for_hint(game.match, by=asker)
        assert 'id="hint"' not in client_for(asker).get(game.url).text
    assert 'id="hint"' in client_for(ana).get(practice.url).text


def test_a_busy_hall_gives_hasty_hints_and_one_player_gets_only_so_many(mythrel, ana, monkeypatch):
    match, hasty, find_hint = play_bot(mythrel, "random", by=ana), [], hints.find_hint

    def noting_haste(*arguments, **options):
        hasty.append(options["hasty"])
        return find_hint(*arguments, **options)

    monkeypatch.setattr(hints, "find_hint", noting_haste)
    monkeypatch.setattr(hints, "CAREFUL_HINTS", RateLimit("careful hints", 1, minutes=1))
    monkeypatch.setattr(hints, "HINTS", RateLimit("hints", 2, minutes=1))
    for _ in range(2):
        ask_for_hint(match, by=ana)
    assert hasty == [False, True]
    with pytest.raises(RateLimited):
        ask_for_hint(match, by=ana)
