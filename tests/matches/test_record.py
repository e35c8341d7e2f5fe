"""The log, the replay and the file say who did what and why, and an upload keeps its words."""

import pytest

from matches.models import Match
from matches.services.answers import answer_requests
from matches.services.games import sit_down
from matches.services.replays import upload_record
from tests.fixtures.people import api_for, client_for
from tests.fixtures.running import run_command

pytestmark = pytest.mark.django_db

ANNOTATED = """Game: mythrel
Title: "The final, #1"
Seats: Ana, Ben
# A <b>cold</b> night.

Ana: play Ember Whelp  # Her best start.
# He had no answer.
Ana: end
Ana: end  # Said twice.
"""


def download(game):
    return client_for().get(f"{game.get_absolute_url()}download/").text


def test_each_line_has_its_author_and_reason_wherever_it_is_read(
    playing, ana, ben, judge, tmp_path
):
    table = playing("mythrel", ana, ben)
    for by in (ana, ben):
        sit_down(table.pk, by=by)
    table.enter("Ana: play Ember Whelp", "Ana: undo")
    for key, agreeing in (("first", ben), ("second", judge)):
        table.enter("Ana: adjust Ben -> life -1", key=key, reason=f"The {key} miscount")
        answer_requests(table.pk, [key], agree=True, by=agreeing)
    table.enter("Ben: adjust Ben -> life 30", "Ana: end", by=judge)
    table.enter("Ben: concede", by=judge, reason="He went home")
    office = f"judge {judge.name}"
    notes = [
        "(by Ana)",
        "The first miscount (asked by Ana, agreed by Ben)",
        f"The second miscount (asked by Ana, agreed by {office})",
        f"The judge's decision (by {office})",
        f"(by {office})",
        f"He went home (by {office})",
    ]
    record = download(table.game)
    assert [line.split("  # ")[1] for line in record.splitlines() if "#" in line] == notes
    (tmp_path / "game.match").write_text(record)
    [verdict] = run_command("match_check", tmp_path / "game.match", "--json").objects
    assert (verdict["legal"], verdict["winners"]) == (True, ["Ana"])

    uploaded = upload_record(record.encode(), by=ana).games.get()
    for url in (table.url, table.game.get_absolute_url(), uploaded.get_absolute_url()):
        page = client_for().get(url).text.replace("&#x27;", "'")
        assert [note for note in notes if f'"ruling">{note}<' not in page] == []
        assert page.count("<del>") == 1
    for game in (table.game, uploaded):
        last = client_for().get(f"{game.get_absolute_url()}frame/", {"move": game.last_number})
        assert last.context["news"]["verdict"] == {"words": "Ana wins", "tone": ""}
    log = api_for().get(f"/api/v1{table.game.get_absolute_url()}").json()["log"]
    assert [entry["by"] for entry in log] == ["", "", *["Ana"] * 3, *[judge.name] * 3]
    assert [entry["number"] for entry in log if entry["rewound"]] == [1]


def test_a_concession_entered_for_another_player_names_who_entered_it(playing, ana, ben):
    table = playing("mythrel", ana, ben)
    table.enter("Ana: end", "Ben: end", "Ben: concede", by=ana)
    assert download(table.game).endswith("Ben: end\nBen: concede  # Agreed at the table (by Ana)\n")


def test_an_upload_keeps_its_title_and_comments_and_is_never_under_way(samples, ana):
    samples("mythrel")
    match = upload_record(ANNOTATED.encode(), by=ana)
    game = match.games.get()
    page = client_for().get(game.get_absolute_url()).text
    for words in (
        "The final, #1",
        "A &lt;b&gt;cold",
        "Her best start.",
        "no answer.",
        "Said twice.",
    ):
        assert words in page
    assert "was not recorded to its end" in client_for().get(match.get_absolute_url()).text
    again = upload_record(download(game).encode(), by=ana)
    assert (again.title, download(again.games.get())) == (match.title, download(game))


def test_an_upload_is_titled_by_its_first_line_or_else_by_its_sides(samples, ana):
    samples("myth")
    text = "Game: myth\nSeats: Ana, Ben, Cleo, Dev\n"
    assert upload_record(f"Club night\n{text}".encode(), by=ana).title == "Club night"
    assert upload_record(text.encode(), by=ana).title == "Ana & Cleo v Ben & Dev"


def test_only_an_upload_is_deleted_and_its_page_asks_first(playing, ana, ben, judge):
    played, uploaded = playing("mythrel", ana, ben), upload_record(ANNOTATED.encode(), by=ana)
    url = uploaded.get_absolute_url()
    assert f'{url}delete/" data-confirm=' in client_for(ana).get(url).text
    assert client_for(judge).post(f"/matches/{played.pk}/delete/").status_code == 403
    client_for(ana).post(f"{url}delete/")
    assert [match.pk for match in Match.objects.all()] == [played.pk]


def test_a_link_to_every_card_shows_others_the_game_and_says_why(playing, ana, ben):
    url = playing("mythrel", ana, ben, mode="dealt").game.get_absolute_url()
    answer = client_for().get(f"{url}?eyes=all")
    assert (answer.status_code, answer.context["replay"].eyes) == (200, "")
    assert "Every card shows only when" in answer.text
