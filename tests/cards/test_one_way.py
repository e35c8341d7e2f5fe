"""Every way to change a card is previewed truly, leaves history, and is told to each owner once."""

import re
from collections import Counter
from dataclasses import replace
from io import StringIO

import pytest
from django.contrib import admin
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db.models import Q

from accounts.actors import SYSTEM
from cards import models
from cards.catalog import read_catalog_cards
from cards.selectors import formats, get_format
from cards.services.editing import save_card
from cards.services.formats import save_format
from cards.services.rulings import add_ruling
from cards.vocabulary import pool_revision
from decks.judging import judge_version
from decks.models import DeckVersion, Notice
from decks.services.decks import create_deck
from tests.cards.making import HERD, HERD_DECK, MYTHREL, YES, bring, in_set, picture, set_of
from tests.fixtures.people import api_for, client_for
from tests.security.calling import fill, undone
from tests.security.table import TABLE
from tests.security.table.rows import POST
from tournaments.models import Registration
from tournaments.services.decks import judge_for_event, register_deck

pytestmark = [pytest.mark.slow, pytest.mark.once]

OF_CARDS = re.compile(r"/(admin/)?cards/|/api/v1/(cards|sets|printings|formats|rulings)/")
ERRATUM = b"name,type,cost\nAurochs,creature,4\nBison,creature,4\nYak,creature,9"
#: Each edit of a card is also tried with each of these.
EDITS = [{"rarity": "mythical"}, {"name": "Urus"}, {"cost": "5"}]


def writes():
    """The permission table has a row for every route, and the admin lists its actions."""
    for row in TABLE:
        if row.method != "GET" and row.who and OF_CARDS.match(row.path):
            body = {name: value for name, value in (row.body or {}).items() if name != "post"}
            yield replace(row, body=body)
            if "{draft" in f"{row.path}{body}":
                path = row.path.replace("{draft_", "{").replace("{draft}", "{set}")
                if "_selected_action" in body:
                    chosen = body["_selected_action"].replace("{draft_", "{")
                    body = body | {"_selected_action": chosen.replace("{draft}", "{set}")}
                row = replace(row, path=path, body=body)
                yield row
            if "{printing}" in row.path and ("cells" in body or "name" in body):
                for edit in EDITS:
                    cells = {"name": "Aurochs", "type": "creature", "cost": "1", **edit}
                    yield replace(row, body={"cells": cells} if row.is_api else cells)
            if "kinds" in body:
                limits = {"Bison": 0} if row.is_api else "Bison"
                yield replace(row, body=body | {"limits": limits})
    for model, page in admin.site._registry.items():
        for action in page.actions if model._meta.app_label == "cards" else ():
            if model is models.CardSet:
                body = {"action": action, "_selected_action": ["{draft}", "{other_draft}"]}
                yield POST("/admin/cards/cardset/", set(), body)


def in_play(as_of=None):
    cards = read_catalog_cards(MYTHREL, Q(card__game="mythrel"), as_of)
    return {pk: (each.card, each.printings) for pk, each in cards.items()}


def histories():
    rows = [models.CardVersion, models.CardLogEntry]
    return Counter(pk for model in rows for pk in model.objects.values_list("card", flat=True))


