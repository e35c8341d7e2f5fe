from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.mythrel import combat
from games.registry import all_games
from matches.models import Match, Move
from tests.fixtures.people import client_for
from tests.fixtures.running import run_command

EXAMPLES = Path(__file__).parent / "examples"
LEGAL, ILLEGAL = EXAMPLES / "mythrel.match", EXAMPLES / "mythrel-illegal.match"


@pytest.fixture
def example_cards(db):
    run_command("cards_import", EXAMPLES / "mythrel.csv", "--game", "mythrel", "--set", "EX")


def test_a_legal_record_gives_its_totals_and_stores_nothing(example_cards):
    ran = run_command("match_check", LEGAL, "--json")
    (verdict,) = ran.objects
    assert (ran.exit, verdict["legal"], verdict["error"]) == (0, True, None)
    seats = [(seat["totals"]["life"], seat["in_play"]) for seat in verdict["seats"]]
    assert seats == [(30, ["Pact Fiend"]), (33, ["Oak Bulwark"])]
    assert not Match.objects.exists()


def test_each_file_gets_an_object_and_the_worst_decides_the_exit(example_cards, tmp_path):
    assert run_command("match_check", ILLEGAL, LEGAL).exit == 1
    ran = run_command("match_check", ILLEGAL, tmp_path / "gone.match", LEGAL, "--json")
    illegal, missing, legal = ran.objects
    assert (ran.exit, legal["legal"], missing["legal"]) == (2, True, False)
    assert illegal["error"]["line"] == 9
    assert "Oak Bulwark is a Blocker" in illegal["error"]["message"]
    assert [seat["in_play"] for seat in illegal["seats"]] == [["Cinder Pup"], ["Oak Bulwark"]]
    assert "gone.match: The file cannot be opened" in ran.err


@pytest.mark.parametrize("key", [game.key for game in all_games()])
def test_simulated_games_repeat_by_seed_and_check_as_legal(key, db, tmp_path):
    arguments = ("match_simulate", "--game", key, "--games", 2, "--seed", 7, "--json")
    (plain,), (written,) = (
        run_command(*arguments).objects,
        run_command(*arguments, "--out", tmp_path).objects,
    )
    assert (plain["finished"], plain["moves"]) == (2, written["moves"])
    checked = run_command("match_check", *sorted(tmp_path.iterdir()), "--json").objects
    assert [(each["legal"], each["finished"]) for each in checked] == [(True, True)] * 2


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--games", 0], "from 1 to"),
        (["--games", 1, "--seats", 3], "seats 2, not 3"),
        (["--games", 1, "--rules", "luck=on"], 'no rules option "luck"'),
    ],
)
def test_a_simulation_that_cannot_be_played_says_why(more, cause):
    ran = run_command("match_simulate", "--game", "mythrel", *more)
    assert ran.exit == 2
    assert cause in ran.err


def test_a_rules_change_is_reported_and_breaks_no_replay(playing, ana, ben, monkeypatch):
    table = playing("mythrel", ana, ben)
    table.enter("Ana: play Ember Whelp", "Ana: attack Ember Whelp -> Ben", "Ben: concede")
    replay = f"/matches/{table.pk}/games/1/frame/?move=2"
    before, stored = client_for().get(replay).text, list(Move.objects.values())
    assert run_command("match_rejudge").exit == 0

    deal = combat.deal_damage
    monkeypatch.setattr(
        combat, "deal_damage", lambda board, state, to, n, hit: deal(board, state, to, n * 2, hit)
    )
    ran = run_command("match_rejudge")
    assert ran.exit == 1
    assert "move 2: Ben's life was 33, and is now 31." in ran.out
    assert (client_for().get(replay).text, list(Move.objects.values())) == (before, stored)


def test_an_uploaded_record_downloads_as_the_same_game(example_cards, ana, tmp_path):
    client, file = (
        client_for(ana),
        SimpleUploadedFile("a.match", LEGAL.read_text().encode("utf-16")),
    )
    replay = client.post("/matches/upload/", {"file": file}).url
    assert "Ana plays Pact Fiend" in client_for().get(replay).text
    (tmp_path / "b.match").write_bytes(client_for().get(f"{replay}download/").content)
    first, second = run_command("match_check", LEGAL, tmp_path / "b.match", "--json").objects
    assert first["seats"] == second["seats"]


def test_an_illegal_upload_names_its_line_and_keeps_the_text(example_cards, ana):
    page = client_for(ana).post("/matches/upload/", {"text": ILLEGAL.read_text()}).text
    assert "Line 9: Oak Bulwark is a Blocker" in page
    assert "Ben: play Oak Bulwark" in page
    assert not Match.objects.exists()


def test_a_folder_that_cannot_hold_records_is_named(tmp_path):
    (taken := tmp_path / "games").touch()
    ran = run_command("match_simulate", "--game", "mon", "--games", 1, "--out", taken)
    assert ran.exit == 2
    assert ran.err.startswith(f"{taken}: Records cannot be written in this folder")
