"""Sharing a run among workers that may be slow, repeated or killed."""

import pytest

from games.registry import get_game
from lab.experiments.plans import decode_plan
from lab.experiments.playing import play
from lab.experiments.totals import decode_totals
from lab.models import Run
from lab.services import batches
from lab.services.batches import current_turn, play_batch, take_turn
from lab.services.runs import cancel_run, delete_run, start_deck_run
from lab.tasks import play_turn
from tests.fixtures.running import at_once

pytestmark = pytest.mark.slow


def claim():
    return take_turn(current_turn())


def assert_each_deal_was_counted_once(run):
    run.refresh_from_db()
    game = get_game(run.game)
    assert (run.state, run.played) == ("finished", run.games)
    assert decode_totals(run.tally) == play(
        game, decode_plan(game, run.plan.data), range(run.deals)
    )


def test_a_batch_that_is_lost_is_played_again_and_one_that_is_late_counts_once(deck, ana, work):
    run = start_deck_run(deck, games=11, by=ana)
    _lost, late, repeated = claim(), claim(), claim()
    play_batch(repeated)
    play_batch(repeated)
    work()
    play_batch(late)
    assert_each_deal_was_counted_once(run)


def test_a_worker_that_was_overtaken_adds_to_what_the_other_wrote(deck, ana, work, monkeypatch):
    run = start_deck_run(deck, games=10, by=ana)
    slow, waiting = claim(), [claim()]

    def overtake(text):
        if waiting:
            play_batch(waiting.pop())
        return decode_totals(text)

    monkeypatch.setattr(batches, "decode_totals", overtake)
    play_batch(slow)
    assert Run.objects.get().played == 4
    work()
    assert_each_deal_was_counted_once(run)


@pytest.mark.django_db(transaction=True)
def test_workers_at_the_same_moment_count_each_deal_once(deck, ana, sent):
    run = start_deck_run(deck, games=24, by=ana)

    def worker():
        while Run.objects.get().is_running:
            if batch := claim():
                play_batch(batch)

    assert at_once(worker, worker, worker) == [None] * 3
    assert_each_deal_was_counted_once(run)


def test_runs_take_turns_and_only_one_message_lives_on(deck, ana, sent):
    long, short = (start_deck_run(deck, games=games, by=ana) for games in (20_000, 10))
    sent.extend([(current_turn(),)] * 5)
    for _ in range(5 + 1):
        play_turn(*sent.popleft())
    assert len(sent) == 1
    assert dict(Run.objects.values_list("pk", "played")) == {long.pk: 2, short.pk: 2}


def test_the_next_turn_is_sent_before_this_one_is_played(deck, ana, sent, monkeypatch):
    start_deck_run(deck, by=ana)
    seen = []
    monkeypatch.setattr("lab.tasks.play_batch", lambda batch: seen.extend(sent))
    play_turn(0)
    assert seen == [(1,)]


@pytest.mark.parametrize(("seconds", "size"), [(1, 20), (100, 1), (0.001, 200)])
def test_a_batch_is_sized_to_take_a_fifth_of_a_second(deck, ana, seconds, size):
    start_deck_run(deck, by=ana)
    Run.objects.update(handed_out=100, played=100, seconds=seconds)
    batch = claim()
    assert (batch.start, batch.stop) == (100, 100 + size)


@pytest.mark.parametrize("stop", [cancel_run, delete_run])
def test_a_stopped_run_takes_no_more_games(deck, ana, work, stop):
    run = start_deck_run(deck, by=ana)
    work(1)
    under_way = claim()
    stop(run.pk, by=ana)
    play_batch(under_way)
    run.refresh_from_db()
    assert (run.state, run.played, claim()) == ("cancelled", 2, None)


def test_a_fault_in_a_game_stops_that_run_alone(deck, ana, work, monkeypatch, caplog):
    for seed in ("broken", "sound"):
        start_deck_run(deck, games=10, seed=seed, by=ana)

    def faulty(game, plan, deals):
        assert plan.seed != "broken"
        return play(game, plan, deals)

    monkeypatch.setattr(batches, "play", faulty)
    work()
    assert [run.state for run in Run.objects.order_by("pk")] == ["failed", "finished"]
    assert "AssertionError" in caplog.text
