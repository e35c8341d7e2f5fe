import json
import re
import shutil
from collections import Counter
from itertools import product
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations import RenameModel
from django.db.migrations.loader import MigrationLoader
from django.utils.html import escape

from accounts.actors import SYSTEM
from accounts.groups import install_groups
from accounts.models import AuditEntry, Player, User
from accounts.services.players import get_or_create_players
from backups import writing
from cards.models import CardSet
from cards.services.sets import remove_set
from feed.models import Webhook
from feed.services.webhooks import add_webhook
from games.core.history import replay_steps
from games.core.samples import SAMPLE_SET
from games.core.snapshots import take_snapshot
from games.registry import get_game
from hall.migrating import has_pending_migrations
from hall.setup import prepare_hall
from matches import engine
from matches.models import MatchGame
from ratings.models import MatchOutcome, Rating
from ratings.selectors import rating_history
from realms.models import OnlineRecord, OnlineSeat, RealmSettings
from tests.fixtures.contents import every_row
from tests.fixtures.halls import Hall
from tests.fixtures.old_halls import GAMES
from tests.fixtures.running import at_once, run_command
from tournaments.models import Event, LogSubject, Place
from tournaments.selectors.versions import event_version
from tournaments.services.changes import store_missing_places

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True), pytest.mark.sqlite_too]
EARLIER = sorted((Path(__file__).parent / "releases").glob("*.zip"))


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"


@pytest.fixture
def no_samples(monkeypatch):
    """Installing them is most of the time that a restore takes."""
    monkeypatch.setattr(
        "hall.setup.database_ready", lambda: (install_groups(), store_missing_places())
    )


@pytest.fixture
def backup(tmp_path, ana, settings, no_samples):
    AuditEntry.objects.create(player=ana.player, subject="x", action="x", text='Zoë 🐉 "\n\u2028')
    (settings.MEDIA_ROOT / "art").mkdir(parents=True)
    (settings.MEDIA_ROOT / "art/drägon.png").write_bytes(b"\x89PNG dragon")
    assert run_command("backup", tmp_path / "hall.zip").exit == 0
    return tmp_path / "hall.zip"


def rewrite(path, change):
    """`change(manifest, members)` edits the backup, which keeps good checksums."""
    with ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members.pop("manifest.json"))
    change(manifest, members)
    with ZipFile(path, "w") as archive:
        for name, data in (members | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, data)


def test_a_hall_is_replaced_only_when_asked_and_is_kept(backup, settings):
    before = every_row()
    get_or_create_players(["Later"])
    (settings.MEDIA_ROOT / "later.png").touch()
    later = every_row()
    refused = run_command("restore", backup)
    assert (refused.exit, "--replace" in refused.err, every_row()) == (2, True, later)

    [report] = run_command("restore", backup, "--replace", "--json").objects
    assert every_row() == before
    assert [p.read_bytes() for p in settings.MEDIA_ROOT.rglob("*.png")] == [b"\x89PNG dragon"]
    assert get_or_create_players(["New"])[0].pk > Player.objects.get(name="Ana").pk

    run_command("restore", report["replaced"], "--replace")
    assert every_row() == later
    assert (settings.MEDIA_ROOT / "later.png").exists()


def flip_a_byte(path):
    path.write_bytes(path.read_bytes().replace(b"PNG dragon", b"PNG dragoN"))


def edit(change):
    return lambda path: rewrite(path, change)


def edit_table(table, old, new):
    name = f"tables/{table}.jsonl"
    return edit(lambda _, files: files.update({name: re.sub(old, new, files[name], count=1)}))


DAMAGE = {
    "cannot be opened": Path.unlink,
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-100]),
    "fails its checksum": flip_a_byte,
    "another program's": edit(lambda manifest, _: manifest.clear()),
    "format 2": edit(lambda manifest, _: manifest.update(mythhall_backup=2)),
    "cards.0999_x": edit(lambda manifest, _: manifest["migrations"].append(["cards", "0999_x"])),
    "outside the uploads": edit(lambda manifest, _: manifest.update(uploads=["../secret_key"])),
    "is missing": edit(lambda _, members: members.pop("uploads/art/drägon.png")),
    "has 0 rows, and should have 1": edit_table("accounts_auditentry", rb".+\n", b""),
    "line 1 of": edit_table("accounts_player", rb"\]", b""),
    "cannot hold a row": edit_table("accounts_player", rb'"20\d\d-', b'"soon-'),
    "foreign key": edit_table("accounts_user", rb"\[\d+", b"[987654"),
}


