import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from accounts.actors import SPECTATOR
from accounts.models import Player
from files.errors import UnreadableInput
from games.registry import get_game
from matches.models import Match
from matches.scores import Score
from ratings.services.rating import update_ratings
from tests.fixtures.browser import assert_usable
from tests.fixtures.events import Day
from tests.fixtures.people import api_for, client_for
from tests.fixtures.ratings import from_scratch, ratings_now
from tests.fixtures.running import run_command
from tournaments.models import Event, Registration
from tournaments.selectors.bracket import bracket_of
from tournaments.selectors.exports import export_event, exported_standings
from tournaments.services import arrangements, decks, events, results
from tournaments.services.imports import import_event

pytestmark = pytest.mark.django_db

HEADER = "round,player,opponent,wins,losses,draws\n"
RESULTS = f"""{HEADER}1,Ana,Ben,2,1,0
1,Cleo,Dev,2,0,0
1,Elif,,0,2,0
1,Finn,,2,0,0
2,Ana,Cleo,2,0,0
2,Ben,Dev,1,1,1
2,Elif,,2,0,0
"""


@pytest.fixture
def run(tmp_path):
    def imported(text, *options):
        path = tmp_path / "Spring Open.csv"
        path.write_text(text, encoding="utf-8")
        return run_command("event_import", path, "--game", "mythrel", *options)

    return imported


def test_the_command_gives_points_and_unrounded_tiebreakers(run):
    ran = run(RESULTS, "--json")
    [answer] = ran.objects
    assert (ran.exit, answer["error"], answer["pairings"], answer["byes"]) == (0, None, [], [])
    assert [tuple(row.values()) for row in answer["standings"]] == [
        (1, "Ana", 6, 5 / 12, 4 / 5, 4 / 9),
        (2, "Cleo", 3, 2 / 3, 1 / 2, 17 / 30),
        (3, "Finn", 3, 1 / 3, 1, 1 / 3),
        (4, "Elif", 3, 1 / 3, 1 / 2, 1 / 3),
        (5, "Ben", 1, 2 / 3, 7 / 18, 17 / 30),
        (6, "Dev", 1, 5 / 12, 1 / 3, 4 / 9),
    ]
    event = Event.objects.get()
    assert (event.name, event.finished) == ("Spring Open", True)


def test_for_people_it_prints_a_table(run):
    assert "   1  Ana          6   41.67%   80.00%   44.44%" in run(RESULTS).out


def test_one_more_round_leaves_out_the_dropped_and_repeats_nothing(run):
    [answer] = run(RESULTS, "--json", "--pair").objects
    assert answer["byes"] == ["Dev"]
    tables = [(row["table"], set(row["players"])) for row in answer["pairings"]]
    assert tables == [(1, {"Ana", "Elif"}), (2, {"Cleo", "Ben"})]


def test_the_same_results_give_the_same_lots_and_round_in_any_order(run):
    rows = [f"1,A{n},B{n},2,0,0\n" for n in range(6)]
    one, other = (
        run(HEADER + "".join(r), "--json", "--pair").objects[0] for r in (rows, rows[::-1])
    )
    assert (one["standings"], one["pairings"]) == (other["standings"], other["pairings"])


def test_players_are_found_by_name(run, ana):
    [answer] = run(RESULTS.replace("Ana", " ANA"), "--json").objects
    assert answer["newcomers"] == ["Ben", "Cleo", "Dev", "Elif", "Finn"]
    assert ana.player.seats.count() == 2


def test_results_are_rated_only_if_asked_and_then_round_by_round(run):
    run(RESULTS)
    assert update_ratings() == 0
    run(HEADER + "2,Ben,Ana,2,0,0\n1,Ana,Ben,2,0,0\n1,Cleo,,2,0,0\n", "--rated")
    assert ratings_now() == {}
    update_ratings()
    assert ratings_now() == from_scratch()
    assert ratings_now() == {"Ana": 1199.247, "Ben": 1199.983}


def test_one_long_match_does_not_lengthen_the_event(run):
    assert run(RESULTS.replace("Cleo,Dev,2", "Cleo,Dev,3")).exit == 0
    assert Event.objects.get().best_of == 3
    assert sorted(Match.objects.values_list("best_of", flat=True)) == [3, 3, 3, 5]


