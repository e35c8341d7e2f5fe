"""No address becomes a public name, and no name is silently taken for one with other accents."""

import json
import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import connection

from accounts.models import AuditEntry, Player
from accounts.services.logins import check_login
from accounts.unnamed import name_to_show
from games.registry import get_game
from matches import engine
from matches.services.casual import start_casual_match
from matches.services.play import enter_move
from tests.fixtures.contents import every_row
from tests.fixtures.people import api_for, client_for
from tests.tournaments.test_namesakes import as_shown, names_in, paste
from tournaments.services.events import add_staff
from tournaments.services.imports import import_event

pytestmark = pytest.mark.django_db

MYTHREL = get_game("mythrel")
SHEET = (
    "Timestamp\tName\tDiscord\tEmail\n"
    "3/14/2026 18:02:11\tYan Voss\tyv\tyan@example.org\n"
    "3/14/2026 18:05:40\tZed Okoro\tzo\tzed@example.org"
)


def test_a_sheet_is_shown_first_and_another_column_can_be_chosen(day):
    event = day(0)
    page = paste(event, SHEET)
    assert (page.context["listed"].names, names_in(event)) == (["Yan Voss", "Zed Okoro"], [])
    assert [column.heading for column in page.context["listed"].columns] == ["Name", "Discord"]
    other = paste(event, SHEET, columns=[3], **as_shown(page))
    assert (other.context["listed"].names, names_in(event)) == (["yv", "zo"], [])
    paste(event, SHEET, columns=[3], again=1, **as_shown(other))
    assert names_in(event) == []
    paste(event, SHEET, columns=[3], **as_shown(other))
    assert names_in(event) == ["yv", "zo"]


def test_the_api_enters_a_sheets_names_and_never_its_addresses(day):
    event = day(0)
    api, url = api_for(event.by), f"/api/v1/events/{event.pk}/entries/"
    assert "holds no names" in api.post(url, {"names": SHEET, "columns": [4]}).text
    assert api.post(url, {"names": SHEET}).status_code == 201
    assert names_in(event) == ["Yan Voss", "Zed Okoro"]


@pytest.mark.parametrize("name", ["zed@example.org", "Zed +44 7700 900123"])
def test_no_way_of_giving_a_name_takes_an_address_or_a_number(day, ana, administrator, name):
    teams, password = day(0, game="myth", team_size=2).pk, "a long enough phrase"
    answers = [
        client_for().post(f"/events/{day(0).pk}/join/", {"name": name}),
        client_for().post("/sign-up/", {"name": name, "password": password}),
        client_for(ana).post(f"/events/{teams}/join/", {"partner_1": name}),
        client_for(ana).post("/matches/new/mythrel/", {"others": name}),
        api_for(ana).post(f"/api/v1/events/{teams}/entries/join/", {"partners": [name]}),
        api_for(ana).post("/api/v1/matches/", {"game": "mythrel", "others": [name]}),
        api_for(administrator).put(f"/api/v1/players/{ana.player_id}/", {"name": name}),
    ]
    assert ["Names are public" in answer.text for answer in answers] == [True] * len(answers)
    assert not Player.objects.filter(key__contains="zed").exists()


def test_results_are_imported_whole_without_their_addresses(organiser):
    rows = "round,player,opponent,score\n1,Yan <y@example.org>,z@example.org,2-0\n"
    rows += "1,Yan,07700 900123,2-1"
    imported = import_event(rows.encode(), MYTHREL, by=organiser)
    points = {row["player"]: row["points"] for row in imported.summary()["standings"]}
    unnamed = [name_to_show(contact) for contact in ("z@example.org", "07700 900123")]
    assert points == {"Yan": 3, "Yan (2)": 3, **dict.fromkeys(unnamed, 0)}
    assert all(re.fullmatch(r"Unnamed player \w{6}", name) for name in unnamed)
    assert len(imported.warnings) == 3
    assert "example.org" not in json.dumps(imported.summary())


