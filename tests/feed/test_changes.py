"""What the feed tells, and what it never does."""

from threading import Event, Thread

import pytest
from django.db import connection, transaction

from accounts.services import bans, players, privacy
from feed.models import Change
from feed.selectors import latest_id
from feed.services import changes
from games.registry import get_game
from matches.models import Seat
from matches.scores import Score
from matches.services import casual
from matches.services import results as match_results
from tests.fixtures.people import api_for
from tournaments.services import (
    advancing,
    announcements,
    conduct,
    entries,
    events,
    manual_pairing,
    results,
    rounds,
)
from tournaments.services.imports import import_event

pytestmark = pytest.mark.django_db


def read(query=""):
    answer = api_for().get(f"/api/v1/changes/?{query}")
    assert answer.status_code == 200, answer.text
    return answer.json()


class Reader:
    """Follows the feed from now on."""

    def __init__(self):
        self.after = read()["latest"]

    def changes(self):
        page = read(f"after={self.after}&page_size=500")
        self.after = page["latest"]
        return page["results"]

    def kinds(self):
        return [change["kind"] for change in self.changes()]

    def names(self):
        return [(c["kind"], *(e["name"] for e in c["entries"])) for c in self.changes()]


def test_an_event_from_its_making_to_its_finish(day):
    feed, friday = Reader(), day(2)
    assert feed.names() == [("event.created",), ("entry.added", "Ana"), ("entry.added", "Ben")]
    friday.pair("Ana Ben")
    [published] = feed.changes()
    assert (published["kind"], published["event"]) == ("round.published", friday.pk)
    assert (published["round"], published["event_name"]) == (1, "Friday Night")
    friday.score("Ben", 2, 1)
    [result], table = feed.changes(), friday.table("Ben")
    assert (result["kind"], result["table"], result["match"]) == (
        "result.confirmed",
        1,
        table.match_id,
    )
    names = [entry["name"] for entry in result["entries"]]
    assert dict(zip(names, result["result"]["wins"], strict=True)) == {"Ben": 2, "Ana": 1}
    assert names[result["result"]["winner"]] == "Ben"
    events.finish_event(friday.pk, by=friday.by)
    events.reopen_event(friday.pk, by=friday.by)
    events.update_event(friday.pk, by=friday.by, rated=False)
    rounds.take_back_round(friday.round.pk, by=friday.by, discard_results=True)
    events.delete_event(friday.pk, by=friday.by)
    assert feed.kinds() == [
        *("event.finished", "event.reopened", "event.changed", "round.taken_back", "event.deleted")
    ]
    assert {change["event_name"] for change in read()["results"]} == {None}


def test_a_result_is_told_only_when_what_counts_changes(day):
    friday = day(2)
    friday.pair()
    feed, table = Reader(), friday.table("Ana")
    Seat.objects.update(present=True)
    friday.score("Ana", 2, 0, by=friday.actor("Ana"))
    friday.score("Ben", 2, 0, by=friday.actor("Ben"))
    results.withdraw_table(table.pk, by=friday.by)
    reported = friday.score("Ana", 2, 0, by=friday.actor("Ana"))
    assert feed.kinds() == []
    match_results.confirm_result(table.match_id, reported.number, by=friday.actor("Ben"))
    friday.score("Ana", 2, 0)
    assert feed.kinds() == ["result.confirmed"]
    friday.score("Ana", 2, 1)
    results.withdraw_table(table.pk, by=friday.by)
    friday.score("Ana", 1, 1)
    assert [(c["kind"], c["result"] and sorted(c["result"]["wins"])) for c in feed.changes()] == [
        ("result.corrected", [1, 2]),
        ("result.withdrawn", None),
        ("result.confirmed", [1, 1]),
    ]


def test_entries_come_and_go(day):
    friday = day(3, cap=2)
    feed = Reader()
    friday.drop("Ana")
    assert feed.names() == [("entry.dropped", "Ana"), ("entry.admitted", "Cleo")]
    entries.admit(friday.entry("Ana").pk, by=friday.actor("Ana"))
    assert feed.names() == [("entry.waiting", "Ana")]
    entries.remove_entry(friday.entry("Ana").pk, by=friday.by)
    conduct.penalise(friday.entry("Ben").pk, "disqualification", "Cheating", by=friday.by)
    assert feed.names() == [("entry.removed", None), ("entry.disqualified", "Ben")]
    assert "Cheating" not in str(read())


def test_a_ban_is_told_in_each_event_and_takes_the_feeds_lock_last(day, administrator):
    first, second = day(2), day(2)
    feed = Reader()
    bans.ban_player(first.actor("Ana").player_id, "Rude", by=administrator)
    assert [(change["kind"], change["event"]) for change in feed.changes()] == [
        ("entry.disqualified", first.pk),
        ("entry.disqualified", second.pk),
    ]


