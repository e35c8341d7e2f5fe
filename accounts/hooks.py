from accounts.models import Player
from hall.hooks import Hook

#: (kept, duplicate): each app hands the duplicate's rows to the kept player, or raises
#: ValidationError if the two cannot be one person. The duplicate is deleted afterwards.
players_merged: Hook[[Player, Player], None] = Hook()