def test_a_membership_number_or_an_address_is_the_same_player_at_each_import(organiser):
    rows = b"round,player,opponent,score\n1,4410982731,z@example.org,2-0\n1,Yan 20261231,Al,2-0"
    for _ in range(2):
        import_event(rows, MYTHREL, by=organiser)
    names = {"4410982731", "Yan 20261231", "Al", name_to_show("Z@example.org"), organiser.name}
    assert set(Player.objects.values_list("name", flat=True)) == names


def test_an_upgrade_takes_addresses_out_of_stored_names(day, ana, ben):
    address = "ana@example.org"
    for actor, name in (ana, address), (ben, "3/14/2026 18:02:11,Ben Okoro,ben@example.org"):
        actor.player.name = name
        actor.player.save()
    login = ana.player.user
    login.username = address
    login.set_password("a long enough phrase")
    login.save()
    api_for(ana).post(f"/api/v1/events/{day(0).pk}/entries/join/")
    match = start_casual_match(MYTHREL, ["Zed"], by=ana)
    game = match.games.get()
    enter_move(match.pk, f'"{address}": concede', key="key", after=game.last_key, by=ana)
    migration = import_module("accounts.migrations.0010_hide_contacts_in_names")
    renamed = {"matches.Proposal": "matches.MoveRequest"}
    models = SimpleNamespace(get_model=lambda label: apps.get_model(renamed.get(label, label)))
    migration.hide_contacts(models, SimpleNamespace(connection=connection))

    assert set(Player.objects.values_list("name", flat=True)) >= {
        name_to_show(address),
        "Ben Okoro",
    }
    assert check_login(address.upper(), "a long enough phrase", address="") == login
    game.refresh_from_db()
    assert set(engine.load_setup(game).seats) == {name_to_show(address), "Zed"}
    assert AuditEntry.objects.filter(action="rename", text__contains="@").delete()[0] == 2
    assert str(every_row()).count("example.org") == 1, "only the login's own name"


def test_a_paste_asks_about_an_accent_and_assumes_nothing(day):
    day(["Rene"])
    event, names = day(0), "René\nZoe\nZoë"
    page = paste(event, names)
    assert "Is René the Rene who" in page.text
    assert "Zoe is in the list too, and only an accent differs." in page.text
    assert set(paste(event, names, **as_shown(page)).context["questions"].errors) == {
        "who_0",
        "who_2",
    }
    paste(event, names, **as_shown(page), who_0="new", who_2="repeat")
    assert names_in(event) == ["René (2)", "Zoe"]


def test_a_script_and_a_file_keep_accents_apart_and_say_so(day, organiser):
    event = day(["Rene"])
    answer = api_for(organiser).post(f"/api/v1/events/{event.pk}/entries/", {"names": "René"})
    assert names_in(event) == ["Rene", "René (2)"]
    rows = "round,player,opponent,score\n1,RENÉ,Rene,2-0\n1,Zoe,Zoë,2-1"
    imported = import_event(rows.encode(), MYTHREL, by=organiser)
    winners = {row["player"] for row in imported.summary()["standings"] if row["points"]}
    assert (winners, imported.newcomers) == ({"René (2)", "Zoe"}, ["Zoe", "Zoë (2)"])
    assert [
        note.partition(" differ")[0] for note in answer.json()["notes"] + imported.warnings
    ] == [
        '"René" and "Rene"',
        '"RENÉ" and "Rene"',
        '"Zoë" and "Zoe"',
    ]


def test_nobody_is_seated_or_made_staff_under_other_accents(day, ana, ben):
    event = day(0)
    assert "Is Bén the Ben" in client_for(ana).post("/matches/new/mythrel/", {"others": "Bén"}).text
    answer = api_for(ana).post("/api/v1/matches/", {"game": "mythrel", "others": ["Bén"]})
    assert (answer.status_code, "only by an accent" in answer.text) == (400, True)
    assert "other accents" in client_for().post(f"/events/{event.pk}/join/", {"name": "Bén"}).text
    with pytest.raises(ValidationError, match='Did you mean "Ben"'):
        add_staff(event.pk, "Bén", "judge", by=event.by)
    assert not Player.objects.filter(name__startswith="Bén").exists()
