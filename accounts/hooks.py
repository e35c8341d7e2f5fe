from collections.abc import Mapping

from accounts.actors import Actor
from accounts.models import Player
from hall.hooks import Hook

#: (kept, duplicate): each app hands the duplicate's rows to the kept player, or raises
#: ValidationError if the two cannot be one person. The duplicate is deleted afterwards.
players_merged: Hook[[Player, Player], None] = Hook()

#: (player, by): the player has just lost all access, and should leave whatever is running.
player_banned: Hook[[Player, Actor], None] = Hook()

#: What each app holds about the player, as named sections of their export: `{"decks": [...]}`.
player_exported: Hook[[Player], Mapping[str, object]] = Hook()

#: (player, old name): the player is deleting their account. Each app deletes what is theirs alone,
#: and takes the old name out of what it keeps. The player's row stays, already renamed, so that
#: opponents' results and standings stand.
player_erased: Hook[[Player, str], None] = Hook()
