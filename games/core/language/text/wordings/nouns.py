"""Noun phrases: how many, which, of what, and whose."""

from msgspec.structs import replace

from games.core.language.phrases import (
    PLAYER,
    Amount,
    AnyOf,
    Filter,
    InState,
    Location,
    OfKind,
    Pick,
    Ref,
    Stat,
    Who,
)
from games.core.language.text.nodes import ANY_NUMBER, remembered_as
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import Scope
from games.core.language.text.selecting import Mention, Phrase, as_group, as_object
from games.core.language.text.unread import unclear
from games.core.language.text.wordings.pronouns import that_player, they
from games.core.language.text.wordings.terms import Noun

wording = Wordings()

_ONE, _ALL, _TARGET = Phrase(count=1), Phrase(pick=Pick.ALL), Phrase(pick=Pick.TARGET)
_A_PLAYER = Phrase((PLAYER,))
_AN_OPPONENT = Phrase((PLAYER,), Ref.OPPONENTS)
_EACH_APART = Phrase(pick=Pick.ALL, per_player=True)

wording.same("one_mention", "{meaning:reference}", "{meaning:known_player}", "{meaning:phrase}")
wording.same("mention", "{meaning:one_mention}")
wording("who", "{mention}")(as_object)
wording.table(
    "known_player",
    {
        "(you|yourself)": Ref.YOU,
        "your team": Ref.TEAM,
        "the (active|current) player": Ref.ACTIVE,
    },
)


@wording("mention", "{first:one_mention} [,] and {others:mention}")
def both(scope: Scope, first: Mention, others: Mention) -> Mention:
    parts = others if isinstance(others, tuple) else (others,)
    second = parts[0]
    if isinstance(first, Phrase) and isinstance(second, Phrase):
        bare = second.pick is None and second.count is None
        if bare and not (first.whose and second.whose):
            raise unclear('Say "each" or "target" after "and".')
        if first.place is None and second.place not in (None, Location.PLAY):
            if not first.says_card or not isinstance(second.whose, Ref):
                raise unclear("Say where each of the cards is.")
            first += Phrase(place=second.place, whose=second.whose)
    return (first, *parts)


wording.table(
    "quantifier",
    {
        "(each|every|all [the|of the]|each of the)": _ALL,
        "(target|a target|any target)": _TARGET,
        "another": Phrase(count=1, other=True),
        "another target": Phrase(pick=Pick.TARGET, other=True),
        "any number of": Phrase(count=ANY_NUMBER, up_to=True),
        "any number of target": Phrase(pick=Pick.TARGET, count=ANY_NUMBER, up_to=True),
        "(each of|all [of]) your": Phrase(pick=Pick.ALL, whose=Ref.YOU),
        "(each of|all [of]) your opponent|opponents 's": Phrase(pick=Pick.ALL, whose=Ref.OPPONENTS),
    },
)


@wording("quantifier", "[each of] {count}", "[each of] {count:number} different")
@wording("quantifier", "[each of] up to {count}", more=Phrase(up_to=True))
@wording("quantifier", "[each of] {count:digits} target", more=_TARGET)
@wording("quantifier", "[each of] up to {count} target", more=_TARGET + Phrase(up_to=True))
@wording("quantifier", "[each of] {count} other target", more=_TARGET + Phrase(other=True))
@wording(
    "quantifier",
    "[each of] up to {count} other target",
    more=_TARGET + Phrase(other=True, up_to=True),
)
@wording("quantifier", "{count} of your", more=Phrase(whose=Ref.YOU))
@wording("quantifier", "{count} of your opponent 's", more=Phrase(whose=Ref.OPPONENTS))
def so_many(scope: Scope, count: Amount, more: Phrase | None = None) -> Phrase:
    return replace(more or _ONE, count=count)


@wording("phrase", "[{quantifier}] {description}")
def phrase(scope: Scope, description: Phrase, quantifier: Phrase | None = None) -> Phrase:
    if quantifier is None:
        return description
    if quantifier.count == 1 and description.plural and quantifier.whose is None:
        raise unclear("The phrase does not say how many.")
    return description + quantifier


wording("targeted", "target {description}", quantifier=_TARGET)(phrase)


@wording("phrase", "any {description}")
def any_of(scope: Scope, description: Phrase) -> Phrase:
    return description + (_ALL if description.plural else _ONE)


@wording("phrase", "your {description}", whose=Ref.YOU)
@wording("phrase", "your opponent|opponents 's {description}", whose=Ref.OPPONENTS)
def owned(scope: Scope, description: Phrase, whose: Ref) -> Phrase:
    if description.types == (PLAYER,):
        return description + (_ALL if description.plural else _ONE)
    sure = description.pick or scope.words.implies_targets
    return description + Phrase(whose=whose, pick=None if sure else Pick.ALL)


