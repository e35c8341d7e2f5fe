"""Every example in the manual is run. A block that no test claims fails the first test."""

import json
import math
import os
import re
import shlex
import subprocess
from pathlib import Path

import openpyxl
import pytest
from django.core.management import get_commands

from accounts.services.tokens import create_token
from cards.search.results import search
from decks.judging import list_vocabulary
from decks.lists.reading import read_list
from decks.lists.writing import WRITERS
from decks.models import Deck
from decks.services.decks import create_deck
from decks.services.drafts import replace_draft
from decks.services.versions import save_version
from feed.sending.turns import take_turn
from feed.services.webhooks import add_webhook
from firmware_bridge import protocol
from firmware_bridge.totals import Totals
from lab.models import Run
from ratings import elo
from tests.fixtures.halls import ROOT
from tests.fixtures.running import run_command
from tournaments.models import Event
from tournaments.selectors.standings import standings_of

FENCED = re.compile(r"^```\w*\n(.*?)^```", re.DOTALL | re.MULTILINE)
FOR_DEVELOPERS = ("adding-a-game.md", "architecture.md", "benchmarks.md")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCKS = [
    block
    for page in PAGES
    if page.name not in FOR_DEVELOPERS
    for block in FENCED.findall(page.read_text(encoding="utf-8"))
]

#: How a block begins, and the file whose tests do the same with a real server, board or installer.
RUN_ELSEWHERE = {
    "Game: ": "tests/test_manual.py",
    "python manage.py serve --demo": "tests/hall/test_accidents.py",
    "mythhall serve --lan": "tests/hall/test_accidents.py",
    "uv tool install .": ".ci/run",
    "export MYTHHALL_URL": "tests/server/test_production.py",
    "mythhall setup": "tests/server/test_production.py",
    "location / {": "tests/server/test_production.py",
    "mythhall backup hall.zip\nDATABASE_URL": "tests/backups/test_backups.py",
    "mythhall counter_bridge": "tests/firmware_bridge/test_end_to_end.py",
}
#: The tests have no Docker.
NOT_RUN = ("MYTHHALL_HOST=", "docker compose")
claimed = set()


def example(*starts):
    """Gives the test, as `text`, the manual's blocks that begin so."""
    found = [[block for block in BLOCKS if block.startswith(start)] for start in starts]
    claimed.update(*found)
    return pytest.mark.parametrize("text", ["".join(block for [block] in found)], ids=[""])


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def spans_in_table(name, heading, column):
    rows = page(name).split(f"\n{heading}\n")[1].split("\n\n")[0].splitlines()[1:]
    return [span for row in rows for span in re.findall(r"`([^`]+)`", row.split(" | ")[column])]


def expanded(word):
    return sorted(Path().glob(word)) if "*" in word else [word]


def run_commands(text):
    """Runs each line in this process, and gives the JSON that the last one printed, if any."""
    for line in text.replace("\\\n", "").splitlines():
        words = shlex.split(re.sub(r"^(python manage\.py|mythhall) ", "", line), comments=True)
        ran = run_command(*(each for word in words for each in expanded(word)))
        assert ran.exit == 0, ran
    return ran.objects if "--json" in words else None


def run_shell(text, **variables):
    subprocess.run(["sh", "-ec", text], env=os.environ | variables | {"no_proxy": "*"}, check=True)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_every_example_has_a_test():
    others = (*RUN_ELSEWHERE, *NOT_RUN)
    assert [
        block for block in BLOCKS if block not in claimed and not block.startswith(others)
    ] == []
    assert [start for start in others if not any(b.startswith(start) for b in BLOCKS)] == []
    assert [path for path in RUN_ELSEWHERE.values() if not (ROOT / path).exists()] == []


def test_every_command_is_listed():
    ours = {name for name, app in get_commands().items() if (ROOT / app).is_dir()} - {"migrate"}
    assert ours <= set(re.findall(r"^\| `(\w+)", page("commands.md"), re.MULTILINE))


@pytest.mark.needs("sh", "curl", "python3")
@example("from standardwebhooks")
def test_the_bots_code_checks_a_webhook(text, administrator, receiver, day):
    webhook = add_webhook(receiver.url, by=administrator)
    day()
    take_turn(webhook.pk)
    [request] = receiver.requests
    exec(text, names := {"secret": webhook.secret, **vars(request)})
    assert names["change"]["kind"] == "event.created"


@example('curl --fail "$HALL', "api() {", "for try in", 'curl --fail -sS "$HALL/api/v1/changes/')
def test_the_apis_script_runs_an_event(text, live_server, organiser):
    run_shell(text, HALL=live_server.url, TOKEN=create_token("manual", by=organiser)[1])
    assert [row.points for row in standings_of(Event.objects.get())] == [3, 0, 0, 0, 0]


@pytest.mark.needs("sh", "curl")
@example('curl -H "Authorization')
def test_the_labs_request_starts_a_run(text, live_server, samples, ana, monkeypatch):
    monkeypatch.setattr("lab.tasks.play_turn.apply", lambda *_: None)
    game = samples("mythrel")
    listed = game.samples.decks[0].text
    pk = create_deck(game, "", listed, by=ana).deck_id
    for typed in (game.samples.decks[1].text, listed):
        changed = replace_draft(pk, typed, Deck.objects.get(pk=pk).revision, by=ana)
        save_version(pk, changed.revision, by=ana)
    text = text.replace("http://localhost:8000", live_server.url).replace('"12?', f'"{pk}?')
    run_shell(text, TOKEN=create_token("manual", by=ana)[1])
    assert Run.objects.get().games >= 2000


