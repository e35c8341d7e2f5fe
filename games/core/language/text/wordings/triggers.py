"""Wordings for the events that fire a triggered ability."""

from typing import NamedTuple

from msgspec.structs import replace

from games.core.language.phrases import PLAYER, Except, Location, Occurrence, Ref, Selector, Who
from games.core.language.program import Draw, Effects, Gain, Trigger
from games.core.language.text.antecedents import Antecedents, Referent
from games.core.language.text.noun_phrases import Mention, NounPhrase, as_group, without_players
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import Scope
from games.core.language.text.unread import NotUnderstood, UnreadCause, impossible

wording = Wordings()

Triggers = tuple[Trigger, ...]
On = Occurrence

TIMES = (On.TURN_STARTS, On.BATTLE_STARTS, On.TURN_ENDS)
_OF_PLAYERS = (*TIMES, On.GAINS_LIFE, On.LOSES_LIFE)
_OF_ANY_BODY = (On.DAMAGED, On.HEALED, On.ATTACKED)
_OF_FIGHTERS = (On.ATTACKS, On.DEFENDS, On.DEFEATS, On.DEFEATED)
_WITH_AMOUNT = (On.DAMAGED, On.DEALS_DAMAGE, On.HEALED, On.GAINS_LIFE, On.LOSES_LIFE)
_WITH_PARTY = (On.DEFEATS, On.ATTACKS, On.ATTACKED, On.DEFENDS, On.DAMAGED, On.DEALS_DAMAGE)
_NOT_FROM_PLAY = (On.DRAWN, On.DISCARDED, On.PLAYED, On.BURIED)
#: Where the subject is as the ability begins, if not in play.
_PLACES = dict.fromkeys(
    (On.DIES, On.DEFEATED, On.SACRIFICED, On.DISCARDED, On.BURIED, On.LEAVES, On.PLAYED),
    Location.GRAVEYARD,
) | {On.DRAWN: Location.HAND}


class EventPhrase(NamedTuple):
    on: Occurrence
    other_party: Mention | None = None
    in_combat: bool = False
    #: Whose the subject is, if the verb says.
    whose: Who | None = None
    #: "A creature" is any but the card that has the ability.
    never_itself: bool = False


wording.same("when", "(when|whenever|after|each time|every time)")
wording.same("becomes", "(becomes|become|is|are)")
wording.table("combat", {"combat|battle": True})
wording.table(
    "happening",
    {
        "(enters [<field>]|comes into play|arrives|<is> deployed)": EventPhrase(On.ENTERS),
        "<is> summoned": EventPhrase(On.ENTERS, never_itself=True),
        "leaves <field>": EventPhrase(On.LEAVES),
        "(dies|<is> (destroyed|eliminated))": EventPhrase(On.DIES),
        "<is> put into (a|its owner 's) <graveyard> from <field>": EventPhrase(On.DIES),
        "<is> defeated": EventPhrase(On.DEFEATED),
        "<is> sacrificed": EventPhrase(On.SACRIFICED),
        "<is> healed": EventPhrase(On.HEALED),
        "<is> discarded": EventPhrase(On.DISCARDED),
        "<is> played|cast": EventPhrase(On.PLAYED),
        "(gain|gains) <life>": EventPhrase(On.GAINS_LIFE),
        "(lose|loses) <life>": EventPhrase(On.LOSES_LIFE),
        "<becomes> exhausted|tapped": EventPhrase(On.EXHAUSTED),
        "(<becomes> (ready|readied|untapped)|readies)": EventPhrase(On.READIED),
        "<is> put into a <graveyard> [from anywhere]": EventPhrase(On.BURIED),
        "<becomes> (targeted|the target of <a> (card|<noun>) or ability)": EventPhrase(On.TARGETED),
    },
)


@wording("happening", "attacks [{party:one_mention}]", on=On.ATTACKS)
@wording("happening", "<is> attacked [by {party:one_mention}]", on=On.ATTACKED)
@wording("happening", "defends|blocks [[against] {party:one_mention}]", on=On.DEFENDS)
@wording("happening", "defeats|kills|destroys {party:one_mention}", on=On.DEFEATS)
@wording("happening", "<deals> [{combat}] damage [<upon> {party:one_mention}]", on=On.DEALS_DAMAGE)
@wording("happening", "damages {party:one_mention}", on=On.DEALS_DAMAGE)
@wording("happening", "<suffers> [{combat}] damage [from|by {party:one_mention}]", on=On.DAMAGED)
@wording("happening", "<is> damaged [by {party:one_mention}]", on=On.DAMAGED)
@wording("happening", "<becomes> targeted by {party:one_mention}", on=On.TARGETED)
def happening(
    scope: Scope, on: Occurrence, party: Mention | None = None, combat: bool = False
) -> EventPhrase:
    return EventPhrase(on, party, combat)


