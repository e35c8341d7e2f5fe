"""What the next game of a match waits for, and what it remembers."""

from collections import Counter

import pytest
from django.core.exceptions import PermissionDenied

from games.core.cards import MemoryCatalog
from games.core.judging import judge_record
from matches import engine
from matches.picker import card_choices
from matches.services.games import sit_down, start_game, use_sideboard
from tests.fixtures.people import client_for

pytestmark = pytest.mark.django_db


def between_games(playing, ana, ben, **settings):
    table = playing("battlegrounds", ana, ben, decks=True, best_of=3, **settings)
    for by in (ana, ben):
        sit_down(table.pk, by=by)
    table.enter("Ben: concede")
    return table


@pytest.mark.parametrize("mode", ["table", "dealt"])
def test_the_next_game_waits_for_a_side_that_is_sideboarding(playing, ana, ben, mode):
    table = between_games(playing, ana, ben, mode=mode)
    answer = client_for(ben).post(f"{table.url}start/", headers=table.redraw)
    assert "Waiting for Ana" in answer.json()["html"]
    assert table.game.number == 1
    deck = table.match.seats.get(player=ana.player).deck
    names = [*deck.names()[1:], deck.names(sideboard=True)[0]]
    use_sideboard(table.pk, Counter(names), by=ana)
    setup = table.state.setup
    assert (table.game.number, list(setup.decks[setup.seats.index("Ana")])) == (2, sorted(names))
    table.enter("Ana: concede")
    assert start_game(table.pk, by=ana).number == 2


def test_the_table_gives_the_score_between_games(playing, ana, ben):
    table = between_games(playing, ana, ben, mode="dealt")
    assert "Best of 3: Ana <b>1</b>, Ben <b>0</b>" in client_for(ben).get(table.url).text


def test_a_player_starts_without_waiting_only_at_a_physical_table(playing, ana, ben):
    assert start_game(between_games(playing, ana, ben).pk, anyway=True, by=ben).number == 2
    with pytest.raises(PermissionDenied, match="when all are ready"):
        start_game(between_games(playing, ana, ben, mode="dealt").pk, anyway=True, by=ben)


def test_the_next_game_knows_a_card_that_was_described(playing, ana, ben):
    table = playing("mythrel", ana, ben, best_of=3)
    table.enter("Ben: define Wrong Ox -> type=creature", "Ben: undo", agreed=True)
    table.enter("Ben: define Mystery Ox -> type=creature, cost=1, attack=2", "Ben: concede")
    start_game(table.pk, by=ana)
    offered = card_choices(ben, table.match, table.game, 0, "g ox").cards
    offered += card_choices(ben, table.match, table.game, 0, "mystery").cards
    assert [card.name for card in offered] == ["Mystery Ox"]
    table.enter("Ben: play Mystery Ox")
    record = engine.load_transcript(table.match, table.game).write(deck_lists=False)
    assert judge_record(record, lambda game: MemoryCatalog()).refusal is None
