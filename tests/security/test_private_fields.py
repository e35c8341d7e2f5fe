"""What is private is declared, and no answer shows it to anybody else."""

import re
from dataclasses import replace

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import models

from accounts.models import LimitedAttempt
from accounts.readers import DECLARATIONS
from tests.fixtures.running import DEPTH
from tests.security import hunting
from tests.security.people import ANYONE, EDITORS, NOBODY
from tests.security.story import Story
from tests.security.table import TABLE

HOLDS_TEXT = (
    models.CharField,
    models.TextField,
    models.JSONField,
    models.FileField,
    models.BinaryField,
)
READS = [row for row in TABLE if row.method == "GET"]
#: For the world's secrets, the pages on which someone who may read them does.
SHOWING = {
    "owner": (
        *("/people/{owner_id}/export/", "/decks/{private}/", "/api/v1/deck-notices/"),
        *(
            "/api/v1/decks/{private}/",
            "/lab/",
            "/matches/{match}/table/",
            "/matches/{dealt}/table/",
        ),
        *(
            "/api/v1/online/queue/",
            "/api/v1/matches/{reported}/",
            "/events/{coming}/entries/{entry}/decks/",
        ),
    ),
    "opponent": ("/counters/matches/{myth}/", "/api/v1/matches/{myth}/counters/"),
    "administrator": ("/webhooks/",),
    "editor": ("/admin/", "/cards/sets/{draft}/", "/cards/imports/{upload}/"),
}


def test_every_text_json_and_file_field_is_declared():
    undeclared = []
    for model in apps.get_models():
        declared = DECLARATIONS.get(model)
        named = {*declared.public, *declared.private} if declared else set()
        fields = model._meta.concrete_fields
        assert named <= {field.name for field in fields}, f"{model} has lost a declared field."
        # A field with choices holds only the hall's own words.
        texts = [field for field in fields if isinstance(field, HOLDS_TEXT) and not field.choices]
        undeclared += [str(field) for field in texts if field.name not in named]
    assert not undeclared, "Declare these as public or private in the app's private_fields.py."


def secrets_in_addresses(world):
    """Secrets that a route's address holds, and the hashes that come with requests."""
    session = Session.objects.values_list("session_key", "session_data").first()
    return {
        world.invitation: NOBODY,
        world.cast: NOBODY,
        world.draft_image: EDITORS,
        **dict.fromkeys((*session, LimitedAttempt.objects.last().key), NOBODY),
    }


def hunt_in_the_world(caller, world):
    """Check the declarations against the world's secrets, and return the fields that hold them.

    `test_permissions.py` looks for these in the answers of every route, to every person.
    """
    secrets = world.secrets | secrets_in_addresses(world)
    held = hunting.holders(secrets)
    declared = hunting.declared_readers(world, held)
    assert list(hunting.too_widely_declared(secrets, held, declared)) == []
    shown = set()
    for person, paths in SHOWING.items():
        filled = [path.format_map(vars(world)) for path in paths]
        seen = hunting.sightings(caller, secrets, filled, [person])
        assert list(hunting.wrongly_shown(secrets, declared, seen)) == []
        shown |= set(seen)
    expected = {word for word in held if secrets[word] and "@" not in word} | {"owner@example.com"}
    assert expected - shown - world.unshown == set(), "Add a page that shows it to SHOWING."
    return hunting.fields_in(held)


@pytest.mark.slow
@pytest.mark.once
def test_no_private_field_shows_to_the_wrong_person_at_any_stage_of_an_event(caller, world):
    hunted = hunt_in_the_world(caller, world)
    story, found, expected, shown = Story(world), [], set(), set()
    for stage, people in story.stages.items():
        stage()
        secrets, rows = story.secrets, [row for row in READS if "{" in row.path]
        if DEPTH > 1:
            people, rows = sorted(ANYONE), READS
        held = hunting.holders(secrets)
        declared = hunting.declared_readers(world, held)
        paths = hunting.paths_to(rows, story.targets) + story.further_paths
        seen = hunting.sightings(caller, secrets, paths, people)
        faults = (
            *hunting.too_widely_declared(secrets, held, declared),
            *hunting.wrongly_shown(secrets, declared, seen),
            *(f"no stranger saw {w}" for w in story.opened if "stranger" not in seen.get(w, ())),
        )
        found += [f"After the {stage.__name__}, {fault}." for fault in faults]
        hunted |= hunting.fields_in(held)
        expected |= {word for word, readers in secrets.items() if readers}
        shown |= set(seen)
    assert not found, "\n".join(found)
    assert expected - shown == set(), "Nobody saw these, so their absence proves nothing."
    private = {f"{m._meta.label}.{name}" for m, d in DECLARATIONS.items() for name in d.private}
    assert private - hunted == set(), "Plant a secret in each of these, in world.py or story.py."


@pytest.mark.slow
@pytest.mark.once
def test_something_private_is_refused_as_something_missing_is(caller, world):
    """A 403 beside a 404, or other words, would tell that a deck or a draft set exists."""
    private = re.compile(r"{(private|linked|draft|draft_printing|run|finished_run)}")

    def answer(row, path):
        got = caller.call(row, "player", path=path)
        return got.status, re.sub(r"\w{64}|\b[0-9a-f]{24}\b|\d+", "", got.text)

    rows = [row for row in TABLE if private.search(row.path) and "/admin/" not in row.path]
    missing = [replace(row, path=private.sub("987654", row.path)) for row in rows]
    assert len(rows) > 40
    assert [
        str(row)
        for row, other in zip(rows, missing, strict=True)
        if answer(row, caller.path(row)) != answer(other, caller.path(other))
    ] == []
