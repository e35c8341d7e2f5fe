"""What an import does to the hall, whatever kind of file it came from."""

from datetime import date

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone

from accounts.models import AuditEntry
from cards import hooks
from cards.models import Card, CardSet, CardVersion, Printing
from cards.selectors import catalog
from cards.vocabulary import pool_revision
from decks.judging import judge_version
from decks.models import Notice
from decks.services.decks import create_deck
from tests.cards.making import (
    MYTHREL,
    RIDDLE,
    SHEET,
    bring,
    card,
    counts,
    errors,
    names,
    rows_of,
    set_of,
)
from tests.fixtures.running import at_once, run_command


def stored():
    models = (CardSet, Card, CardVersion, Printing, AuditEntry)
    return [list(model.objects.order_by("pk").values()) for model in models], pool_revision(MYTHREL)


def printings(name):
    [entry] = catalog(MYTHREL).lookup([name]).values()
    return [(p.set, p.number, p.rarity, p.kind) for p in entry.printings]


def test_a_new_set_is_made_and_released(db):
    summary = bring(SHEET)
    assert (counts(summary), summary.manual) == ((6, 0, 0), [RIDDLE])
    assert (card("sky tyrant").keywords, card("Spark").cost) == (("Swift", "Ward"), 1)
    assert not set_of().is_draft


def test_importing_twice_changes_nothing(core):
    before = stored()
    assert counts(bring(SHEET)) == (0, 0, 6)
    assert stored() == before


def test_a_dry_run_shows_the_difference_and_changes_nothing(core):
    before = stored()
    summary = bring(SHEET.replace("common,1,2,1", "rare,1,3,1") + "Ox,creature", dry_run=True)
    assert counts(summary) == (1, 1, 5)
    assert [(c.line, c.name, c.erratum, c.differences) for c in summary.changes] == [
        (2, "Cinder Pup", True, [("attack", "2", "3"), ("rarity", "common", "rare")]),
        (8, "Ox", False, []),
    ]
    assert stored() == before


def test_every_rows_errors_are_given_and_no_row_is_imported(db):
    summary = bring(SHEET + "Ox,creture,shiny\n\nYak,creature,,two\n,spell\nElk,creature")
    assert errors(summary) == [
        (
            8,
            'Ox, type: "creture" is not one of creature, spell, equipment. '
            'Did you mean "creature"? '
            'rarity: "shiny" is not one of common, uncommon, rare, mythical, exotic.',
        ),
        (10, 'Yak, cost: "two" is not a whole number from 0 to 99.'),
        (11, "A card, name: This is required."),
    ]
    assert (summary.added, CardSet.objects.count(), Card.objects.count()) == (0, 0, 0)


def test_an_import_is_judged_by_the_games_own_rules_as_the_editor_is(db):
    summary = bring("name,type,cost,life_cost\nPact,spell,2,3")
    assert errors(summary) == [(2, "Pact, life_cost: A card costs mana or life, not both.")]


def test_an_import_that_fails_half_way_leaves_nothing(core, monkeypatch):
    def fail(changes, by):
        assert CardVersion.objects.filter(number=2).exists()
        raise OSError("the disk is full")

    before = stored()
    monkeypatch.setattr(hooks, "cards_changed", fail)
    with pytest.raises(OSError, match="disk"):
        bring("name,type,cost\nAardvark,creature,1\nSpark,spell,5", "MORE")
    assert stored() == before


def test_a_name_on_two_lines_is_one_card_with_two_printings(db):
    sheet = "name,type,rarity,printing\nZoë's Ox,creature,common,\nZOE’S OX,creature,rare,promo"
    assert counts(bring(sheet)) == (2, 0, 0)
    assert names() == ["Zoë's Ox"]
    assert printings("zoe's ox") == [
        ("CORE", "", "common", "standard"),
        ("CORE", "", "rare", "promo"),
    ]
    assert counts(bring(sheet)) == (0, 0, 2)


def test_two_lines_of_one_name_must_agree(db):
    assert errors(bring("name,type,cost\nOx,creature,1\nox,creature,2")) == [
        (3, 'Ox is also on line 2, and its printings must agree: cost is "1" there and "2" here.')
    ]


