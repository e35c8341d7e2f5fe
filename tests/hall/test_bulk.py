import pytest
from django.db import IntegrityError, transaction

from accounts.models import AuditEntry
from hall import bulk
from matches.models import Match

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_too]
TEXTS = ["100%s", "a\tb\nc", "\\N", "'); --", "Zoë 🂡", "", "007"]


def test_each_row_gets_its_own_id_and_keeps_its_text(monkeypatch):
    monkeypatch.setattr(bulk, "SQLITE_BATCH", 3)
    AuditEntry.objects.create().delete()
    ids = bulk.create_rows(AuditEntry, ["text"], [[text] for text in TEXTS], action="%s")
    stored = AuditEntry.objects.filter(action="%s", player=None).order_by("pk")
    assert list(stored.values_list("pk", "text")) == list(zip(ids, TEXTS, strict=True))
    assert AuditEntry.objects.create().pk > ids[-1]


def test_json_and_defaults_read_back_as_those_of_a_saved_row():
    options = {text: text for text in TEXTS}
    [pk] = bulk.create_rows(Match, ["options"], [[options]], game="mon")
    saved = Match.objects.create(game="mon", options=options)
    columns = "options", "game", "mode", "best_of", "ladder", "result", "opened", "version"
    assert len({str(row) for row in Match.objects.values_list(*columns)}) == 1
    bulk.update_rows(Match, ["options", "finished_at"], {pk: [{"a": "b"}, saved.created_at]})
    assert Match.objects.get(options={"a": "b"}, finished_at=saved.created_at).pk == pk


def test_a_broken_constraint_raises_djangos_error():
    with pytest.raises(IntegrityError), transaction.atomic():
        bulk.insert_rows(AuditEntry, ["text"], [["fine"], [None]])


def test_a_misspelled_column_is_refused():
    with pytest.raises(TypeError, match="cannot share player"):
        bulk.insert_rows(AuditEntry, ["text"], [["fine"]], player=1)
