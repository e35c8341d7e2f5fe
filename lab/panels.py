from django.conf import settings

from accounts.actors import Actor
from accounts.permissions import Permission
from decks.access import VisibleDeck
from decks.hooks import DeckPanel
from lab.selectors import own_runs


def deck_panel(by: Actor, visible: VisibleDeck) -> DeckPanel | None:
    if not (settings.LAB_GAMES_A_DAY and by.has_perm(Permission.PLAY) and visible.lines):
        return None
    return DeckPanel("lab/_panel.html", {"run": own_runs(by).filter(deck=visible.deck).first()})
