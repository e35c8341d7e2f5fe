from dataclasses import dataclass
from urllib.parse import parse_qsl

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404

from accounts.actors import Actor
from accounts.permissions import Permission
from decks.lists.lines import DeckLine, DeckList
from decks.models import Deck, DeckVersion
from games.core.game import AnyGame
from games.registry import get_game
from hall.errors import Conflict


def may_edit(by: Actor, deck: Deck) -> bool:
    return by.has_perm(Permission.MANAGE_DECKS) or (
        by.player_id == deck.owner_id and by.has_perm(Permission.PLAY)
    )


@dataclass(frozen=True)
class VisibleDeck:
    """One version or the draft of a deck, which the viewer is allowed to see."""

    deck: Deck
    #: The deck's id or its link's secret, whichever the viewer used.
    ref: str
    #: None for the draft.
    version: DeckVersion | None
    editable: bool

    @property
    def game(self) -> AnyGame:
        return get_game(self.deck.game)

    @property
    def lines(self) -> tuple[DeckLine, ...]:
        return self.version.entries if self.version else self.deck.entries

    @property
    def as_list(self) -> DeckList:
        return DeckList(self.deck.name, self.lines)

    @property
    def label(self) -> str:
        return f"version {self.version.number}" if self.version else "draft"

    @property
    def query(self) -> str:
        """The query string that selects this version."""
        return f"version={self.version.number if self.version else 'draft'}"


def get_visible_deck(ref: str, version: str = "", *, by: Actor) -> VisibleDeck:
    """Return a deck's list. `version` is a number, "draft", or blank for the newest visible.

    Raise Http404 for a deck that `by` may not see, so that its existence stays private.
    """
    decks = Deck.objects.filter(retired=False).select_related("owner", "latest")
    by_id = _is_number(ref)
    deck = decks.filter(**{"pk" if by_id else "secret": ref}).first() if ref.isprintable() else None
    editable = deck is not None and may_edit(by, deck)
    shared = (Deck.Visibility.PUBLIC,) if by_id else (Deck.Visibility.PUBLIC, Deck.Visibility.LINK)
    mine = deck is not None and (editable or deck.owner_id == by.player_id)
    if deck is None or not (mine or deck.visibility in shared):
        raise Http404("There is no such deck, or it is private.")
    if mine and (version == "draft" or (not version and deck.has_unsaved_changes)):
        return VisibleDeck(deck, ref, None, editable)
    found = deck.latest
    if version:
        found = deck.versions.filter(number=version).first() if _is_number(version) else None
    if found is None and (version or not mine):
        raise Http404("The deck has no such version.")
    return VisibleDeck(deck, ref, found, editable)


def get_linked_deck(link: str, *, by: Actor) -> VisibleDeck:
    """Return the deck that a pasted link names. The link's end is enough: `12?version=3`."""
    path, _, query = link.strip().partition("#")[0].partition("?")
    ref = path.rpartition("/decks/")[2].strip("/").partition("/")[0]
    return get_visible_deck(ref, dict(parse_qsl(query)).get("version", ""), by=by)


def lock_deck(deck_id: int, *, by: Actor) -> Deck:
    """Return a deck that `by` may change, locked until the transaction ends."""
    deck = Deck.objects.select_for_update().filter(pk=deck_id, retired=False).first()
    if deck is None:
        raise ValidationError("This deck has been deleted.")
    if not may_edit(by, deck):
        raise PermissionDenied("Only its owner can change a deck. Make a copy of your own.")
    return deck


def ensure_current(deck: Deck, revision: int) -> None:
    if revision != deck.revision:
        raise Conflict("This deck was changed in another tab or on another device.")


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 10