wording.same("suffers", "(take|takes|<is> dealt)")


@wording("happening", "<becomes> the target of {by:phrase}")
def targeted_by_card(scope: Scope, by: NounPhrase) -> EventPhrase:
    """Read "the target of a card", which means a card that is played and not an ability."""
    return EventPhrase(On.TARGETED, replace(by, types=by.types or scope.words.spells))


@wording("happening", "<becomes> the target of <a> (card|<noun>) or ability {whose:detail}")
def targeted_by_side(scope: Scope, whose: NounPhrase) -> EventPhrase:
    return EventPhrase(On.TARGETED, NounPhrase(()) + whose)


@wording("happening", "enters [<field>] under {owner} control", on=On.ENTERS)
@wording("happening", "<is> put into {owner} <graveyard> from anywhere", on=On.BURIED)
@wording("happening", "<is> put into {owner:side} <graveyard> from <field>", on=On.DIES)
def on_a_side(scope: Scope, on: Occurrence, owner: NounPhrase) -> EventPhrase:
    return EventPhrase(on, whose=owner.whose)


wording.table(
    "side",
    {"your": NounPhrase(whose=Ref.YOU), "an|your opponent 's": NounPhrase(whose=Ref.OPPONENTS)},
)
wording.several("happenings", "happening", "(,|[,] or)")
wording.several("subjects", "one_mention", "or")


@wording("event", "{subjects} {happenings}")
def event(
    scope: Scope, subjects: tuple[Mention, ...], happenings: tuple[EventPhrase, ...]
) -> Triggers:
    for later in subjects[1:]:
        if isinstance(later, NounPhrase) and later.count is None and later.pick is None:
            raise NotUnderstood('Say "a" or "another" after "or".')
    return tuple(_trigger(scope, subject, each) for subject in subjects for each in happenings)


@wording("event", "{attacker:this} <becomes> (blocked|defended against) [by {defender:phrase}]")
def is_blocked(scope: Scope, attacker: Ref, defender: NounPhrase | None = None) -> Triggers:
    if scope.card_type == scope.words.wielded:
        attacker = Ref.WIELDER
    anyone = NounPhrase((scope.words.creature,))
    return event(scope, (defender or anyone,), (EventPhrase(On.DEFENDS, attacker),))


@wording("event", "<a> source <deals> [{combat}] damage <upon> {subject:one_mention}")
def damaged_by_anything(scope: Scope, subject: Mention, combat: bool = False) -> Triggers:
    return event(scope, (subject,), (EventPhrase(On.DAMAGED, in_combat=combat),))


wording.table(
    "handling",
    {
        "<play>": On.PLAYED,
        "summon|summons": On.ENTERS,
        "draw|draws": On.DRAWN,
        "discard|discards": On.DISCARDED,
        "sacrifice|sacrifices": On.SACRIFICED,
        "attack|attacks with": On.ATTACKS,
    },
)
wording.several("handlings", "handling", "or")


@wording("event", "{player} {handlings} {cards:one_mention}")
def player_handles(
    scope: Scope, player: Mention, handlings: tuple[Occurrence, ...], cards: Mention
) -> Triggers:
    whose = as_group(scope, player)
    happenings = (EventPhrase(on, whose=whose, never_itself=on is On.ENTERS) for on in handlings)
    return event(scope, (cards,), tuple(happenings))


@wording("event", "{player} target|targets {subject:one_mention} with {by:phrase}")
@wording("event", "{player} <play> {by:phrase} (on|that targets|targeting) {subject:one_mention}")
def player_targets(scope: Scope, player: Mention, subject: Mention, by: NounPhrase) -> Triggers:
    aimer = by + NounPhrase(whose=as_group(scope, player))
    return event(scope, (subject,), (targeted_by_card(scope, aimer),))


wording.same("start", "at the (start|beginning) of")
wording.same("turn_start", "(turn|turns|upkeep|upkeeps) [phase]")
wording.same("end_step", "(end step|resolution [phase])")
wording.table("each_turn", {"(each|every|each player 's)": Ref.PLAYERS, "each of your": Ref.YOU})


@wording("each_turn", "{owner}")
def whose_turn(scope: Scope, owner: NounPhrase) -> Who:
    return owner.whose or Ref.PLAYERS