def test_an_unreadable_file_names_its_line_and_saves_nothing(run):
    ran = run(RESULTS + "2,Finn,Ana,2,0,0\n", "--json")
    assert (ran.exit, ran.objects[0]["error"]["line"], ran.objects[0]["standings"]) == (2, 9, [])
    assert "Spring Open.csv, line 9" in ran.err
    assert not Player.objects.exists()


def test_a_round_that_cannot_be_paired_undoes_the_import(run):
    ran = run(HEADER + "1,Ana,Ben,2,0,0\n2,Ana,,2,0,0\n", "--pair")
    assert (ran.exit, "needs two entries" in ran.err) == (2, True)
    assert not Event.objects.exists()
    assert not Player.objects.exists()


def carried_over(source, kind):
    _, content = export_event(source.event, kind, by=source.by)
    imported = import_event(content, source.event.definition, by=source.by)
    assert all("has the event already" in warning for warning in imported.warnings)
    return Day(imported.event, source.by)


def figures(day):
    return {row.pop("player"): row | {"rank": 0} for row in exported_standings(day.event)}


def busy_swiss(day):
    made = day(7)
    arrangements.arrange_entry(made.entry("Ana").pk, by=made.by, awarded_byes=[1], fixed_table=9)
    made.play()
    made.drop("Ben")
    made.enter("Zoë")
    made.pair()
    results.report_table(made.round.pairings.first().pk, Score((0, 0), forfeit=True), by=made.by)
    return made


def played(rounds, *arguments, **settings):
    def make(day):
        made = day(*arguments, **settings)
        made.play(rounds)
        return made

    return make


