"""Registers, accepts and withdraws an entry's decks."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Q

from accounts.actors import SYSTEM, Actor
from accounts.sentences import Sentence, sentence
from decks.access import sees_all_of
from decks.judging import judge_version
from decks.manual_cards import WHY_NOT_RATED, describe_manual_cards
from decks.models import Deck, DeckVersion
from decks.services.decks import create_deck
from games.core.decks import UNKNOWN_CARD, DeckJudgement, DeckVerdict
from hall.last_steps import atomic_with_last_steps
from matches.models import Seat
from matches.services import seating
from tournaments.access import is_organiser, require_member_or_organiser, require_organiser
from tournaments.models import Entry, Event, Member, Registration
from tournaments.selectors.manual_cards import forbidden_manual_cards
from tournaments.selectors.rounds import open_table_of
from tournaments.services.arrangements import get_member
from tournaments.services.changes import lock_entry, log_change
from tournaments.services.sides import ensure_seatable

_BARRED = Q(accepted=False, unverified=False)


@atomic_with_last_steps()
def register_deck(
    entry_id: int, player_id: int, version: DeckVersion, *, by: Actor
) -> Registration:
    """Register a version of `by`'s own deck or a public deck, replacing any earlier version."""
    entry = _lock_editable_entry(entry_id, by, "register a deck")
    deck = version.deck
    public = deck.visibility == Deck.Visibility.PUBLIC
    shared = public and deck.versions.filter(pk=version.pk, shared=True).exists()
    if not (shared or sees_all_of(by, deck.owner_id)):
        raise PermissionDenied("That deck is someone else's, and not public.")
    registration = _register(entry, get_member(entry, player_id), version, by)
    ensure_seatable(entry.event, [entry])
    return registration


@atomic_with_last_steps()
def register_list(
    entry_id: int,
    player_id: int,
    text: bytes | str,
    *,
    by: Actor,
    name: str = "",
    of_the_past: bool = False,
) -> Registration:
    """Create a private deck for the player from pasted text or a file, and register it.

    A deck `of_the_past` is imported, and is kept even if it does not fit a partner's.
    """
    entry = _lock_editable_entry(entry_id, by, "register a deck")
    event, member = entry.event, get_member(entry, player_id)
    # An event's organiser may lack the hall's permission to create decks for others.
    maker = by if by.player_id == player_id else SYSTEM
    version = create_deck(
        event.definition, name, text, by=maker, owner=member.player, format_key=event.format
    )
    registration = _register(entry, member, version, by)
    if not of_the_past:
        ensure_seatable(event, [entry])
    return registration


@atomic_with_last_steps()
def accept_deck(entry_id: int, registration_id: int, *, by: Actor) -> Registration:
    """Accept a deck that has unknown cards, or that a change to the cards has made illegal."""
    entry = lock_entry(entry_id)
    require_organiser(by, entry.event, "accept an unverified deck")
    registration = _get_registration(entry, registration_id)
    if not registration.accepted:
        problems = judge_for_event(entry.event, registration.version).problems
        if entry.event.online and any(problem.rule == UNKNOWN_CARD for problem in problems):
            raise ValidationError("The hall cannot deal a deck with cards that it does not know.")
        if problem := entry.event.side_problem(registration.side):
            raise ValidationError(problem)
        kind = "illegal" if registration.barred else "unverified"
        registration.accepted = True
        registration.save(update_fields=["accepted"])
        ensure_seatable(entry.event, [entry])
        _record_deck_change(
            entry, sentence("Accepted an {} deck of {}.", kind, registration.member), by
        )
    return registration


@atomic_with_last_steps()
def withdraw_deck(entry_id: int, registration_id: int, *, by: Actor) -> None:
    entry = _lock_editable_entry(entry_id, by, "withdraw a deck")
    registration = _get_registration(entry, registration_id)
    registration.delete()
    ensure_seatable(entry.event, [entry])
    _record_deck_change(entry, sentence("Withdrew a deck of {}.", registration.member), by)


