"""Wordings for noun phrases: how many, which, of what type, and whose."""

from msgspec.structs import replace

from games.core.language import phrases
from games.core.language.phrases import PLAYER, Amount, Filter, Location, PickMode, Ref, Stat, Who
from games.core.language.text.nodes import remembered_as
from games.core.language.text.noun_phrases import Mention, NounPhrase, as_group, as_object
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import Scope
from games.core.language.text.unread import unclear
from games.core.language.text.wordings.pronouns import that_player, they
from games.core.language.text.wordings.terms import Noun

wording = Wordings()

_ONE, _ALL, _TARGET = (
    NounPhrase(count=1),
    NounPhrase(pick=PickMode.ALL),
    NounPhrase(pick=PickMode.TARGET),
)
_A_PLAYER = NounPhrase((PLAYER,))
_AN_OPPONENT = NounPhrase((PLAYER,), Ref.OPPONENTS)
_EACH_APART = NounPhrase(pick=PickMode.ALL, per_player=True)

wording.same("one_mention", "{meaning:reference}", "{meaning:known_player}", "{meaning:phrase}")
wording.same("mention", "{meaning:one_mention}")
wording("who", "{mention}")(as_object)
wording.table(
    "known_player",
    {"(you|yourself)": Ref.YOU, "your team": Ref.TEAM, "the (active|current) player": Ref.ACTIVE},
)


@wording("mention", "{first:one_mention} [,] and {others:mention}")
def both(scope: Scope, first: Mention, others: Mention) -> Mention:
    parts = others if isinstance(others, tuple) else (others,)
    second = parts[0]
    if isinstance(first, NounPhrase) and isinstance(second, NounPhrase):
        bare = second.pick is None and second.count is None
        if bare and not (first.whose and second.whose):
            raise unclear('Say "each" or "target" after "and".')
        if first.place is None and second.place not in (None, Location.PLAY):
            if not first.says_card or not isinstance(second.whose, Ref):
                raise unclear("Say where each of the cards is.")
            first += NounPhrase(place=second.place, whose=second.whose)
    return (first, *parts)


wording.table(
    "quantifier",
    {
        "(each|every|all [the|of the]|each of the)": _ALL,
        "(target|a target|any target)": _TARGET,
        "another": NounPhrase(count=1, other=True),
        "another target": NounPhrase(pick=PickMode.TARGET, other=True),
        "any number of": NounPhrase(count=phrases.ANY_NUMBER, up_to=True),
        "any number of target": NounPhrase(
            pick=PickMode.TARGET, count=phrases.ANY_NUMBER, up_to=True
        ),
        "(each of|all [of]) your": NounPhrase(pick=PickMode.ALL, whose=Ref.YOU),
        "(each of|all [of]) your opponent|opponents 's": NounPhrase(
            pick=PickMode.ALL, whose=Ref.OPPONENTS
        ),
    },
)


@wording("quantifier", "[each of] {count}", "[each of] {count:number} different")
@wording("quantifier", "[each of] up to {count}", more=NounPhrase(up_to=True))
@wording("quantifier", "[each of] {count:digits} target", more=_TARGET)
@wording("quantifier", "[each of] up to {count} target", more=_TARGET + NounPhrase(up_to=True))
@wording("quantifier", "[each of] {count} other target", more=_TARGET + NounPhrase(other=True))
@wording(
    "quantifier",
    "[each of] up to {count} other target",
    more=_TARGET + NounPhrase(other=True, up_to=True),
)
@wording("quantifier", "{count} of your", more=NounPhrase(whose=Ref.YOU))
@wording("quantifier", "{count} of your opponent 's", more=NounPhrase(whose=Ref.OPPONENTS))
def so_many(scope: Scope, count: Amount, more: NounPhrase | None = None) -> NounPhrase:
    return replace(more or _ONE, count=count)


@wording("phrase", "[{quantifier}] {description}")
def phrase(
    scope: Scope, description: NounPhrase, quantifier: NounPhrase | None = None
) -> NounPhrase:
    if quantifier is None:
        return description
    if quantifier.count == 1 and description.plural and quantifier.whose is None:
        raise unclear("The phrase does not say how many.")
    return description + quantifier


wording("targeted", "target {description}", quantifier=_TARGET)(phrase)


@wording("phrase", "any {description}")
def any_of(scope: Scope, description: NounPhrase) -> NounPhrase:
    return description + (_ALL if description.plural else _ONE)


@wording("phrase", "your {description}", whose=Ref.YOU)
@wording("phrase", "your opponent|opponents 's {description}", whose=Ref.OPPONENTS)
def owned(scope: Scope, description: NounPhrase, whose: Ref) -> NounPhrase:
    if description.types == (PLAYER,):
        return description + (_ALL if description.plural else _ONE)
    sure = description.pick or scope.words.implies_targets
    return description + NounPhrase(whose=whose, pick=None if sure else PickMode.ALL)