@wording("time", "<start> {who:each_turn} <turn_start>", on=On.TURN_STARTS)
@wording("time", "<start> {who:each_turn} draw step", on=On.TURN_STARTS)
@wording("time", "<start> the end step", on=On.TURN_ENDS)
@wording("time", "at the end of {who:each_turn} turn|turns", on=On.TURN_ENDS)
@wording("time", "<start> {who:each_turn} <end_step>", on=On.TURN_ENDS)
@wording("time", "<start> combat|battle on {who:each_turn} turn", on=On.BATTLE_STARTS)
@wording("time", "<start> {who:each_turn} (combat|battle) [phase]", on=On.BATTLE_STARTS)
@wording("next_time", "<start> {who:each_turn} next <turn_start>", on=On.TURN_STARTS)
@wording("next_time", "<start> the next [turn 's] <turn_start>", on=On.TURN_STARTS)
@wording("next_time", "<start> {who:each_turn} next <end_step>", on=On.TURN_ENDS)
@wording(
    "next_time", "(<start> the next <end_step>|at [the] end of [the|this] turn)", on=On.TURN_ENDS
)
@wording("next_time", "<start> {who:each_turn} next (combat|battle) [phase]", on=On.BATTLE_STARTS)
def time(scope: Scope, on: Occurrence, who: Who = Ref.PLAYERS) -> Triggers:
    return event(scope, (who,), (EventPhrase(on),))


@wording("events", "{event} [[,] (or|and) [<when>] {events}]")
def events(scope: Scope, event: Triggers, events: Triggers = ()) -> Triggers:
    return event + events


wording.table(
    "own_moment",
    {"summoned|deployed": On.ENTERS, "played": On.PLAYED, "destroyed|eliminated": On.DIES},
)


@wording("trigger", "when {on:own_moment} ,|:")
def when_itself(scope: Scope, on: Occurrence) -> Triggers:
    return event(scope, (Ref.THIS,), (EventPhrase(on),))


wording("trigger", "(start|beginning) of {who:each_turn} turn :", on=On.TURN_STARTS)(time)
wording("trigger", "end of {who:each_turn} turn :", on=On.TURN_ENDS)(time)
wording.same("trigger", "<when> {meaning:events} ,", "{meaning:time} [,|:]")


def _never_itself(scope: Scope, cards: NounPhrase) -> NounPhrase:
    could_be_itself = not cards.types or scope.card_type in cards.types
    if not could_be_itself or cards.other:
        return cards
    return replace(cards, filters=(*cards.filters, Except(Ref.THIS)))


def _trigger(scope: Scope, subject: Mention, happening: EventPhrase) -> Trigger:
    on, whose, words = happening.on, happening.whose, scope.words
    if on in (*_OF_FIGHTERS, On.DIES):
        subject = without_players(scope, subject)
    if isinstance(subject, NounPhrase):
        subject += NounPhrase(whose=whose)
        if subject.plural and subject.whose is not Ref.YOU and subject.count is None:
            raise NotUnderstood("A trigger speaks of one card at a time.")
        from_the_hand = on in (On.PLAYED, On.DISCARDED) or happening.never_itself
        if from_the_hand and subject.whose is not Ref.OPPONENTS:
            subject = _never_itself(scope, subject)
        if on is On.DRAWN and (subject.types or subject.filters):
            raise NotUnderstood("Nobody else sees what card is drawn.", UnreadCause.HIDDEN)
    elif whose not in (None, Ref.YOU):
        raise impossible("A trigger cannot ask that of this card.")
    elif on is On.DRAWN:
        raise NotUnderstood("A card's abilities do not work as it is drawn.", UnreadCause.HIDDEN)
    plays_itself = on is On.PLAYED and subject in (Ref.THIS, Ref.WIELDER)
    if plays_itself and not scope.is_spell and words.implies_this:
        on = On.ENTERS
    if scope.card_type == words.wielded and subject in (Ref.THIS, Ref.WIELDER):
        # An armament arrives by itself, and fights only through its wielder.
        subject = Ref.WIELDER if on in _OF_FIGHTERS else Ref.THIS if on is On.ENTERS else subject
    if on not in words.occurrences:
        raise impossible("That never happens in this game.")
    who = as_group(scope, subject)
    if on not in _NOT_FROM_PLAY or not isinstance(who, Selector) or who.types:
        scope.require_type(who, _subject_types(scope, on), "do that", in_play=False)
    party = as_group(scope, happening.other_party) if happening.other_party else None
    return Trigger(on, who, party, happening.in_combat)


def _subject_types(scope: Scope, on: Occurrence) -> tuple[str, ...]:
    words = scope.words
    if on in _OF_PLAYERS:
        return (PLAYER,)
    if on in _OF_ANY_BODY:
        return words.damageable
    if on in _NOT_FROM_PLAY or on is On.DEALS_DAMAGE:
        return words.types[:-1]
    if on is On.TARGETED:
        return (*words.permanents, PLAYER)
    return words.bodies if on in _OF_FIGHTERS else words.permanents