@atomic_with_last_steps()
def choose_deck(entry_id: int, registration_id: int, *, by: Actor) -> Registration:
    """Choose the deck that a player uses. It applies at once, unless their match has begun."""
    entry = lock_entry(entry_id)
    require_member_or_organiser(by, entry, "choose a deck")
    entry.event.ensure_unfinished()
    registration = _get_registration(entry, registration_id)
    if not registration.accepted:
        raise ValidationError("The organiser has not accepted that deck yet.")
    registration.member.decks.update(chosen=False)
    registration.chosen = True
    registration.save(update_fields=["chosen"])
    _record_deck_change(
        entry, sentence("{} chose another of their decks.", registration.member), by
    )
    return registration


def judge_for_event(event: Event, version: DeckVersion) -> DeckJudgement:
    return judge_version(version, event.format, as_of=event.started_at)


def may_change_decks(entry: Entry) -> bool:
    """Whether the deadline is still ahead, or a change to the cards has barred a list since."""
    barred = Registration.objects.filter(_BARRED, member__entry=entry)
    return not entry.event.decks_closed or (entry.event.started_at is None and barred.exists())


def _lock_editable_entry(entry_id: int, by: Actor, to: str) -> Entry:
    entry = lock_entry(entry_id)
    event = entry.event
    require_member_or_organiser(by, entry, to)
    if not event.has_decks:
        raise ValidationError(f"{event.definition.name} does not use players' own decks.")
    if not (may_change_decks(entry) or is_organiser(by, event)):
        raise ValidationError("The deadline for decks has passed. Ask the organiser.")
    return entry


def _register(entry: Entry, member: Member, version: DeckVersion, by: Actor) -> Registration:
    event = entry.event
    if version.deck.game != event.game:
        raise ValidationError(f"{version.deck} is not a {event.definition.name} deck.")
    if same := member.decks.filter(version=version).first():
        return same
    judgement = judge_for_event(event, version)
    unverified = judgement.verdict == DeckVerdict.UNVERIFIED
    # The hall cannot deal a card that it does not know.
    if judgement.verdict == DeckVerdict.ILLEGAL or (unverified and event.online):
        raise ValidationError([problem.message for problem in judgement.problems])
    if manual := forbidden_manual_cards(event, version):
        raise ValidationError(
            f"{version.deck} cannot play in a rated online event: it holds "
            f"{describe_manual_cards(manual)}. {WHY_NOT_RATED} Register another deck."
        )
    if problem := event.side_problem(judgement.side):
        raise ValidationError(f"{version.deck} cannot be played in this event. {problem}")
    member.decks.filter(Q(version__deck=version.deck) | _BARRED).delete()
    if member.decks.count() >= event.decks_a_player:
        raise ValidationError(
            f"A player's deck limit here is {event.decks_a_player}. Withdraw a deck first."
        )
    registration = member.decks.create(
        version=version,
        name=version.deck.name,
        side=judgement.side,
        unverified=unverified,
        accepted=not unverified,
    )
    _record_deck_change(entry, sentence("Registered a deck for {}.", member), by)
    return registration


def _get_registration(entry: Entry, registration_id: int) -> Registration:
    found = Registration.objects.filter(member__entry=entry, pk=registration_id).first()
    if found is None:
        raise ValidationError("That deck is no longer registered.")
    return found


def _record_deck_change(entry: Entry, text: Sentence, by: Actor) -> None:
    """Log the change, and update the decks at the entry's table if its match has not begun."""
    pairing = open_table_of(entry)
    match = seating.lock_match(pairing.match_id) if pairing and pairing.match_id else None
    if match and match.result is None and not match.games.filter(awarded=False).exists():
        members = {member.player_id: member for member in Member.objects.filter(entry=entry)}
        for seat in Seat.objects.filter(match=match, player__in=list(members)):
            deck = members[seat.player_id].deck_for(seat.plays_as)
            if deck is None and entry.event.online:
                raise ValidationError(
                    f"{seat.player} needs it at {str(pairing).lower()}. Register another first."
                )
            seat.deck = deck.version if deck else None
            seat.save(update_fields=["deck"])
        match.touch()
    log_change(entry.event, "deck", text, by=by, to=[entry.pk])