@wording("phrase", "(any [one] target|a target)")
@wording("phrase", "(another|any other) target", quantifier=Phrase(other=True))
@wording("phrase", "{quantifier} targets")
def any_target(scope: Scope, quantifier: Phrase = _ONE) -> Phrase:
    return Phrase(scope.words.damageable, pick=Pick.TARGET) + quantifier


wording.table("by_cost", {"most expensive": Pick.HIGHEST, "cheapest": Pick.LOWEST})
wording.table("extreme", {"highest|greatest|most": Pick.HIGHEST, "lowest|least": Pick.LOWEST})


@wording("phrase", "the {description} with [the] {extreme} {stat}")
@wording("phrase", "the {extreme} [-] {stat} {description}")
@wording("phrase", "{owner} {extreme} [-] {stat} {description}")
@wording("phrase", "(the|{owner}) {extreme:by_cost} {description}", stat=Stat.COST)
def ranked(
    scope: Scope, description: Phrase, extreme: Pick, stat: Stat, owner: Phrase | None = None
) -> Phrase:
    if PLAYER in (description.types or ()):
        raise unclear("A player has no such number, so name a type of card.")
    return description + Phrase(pick=extreme, ranked_by=stat) + (owner or Phrase())


@wording("phrase", "{count} card|cards from the top of {owner:zone_owner} <deck>")
@wording("phrase", "the top [{count:digits}] card|cards of {owner:zone_owner} <deck>")
def top_cards(scope: Scope, owner: Phrase, count: Amount = 1) -> Phrase:
    return Phrase((), place=Location.DECK, pick=Pick.TOP, count=count) + owner


@wording("phrase", "{owner:zone_owner} [whole|entire] <hand>", place=Location.HAND)
@wording("phrase", "{owner} <graveyard>", place=Location.GRAVEYARD)
@wording("phrase", "{owner:everyone} <graveyards>", place=Location.GRAVEYARD)
def whole_pile(scope: Scope, owner: Phrase, place: Location) -> Phrase:
    return Phrase((), place=place, pick=Pick.ALL) + owner


@wording("mention", "{owner:zone_owner} <hand> and <graveyard>")
@wording("mention", "all cards from|in {owner:everyone} <hand> and <graveyard>")
def hand_and_graveyard(scope: Scope, owner: Phrase) -> Mention:
    again = replace(owner, whose=remembered_as(owner.whose or Ref.PLAYERS))
    return whole_pile(scope, owner, Location.HAND), whole_pile(scope, again, Location.GRAVEYARD)


wording.table("everyone", {"all": Phrase()})


@wording("phrase", "{count:number} [of them|of those cards]")
@wording("phrase", "{count:number} [of them|of those cards] at random", pick=Pick.RANDOM)
@wording("phrase", "up to {count:number} of (them|those cards)", up_to=True)
@wording("phrase", "any number of (them|those cards)", count=ANY_NUMBER, up_to=True)
def some_of_them(scope: Scope, count: int, pick: Pick | None = None, up_to: bool = False) -> Phrase:
    if scope.memory.looked:
        return Phrase((), place=Location.LOOKED_AT, pick=pick, count=count, up_to=up_to)
    if (among := scope.counted) is None or scope.replaced:
        raise scope.nothing_before("one of them")
    if count != 1 and "of" not in scope.sentence.keys:
        raise unclear("Say what there are so many of.")
    found = Phrase(among.types, among.whose, among.place, pick, count, filters=among.filters)
    return replace(found, up_to=up_to)


@wording("description", "[{adjectives}] {head} [{details}]")
def description(
    scope: Scope, head: Phrase, adjectives: tuple[Phrase, ...] = (), details: Phrase | None = None
) -> Phrase:
    for adjective in adjectives[::-1]:
        head = adjective + head
    return head + details if details else head


wording.several("adjectives", "adjective", "[,]")
wording.several("nouns", "one_noun", "(,|[,] or|[,] and|and / or)")
wording.several("kinds", "kind", "(,|[,] or)")
wording.table(
    "head", {"card": Phrase(()), "cards": Phrase((), plural=True)},
)  # fmt: skip
wording.table(
    "one_noun", {"opponent": _AN_OPPONENT, "opponents": _AN_OPPONENT + Phrase(plural=True)}
)


@wording("one_noun", "{noun}")
def one_noun(scope: Scope, noun: Noun) -> Phrase:
    return Phrase(noun.types, plural=noun.plural)


@wording("head", "{nouns} card", plural=False)
@wording("head", "{nouns} cards", plural=True)
def cards_of_type(scope: Scope, nouns: tuple[Phrase, ...], plural: bool) -> Phrase:
    return replace(head(scope, nouns), plural=plural, says_card=bool(scope.words.creature))


