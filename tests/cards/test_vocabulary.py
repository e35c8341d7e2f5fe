"""A text may use the species and names of the hall's cards, whenever those arrive."""

from itertools import permutations

import pytest
from django.utils import timezone

from accounts.actors import SYSTEM
from cards.models import CardPool, CardVersion
from cards.selectors import catalog, contents_of
from cards.services.editing import remove_card, save_card
from cards.services.samples import install_samples
from cards.services.sets import create_set, release_set, remove_set
from decks.models import Notice
from decks.services.decks import create_deck
from tests.cards.making import MYTHREL, bring, card, counts, in_set, names, set_of
from tests.fixtures.people import api_for, client_for

HEAD = "name,type,species,text\n"
HUNT = "Hunt,spell,,Destroy target Wyvern.\n"
CALL = "Call,spell,,Summon two Crag Wolves.\n"
PACK = "Pack,spell,,Summon a 1/1 Wyvern.\n"
WOLF = "Crag Wolf,creature,Wyvern,\n"


def readings():
    return {each.name: (each.program, each.manual) for each in catalog(MYTHREL).all()}


def test_a_text_may_speak_of_a_later_row_and_a_second_import_changes_nothing(db):
    sheet = HEAD + HUNT + CALL + WOLF
    assert bring(sheet, dry_run=True).manual == bring(sheet).manual == []
    assert counts(bring(sheet)) == (0, 0, 3)
    assert CardVersion.objects.count() == 3


@pytest.mark.parametrize("rows", list(permutations([HUNT + PACK, CALL, WOLF])))
def test_the_order_of_imports_makes_no_difference(db, rows):
    together = bring(HEAD + HUNT + PACK + CALL + WOLF, dry_run=True).plays_as
    for number, row in enumerate(rows):
        bring(HEAD + row, f"S{number}")
    assert readings() == {name: (program, "") for name, program in together.items()}
    assert names("is:manual") == names("is:errata") == []
    for number, row in enumerate(rows):
        assert not bring(HEAD + row, f"S{number}").has_changes


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("Destroy all Elves.", "Ana,creature,Elf"),
        ("Destroy target Mech.", "Cog,creature,Mechanical"),
        ("Summon a Zoë’s Hound.", "Zoe's Hound,creature,"),
    ],
)
def test_a_word_is_found_however_the_text_spells_it(db, text, row):
    assert bring(f"{HEAD}Try,spell,,{text}").manual == ["Try"]
    bring(f"name,type,species\n{row}", "MORE")
    assert card("Try").manual == ""


def test_a_card_that_is_read_again_keeps_its_old_reading_for_an_event_and_tells_nobody(db, ana):
    bring(HEAD + HUNT)
    create_deck(MYTHREL, "Hunters", "4 Hunt", by=ana)
    began = timezone.now()
    save_card(set_of().pk, {"name": "Ox", "type": "creature", "species": "Wyvern"}, by=SYSTEM)
    assert (bool(card("Hunt", as_of=began).manual), card("Hunt").manual) == (True, "")
    assert not Notice.objects.exists()


def test_a_card_is_manual_again_once_what_it_names_has_gone(db):
    bring(HEAD + CALL + HUNT), bring(HEAD + WOLF, "MORE")
    remove_set(set_of("MORE").pk, by=SYSTEM)
    assert names("is:manual") == ["Call", "Hunt"]


def test_a_preview_knows_that_a_pruned_or_changed_card_takes_its_words_along(db):
    bring(HEAD + CALL + HUNT + WOLF)
    assert bring(HEAD + CALL + HUNT, dry_run=True).manual == []
    assert bring(HEAD + CALL + HUNT, dry_run=True, prune=True).manual == ["Call", "Hunt"]
    changed = bring(HEAD + HUNT + WOLF.replace("Wyvern", "Hound"))
    assert (counts(changed), changed.manual, names("is:manual")) == ((0, 1, 1), ["Hunt"], ["Hunt"])


def test_nothing_of_a_draft_shows_in_another_cards_reading_until_it_is_released(db, editor, ana):
    bring(HEAD + WOLF, "SOON", draft=True)
    bring(HEAD + HUNT + CALL + "Slip,spell,,Destroy target Wyvren.")
    bring(HEAD + HUNT.replace("Hunt", "Chase"), "LATER", draft=True)
    CardPool.objects.update(installed="")
    install_samples(MYTHREL)
    assert names("set:core is:manual") == ["Call", "Hunt", "Slip"]
    assert in_set("Chase", "LATER").card.manual
    assert "Wyvern" not in client_for(editor).get(f"/cards/{in_set('Slip').printing.card_id}/").text

    asked = {"game": "mythrel", "cells": {"name": "A", "type": "spell", "text": HUNT[12:]}}
    in_draft = asked | {"set": set_of("SOON").pk}
    assert api_for(editor).post("/api/v1/cards/preview/", asked).json()["manual"]
    assert api_for(editor).post("/api/v1/cards/preview/", in_draft).json()["manual"] == ""
    assert api_for(ana).post("/api/v1/cards/preview/", in_draft).status_code == 404

    release_set(set_of("SOON").pk, by=SYSTEM)
    assert names("set:core is:manual") == ["Slip"]
    assert in_set("Chase", "LATER").card.manual == ""


def test_a_drafts_cards_follow_its_own_words_as_they_are_typed_in(db, editor):
    draft = create_set(MYTHREL, "CORE", by=SYSTEM)
    hunt = {"name": "Hunt", "type": "spell", "text": "Destroy target Wyvern."}
    save_card(draft.pk, hunt, by=SYSTEM)
    assert in_set("Hunt").card.manual
    ox = save_card(draft.pk, {"name": "Ox", "type": "creature", "species": "Wyvern"}, by=SYSTEM)
    assert in_set("Hunt").card.manual == ""
    assert "Automatic" in client_for(editor).post(f"/cards/sets/{draft.pk}/preview/", hunt).text
    remove_card(ox.pk, by=SYSTEM)
    assert in_set("Hunt").card.manual


def test_every_printing_of_a_drafts_card_gets_its_new_reading(db):
    bring(HEAD + HUNT, draft=True)
    bring(f"printing,{HEAD},{HUNT}promo,{HUNT},{WOLF}")
    assert [each.card.manual for each in contents_of(set_of())] == ["", "", ""]


def test_an_upgrade_reads_cards_with_the_words_of_the_hall(db):
    bring(HEAD + HUNT + WOLF), bring(HEAD + CALL, "SOON", draft=True)
    install_samples(MYTHREL)
    assert (card("Hunt").manual, in_set("Call", "SOON").card.manual) == ("", "")
    assert not CardVersion.objects.filter(number=2).exists()