def test_previews_penalties_and_casual_matches_never_appear(day, ana, judge):
    friday = day(["Cleo", "Dev", "Elif", "Finn"])
    feed, preview = Reader(), friday.preview()
    one, other = (table.entries[0].pk for table in preview.pairings.all())
    manual_pairing.swap_entries(preview.pk, one, other, by=friday.by)
    conduct.penalise(one, "match_loss", "Late", by=friday.by)
    match = casual.start_casual_match(get_game("mythrel"), ["Gus"], by=ana)
    match_results.report_result(match.pk, Score((1, 0)), by=judge)
    assert feed.kinds() == []
    rounds.publish_round(preview.pk, by=friday.by)
    assert feed.kinds() == ["round.published", "result.confirmed"]


def test_a_published_rounds_changed_tables_are_told(day):
    friday = day(6)
    round = friday.pair("Ana Ben", "Cleo Dev", "Elif Finn")
    feed = Reader()
    manual_pairing.swap_entries(
        round.pk, friday.entry("Ana").pk, friday.entry("Dev").pk, by=friday.by
    )
    assert feed.names() == [("round.changed", "Ana", "Ben", "Cleo", "Dev")]


def test_the_cut_to_day_two_is_one_change(day):
    friday = day(6)
    friday.play()
    feed = Reader()
    advancing.advance(friday.pk, top=2, by=friday.by)
    advancing.undo_advance(friday.pk, by=friday.by)
    assert feed.kinds() == ["advance.made", "advance.undone"]


def test_an_undo_tells_of_a_banned_player_who_does_not_come_back(day, administrator):
    friday = day(4)
    friday.play()
    [out, _] = advancing.advance(friday.pk, top=2, by=friday.by).staying_behind
    bans.ban_player(friday.actor(out.entry.name).player_id, "Rude", by=administrator)
    feed = Reader()
    advancing.undo_advance(friday.pk, by=friday.by)
    assert feed.kinds() == ["entry.dropped", "advance.undone"]


def test_an_announcement_has_its_text_while_it_is_up(day):
    friday = day()
    for text in ("Ana, come to the desk", "Lunch"):
        announcements.announce(friday.pk, text, by=friday.by)
    assert [change["text"] for change in read()["results"]] == [None, None, "Lunch"]
    announcements.take_down_announcement(friday.pk, by=friday.by)
    assert "Lunch" not in str(read())


def test_an_import_is_told_in_three_changes(organiser):
    rows = "".join(f"1,Left {n},Right {n},2,0,0\n" for n in range(30))
    sheet = f"round,player,opponent,wins,losses,draws\n{rows}".encode()
    feed = Reader()
    import_event(sheet, get_game("mythrel"), by=organiser)
    assert feed.kinds() == ["event.created", "event.imported", "event.finished"]


def test_a_change_keeps_no_old_name(day, administrator):
    friday = day(2)
    friday.play()
    players.rename_player(friday.actor("Ana").player_id, "Anastasia", by=administrator)
    privacy.erase_player(friday.actor("Ben").player_id, by=administrator)
    told = str(read())
    assert "'Anastasia'" in told
    assert "'Ana'" not in told
    assert "Ben" not in told


def test_it_is_paged_and_narrowed(day):
    _, second = day(3), day(2)
    whole, paged, page = read()["results"], [], read("page_size=3")
    while paged.extend(page["results"]) or page["next"]:
        page = api_for().get(page["next"]).json()
    assert paged == whole
    assert len(whole) == 7
    narrowed = read(f"event={second.pk}&kind=event.created&kind=event.deleted")
    assert narrowed == {"results": [whole[4]], "next": None, "latest": whole[-1]["id"]}
    assert api_for().get("/api/v1/changes/?after=soon").json() == {
        "after": ["A valid integer is required."]
    }


def test_old_changes_go_and_a_reader_who_missed_them_is_told(day, monkeypatch):
    day(5)
    monkeypatch.setattr(changes, "KEPT_CHANGES", 2)
    changes.forget_old_changes()
    last = latest_id()
    assert Change.objects.count() == len(read()["results"]) == 2
    assert len(read(f"after={last - 2}")["results"]) == 2
    assert api_for().get(f"/api/v1/changes/?after={last - 3}").status_code == 410


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_reader_misses_no_change_that_is_slow_to_commit(day):
    slow, quick = day(["Ana", "Ben"]), day(["Cleo", "Dev"])
    slow.pair()
    quick.pair()
    feed, written, may_commit = Reader(), Event(), Event()

    def slowly():
        with transaction.atomic():
            slow.score("Ana", 2, 0)
            written.set()
            may_commit.wait(10)
        connection.close()

    def quickly():
        quick.score("Cleo", 2, 0)
        connection.close()

    threads = [Thread(target=slowly), Thread(target=quickly)]
    threads[0].start()
    assert written.wait(10)
    threads[1].start()
    threads[1].join(0.5)
    seen = feed.changes()
    may_commit.set()
    for thread in threads:
        thread.join()
    assert [change["event"] for change in seen + feed.changes()] == [slow.pk, quick.pk]