def test_a_repeated_row_adds_nothing_and_is_pointed_out(db):
    summary = bring("name,type\nOx,creature\nOx,creature")
    assert (counts(summary), len(rows_of())) == ((1, 0, 1), 1)
    assert summary.notes == ["Rows that repeat an earlier one add nothing: line 3."]


def test_a_one_column_csv_reprints_known_cards_commas_and_all(core):
    assert counts(bring(f"Name\nspark\n{RIDDLE}\n", "BEST")) == (2, 0, 0)
    assert names("set:best") == ["Spark", RIDDLE]
    assert CardVersion.objects.count() == 6


def test_a_one_column_csv_of_new_cards_names_the_missing_column_once(db):
    assert errors(bring("name\nOx\nYak")) == [
        (1, 'No column is headed "type", and a new card needs one.')
    ]


def test_reprints_count_together_and_the_limit_names_the_card(core, ana):
    bring("name\nCinder Pup", "MORE")
    deck = create_deck(MYTHREL, "Pups", "3 Cinder Pup (CORE)\n3 cinder pup (MORE)", by=ana)
    [problem] = [p for p in judge_version(deck).problems if p.rule == "copy-limit"]
    assert (problem.card, problem.message[:22]) == ("Cinder Pup", "6 copies of Cinder Pup")


def test_a_column_that_the_file_lacks_is_kept_but_a_blank_cell_takes_the_default(core):
    assert counts(bring("name,cost,keywords\nSky Tyrant,5,")) == (0, 1, 0)
    tyrant = card("Sky Tyrant")
    assert (tyrant.cost, tyrant.keywords, tyrant.attack, tyrant.defense) == (5, (), 7, 7)
    assert printings("Sky Tyrant") == [("CORE", "", "mythical", "standard")]


def test_a_type_line_that_fills_other_columns_imports_twice_as_the_same(db):
    sheet = "name,type\nNyx,Legion Entity - Vampire Mage"
    bring(sheet, game="battlegrounds")
    assert counts(bring(sheet, game="battlegrounds")) == (0, 0, 1)
    bring(sheet.replace("Vampire Mage", "Wolf"), game="battlegrounds")
    assert card("Nyx", "battlegrounds").classes == "Wolf"


@pytest.mark.parametrize("draft", [False, True])
def test_two_printings_can_swap_their_numbers(db, draft):
    bring("name,type,number,rarity\nOx,creature,1,common\nOx,creature,2,rare", draft=draft)
    assert counts(bring("name,number,rarity\nOx,2,common\nOx,1,rare")) == (0, 2, 0)
    assert [(row["number"], row["rarity"]) for row in rows_of()] == [("1", "rare"), ("2", "common")]


def test_cards_that_the_file_lacks_stay_unless_it_prunes(core):
    assert (bring("name\nSpark").kept, len(names())) == (5, 6)
    assert (bring("name\nSpark", prune=True).removed, names()) == (5, ["Spark"])


def test_a_reworded_row_is_a_dated_erratum_and_deck_owners_are_told(core, ana, ben):
    create_deck(MYTHREL, "Fire", "4 Spark", by=ana)
    create_deck(MYTHREL, "Pups", "4 Cinder Pup", by=ben)
    began = timezone.now()
    bring("name,cost\nSpark,2", told={"note": "Too cheap.", "dated": date(2024, 5, 1)})
    version = CardVersion.objects.get(number=2)
    assert (version.reason, version.dated) == ("erratum", date(2024, 5, 1))
    notice = Notice.objects.get()
    assert notice.deck.owner == ana.player
    assert 'cost was "1" and is now "2". Too cheap.' in notice.text
    assert (card("Spark").cost, card("Spark", as_of=began).cost) == (2, 1)


def test_a_real_card_takes_the_place_of_its_sample_and_none_of_its_values(samples):
    samples("mythrel")
    summary = bring("name,type\nember whelp,creature")
    whelp = card("Ember Whelp")
    assert (counts(summary), summary.errata) == ((1, 0, 0), 0)
    assert (whelp.sample, whelp.keywords, whelp.attack) == (False, (), 0)
    assert printings("Ember Whelp") == [("CORE", "", "common", "standard")]