@wording("phrase", "(any [one] target|a target)")
@wording("phrase", "(another|any other) target", quantifier=NounPhrase(other=True))
@wording("phrase", "{quantifier} targets")
def any_target(scope: Scope, quantifier: NounPhrase = _ONE) -> NounPhrase:
    return NounPhrase(scope.words.damageable, pick=PickMode.TARGET) + quantifier


wording.table("by_cost", {"most expensive": PickMode.HIGHEST, "cheapest": PickMode.LOWEST})
wording.table(
    "extreme", {"highest|greatest|most": PickMode.HIGHEST, "lowest|least": PickMode.LOWEST}
)


@wording("phrase", "the {description} with [the] {extreme} {stat}")
@wording("phrase", "the {extreme} [-] {stat} {description}")
@wording("phrase", "{owner} {extreme} [-] {stat} {description}")
@wording("phrase", "(the|{owner}) {extreme:by_cost} {description}", stat=Stat.COST)
def ranked(
    scope: Scope,
    description: NounPhrase,
    extreme: PickMode,
    stat: Stat,
    owner: NounPhrase | None = None,
) -> NounPhrase:
    if PLAYER in (description.types or ()):
        raise unclear("A player has no such number, so name a type of card.")
    return description + NounPhrase(pick=extreme, ranked_by=stat) + (owner or NounPhrase())


@wording("phrase", "{count} card|cards from the top of {owner:zone_owner} <deck>")
@wording("phrase", "the top [{count:digits}] card|cards of {owner:zone_owner} <deck>")
def top_cards(scope: Scope, owner: NounPhrase, count: Amount = 1) -> NounPhrase:
    return NounPhrase((), place=Location.DECK, pick=PickMode.TOP, count=count) + owner


@wording("phrase", "{owner:zone_owner} [whole|entire] <hand>", place=Location.HAND)
@wording("phrase", "{owner} <graveyard>", place=Location.GRAVEYARD)
@wording("phrase", "{owner:everyone} <graveyards>", place=Location.GRAVEYARD)
def whole_pile(scope: Scope, owner: NounPhrase, place: Location) -> NounPhrase:
    return NounPhrase((), place=place, pick=PickMode.ALL) + owner


@wording("mention", "{owner:zone_owner} <hand> and <graveyard>")
@wording("mention", "all cards from|in {owner:everyone} <hand> and <graveyard>")
def hand_and_graveyard(scope: Scope, owner: NounPhrase) -> Mention:
    again = replace(owner, whose=remembered_as(owner.whose or Ref.PLAYERS))
    return whole_pile(scope, owner, Location.HAND), whole_pile(scope, again, Location.GRAVEYARD)


wording.table("everyone", {"all": NounPhrase()})


@wording("phrase", "{count:number} [of them|of those cards]")
@wording("phrase", "{count:number} [of them|of those cards] at random", pick=PickMode.RANDOM)
@wording("phrase", "up to {count:number} of (them|those cards)", up_to=True)
@wording("phrase", "any number of (them|those cards)", count=phrases.ANY_NUMBER, up_to=True)
def some_of_them(
    scope: Scope, count: int, pick: PickMode | None = None, up_to: bool = False
) -> NounPhrase:
    if scope.memory.looked:
        return NounPhrase((), place=Location.LOOKED_AT, pick=pick, count=count, up_to=up_to)
    if (among := scope.counted) is None or scope.replaced:
        raise scope.no_antecedent("one of them")
    if count != 1 and "of" not in scope.sentence.keys:
        raise unclear("Say what there are so many of.")
    found = NounPhrase(among.types, among.whose, among.place, pick, count, filters=among.filters)
    return replace(found, up_to=up_to)


@wording("description", "[{adjectives}] {head} [{details}]")
def description(
    scope: Scope,
    head: NounPhrase,
    adjectives: tuple[NounPhrase, ...] = (),
    details: NounPhrase | None = None,
) -> NounPhrase:
    for adjective in adjectives[::-1]:
        head = adjective + head
    return head + details if details else head


wording.several("adjectives", "adjective", "[,]")
wording.several("nouns", "one_noun", "(,|[,] or|[,] and|and / or)")
wording.several("kinds", "kind", "(,|[,] or)")
wording.table(
    "head", {"card": NounPhrase(()), "cards": NounPhrase((), plural=True)},
)  # fmt: skip
wording.table(
    "one_noun", {"opponent": _AN_OPPONENT, "opponents": _AN_OPPONENT + NounPhrase(plural=True)}
)


@wording("one_noun", "{noun}")
def one_noun(scope: Scope, noun: Noun) -> NounPhrase:
    return NounPhrase(noun.types, plural=noun.plural)


@wording("head", "{nouns} card", plural=False)
@wording("head", "{nouns} cards", plural=True)
def cards_of_type(scope: Scope, nouns: tuple[NounPhrase, ...], plural: bool) -> NounPhrase:
    return replace(head(scope, nouns), plural=plural, says_card=bool(scope.words.creature))