@wording("head", "[<creature>] tokens", plural=True)
@wording("head", "[<creature>] token", plural=False)
def tokens(scope: Scope, plural: bool) -> Phrase:
    return Phrase((scope.words.creature,), filters=(InState("token"),), plural=plural)


@wording("head", "{nouns}")
def head(scope: Scope, nouns: tuple[Phrase, ...]) -> Phrase:
    first = nouns[0]
    if len(nouns) > 1:
        named = {kind for noun in nouns for kind in noun.types or scope.words.permanents}
        types = tuple(kind for kind in scope.words.types if kind in named)
        whose = next((noun.whose for noun in nouns if noun.whose), None)
        first = Phrase(types, whose, plural=first.plural)
    return first


@wording("head", "{kinds}")
def kind_alone(scope: Scope, kinds: tuple[tuple[str, bool], ...]) -> Phrase:
    types = (scope.words.creature,) if scope.words.creature else ()
    return replace(of_kinds(scope, kinds), types=types, plural=kinds[0][1], only_kind=True)


@wording("head", "{first:kind} and {second:kind}")
def two_kinds(scope: Scope, first: tuple[str, bool], second: tuple[str, bool]) -> Phrase:
    """ "All Beasts and Dragons"."""
    if not (first[1] and second[1]):
        raise unclear('Say "each" or "target" after "and".')
    return kind_alone(scope, (first, second))


@wording("adjective", "{kinds}")
def of_kinds(scope: Scope, kinds: tuple[tuple[str, bool], ...]) -> Phrase:
    return Phrase(filters=(one_of([OfKind(kind) for kind, _ in kinds]),))


@wording("head", "enemy", plural=False)
@wording("head", "enemies", plural=True)
def enemies(scope: Scope, plural: bool) -> Phrase:
    types = (scope.words.creature, PLAYER) if scope.words.creature else ()
    if scope.words.legal_target:
        raise unclear(f'Say "enemy {scope.words.creature}", "opponent" or "legal target".')
    return Phrase(types, Ref.OPPONENTS, plural=plural)


def one_of(filters: list[Filter]) -> Filter:
    return filters[0] if len(filters) == 1 else AnyOf(tuple(filters))


# Players, as subjects and as owners.

wording.same("player", "{meaning:known_player}")
wording("player", "that player")(that_player)
wording("player", "they")(they)
wording.table(
    "player",
    {
        "((each|every) player|[all|both] players)": _A_PLAYER + _EACH_APART,
        "((each|every) opponent|each of your opponents)": _AN_OPPONENT + _EACH_APART,
        "[your|all|all your] opponents": _AN_OPPONENT + Phrase(pick=Pick.ALL, plural=True),
        "(each other player|[all] other players)": Phrase((PLAYER,), Ref.NOT_YOU) + _EACH_APART,
        "target player": _A_PLAYER + _TARGET,
        "target (opponent|enemy player)": _AN_OPPONENT + _TARGET,
        "(a|any|either) player": _A_PLAYER + _ONE,
        "(an opponent|your opponent|the opponent|the enemy player)": _AN_OPPONENT + _ONE,
        "another player": Phrase((PLAYER,), Ref.NOT_YOU, count=1),
        "a random player": _A_PLAYER + Phrase(pick=Pick.RANDOM),
        "a random opponent": _AN_OPPONENT + Phrase(pick=Pick.RANDOM),
    },
)
wording.table("owner", {"your": Phrase(whose=Ref.YOU)})
wording.table("zone_owner", {"your": Phrase(whose=Ref.YOU), "each": Phrase(per_player=True)})


@wording("owner", "{player} 's")
def owner(scope: Scope, player: Mention) -> Phrase:
    """ "An opponent's creature" is that of any opponent, and picks none of them."""
    if not isinstance(player, Phrase):
        return Phrase(whose=as_object(scope, player))
    if player.pick in (None, Pick.ALL):
        return Phrase(whose=as_group(scope, player), per_player=player.per_player)
    return Phrase(whose=as_object(scope, player))


@wording("zone_owner", "{player} 's")
def zone_owner(scope: Scope, player: Mention) -> Phrase:
    """ "An opponent's hand" is one hand, and so somebody must be picked."""
    if isinstance(player, Phrase) and player.pick is None:
        several = scope.words.are_several(player.whose or Ref.PLAYERS)
        player += _TARGET if several else _ONE
    return owner(scope, player)


@wording("owner", "<their>")
@wording("zone_owner", "<their>")
def their(scope: Scope) -> Phrase:
    whose: Who = they(scope)
    return Phrase(whose=whose, per_player=scope.words.are_several(whose))
