"""A set's file takes its errata, rulings and bans from the designer's hall to a shop's."""

import json
from contextlib import contextmanager
from datetime import date
from pathlib import Path

import pytest
from django.db import transaction

from accounts.actors import SYSTEM
from cards.exporting import export_set
from cards.histories import history_of
from cards.models import Card, CardSet, Ruling
from cards.selectors import format_values
from cards.services.formats import remove_format, save_format
from cards.services.rulings import add_ruling
from cards.services.sets import release_set
from decks.models import Notice
from decks.services.decks import create_deck
from tests.cards.making import (
    MYTHREL,
    SHEET,
    ban,
    bring,
    card,
    counts,
    edit_card,
    errors,
    names,
    rename,
    set_of,
)
from tests.fixtures.people import api_for

MARCH, APRIL = date(2024, 3, 1), date(2024, 4, 1)


@contextmanager
def another_hall():
    """What the block does is undone, so that only its files are left."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def exported(kind="json"):
    return export_set(set_of(), kind).content


def brought(summary):
    assert summary.errors == []
    return summary.carried_errata, summary.carried_rulings, summary.carried_limits


def errata(name):
    found = history_of(Card.objects.get(name=name)).errata
    return [(each.dated, each.note, *map(str, each.differences)) for each in found]


def limits(key="tournament"):
    return format_values(MYTHREL)[key]["limits"]


@pytest.fixture
def files(db):
    """The designer's file at release, after a season, and after a ban was lifted."""
    with another_hall():
        bring(SHEET)
        made = {"first": exported()}
        bring("name,cost\nSpark,2", told={"note": "Too cheap.", "dated": MARCH})
        bring("name,cost\nSpark,3", told={"note": "Still so.", "dated": APRIL})
        rename("Cinder Pup", "Ash Hound")
        add_ruling(Card.objects.get(name="Spark"), "It may hit your own.", MARCH, by=SYSTEM)
        usual = format_values(MYTHREL)["tournament"]
        save_format(MYTHREL, key="tournament", **usual | {"limits": {"Sky Tyrant": 0}}, by=SYSTEM)
        save_format(MYTHREL, "Lean", sets=["CORE"], limits={"Spark": 1}, by=SYSTEM)
        made |= {"json": exported(), "zip": exported("zip"), "errata": errata("Spark")}
        ban()
        made["lifted"] = exported()
    assert not CardSet.objects.exists()
    return made


@pytest.mark.parametrize("kind", ["json", "zip"])
@pytest.mark.parametrize("had_it", [False, True])
def test_the_other_hall_gets_it_all_once_and_would_write_the_same_file(files, kind, had_it):
    if had_it:
        bring(files["first"])
    assert brought(bring(files[kind], dry_run=True)) == (3, 1, 2)
    assert not Ruling.objects.exists()
    assert brought(bring(files[kind])) == (3, 1, 2)
    assert errata("Spark") == files["errata"]
    assert (card("Spark").cost, names("is:errata")) == (3, ["Ash Hound", "Spark"])
    assert (limits(), limits("lean")) == ({"Sky Tyrant": 0}, {"Spark": 1})
    assert not bring(files[kind]).has_changes
    assert json.loads(exported()) == json.loads(files["json"])


def test_a_hall_finds_nothing_new_in_its_own_file(core):
    for cost in "212":
        edit_card("Spark", cost=cost)
    ban("Spark")
    assert not bring(exported()).has_changes


def test_owners_of_decks_are_told_the_designers_reason(files, ana):
    bring(files["first"])
    create_deck(MYTHREL, "Mine", "1 Spark\n1 Cinder Pup", by=ana)
    assert bring(files["json"]).explained_errata == 2
    assert "Too cheap. Still so." in str(list(Notice.objects.values()))
    spark = api_for().get(f"/api/v1/cards/{Card.objects.get(name='Spark').pk}/").data
    assert [(each["version"], each["note"]) for each in spark["errata"]] == [
        *((2, "Still so."), (2, "Too cheap."))
    ]


def test_a_lifted_ban_travels_and_the_halls_own_rules_stay(files):
    bring(files["json"])
    ban("Sky Tyrant", "Paper Golem")
    add_ruling(Card.objects.get(name="Spark"), "Ours.", by=SYSTEM)
    remove_format(MYTHREL, "lean", by=SYSTEM)
    summary = bring(files["lifted"])
    assert (brought(summary), limits()) == ((0, 0, 1), {"Paper Golem": 0})
    assert summary.notes == ["This hall has removed Lean, so its bans are left out."]
    assert Ruling.objects.count() == 2


def test_an_older_file_is_pointed_out_before_it_undoes_an_erratum(files):
    bring(files["json"])
    assert "may be out of date: Spark." in bring(files["first"], dry_run=True).notes[-1]


def test_a_draft_gets_them_once_it_is_released(files):
    assert "import it again" in bring(files["json"], draft=True).notes[0]
    release_set(set_of().pk, by=SYSTEM)
    assert brought(bring(files["json"])) == (3, 1, 2)


def test_a_card_that_was_cut_from_the_file_takes_its_history_along(files):
    whole = json.loads(files["json"])
    whole["cards"] = [each for each in whole["cards"] if each["name"] != "Spark"]
    summary = bring(json.dumps(whole))
    assert brought(summary) == (1, 0, 1)
    assert summary.notes[-1].endswith("are left out: Spark.")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"2024-03-01"', '"March"', "at `$.errata[1].dated`"),
        ("Too cheap.", "\\u0000", "at `$.errata[1].note`"),
        ('"Sky Tyrant": 0', '"Sky Tyrant": -1', "at `$.formats[0].limits"),
        ('"name": "Lean"', '"name": "?"', "needs a letter or a digit"),
        ("mythhall-set-1", "mythhall-set-2", "A newer Mythhall"),
    ],
)
def test_a_damaged_history_imports_nothing(files, old, new, cause):
    [(_, message)] = errors(bring(files["json"].decode().replace(old, new)))
    assert cause in message
    assert not CardSet.objects.exists()


@pytest.mark.parametrize("number", ['"1"', "1.0"])
def test_a_limit_is_read_however_another_program_has_saved_it(files, number):
    bring(files["json"].decode().replace('"Spark": 1', f'"Spark": {number}'))
    assert limits("lean") == {"Spark": 1}


def test_a_file_from_before_sets_had_a_format_still_opens(db):
    stored = Path(__file__).parent / "stored/set-without-format.json"
    assert counts(bring(stored.read_bytes())) == (6, 0, 0)
    assert counts(bring(SHEET)) == (0, 0, 6)
