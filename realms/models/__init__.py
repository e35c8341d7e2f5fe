from realms.models.ledger import Entry, Holding, Item, Locker, Transfer
from realms.models.lobby import Bot, HousePreset, Invitation, Lobby, Terms, Ticket
from realms.models.play import Bout, Clock, Part, Placing, Season

__all__ = [
    "Bot", "Bout", "Clock", "Entry", "Holding", "HousePreset", "Invitation", "Item", "Lobby",
    "Locker", "Part", "Placing", "Season", "Terms", "Ticket", "Transfer",
]  # fmt: skip