class Scene:
    def __init__(self, day, ana, ben, administrator):
        bring(HERD)
        bring(ERRATUM, "SOON", draft=True), bring("name,cost\nCamel,2", "LATER", draft=True)
        format = save_format(MYTHREL, "Pauper", limits={"Moose": 3}, by=SYSTEM)
        first = in_set("Aurochs")
        shown = {"printing_id": first.printing.pk, "image": picture(colour="red")}
        save_card(set_of().pk, first.cells, **shown, by=SYSTEM)
        self.coming, self.running = (day(format="pauper", decks_a_player=2) for _ in range(2))
        for name in ("Herd", "Stampede"):
            version = create_deck(MYTHREL, name, HERD_DECK, by=ana, format_key="pauper")
        create_deck(MYTHREL, "Bystander", "4 Unicorn", by=ben)
        for event in (self.coming, self.running):
            event.enter("Ana", "Cleo")
            register_deck(event.entry("Ana").pk, ana.player_id, version, by=ana)
        self.running.pair()
        self.owner, self.page, self.api = ana, client_for(administrator), api_for(administrator)
        self.revision = pool_revision(MYTHREL)
        self.names = {
            "set": set_of().pk, "draft": set_of("SOON").pk, "other_draft": set_of("LATER").pk,
            "unlinked": set_of("LATER").pk,
            "printing": first.printing.pk, "card": first.printing.card_id,
            "draft_printing": in_set("Bison", "SOON").printing.pk,
            "format": format.key, "format_id": format.pk,
            "ruling": add_ruling(first.printing.card, "Yes.", by=SYSTEM).pk,
        }  # fmt: skip

    def send(self, row, query="", **more):
        files = {"{sheet}": ERRATUM, "{picture}": picture()}
        body = {
            name: SimpleUploadedFile("file", files[value])
            if str(value) in files
            else [each.format_map(self.names) for each in value]
            if name == "_selected_action" and isinstance(value, list)
            else fill(value, self.names)
            for name, value in (row.body | more).items()
        }
        path = row.path.format_map(self.names) + query
        if not row.is_api:
            return self.page.post(path, body)
        kind = "multipart" if {"file", "image"} & set(body) else "json"
        return getattr(self.api, row.method.lower())(path, body or None, format=kind)

    def look(self):
        event = self.running.event
        played = Registration.objects.get(member__event=event).version
        return {
            "cards": in_play(),
            "formats": {format.key: format for format in formats(MYTHREL, retired=True)},
            "verdict": judge_version(DeckVersion.objects.get(deck__name="Herd")).verdict,
            "history": histories(),
            "format history": Counter(models.FormatVersion.objects.values_list("key", flat=True)),
            "as played": (
                in_play(event.started_at),
                get_format(MYTHREL, event.format, event.started_at),
                judge_for_event(event, played),
            ),
        }

    def preview_and_make(self, row, before):
        """Return the number of owners that the preview promised to tell, or None without one."""
        if row.is_api:
            is_import = "file" in row.body
            answer = self.send(row, dry_run=True) if is_import else self.send(row, "?dry_run=true")
            found = answer.json().get("consequences", answer.json()) if answer.content else {}
            assert pool_revision(MYTHREL) == self.revision or "owners" not in found
            self.send(row)
            return found.get("owners")
        page = self.send(row)
        if "file" in row.body:
            self.names["upload"] = models.Upload.objects.get().pk
            page = self.page.get(page.url)
            assert pool_revision(MYTHREL) == self.revision
            mapping = {field.name: field.value() or "" for field in page.context["mapping"]}
            self.page.post(page.request["PATH_INFO"], mapping | {"step": "confirm"})
            return page.context["summary"].consequences.owners
        review = page.context.get("review") if page.context else None
        if not (review and review.pending):
            return None
        assert (pool_revision(MYTHREL), in_play()) == (self.revision, before["cards"])
        assert not Notice.objects.exists()
        assert self.send(row, **YES, shown=review.pending.digest).status_code == 302
        return review.pending.owners

    def check(self, before, promised):
        """Return whether anything in play changed."""
        after = self.look()
        changed = {pk for pk, was in before["cards"].items() if after["cards"].get(pk) != was}
        ruled = {key for key, was in before["formats"].items() if after["formats"][key] != was}
        assert all(after["history"][pk] > before["history"][pk] for pk in changed)
        assert all(after["format history"][key] > before["format history"][key] for key in ruled)
        then, *rest = before["as played"]
        assert (then.items() <= after["as played"][0].items(), rest) == (
            True,
            list(after["as played"][1:]),
        )
        held = {pk for pk in changed if before["cards"][pk][0].name in HERD}
        told = Counter(Notice.objects.values_list("deck__owner", flat=True))
        if after["verdict"] != before["verdict"] or any(
            before["cards"][pk][0] != after["cards"].get(pk, [None])[0] for pk in held
        ):
            assert told
        assert told in ({}, {self.owner.player_id: 1})
        assert promised == len(told) or not (changed or ruled or told)
        registered = Registration.objects.get(member__event=self.coming.pk)
        assert registered.accepted == (after["verdict"] == "legal")
        return bool(changed or ruled)


def test_every_change_is_previewed_kept_and_told_once(day, ana, ben, administrator, tmp_path):
    scene = Scene(day, ana, ben, administrator)
    before, changing = scene.look(), []
    assert before["verdict"] == "legal"
    for row in writes():
        if "{upload}" in row.path:
            continue  # It is the second step of the upload's own row.
        with undone():
            try:
                if scene.check(before, scene.preview_and_make(row, before)):
                    changing.append(row)
            except AssertionError as error:
                raise AssertionError(f"{row} {row.body}") from error
    assert {row.path.split("/")[1] for row in changing} == {"cards", "admin", "api"}
    assert len(changing) >= 25

    (sheet := tmp_path / "cards.csv").write_bytes(ERRATUM)
    command, said = ["cards_import", sheet, "--game", "mythrel", "--set", "CORE"], StringIO()
    call_command(*command, "--dry-run", stdout=said)
    assert scene.look() == before
    assert "Owners who get a notice: 1." in said.getvalue()
    call_command(*command, stdout=said)
    assert scene.check(before, 1)