def test_a_bad_file_is_refused_with_its_cause_and_nothing_changes(backup, settings):
    get_or_create_players(["Later"])
    before, good = every_row(), backup.read_bytes()
    for cause, damage in DAMAGE.items():
        backup.write_bytes(good)
        damage(backup)
        ran = run_command("restore", backup, "--replace", "--json")
        assert ran.exit == 2, cause
        assert cause in ran.objects[0]["error"]["message"]
        assert every_row() == before
        assert (settings.MEDIA_ROOT / "art/drägon.png").exists()


def test_a_restored_hall_sends_to_no_webhook_until_it_is_told(tmp_path, no_samples, receiver):
    add_webhook(receiver.url, by=SYSTEM)
    assert run_command("backup", tmp_path / "hall.zip").exit == 0
    assert run_command("restore", tmp_path / "hall.zip", "--replace").exit == 0
    webhook = Webhook.objects.get()
    assert (webhook.url, webhook.status) == (receiver.url, "paused")
    assert "restored" in webhook.problem


def test_a_backup_replaces_no_file_but_a_backup(backup, tmp_path):
    assert run_command("backup", backup).exit == 0
    (tmp_path / "notes.txt").write_text("mine")
    for path in (tmp_path / "notes.txt", tmp_path, tmp_path / "no/such/folder.zip"):
        assert run_command("backup", path).exit == 2
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_backup_follows_a_link_and_spares_the_halls_own_files(backup, settings, tmp_path):
    link, before = tmp_path / "link.zip", backup.read_bytes()
    link.symlink_to(backup)
    assert run_command("backup", link).exit == 0
    assert (link.is_symlink(), backup.read_bytes() == before) == (True, False)
    (tmp_path / "mythhall.sqlite3-wal").touch()
    for path in (tmp_path / "mythhall.sqlite3-wal", settings.MEDIA_ROOT / "hall.zip"):
        assert run_command("backup", path).exit == 2


def test_a_restore_deletes_no_upload_of_which_it_has_no_copy(backup, settings):
    call_command("flush", interactive=False)
    (settings.MEDIA_ROOT / "later.png").touch()
    (settings.DATA_DIR / ".restoring/uploads").mkdir(parents=True)  # as a killed one leaves it
    assert run_command("restore", backup).exit == 0
    assert not (settings.DATA_DIR / ".restoring").exists()
    assert (settings.MEDIA_ROOT / "later.png").exists()


@pytest.mark.once
def test_a_backup_replaces_only_its_own_halls_whatever_release_made_it(tmp_path, old_games):
    old, other = (Path(shutil.copy(path, tmp_path)) for path in (GAMES, EARLIER[0]))
    for samples in CardSet.objects.filter(code=SAMPLE_SET):
        remove_set(samples.pk, by=SYSTEM)
    refused = run_command("backup", other)
    assert (refused.exit, "another hall" in refused.err) == (2, True)
    assert other.read_bytes() == EARLIER[0].read_bytes()
    for _ in range(2):
        assert run_command("backup", old).exit == 0
    assert old.read_bytes() != GAMES.read_bytes()


@pytest.mark.once
def test_an_earlier_releases_backup_opens_on_a_new_laptop(tmp_path):
    """A migration asks for the time, in a process that has no database to read it from."""
    ran = Hall(tmp_path / "laptop").run("restore", EARLIER[0], "--check")
    assert (ran.exit, ran.err) == (0, "")


def test_a_backup_is_one_moment_and_holds_up_no_writer(tmp_path, monkeypatch):
    write_table, arrivals = writing._write_table, []

    def write_while_others_do(*arguments):
        arrivals.extend(at_once(lambda: get_or_create_players([f"Arrival {len(arrivals)}"])[0]))
        return write_table(*arguments)

    monkeypatch.setattr(writing, "_write_table", write_while_others_do)
    manifest = writing.write_backup(tmp_path / "hall.zip")
    assert manifest.tables["accounts_player"].rows == 0
    assert Player.objects.count() == len(manifest.tables)


@pytest.mark.once
def test_a_migration_is_backed_up_and_that_older_backup_restores(ana, settings, no_samples):
    call_command("migrate", "sessions", "zero", verbosity=0)
    prepare_hall()
    prepare_hall()
    before_going_back, older = sorted((settings.DATA_DIR / "backups").iterdir())
    assert "tables/django_session.jsonl" in ZipFile(before_going_back).namelist()
    assert "tables/django_session.jsonl" not in ZipFile(older).namelist()
    assert not has_pending_migrations(connection)
    before = every_row()
    get_or_create_players(["Later"])
    assert run_command("restore", older, "--replace").exit == 0
    assert every_row() == before