@wording("head", "[<creature>] tokens", plural=True)
@wording("head", "[<creature>] token", plural=False)
def tokens(scope: Scope, plural: bool) -> NounPhrase:
    return NounPhrase((scope.words.creature,), filters=(phrases.InState("token"),), plural=plural)


@wording("head", "{nouns}")
def head(scope: Scope, nouns: tuple[NounPhrase, ...]) -> NounPhrase:
    first = nouns[0]
    if len(nouns) > 1:
        named = {kind for noun in nouns for kind in noun.types or scope.words.permanents}
        types = tuple(kind for kind in scope.words.types if kind in named)
        whose = next((noun.whose for noun in nouns if noun.whose), None)
        first = NounPhrase(types, whose, plural=first.plural)
    return first


@wording("head", "{kinds}")
def kind_alone(scope: Scope, kinds: tuple[tuple[str, bool], ...]) -> NounPhrase:
    types = (scope.words.creature,) if scope.words.creature else ()
    return replace(of_kinds(scope, kinds), types=types, plural=kinds[0][1], only_kind=True)


@wording("head", "{first:kind} and {second:kind}")
def two_kinds(scope: Scope, first: tuple[str, bool], second: tuple[str, bool]) -> NounPhrase:
    """Read two kinds, as in "all Beasts and Dragons"."""
    if not (first[1] and second[1]):
        raise unclear('Say "each" or "target" after "and".')
    return kind_alone(scope, (first, second))


@wording("adjective", "{kinds}")
def of_kinds(scope: Scope, kinds: tuple[tuple[str, bool], ...]) -> NounPhrase:
    return NounPhrase(filters=(one_of([phrases.OfKind(kind) for kind, _ in kinds]),))


@wording("head", "enemy", plural=False)
@wording("head", "enemies", plural=True)
def enemies(scope: Scope, plural: bool) -> NounPhrase:
    types = (scope.words.creature, PLAYER) if scope.words.creature else ()
    if scope.words.legal_target:
        raise unclear(f'Say "enemy {scope.words.creature}", "opponent" or "legal target".')
    return NounPhrase(types, Ref.OPPONENTS, plural=plural)


def one_of(filters: list[Filter]) -> Filter:
    return filters[0] if len(filters) == 1 else phrases.AnyFilter(tuple(filters))


# Players, as subjects and as owners.

wording.same("player", "{meaning:known_player}")
wording("player", "that player")(that_player)
wording("player", "they")(they)
wording.table(
    "player",
    {
        "((each|every) player|[all|both] players)": _A_PLAYER + _EACH_APART,
        "((each|every) opponent|each of your opponents)": _AN_OPPONENT + _EACH_APART,
        "[your|all|all your] opponents": _AN_OPPONENT + NounPhrase(pick=PickMode.ALL, plural=True),
        "(each other player|[all] other players)": NounPhrase((PLAYER,), Ref.NOT_YOU) + _EACH_APART,
        "target player": _A_PLAYER + _TARGET,
        "target (opponent|enemy player)": _AN_OPPONENT + _TARGET,
        "(a|any|either) player": _A_PLAYER + _ONE,
        "(an opponent|your opponent|the opponent|the enemy player)": _AN_OPPONENT + _ONE,
        "another player": NounPhrase((PLAYER,), Ref.NOT_YOU, count=1),
        "a random player": _A_PLAYER + NounPhrase(pick=PickMode.RANDOM),
        "a random opponent": _AN_OPPONENT + NounPhrase(pick=PickMode.RANDOM),
    },
)
wording.table("owner", {"your": NounPhrase(whose=Ref.YOU)})
wording.table(
    "zone_owner", {"your": NounPhrase(whose=Ref.YOU), "each": NounPhrase(per_player=True)}
)


@wording("owner", "{player} 's")
def owner(scope: Scope, player: Mention) -> NounPhrase:
    """Read an owner. "An opponent's creature" is that of any opponent, and picks no player."""
    if isinstance(player, NounPhrase) and player.pick in (None, PickMode.ALL):
        return NounPhrase(whose=as_group(scope, player), per_player=player.per_player)
    return NounPhrase(whose=as_object(scope, player))


@wording("zone_owner", "{player} 's")
def zone_owner(scope: Scope, player: Mention) -> NounPhrase:
    """Read a zone's owner. "An opponent's hand" is one hand, so a player must be picked."""
    if isinstance(player, NounPhrase) and player.pick is None:
        several = scope.words.are_several(player.whose or Ref.PLAYERS)
        player += _TARGET if several else _ONE
    return owner(scope, player)


@wording("owner", "<their>")
@wording("zone_owner", "<their>")
def their(scope: Scope) -> NounPhrase:
    whose: Who = they(scope)
    return NounPhrase(whose=whose, per_player=scope.words.are_several(whose))
