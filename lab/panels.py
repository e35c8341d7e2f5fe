"""The way into the lab from the builder and from a deck's page."""

from django.conf import settings

from accounts.actors import Actor
from accounts.permissions import Permission
from decks.access import Shown
from decks.hooks import Panel
from lab.selectors import own_runs


def deck_panel(by: Actor, shown: Shown) -> Panel | None:
    if not (settings.LAB_GAMES_A_DAY and by.has_perm(Permission.PLAY) and shown.lines):
        return None
    return Panel("lab/_panel.html", {"run": own_runs(by).filter(deck=shown.deck).first()})