@example("mythhall event_import week1.csv")
def test_two_imported_weeks_make_a_series(text, folder, db):
    for week, score in ("week1.csv", "2,0"), ("week2.csv", "1,1"):
        Path(week).write_text(f"round,player,opponent,wins,losses\n1,Ana,Ben,{score}\n")
    [answer] = run_commands(f"{text.strip()} --json")
    assert [(row["points"], row["events"]) for row in answer["standings"]] == [(3, 2), (1, 2)]


@example("t:creature")
def test_the_searches_are_understood(text, samples):
    game = samples("mythrel")
    assert all(search(game, query).cards.exists() for query in text.splitlines()[1:])
    for query in [*text.splitlines(), *spans_in_table("cards.md", "| write | finds |", 0)]:
        search(game, query.replace("COLUMN:value", "type:spell").replace("core", "sample"))


@example("python manage.py cards_import")
def test_the_card_files_import(text, db, folder, client):
    Path("core.csv").write_text("name,type,cost,attack,defense\nOx,creature,1,2,3\n")
    workbook = openpyxl.Workbook()
    for row in (["name", "type", "cost", "Might", "defense"], ["Ox", "Unit", 1, 2, 3]):
        workbook.active.append(row)
    workbook.save("core.xlsx")
    run_commands(text)
    assert client.get("/api/v1/cards/?game=mythrel&q=t:creature attack=2").json()["count"] == 1


@example("name,type,cost,text,plays_as")
def test_the_card_in_another_language_is_automatic(text, db, folder):
    Path("cards.csv").write_text(text)
    [report] = run_commands("cards_import cards.csv --game mythrel --set DE --json")
    assert (report["added"], report["manual"]) == (1, [])


@example("mythhall deck_check")
def test_the_decks_are_checked(text, samples, folder):
    game = samples("mythrel")
    vocabulary, listed = list_vocabulary(game), game.samples.decks[0].text
    Path("burn.txt").write_text(listed)
    Path("control.cod").write_text(WRITERS["cod"].write(read_list(listed, vocabulary), vocabulary))
    assert [deck["verdict"] for deck in run_commands(text)] == ["legal", "legal"]


def test_the_shapes_of_a_deck_list_are_read(samples):
    vocabulary = list_vocabulary(samples("mythrel"))
    spans = spans_in_table("decks.md", "| source | shape |", 1)
    lists = [
        span.replace("Name", "Spark") for span in spans if re.search(r"\d.*Name|Name.*\d", span)
    ]
    lists += [span for span in spans if span.startswith("{")]
    assert len(lists) >= 5
    for typed in lists:
        [line] = read_list(typed, vocabulary).lines
        assert (line.name, str(line.count)) == ("Spark", re.search(r"\d", typed)[0])


@pytest.mark.slow
@example("mythhall match_simulate")
def test_simulated_games_are_legal(text, samples, folder):
    samples("mon")
    assert [game["legal"] for game in run_commands(text)] == [True] * 3


@pytest.mark.slow
@example("mythhall backup hall.zip  ")
def test_a_hall_is_backed_up_and_restored(text, transactional_db, folder, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    run_commands(text)
    assert Path("hall.zip").exists()


@example('{"status"')
def test_the_health_check_answers_as_shown(text, db, client):
    assert client.get("/healthz").json() == json.loads(text)


@example("Ana\nBen (")
def test_the_pasted_names_are_entered(text, day):
    friday = day([text], game="battlegrounds")
    members = friday.event.members.all()
    assert {member.player.name: len(member.sides) for member in members} == {"Ana": 0, "Ben": 2}


@example("Cleo & Dev")
def test_the_pasted_teams_are_entered(text, day):
    assert set(day([text], game="myth", team_size=2).points()) == set(text.splitlines())


@example("python manage.py match_rejudge")
def test_stored_games_are_judged_again(text, playing, ana, ben):
    playing("mythrel", ana, ben)
    assert "again: 1. Different today: 0." in run_command(text.split()[-1]).out


@example("round,player")
def test_the_sheet_of_results_imports(text, db, folder):
    Path("results.csv").write_text(text)
    [report] = run_commands("event_import results.csv --game=mon --json")
    points = {row["player"]: row["points"] for row in report["standings"]}
    assert points == {"Ana": 4, "Cleo": 4, "Ben": 0}


@example("$MYTH,")
def test_the_counters_lines_are_as_shown(text):
    values = {"boot": "00A1", "seq": 7, "event": "apply", "attack": 4, "defense": 1, "health": 72}
    shapes = [re.search(r"\$(.*)\*", line)[1] for line in text.splitlines()]
    sent, told = (s.replace("<", "{").replace(">", "}").format_map(values) for s in shapes)
    assert protocol.parse_line(protocol.frame(sent)).totals == Totals(4, 1, 72)
    assert protocol.set_line(Totals(4, 1, 72)).strip() == protocol.frame(told)


@example("E   = ")
def test_the_formula_gives_the_halls_rating(text):
    known = {"own": 1300, "opponent": 1180, "S": 1}
    for line in text.translate({ord("−"): "-", ord("×"): "*", ord("^"): "**"}).splitlines():
        name, formula = line.split("=")
        known[name.strip()] = eval(formula.partition("  ")[0], {}, known)
    assert math.isclose(elo.rate([[1300], [1180]], [2, 0])[0][0], known["new"])
