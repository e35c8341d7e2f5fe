"""What a player's export, their deletion and a merge do to every table that points to them."""

from collections import Counter
from typing import NamedTuple

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError

from accounts.actors import SYSTEM
from accounts.models import Player, User
from accounts.services.merging import merge_players
from accounts.services.privacy import erase_player, export_player
from ratings.services.rating import update_ratings
from realms.models import BotPlayer
from tests.fixtures.contents import every_row
from tests.security.calling import undone
from tests.security.table.rows import POST

GONE, KEPT = "gone", "kept"


class Fate(NamedTuple):
    #: The section of the export that tells of these rows.
    section: str | None
    #: Kept rows belong to "Former player N".
    when_deleted: str
    #: Kept rows belong to the player who remains.
    when_merged: str


FATES = {
    "accounts.AuditEntry.player": Fate("changes_made", KEPT, KEPT),
    "accounts.Mention.player": Fate(None, KEPT, KEPT),  # It holds only a place in a sentence.
    "accounts.SecretLink.player": Fate(None, GONE, GONE),  # It holds only a hash.
    "broadcast.CasterLink.made_by": Fate("caster_links", GONE, GONE),
    "cards.Upload.player": Fate("card_files", GONE, KEPT),
    "decks.Deck.owner": Fate("decks", KEPT, KEPT),  # Deletion keeps those that were played.
    "firmware_bridge.Counter.paired_by": Fate("counters", KEPT, KEPT),
    "firmware_bridge.RoundTotals.entered_by": Fate("changes_made", KEPT, KEPT),
    "lab.Run.owner": Fate("lab_runs", GONE, KEPT),
    "matches.Comment.author": Fate("comments", GONE, KEPT),
    "matches.Match.created_by": Fate("uploaded_replays", KEPT, KEPT),  # Uploaded ones go.
    "matches.Move.asked_by": Fate("matches", KEPT, KEPT),
    "matches.Move.entered_by": Fate("matches", KEPT, KEPT),
    "matches.Result.reported_by": Fate("changes_made", KEPT, KEPT),
    "matches.Seat.player": Fate("matches", KEPT, KEPT),
    "ratings.RatingChange.player": Fate("rating_changes", KEPT, KEPT),
    "ratings.Rating.player": Fate("ratings", KEPT, KEPT),
    "realms.Holding.player": Fate("collection", GONE, KEPT),
    "realms.Invitation.host": Fate("invitations", GONE, GONE),
    "realms.Inventory.player": Fate("cosmetics", KEPT, KEPT),
    "realms.OnlineRecord.player": Fate("online_matches", KEPT, KEPT),
    "realms.Placing.player": Fate("seasons", KEPT, KEPT),
    "realms.Ticket.player": Fate("waiting", GONE, GONE),
    "realms.Transfer.giver": Fate("ledger", KEPT, KEPT),
    "realms.Transfer.taker": Fate("ledger", KEPT, KEPT),
    "tournaments.DeckCheck.judge": Fate("changes_made", KEPT, KEPT),
    "tournaments.JudgeCall.claimed_by": Fate("changes_made", GONE, KEPT),
    "tournaments.Member.player": Fate("events", KEPT, KEPT),
    "tournaments.Penalty.given_by": Fate("changes_made", KEPT, KEPT),
    "tournaments.StaffMember.player": Fate("event_duties", GONE, KEPT),
}
#: A bot is nobody's account.
REFUSED = {"realms.BotPlayer.player"}
#: These go with the login, which deletion and merging both delete.
OF_LOGINS = {
    "accounts.Player.user",
    "accounts.Token.user",
    "admin.LogEntry.user",
    "accounts.User_groups.user",
    "accounts.User_user_permissions.user",
}


def pointing_to(model):
    relations = (f for f in model._meta.get_fields(include_hidden=True) if f.auto_created)
    return {str(each.field) for each in relations if not each.concrete}


def rows_held(player_id):
    held = Counter()
    for key in FATES:
        label, _, field = key.rpartition(".")
        held[key] = apps.get_model(label)._base_manager.filter(**{field: player_id}).count()
    return +held


@pytest.fixture
def holders(world):
    """Some players who between them have a row in every table, and how many each has."""
    people = [world.actors[name].player for name in ("owner", "editor", "steward")]
    held = {player: rows_held(player.pk) for player in (*people, world.host)}
    assert set().union(*held.values()) == set(FATES), "Give the world a row for each fate."
    return held


@pytest.mark.django_db
def test_every_key_to_a_player_or_a_login_has_its_fate():
    assert pointing_to(Player) == set(FATES) | REFUSED
    assert pointing_to(User) == OF_LOGINS


def test_an_export_tells_of_every_table_that_holds_the_player(holders):
    for player, held in holders.items():
        exported = export_player(player.pk, by=SYSTEM)
        assert [
            key for key in held if FATES[key].section and not exported[FATES[key].section]
        ] == []


def test_deletion_keeps_what_others_need_and_no_word_of_the_name(
    holders, django_capture_on_commit_callbacks
):
    for player, held in holders.items():
        with undone():
            with django_capture_on_commit_callbacks(execute=True):
                erase_player(player.pk, by=SYSTEM)
            left = rows_held(player.pk)
            assert [
                key for key in held if bool(left[key]) != (FATES[key].when_deleted == KEPT)
            ] == []
            assert [name for name, rows in every_row().items() if player.name in str(rows)] == []


def test_a_merge_hands_over_every_row(holders):
    for player, held in holders.items():
        with undone():
            kept = User.objects.create_user("Keeper").player
            merge_players(kept.pk, player.pk, by=SYSTEM)
            update_ratings()
            assert rows_held(player.pk) == {}
            lost = held - rows_held(kept.pk)
            assert set(lost) == {key for key in held if FATES[key].when_merged == GONE}


def test_a_bot_is_neither_deleted_nor_merged(world):
    bot = BotPlayer.objects.get().player_id
    with pytest.raises(ValidationError, match="bots"):
        erase_player(bot, by=SYSTEM)
    with pytest.raises(ValidationError, match="bots"):
        merge_players(world.twin, bot, by=SYSTEM)


def test_a_deleted_accounts_counter_sends_no_more(caller, world):
    row = POST("/api/v1/counter/readings/", set(), {"readings": []})
    assert caller.send(row, "counter").status_code == 200
    erase_player(world.owner_id, by=SYSTEM)
    assert caller.send(row, "counter").status_code == 401
