"""The hall's permissions, and the roles that hold them."""

from django.db import models


class Permission(models.TextChoices):
    """Django permissions of the `accounts` app. Templates ask `perms.accounts.edit_cards`."""

    PLAY = "play", "Can build decks, join events and play"
    JUDGE = "judge", "Can rule on any match"
    CREATE_EVENTS = "create_events", "Can create and import events"
    MANAGE_PLAYERS = "manage_players", "Can list, merge and ban players, and look after guests"
    EDIT_CARDS = "edit_cards", "Can edit sets, cards and formats"
    MANAGE_LOGINS = "manage_logins", "Can grant roles, and change or delete other people's logins"
    READ_AUDIT_LOG = "read_audit_log", "Can read the audit log"
    MANAGE_DECKS = "manage_decks", "Can see and change anyone's decks and lab runs"
    MANAGE_EVENTS = "manage_events", "Can run any event, and rebuild the ratings"
    MANAGE_ONLINE_PLAY = "manage_online_play", "Can change realms and grant boosters"
    MANAGE_BACKUPS = "manage_backups", "Can make and download backups, and choose their folder"
    MANAGE_SHOP = "manage_shop", "Can change the shop's name, logo and colour"
    MANAGE_WEBHOOKS = "manage_webhooks", "Can add, pause and remove webhooks"


class Role(models.TextChoices):
    """An administrator is a Django superuser. Each other role is the Django group of that name."""

    ADMINISTRATOR = "administrator"
    CARD_EDITOR = "card_editor", "Card editor"
    ORGANISER = "organiser"
    JUDGE = "judge"
    PLAYER = "player"


#: A permission that no group holds is for administrators alone.
GROUP_PERMISSIONS = {
    Role.CARD_EDITOR: (Permission.EDIT_CARDS,),
    Role.ORGANISER: (Permission.CREATE_EVENTS, Permission.MANAGE_PLAYERS),
    Role.JUDGE: (Permission.JUDGE,),
    Role.PLAYER: (Permission.PLAY,),
}
#: The apps whose models a group may change in /admin/.
GROUP_ADMIN_APPS = {Role.CARD_EDITOR: ("cards",)}


def role_with(permission: Permission) -> Role:
    """Return the role to ask for, when this permission is missing."""
    holders = (role for role, held in GROUP_PERMISSIONS.items() if permission in held)
    return next(holders, Role.ADMINISTRATOR)
