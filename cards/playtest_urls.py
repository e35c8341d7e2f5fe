from django.urls import path, re_path

from cards.images import NAME_PATTERN
from cards.views import playtests

app_name = "playtest"
urlpatterns = [
    path("", playtests.cards, name="cards"),
    re_path(rf"^images/(?P<name>{NAME_PATTERN})$", playtests.image, name="image"),
    path("print/", playtests.print_set, name="print"),
    path("print/proxies.pdf", playtests.proxies, name="proxies"),
    path("deck/", playtests.deck, name="deck"),
    path("deck/proxies.pdf", playtests.deck_proxies, name="deck_proxies"),
]
