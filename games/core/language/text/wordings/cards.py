"""Wordings for what is done to a card in play."""

from collections.abc import Callable

from games.core.language import phrases
from games.core.language.phrases import PLAYER, Amount, Location, Occurrence, PickMode, Ref, Who
from games.core.language.program import (
    Destroy,
    Duration,
    Effects,
    GameVerb,
    If,
    PutCounters,
    RemoveCounters,
    Silence,
    TakeControl,
    Trigger,
)
from games.core.language.text.antecedents import Referent
from games.core.language.text.nodes import remembered_as
from games.core.language.text.noun_phrases import (
    Mention,
    NounPhrase,
    as_group,
    as_object,
    without_players,
)
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import Scope
from games.core.language.text.unread import NotUnderstood, impossible
from games.core.language.text.wordings.amounts import ensure_still_remembered
from games.core.language.text.wordings.changes import ensure_can_last

wording = Wordings()
CardVerb = Callable[[Scope, Who], Effects]


@wording("order", "destroy|eliminate|kill {who}")
@wording("clause", "{who} is|are destroyed|eliminated")
def destroy(scope: Scope, who: Who) -> Effects:
    scope.require_type(who, scope.words.permanents, "be destroyed")
    scope.moved(who, Location.GRAVEYARD)
    scope.did_cards(who)
    return (Destroy(who),)


@wording("order", "silence {who}")
def silence(scope: Scope, who: Who) -> Effects:
    scope.require_type(who, scope.words.permanents, "be silenced")
    return (Silence(who),)


wording.table("card_verb", {"destroy": destroy, "silence": silence})


@wording("order", "{first:card_verb} and {second:card_verb} {who}")
def two_verbs(scope: Scope, first: CardVerb, second: CardVerb, who: Who) -> Effects:
    """Read two verbs with one object: "Silence and destroy a creature"."""
    return first(scope, who) + second(scope, remembered_as(who))


def game_verb(scope: Scope, cards: Mention, verb: str, types: tuple[str, ...]) -> Effects:
    """Build one of a game's own verbs, which can be done to cards of these types."""
    who = as_object(scope, without_players(scope, cards))
    thing = scope.referent(who)
    if who is Ref.OTHER_PARTY:
        scope.note(focus=(who,))
    mixed = scope.words.idle_players and thing.types - {PLAYER} == {*types} != thing.types
    if mixed and isinstance(who, Ref) and not thing.several:
        return (If(phrases.Is(who, phrases.Selector(PickMode.ALL, types)), (GameVerb(verb, who),)),)
    scope.require_type(who, types, f'be the object of "{verb}"')
    return (GameVerb(verb, who),)


@wording("reference", "any|each {description} damaged by {dealer:this}")
def damaged_by(scope: Scope, description: NounPhrase, dealer: Ref) -> Ref:
    if not scope.static:
        raise NotUnderstood("Nothing remembers what has damaged a card.")
    victims = as_group(scope, without_players(scope, description))
    scope.implied_trigger = Trigger(Occurrence.DEALS_DAMAGE, dealer, victims)
    scope.note(other_party=Referent(scope.referent(victims).types, origin="trigger"))
    return Ref.OTHER_PARTY


@wording("order", "put {size} {counter} on {who}", effect=PutCounters)
@wording("order", "remove {size} {counter} from {who}", effect=RemoveCounters)
@wording("clause", "{who} get|gets {size} {counter}", effect=PutCounters)
def counters(
    scope: Scope, size: Amount, counter: str, who: Who, effect: type[PutCounters | RemoveCounters]
) -> Effects:
    types = scope.words.bodies if "/" in counter else scope.words.permanents
    scope.require_type(who, types, f"have a {counter} counter")
    if not isinstance(size, int):
        ensure_still_remembered(size, who)
    return (effect(who, counter, size),)


@wording("order", "remove all {counter} from {who:reference}")
def remove_all_counters(scope: Scope, counter: str, who: Who) -> Effects:
    if scope.referent(who).several:
        raise impossible("Counters are counted on one card.")
    return counters(scope, phrases.Counters(who, counter), counter, who, RemoveCounters)


@wording("deed", "gain|gains|take|takes control of {cards:mention} [{duration}]")
@wording("deed", "steal|steals {cards:mention} [{duration}]")
def take_control(scope: Scope, cards: Mention, duration: Duration | None = None) -> Effects:
    by = scope.take_actor()
    if scope.referent(by).several:
        raise impossible("A card cannot go to several players.")
    who = scope.within(lambda: as_object(scope, cards), actor=Ref.YOU)
    scope.require_type(who, scope.words.permanents, "change sides")
    duration = duration or scope.duration
    if duration not in (Duration.FOR_GOOD, Duration.THIS_TURN, Duration.WHILE_IN_PLAY):
        raise impossible("Control changes for good, for this turn, or while this card is in play.")
    ensure_can_last(scope, duration)
    return (TakeControl(who, by, duration),)


@wording("order", "give {player} control of {cards:mention} [{duration}]")
def give_control(
    scope: Scope, player: Mention, cards: Mention, duration: Duration | None = None
) -> Effects:
    by = as_object(scope, player)
    return scope.within(lambda: take_control(scope, cards, duration), actor=by)
