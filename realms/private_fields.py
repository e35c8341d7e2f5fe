"""Who may read each of this app's fields. See `accounts.readers`."""

from accounts.actors import Actor
from accounts.permissions import Permission
from accounts.readers import declare
from realms.models import (
    BotPlayer,
    Inventory,
    Invitation,
    Item,
    LedgerEntry,
    MatchClock,
    OnlineMatch,
    OnlineRecord,
    OnlineSeat,
    RealmSettings,
    Season,
    Ticket,
)


def host(actor: Actor, invitation: Invitation) -> bool:
    return actor.player_id == invitation.host_id


def its_player(actor: Actor, row: Ticket | OnlineSeat) -> bool:
    """An administrator can download these with the rest of a player's data."""
    player_id = row.player_id if isinstance(row, Ticket) else row.seat.player_id
    return actor.player_id == player_id or actor.has_perm(Permission.MANAGE_LOGINS)


declare(Item, "game", "set_code", "key", "rarity", "name")
declare(Inventory, "back", "mat")
declare(LedgerEntry, "key")
declare(RealmSettings, "realm")
declare(BotPlayer, "kind")
declare(Invitation, "options", secret=host)
declare(Ticket, "realm", preset=its_player, trouble=its_player)
declare(Season, "realm")
declare(OnlineMatch, "realm")
declare(OnlineRecord, "game", "realm")
declare(OnlineSeat, preset=its_player)
declare(MatchClock, "stretch", "out")