def test_a_slip_in_a_heading_is_refused_until_it_is_settled(db):
    sheet = "name,type,atack,designer\nOx,creature,3,Ana"
    assert errors(bring(sheet))[0][1].startswith('Is the heading "atack" a typo for "attack"?')
    assert bring(sheet, columns={"attack": "ATACK"}).ignored == ["designer"]
    assert card("Ox").attack == 3


def test_a_missing_column_can_be_filled_for_the_whole_file(db):
    sheet = "name,type,class,score\nTalos,defense,monster,6"
    bring(sheet, game="myth", meanings={"pantheon": {"": "Greek"}})
    assert card("Talos", "myth").pantheon == "Greek"


def test_only_a_card_editor_imports_and_never_into_the_samples(db, organiser, editor):
    with pytest.raises(PermissionDenied):
        bring(SHEET, by=organiser, dry_run=True)
    with pytest.raises(ValidationError, match="reserved for the unofficial samples"):
        bring(SHEET, "sample", by=editor)


@pytest.mark.postgres
def test_two_imports_at_once_make_one_set(transactional_db):
    results = at_once(*[lambda: bring(SHEET)] * 4)
    assert sorted(map(counts, results)) == [(0, 0, 6)] * 3 + [(6, 0, 0)]
    assert (CardSet.objects.count(), Printing.objects.count()) == (1, 6)


class TestTheCommand:
    @pytest.fixture
    def run(self, db, tmp_path):
        def run(text, *options):
            path = tmp_path / "cards.txt"
            if text is not None:
                path.write_text(text, encoding="utf-8")
            return run_command("cards_import", path, "--game", "mythrel", "--set", "core", *options)

        return run

    def test_it_prints_one_object(self, run):
        ran = run(SHEET, "--json")
        expected = {"added": 6, "changed": 0, "unchanged": 0, "manual": [RIDDLE], "errors": []}
        [told] = ran.objects
        assert (ran.exit, {key: told[key] for key in expected}) == (0, expected)

    def test_a_word_that_it_does_not_know_can_be_explained_as_it_says(self, run):
        assert '--value "type:beast=WORD"' in run("name,type\nOx,beast").err
        assert run("name,type\nOx,beast", "--value", "type:beast=creature").exit == 0

    def test_bad_rows_exit_2_and_each_is_named_by_file_and_line(self, run):
        ran = run("name,type\nOx,beast\nElk,creature\nYak,", "--json")
        [told] = ran.objects
        assert (ran.exit, told["added"], told["error"]) == (2, 0, told["errors"][0])
        assert [error["line"] for error in told["errors"]] == [2, 4]
        assert "cards.txt, line 4: Yak, type: This is required." in ran.err

    def test_a_missing_file_exits_2_with_the_same_fields(self, run):
        ran = run(None, "--json")
        assert (ran.exit, ran.objects[0]["added"]) == (2, 0)
        assert "cannot be opened" in ran.objects[0]["errors"][0]["message"]

    def test_a_dry_run_lists_the_difference(self, run, core):
        assert (
            'changed Spark: cost was "1" and is now "2"'
            in run("name,cost\nSpark,2", "--dry-run").out
        )
        assert card("Spark").cost == 1

    def test_columns_and_words_can_be_mapped(self, run):
        run("Called,type\nOx,Unit", "--column", "name=Called", "--value", "type:unit=creature")
        assert names("t:creature") == ["Ox"]


@pytest.mark.parametrize(
    "total", ["Total,,,5E+00,5,7,checked", "TOTAL: 2 cards,,,,,", ",Totals,,5,5,7"]
)
def test_a_row_of_totals_is_skipped_with_a_note(tmp_path, db, total):
    path = tmp_path / "cards.csv"
    path.write_text(
        "name,type,rarity,cost,attack,defense,remark\n"
        f"Total,creature,common,2,2,3\nTotal Ram,creature,common,3,3,4\n{total}\n"
    )
    done = run_command("cards_import", path, "--game", "mythrel", "--set", "TOT")
    assert "Line 4 is a total" in done.out
    assert len(catalog(MYTHREL).lookup(["Total", "Total Ram"])) == 2