def ensure_order_is_kept(scope: Scope, triggers: Triggers, effects: Effects) -> None:
    """Refuse "after" on an attack trigger where it matters: such triggers run before damage."""
    attacks = any(each.on in (On.ATTACKS, On.ATTACKED, On.DEFENDS) for each in triggers)
    harmless = all(isinstance(each, Draw | Gain) and type(each.amount) is int for each in effects)
    if attacks and "after" in scope.sentence.keys and not harmless:
        raise impossible('This would happen before the attack deals damage. Write "Whenever".')


def start_ability(scope: Scope, triggers: Triggers, memory: Antecedents) -> None:
    """Set the antecedents with which a triggered ability begins."""
    first, kinds = triggers[0], {trigger.on for trigger in triggers}
    subjects = [scope.referent(trigger.subject) for trigger in triggers]
    types = frozenset[str]().union(*(subject.types for subject in subjects))
    places = {_PLACES.get(on, Location.PLAY) for on in kinds}
    place = places.pop() if len(places) == 1 else Location.GRAVEYARD
    if kinds == {On.PLAYED} and types <= {*scope.words.permanents} and _all_typed(triggers):
        place = Location.PLAY
    player = Referent(frozenset([PLAYER]), origin="trigger")
    scope.memory = replace(
        memory,
        player=player,
        occurrence=first.on if len(kinds) == 1 else None,
        other_party=_other_party(scope, first) if len(triggers) == 1 else None,
        amount="trigger" if kinds.issubset(_WITH_AMOUNT) else "",
        conditional=frozenset(),
    )
    party = scope.memory.other_party
    if party and party.types == {PLAYER}:
        scope.note(player=replace(player, who=Ref.OTHER_PARTY))
    elif all(trigger.subject in (Ref.THIS, Ref.WIELDER) for trigger in triggers):
        scope.note(player=None)
    if not kinds.issubset(_OF_PLAYERS):
        subject = Referent(types, place, False, subjects[0].whose, "trigger")
        _remember_subject(scope, triggers, subject)


def _all_typed(triggers: Triggers) -> bool:
    return all(not isinstance(each.subject, Selector) or each.subject.types for each in triggers)


def _remember_subject(scope: Scope, triggers: Triggers, subject: Referent) -> None:
    first = triggers[0]
    from_play = {trigger.on not in _NOT_FROM_PLAY for trigger in triggers}
    scope.forget(Ref.THAT, Ref.THAT_CARD)
    one_subject = all(trigger.subject is first.subject for trigger in triggers)
    if one_subject and first.subject in (Ref.THIS, Ref.WIELDER):
        if first.subject is Ref.THIS:
            scope.note(own_place=subject.place, focus=(Ref.THIS,))
        elif subject.place is Location.PLAY:
            scope.note(focus=(Ref.WIELDER,))
        else:
            scope.note(that=subject, focus=(Ref.THAT,))
    elif from_play == {True}:
        if subject.types != {PLAYER}:
            scope.note(that=subject, focus=(Ref.THAT,))
    elif from_play == {False}:
        anything = isinstance(first.subject, Selector) and not first.subject.types
        types = frozenset(scope.words.types[:-1]) if anything else subject.types
        scope.note(that_card=replace(subject, types=types), focus=(Ref.THAT_CARD,))
    if _is_blocked(first):
        # With no word of a defender, "it" is the attacker.
        keys = scope.sentence.keys
        unnamed = {"blocked", "defended"} & {*keys} and "by" not in keys
        scope.note(focus=(first.other_party, *(() if unnamed else scope.memory.focus)))
    party = scope.memory.other_party
    names_a_card = party and party.origin != "implied" and party.types != {PLAYER}
    if names_a_card and first.on is not On.TARGETED:
        scope.mention(Ref.OTHER_PARTY)


def _other_party(scope: Scope, trigger: Trigger) -> Referent | None:
    if trigger.on not in (*_WITH_PARTY, On.TARGETED) or _is_blocked(trigger):
        return None
    place = Location.GRAVEYARD if trigger.on in (On.DEFEATS, On.TARGETED) else Location.PLAY
    if trigger.other_party:
        return Referent(scope.referent(trigger.other_party).types, place, origin="trigger")
    words = scope.words
    usual = {On.ATTACKS: words.damageable, On.DEALS_DAMAGE: words.damageable}.get(trigger.on)
    if trigger.on in (On.DAMAGED, On.TARGETED):
        usual = (words.creature,) if trigger.in_combat else words.types[:-1]
    return Referent(frozenset(usual or [words.creature]), place, origin="implied")


def _is_blocked(trigger: Trigger) -> bool:
    return trigger.on is On.DEFENDS and trigger.other_party in (Ref.THIS, Ref.WIELDER)
