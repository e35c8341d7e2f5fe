from realms.models.ledger import Holding, Inventory, Item, LedgerEntry, Transfer
from realms.models.lobby import BotPlayer, HousePreset, Invitation, LobbyLock, RealmSettings, Ticket
from realms.models.play import (
    ClockCheck,
    MatchClock,
    OnlineMatch,
    OnlineRecord,
    OnlineSeat,
    Placing,
    Season,
)

__all__ = [
    "BotPlayer", "ClockCheck", "Holding", "HousePreset", "Inventory", "Invitation", "Item",
    "LedgerEntry", "LobbyLock", "MatchClock", "OnlineMatch", "OnlineRecord", "OnlineSeat",
    "Placing", "RealmSettings", "Season", "Ticket", "Transfer",
]  # fmt: skip
