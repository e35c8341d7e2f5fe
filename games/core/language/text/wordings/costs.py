"""Wordings for rules that change what cards cost to play."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from games.core.language.phrases import Amount, Location, Ref, Selector, Stat, Who
from games.core.language.program import Add, CostRule, Duration, Effects, Lasting, Set
from games.core.language.text.matcher import Later
from games.core.language.text.noun_phrases import Mention, NounPhrase, as_group
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import Scope
from games.core.language.text.unread import NotUnderstood, impossible

wording = Wordings()


class CostChange(NamedTuple):
    change: Add | Set
    resource: str


wording.same("to_play", "to play|cast|deploy|summon")
wording.same("play", "play|plays|cast|casts|deploy|deploys")
wording.same("at_least", "[,] but not (less than|below) {meaning:number}")


@wording(
    "price_change", "cost|costs {size} [{resource:price_resource}] {sign:less_or_more} [<to_play>]"
)
def cheaper(scope: Scope, size: Amount, sign: Literal[1, -1], resource: str = "") -> CostChange:
    return CostChange(Add(Stat.COST, size, sign), resource)


@wording("price_change", "cost|costs {size:digits} [{resource:price_resource}] [<to_play>]")
@wording("price_change", "(<is> free|(cost|costs) nothing)", size=0)
def fixed(scope: Scope, size: Amount, resource: str = "") -> CostChange:
    return CostChange(Set(Stat.COST, size), resource)


@wording("detail", "[that] {player} <play>")
def played_by(scope: Scope, player: Mention) -> NounPhrase:
    if not scope.pricing:
        raise NotUnderstood("Only a rule about costs can speak of the cards that a player plays.")
    return NounPhrase(whose=as_group(scope, player))


@wording("priced", "{cards:mention!}")
@wording("priced_one", "{cards:description!}")
def priced(scope: Scope, cards: Callable[[], Mention]) -> Who:
    mention = scope.within(cards, pricing=True)
    if isinstance(mention, NounPhrase) and mention.place is not None:
        if mention.place is not Location.HAND or not scope.static:
            raise impossible("Only a card in a hand has a cost to change.")
        mention = replace(mention, place=None)
    who = as_group(scope, mention)
    if who is not Ref.THIS and not isinstance(who, Selector):
        raise impossible("Only a card in a hand has a cost to change.")
    scope.require_type(who, scope.words.types[:-1], "have a cost", in_play=False)
    return who


@wording("your_priced", "{cards:description!}")
def yours_priced(scope: Scope, cards: Later[NounPhrase]) -> Who:
    return priced(scope, lambda: cards() + NounPhrase(whose=Ref.YOU))


@wording("rule", "[{priced}] {price_change} [{at_least}] [{duration}]")
@wording("rule", "{priced} {duration} {price_change} [{at_least}]")
@wording("rule", "the first {priced:priced_one} each turn {price_change} [{at_least}]", first=True)
@wording("rule", "the next {priced:priced_one} [{duration}] {price_change} [{at_least}]", once=True)
@wording("rule", "your next {priced:your_priced} [{duration}] {price_change}", once=True)
def cost_rule(
    scope: Scope,
    price_change: CostChange,
    priced: Who = Ref.THIS,
    at_least: int = 0,
    duration: Duration | None = None,
    first: bool = False,
    once: bool = False,
) -> Effects:
    scope.describes_state = True
    rule = CostRule(priced, price_change.change, None, first, at_least, price_change.resource)
    duration = duration or scope.duration
    if priced is Ref.THIS and duration is not Duration.FOR_GOOD:
        raise impossible("Only a card in a hand has a cost to change.")
    return (Lasting(rule, duration, once),)
