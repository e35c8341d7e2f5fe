"""Lists the cards that a seat might show at a physical table, with the moves that each allows."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.actors import Actor
from cards.models import Card, FormerName, Printing
from cards.selectors import catalog
from files.names import normalize_name
from games.core.hidden import without_others_lists
from games.core.notation import quote
from games.core.state import State
from games.core.views import MoveOption, table_move_options, unseen_cards
from matches import engine
from matches.access import controlled_seats, get_seat, is_official
from matches.models import Match, MatchGame

MAX_CHOICES = 120


@dataclass(frozen=True)
class CardChoices:
    cards: list[Any]
    offers: list[MoveOption]
    #: Whether there are more cards than are listed here.
    more: bool


def card_choices(actor: Actor, match: Match, game: MatchGame, seat: int, query: str) -> CardChoices:
    own, served = controlled_seats(actor, match, game)
    if match.mode != Match.Mode.TABLE or seat not in served:
        raise PermissionDenied("Only those at a physical table pick cards for a seat.")
    referee, typed = engine.load_referee(match, game), normalize_name(query)
    state = without_others_lists(referee.state, own)
    # A deck list is secret, so a phone that enters moves for another seat searches all cards.
    listed = unseen_cards(state, seat) or ()
    cards = [card for card in listed if typed in normalize_name(card.name)]
    more = bool(cards)
    if not cards:
        cards = _search(match, state, typed)
        more = len(cards) >= MAX_CHOICES
    every_seats, _ = table_move_options(referee.rules, state, {seat: cards}, stable=True)
    offers = [offer for offer in every_seats if offer.seat == seat]
    offered = {ref for offer in offers for ref in offer.subjects}
    known = [
        c
        for _, c in sorted(state.cards.items())
        if quote(c.name) in offered and typed in normalize_name(c.name)
    ]
    return CardChoices(list({card.name: card for card in [*cards, *known]}.values()), offers, more)


def card_names(actor: Actor, match: Match) -> list[str]:
    """Return the name of every card that the match may use, for a phone that loses the network."""
    if match.mode != Match.Mode.TABLE or not (get_seat(actor, match) or is_official(actor, match)):
        raise PermissionDenied("Only those at a physical table pick cards.")
    described = (card.name for card in engine.described_cards(match))
    return [*described, *_usable_cards(match).values_list("name", flat=True)]


def _usable_cards(match: Match) -> QuerySet[Card]:
    """The match still has the cards that were removed after it began."""
    removed = Printing.objects.filter(card=OuterRef("pk"), removed_at__gt=match.cards_as_of)
    return Card.objects.filter(Q(listed=True) | Exists(removed), game=match.game).order_by("key")


def _search(match: Match, state: State[Any], typed: str) -> list[Any]:
    renamed = FormerName.objects.filter(key__contains=typed).values("card")
    rows = _usable_cards(match).filter(Q(key__contains=typed) | Q(pk__in=renamed))
    names = rows.values_list("name", flat=True)[:MAX_CHOICES]
    entries = catalog(match.definition, match.cards_as_of).lookup(names).values()
    described = [c for c in engine.described_cards(match) if typed in normalize_name(c.name)]
    cards = [state.cards.get(entry.name, entry.card) for entry in entries]
    return list({card.name: card for card in [*described, *cards]}.values())
