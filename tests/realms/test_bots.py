from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.actors import SYSTEM
from accounts.services.merging import merge_players
from games.bots.players import BOTS
from games.core.moves import write_move
from games.core.snapshots import take_snapshot
from games.registry import all_games
from hall.background import HEAVY, route_task
from hall.errors import Conflict
from matches.models import Match
from realms import tasks
from realms.models import BotPlayer, MatchClock
from realms.selectors.play import current_match
from realms.selectors.rankings import win_loss_records
from realms.services.bots import move_bot
from realms.services.practice import play_bot
from realms.services.timeouts import timeout_move
from tests.fixtures.matches import Playing
from tests.fixtures.people import api_for, client_for, who_is
from tests.realms.conftest import let_pass


def let_the_bot_move(table):
    for _ in range(200):
        if not MatchClock.objects.get(pk=table.pk).bot_since:
            return
        move_bot(table.pk)
    pytest.fail("The bot never finished.")


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_a_newcomer_is_playing_a_bot_one_click_from_the_home_page(samples, game):
    samples(game.key)
    client = client_for()
    assert f'action="/online/{game.key}/practice/"' in client.get("/").text
    page = client.post(f"/online/{game.key}/practice/", follow=True)
    newcomer = who_is(client)
    table = Playing(Match.objects.get(), [newcomer])
    assert page.redirect_chain == [(table.url, 302)]

    for _ in range(6):
        let_the_bot_move(table)
        state = table.state
        if state.outcome:  # A short game may be over already.
            break
        assert client.post(f"/online/{game.key}/practice/").url == table.url
        seat = state.setup.seats.index(newcomer.name)
        table.enter(write_move(state, timeout_move(game.rules, state, seat)))
    assert any(line.startswith("Pip the Bot:") for line in table.lines)


def test_a_game_with_a_bot_is_unrated_has_no_clock_and_keeps_nobody_from_the_queue(mythrel, ana):
    table = Playing(play_bot(mythrel, "lookahead", by=ana), [ana])
    let_the_bot_move(table)
    let_pass(3600)
    assert (len(table.lines), current_match(ana.player)) == (1, None)
    assert api_for(ana).get(f"/api/v1{table.url}").json()["seconds_left"] is None
    table.enter("Ana: concede")
    assert (table.match.ladder, list(win_loss_records(mythrel))) == ("", [])


def test_an_old_practice_game_makes_way_for_a_new_one_or_is_cleared_in_a_week(mythrel, ana):
    first, second = (Playing(play_bot(mythrel, "random", by=ana), [ana]) for _ in range(2))
    assert (first.game.finished, second.game.finished) == (True, False)
    let_pass(7 * 24 * 3600)
    assert second.game.finished


def test_a_bot_agrees_to_every_request_that_waits(mythrel, ana):
    table = Playing(play_bot(mythrel, "random", by=ana), [ana])
    for change in ("life 50", "life +1", "life +1"):
        assert table.enter(f"Ana: adjust Ana -> {change}").proposed
    let_the_bot_move(table)
    assert sorted(seat.values["life"] for seat in table.state.seats) == [35, 52]
    assert not table.game.requests.waiting()


def test_an_undo_against_a_bot_takes_back_my_own_move_at_once(mythrel, ana):
    table = Playing(play_bot(mythrel, "random", by=ana), [ana])
    let_the_bot_move(table)
    assert table.shown_to(ana).undoes == ""
    with pytest.raises(ValidationError, match="You have made no move"):
        table.enter("Ana: undo")
    table.enter("Ana: keep", key="kept")
    let_the_bot_move(table)
    before = take_snapshot(table.state)
    table.enter("Ana: end", key="ended")
    let_the_bot_move(table)
    assert table.shown_to(ana).undoes == "ended"
    with pytest.raises(Conflict, match="no longer the last"):
        table.enter("Ana: undo", undoes="kept")
    assert table.enter("Ana: undo", undoes="ended", after="ended").move.undone > 1
    let_the_bot_move(table)
    assert take_snapshot(table.state) == before


def test_a_hand_that_is_kept_while_the_bot_thinks_counts_as_well_as_its_move(
    mythrel, ana, monkeypatch
):
    table = Playing(play_bot(mythrel, "random", by=ana), [ana])
    think = BOTS["random"].move
    with monkeypatch.context() as patched:
        patched.setattr(
            BOTS["random"], "move", lambda *args: table.enter("Ana: keep") and think(*args)
        )
        move_bot(table.pk)
    assert (table.lines[0], len(table.lines)) == ("Ana: keep", 2)


def test_a_bot_drops_its_move_if_the_player_concedes_while_it_thinks(mythrel, ana, monkeypatch):
    table, think = Playing(play_bot(mythrel, "random", by=ana), [ana]), BOTS["random"].move

    def think_too_long(self, *position):
        table.enter("Ana: concede")
        return think(*position)

    monkeypatch.setattr(type(BOTS["random"]), "move", think_too_long)
    move_bot(table.pk)
    assert table.lines == ["Ana: concede"]


def test_bots_think_in_the_heavy_queue_and_a_lost_task_is_sent_again(mythrel, ana, monkeypatch):
    assert route_task(tasks.move_bot.name) == {"queue": HEAVY}
    match, sent = play_bot(mythrel, "random", by=ana), []
    monkeypatch.setattr(tasks.move_bot, "apply_async", lambda args, **_: sent.append(args))
    MatchClock.objects.update(bot_since=timezone.now() - timedelta(minutes=1))
    tasks.wake_bots()
    assert (match.pk,) in sent


def test_a_bot_never_takes_over_a_persons_name_or_history(mythrel, person):
    namesake = person("Pip the Bot")
    assert play_bot(mythrel, "random", by=namesake).side_names == ["Pip the Bot", "Pip the Bot 2"]
    with pytest.raises(ValidationError, match="one of the hall's bots"):
        merge_players(person("Ana").player_id, BotPlayer.objects.get().player_id, by=SYSTEM)