SHAPES = {
    "mid-round, with a drop, a late entry and a no-show": busy_swiss,
    "a cut with byes": played(3, 7, planned_rounds=2, cut_size=6),
    "double elimination": played(2, 5, structure="double"),
    "sides": played(2, 4, game="battlegrounds"),
    "pods": played(2, 7, game="challenge", table_size=4, best_of=1),
    "teams": played(1, ["Ana & Ben", "Cleo & Dev", "Elif & Finn"], game="myth", team_size=2),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_an_exported_event_imports_as_the_same_event(day, shape):
    source = SHAPES[shape](day)
    for kind in ("json", "csv"):
        copy = carried_over(source, kind)
        assert (
            export_event(copy.event, kind, by=copy.by)[1]
            == export_event(source.event, kind, by=copy.by)[1]
        )
        assert figures(copy) == figures(source)
        if bracket := bracket_of(source.event):
            assert [b.state for b in bracket_of(copy.event).matches] == [
                b.state for b in bracket.matches
            ]


def test_an_event_goes_on_from_its_document(day):
    source = played(3, 7, planned_rounds=2, cut_size=6)(day)
    copy = carried_over(source, "json")
    assert copy.seating(copy.play()) == source.seating(source.play())


def test_decks_travel_with_an_event_but_hidden_lists_stay_hidden(day, samples):
    deck = samples("mythrel").samples.decks[0].text
    source = day(2)
    entry = source.entry("Ana")
    original = decks.register_list(entry.pk, entry.members.get().player_id, deck, by=source.by)
    source.play()
    assert b'"decks"' not in export_event(source.event, "json", by=SPECTATOR)[1]
    copy = Registration.objects.get(member__event=carried_over(source, "json").event)
    assert copy.version.names() == original.version.names()
    events.finish_event(source.pk, by=source.by, open_lists=True)
    assert b'"decks"' in export_event(source.event, "json", by=SPECTATOR)[1]


def document_of(source):
    return json.loads(export_event(source.event, "json", by=source.by)[1])


def test_a_deck_that_this_hall_refuses_is_left_out_with_a_warning(day, organiser):
    document = document_of(played(1, 2)(day))
    document["entries"][0]["players"][0]["decks"] = [{"name": "Tiny", "cards": "1 Cinder Pup"}]
    imported = import_event(json.dumps(document).encode(), get_game("mythrel"), by=organiser)
    assert 'The deck "Tiny" of Ana was left out' in imported.warnings[-1]


@pytest.mark.parametrize(
    "setting", [{"starts_at": 5}, {"best_of": {}}, {"options": "x"}, {"cap": True}, {"by": "me"}]
)
def test_a_bad_setting_is_refused_by_name(day, organiser, setting):
    document = document_of(day(2))
    document["settings"] |= setting
    with pytest.raises(UnreadableInput, match=next(iter(setting))):
        import_event(json.dumps(document).encode(), get_game("mythrel"), by=organiser)


def test_a_preview_is_not_exported(day):
    source = day(4)
    source.preview()
    assert document_of(source)["rounds"] == []


def test_the_api_imports_for_organisers_and_exports_to_all(organiser, ben):
    asked = {"game": "mythrel", "text": RESULTS, "name": 'Spring "Open"', "pair": True}
    assert api_for(ben).post("/api/v1/events/import/", asked).status_code == 403
    answer = api_for(organiser).post("/api/v1/events/import/", asked).json()
    assert (answer["standings"][0]["player"], answer["byes"]) == ("Ana", ["Dev"])
    path = f"/api/v1/events/{answer['event']}/export"
    response = api_for().get(f"{path}.csv", HTTP_ACCEPT="text/csv")
    assert response.content.decode("utf-8-sig").splitlines() == RESULTS.splitlines()
    assert response["Content-Disposition"] == 'attachment; filename="spring-open.csv"'
    assert api_for().get(f"{path}.pdf").status_code == 404
    file = SimpleUploadedFile("bad.csv", (RESULTS + "x").encode())
    refused = api_for(organiser).post(
        "/api/v1/events/import/", {"game": "mythrel", "file": file}, format="multipart"
    )
    assert (refused.status_code, refused.json()["line"]) == (400, 9)


def test_the_page_is_for_organisers_and_sends_a_huge_event_to_the_command(organiser, ben):
    assert client_for(ben).get("/events/import/").status_code == 403
    text = HEADER + "".join(f"{1 + n // 50},A{n % 50},B{n % 50},2,0,0\n" for n in range(4001))
    page = client_for(organiser).post("/events/import/", {"game": "mythrel", "text": text})
    assert "at most 4,000 matches" in page.text


def test_an_organiser_mends_a_paste_and_imports_it(visit, organiser):
    page = visit("/events/import/", organiser, phone=True)
    page.get_by_label("Or paste the rows").fill(RESULTS.replace("2,1,0", "two,1,0"))
    page.get_by_label("The event's name").fill("Spring Open")
    page.get_by_role("button", name="Import").tap()
    expect(page.get_by_role("alert")).to_contain_text('Line 2: "wins" needs a whole number')
    assert_usable(page)
    rows = page.get_by_label("Or paste the rows")
    rows.fill(rows.input_value().replace("two", "2"))
    page.get_by_role("button", name="Import").tap()
    expect(page.get_by_text("Imported Spring Open. New to the hall: Ana")).to_be_visible()


def test_a_name_that_may_be_a_slip_is_told_of_and_not_mended(run):
    rows = "1,Alice,Bob,2,0,0\n1,Cleo,Dev,2,0,0\n2,Alcie,Cleo,2,0,0\n2,Bob,Zed,2,0,0\n"
    [answer] = run(HEADER + rows, "--json").objects
    assert len(answer["standings"]) == 6
    assert answer["warnings"] == [
        'Line 4: "Alcie" first plays in round 2, which has no row for "Alice". '
        "They were read as two players."
    ]


def test_a_rematch_that_cannot_be_avoided_is_told_of(run):
    [answer] = run(HEADER + "1,Ana,Ben,2,0,0\n", "--json", "--pair").objects
    [warning] = answer["warnings"]
    assert warning.endswith("have met before.")


@pytest.mark.parametrize("score", ["2,0,0", "1,0,0", "2,1,0"])
def test_a_bye_is_two_games_won_however_it_is_scored(run, score):
    rows = f"1,Ana,,{score}\n1,Ben,Cleo,2,0,0\n2,Ben,Ana,2,0,0\n"
    [answer] = run(HEADER + rows, "--json").objects
    assert {row["player"]: row["gw"] for row in answer["standings"]}["Ana"] == 1 / 2


def test_a_name_whose_bytes_are_not_utf_8_is_stored_with_a_mark(run):
    assert run(RESULTS, "--name", "Caf\udce9 Cup").exit == 0
    assert Event.objects.get().name == "Caf\ufffd Cup"