@pytest.mark.postgres
def test_a_hall_moves_from_postgresql_to_sqlite_and_back(
    tmp_path, playing, ana, ben, day, empty_postgresql
):
    playing("mythrel", ana, ben, mode="dealt").enter("Ben: concede")
    day(5).play(2)
    prepare_hall()
    before, laptop = every_row(), Hall(tmp_path / "laptop")
    run_command("backup", tmp_path / "there.zip")
    assert laptop.run("restore", tmp_path / "there.zip").exit == 0
    assert laptop.run("backup", tmp_path / "back.zip").exit == 0
    site = Hall(tmp_path / "site", DATABASE_URL=empty_postgresql)
    assert site.run("restore", tmp_path / "back.zip").exit == 0, "into a database with no tables"
    call_command("flush", interactive=False)
    assert run_command("restore", tmp_path / "back.zip").exit == 0
    assert every_row() == before


def todays_name(table):
    for (app, _), migration in sorted(MigrationLoader(None).disk_migrations.items()):
        for step in migration.operations:
            if isinstance(step, RenameModel) and table == f"{app}_{step.old_name_lower}":
                table = f"{app}_{step.new_name_lower}"
    return table


@pytest.mark.once
def test_roles_and_audit_rows_of_the_first_release_carry_over(tmp_path, no_samples):
    held = [["administrator", "player"], ["card_editor"], ["organiser", "judge", "player"], []]

    def add_logins(manifest, members):
        players = [json.loads(row) for row in members["tables/accounts_player.jsonl"].splitlines()]
        logins = []
        for player, roles in zip(players, held, strict=False):
            player[-1] = player[0]
            logins.append([player[0], "!", None, player[1], "", roles, True, player[3]])
        audit = [[1, players[0][3], "realms.terms:1", "realm", "Changed a realm.", None]]
        for name, rows in (("player", players), ("user", logins), ("auditentry", audit)):
            members[f"tables/accounts_{name}.jsonl"] = "\n".join(map(json.dumps, rows))
            manifest["tables"][f"accounts_{name}"]["rows"] = len(rows)

    path = shutil.copy(EARLIER[0].with_name("demo-0.1.0.zip"), tmp_path)
    rewrite(path, add_logins)
    assert run_command("restore", path).exit == 0

    administrator, editor, organiser, _ = users = User.objects.order_by("pk")
    assert [user.roles for user in users] == held
    assert administrator.has_perm("accounts.manage_logins")
    assert editor.has_perms(["accounts.edit_cards", "cards.change_cardset", "cards.add_cardlimit"])
    assert not editor.has_perm("accounts.play")
    assert organiser.get_all_permissions() == {
        f"accounts.{name}" for name in ("create_events", "manage_players", "judge", "play")
    }
    label, pk = AuditEntry.objects.get().subject.split(":")
    assert apps.get_model(label).objects.get(pk=pk) == RealmSettings.objects.get()


@pytest.mark.parametrize(
    "path",
    [pytest.param(path, marks=[pytest.mark.once] * (path == GAMES)) for path in EARLIER],
    ids=lambda path: path.name,
)
def test_every_earlier_versions_backup_opens_whole(path, no_samples, client, request):
    if path == GAMES:
        request.getfixturevalue("old_games")
    else:
        assert run_command("restore", path).exit == 0
    with ZipFile(path) as archive:
        tables = json.loads(archive.read("manifest.json"))["tables"]
        changes = list(map(json.loads, archive.open("tables/tournaments_change.jsonl")))
    # An event's changes have become its version, and one row for each subject of its log.
    del tables["tournaments_change"]
    logged = set(LogSubject.objects.values_list("subject", "event"))
    assert {(subject, event) for _, _, subject, event in changes} <= logged
    counts = Counter(event for *_, event in changes)
    assert all(event_version(event) >= count for event, count in counts.items())
    finished = Event.objects.filter(status="finished")
    assert {place.event for place in Place.objects.filter(champion=True)} == set(finished)
    restored = every_row()
    for table, old in tables.items():
        assert len(restored[todays_name(table)]) >= old["rows"], table
    for rating in Rating.objects.all():
        changes = rating_history(rating.player, get_game(rating.game), rating.ladder)
        assert rating.played_at == changes.first().finished_at
    outcomes = OnlineSeat.objects.exclude(verdict="").values_list("seat__player", "verdict")
    counted = Counter()
    for record, verdict in product(OnlineRecord.objects.all(), MatchOutcome.values):
        counted[record.player_id, verdict] += getattr(record, verdict)
    assert counted == Counter(outcomes)
    games = MatchGame.objects.exclude(leaders=None)
    assert len({game.match.game for game in games}) >= 5
    for game in games:
        folded = replay_steps(engine.load_setup(game), engine.load_steps(game.match, game))
        assert take_snapshot(folded) == take_snapshot(engine.load_referee(game.match, game).state)
        last_frame = client.get(f"{game.get_absolute_url()}?move={game.last_number}")
        assert game.awarded or escape(game.ending) in last_frame.text
