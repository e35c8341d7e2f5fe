"""Which of an event's deck lists each person may see."""

from collections import defaultdict

from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, Q

from accounts import audit
from accounts.actors import Actor
from accounts.models import Player
from accounts.sentences import sentence
from matches.models import Seat
from tournaments.access import is_judge, is_member, reads_hidden_lists
from tournaments.models import DeckLabel, Entry, Event, Member, Registration
from tournaments.results.values import PastLabel

#: Whether a member's played lists are open to all.
SHOWS_LISTS = Q(event__lists_open=True, entry__status__in=Entry.STAYED, player__erased_at=None)


def opened_lists(event: Event, entry: Entry | None = None) -> list[Registration]:
    """Return the lists that everyone may see, of the whole event or of one entry.

    They are those that were played, and until the finish those about to be. A player who has
    dropped, been disqualified or deleted their account shows none.
    """
    if not event.lists_open:
        return []
    members = event.members.filter(SHOWS_LISTS)
    members = members.filter(entry=entry) if entry else members
    seats = Seat.objects.filter(
        match__pairing__round__event=event, player__in=members.values("player")
    ).exclude(match__result__forfeit=True)
    played: dict[int, set[tuple[int | None, str]]] = defaultdict(set)
    for player_id, version_id, side in seats.values_list("player", "deck", "plays_as"):
        played[player_id].add((version_id, side))
    decks = Prefetch("decks", Registration.objects.select_related("version__deck"))
    return [
        deck
        for member in members.prefetch_related(decks)
        for deck in member.accepted_decks
        if _was_played(deck, played[member.player_id]) or (deck.in_use and not event.finished)
    ]


def opened_lists_by_entry(event: Event) -> dict[int, list[Registration]]:
    found = defaultdict(list)
    for deck in opened_lists(event):
        found[deck.member.entry_id].append(deck)
    return found


def labels_by_member(event: Event) -> dict[int, list[PastLabel]]:
    """Return the imported names of the players' decks, which everyone may see."""
    found = defaultdict(list)
    labels = DeckLabel.objects.filter(member__event=event)
    for member_id, name, round in labels.values_list("member", "name", "round"):
        found[member_id].append(PastLabel(name, round))
    return dict(found)


def _was_played(deck: Registration, seats: set[tuple[int | None, str]]) -> bool:
    return any(deck.was_at_seat(version_id, side) for version_id, side in seats)


def may_read_list(actor: Actor, deck: Registration) -> bool:
    entry = deck.member.entry
    if is_member(actor, entry) or reads_hidden_lists(actor, entry.event):
        return True
    return deck in opened_lists(entry.event, entry)


def read_lists(event: Event, entry: Entry | None = None, *, by: Actor) -> list[Registration]:
    """Return the lists that `by` may see. An official's reading of a hidden one is logged."""
    decks = Registration.objects.filter(member__event=event).select_related(
        "version__deck", "member__entry__event"
    )
    decks = decks.filter(member__entry=entry) if entry else decks
    opened = set(opened_lists(event, entry))
    if not reads_hidden_lists(by, event):
        own = set(decks.filter(member__entry__members__player=by.player)) if by.player else set()
        return sorted(opened | own, key=lambda deck: deck.pk)
    if set(decks) - opened:
        text = sentence("Read the hidden deck lists of {}.", entry or "every entry")
        audit.record(event, audit.READ, text, by=by)
    return list(decks)


def require_list_access(actor: Actor, entry: Entry) -> None:
    event = entry.event
    if event.lists_open or is_member(actor, entry) or reads_hidden_lists(actor, event):
        return
    if is_judge(actor, event):
        raise PermissionDenied("You play in this event, so others' deck lists are hidden from you.")
    raise PermissionDenied("The deck lists are hidden until the organiser opens them.")


def event_opponents(player: Player) -> set[int]:
    """Return the ids of all who are entered with the player in an event that is not finished."""
    events = player.memberships.exclude(event__status=Event.Status.FINISHED).values("event")
    return set(Member.objects.filter(event__in=events).values_list("player", flat=True))
