"""Wordings for the conditions after "if", "unless" and "as long as"."""

from msgspec.structs import replace

from games.core.language import phrases
from games.core.language.phrases import PLAYER, Condition, Location, Occurrence, Ref, Selector, Who
from games.core.language.text.matcher import Later
from games.core.language.text.nodes import negated
from games.core.language.text.noun_phrases import Mention, NounPhrase, as_group
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import Scope
from games.core.language.text.unread import NotUnderstood, impossible, unclear
from games.core.language.text.wordings.amounts import Bound, cards_played, counters, value
from games.core.language.text.wordings.details import with_quality
from games.core.language.traversal import walk

wording = Wordings()

SOME, NONE = Bound(">=", 1), Bound("=", 0)
_IN_HAND, _IN_PLAY = NounPhrase(place=Location.HAND), NounPhrase()

wording.same("has", "has|have|'s")
wording.same("holds", "(<is> holding|hold|holds)")
wording.same("died", "[has|have] [also] died")
wording.same("is_not", "(isn't|aren't|wasn't|<is> not)")
wording.several("all_facts", "fact", "and [if]")
wording.several("any_facts", "fact", "or [if]")
wording.table("how_many", {"a|an|any": SOME, "no": NONE})


@wording("condition", "{fact!}")
@wording("condition", "{fact!} and [if] {others:all_facts!}", joined=phrases.And)
@wording("condition", "{fact!} or [if] {others:any_facts!}", joined=phrases.Or)
def condition(
    scope: Scope,
    fact: Later[Condition],
    others: Later[tuple[Condition, ...]] | None = None,
    joined: type[phrases.And | phrases.Or] = phrases.And,
) -> Condition:
    def build() -> Condition:
        return joined((fact(), *others())) if others else fact()

    return scope.within(build, counting=True, formula=None, actor=Ref.YOU)


@wording("how_many", "{bound}")
def how_many(scope: Scope, bound: Bound) -> Bound:
    """Read a plain number as a minimum: to have three creatures is to have at least three."""
    plain = bound.comparison == "=" and bound.number and "exactly" not in scope.sentence.keys
    return Bound(">=", bound.number) if plain else bound


@wording("some", "{how_many} {description}")
@wording("some", "another {description}", how_many=SOME, other=True)
def some(
    scope: Scope, how_many: Bound, description: NounPhrase, other: bool = False
) -> tuple[Bound, NounPhrase]:
    return how_many, replace(description, other=True) if other else description


def _players(scope: Scope, player: Mention, bound: Bound | None = None) -> Who:
    """Return the players, whose totals are summed, so "an opponent has" must mean one."""
    players = as_group(scope, player)
    apart = (
        isinstance(player, NounPhrase)
        and not player.plural
        and (bound != SOME or player.per_player)
    )
    if apart and scope.words.are_several(players):
        raise impossible('That cannot be asked of each player apart. Write "your opponents".')
    return players


@wording("fact", "{player} (control|controls|<has>) {some}")
@wording("fact", "{player} (<has>) {some} in hand", "{player} <holds> {some}", where=_IN_HAND)
@wording("fact", "you're holding {some}", player=Ref.YOU, where=_IN_HAND)
def player_has(
    scope: Scope, player: Mention, some: tuple[Bound, NounPhrase], where: NounPhrase = _IN_PLAY
) -> Condition:
    bound, cards = some
    whose = NounPhrase(whose=_players(scope, player, bound))
    return there_are(scope, (bound, cards + where + whose))


@wording("fact", "{player} (control|controls|<has>) {first:some} and {second:some}")
def player_has_both(
    scope: Scope, player: Mention, first: tuple[Bound, NounPhrase], second: tuple[Bound, NounPhrase]
) -> Condition:
    if second[1].place is not None or scope.words.are_several(as_group(scope, player)):
        raise unclear("Ask for each of them apart.")
    return phrases.And((player_has(scope, player, first), player_has(scope, player, second)))


@wording("fact", "{player} <not> control|have {some}")
@wording("fact", "{player} <is_not> holding {some}", where=_IN_HAND)
@wording("fact", "you're not holding {some}", player=Ref.YOU, where=_IN_HAND)
def player_lacks(
    scope: Scope, player: Mention, some: tuple[Bound, NounPhrase], where: NounPhrase = _IN_PLAY
) -> Condition:
    _players(scope, player)
    return negated(player_has(scope, player, some, where))


@wording("fact", "there <is> {some}", "{some} <is> [also] {where:detail}")
@wording("fact", "{some} <died> this turn", where=NounPhrase(place=Location.DIED_THIS_TURN))
@wording("fact", "{some} <died> this game", where=NounPhrase(place=Location.DIED))
def there_are(
    scope: Scope, some: tuple[Bound, NounPhrase], where: NounPhrase = _IN_PLAY
) -> Condition:
    bound, cards = some
    group = as_group(scope, cards + where)
    if isinstance(group, Selector):
        scope.counted = group
    return phrases.Compare(phrases.Count(group), bound.comparison, bound.number)


@wording("fact", "{owner:zone_owner} <hand> <is> empty", place=Location.HAND)
@wording("fact", "{owner:zone_owner} <deck> <is> empty", place=Location.DECK)
@wording("fact", "{owner:zone_owner} <graveyard> <is> empty", place=Location.GRAVEYARD)
def is_empty(scope: Scope, owner: NounPhrase, place: Location) -> Condition:
    return there_are(scope, (NONE, NounPhrase((), place=place) + owner))


@wording("fact", "{owner:zone_owner} <hand> <contains> {some} [in it]", place=Location.HAND)
@wording("fact", "{owner:zone_owner} <deck> <contains> {some} [in it]", place=Location.DECK)
@wording("fact", "{owner} <graveyard> <contains> {some} [in it]", place=Location.GRAVEYARD)
def pile_has(
    scope: Scope, owner: NounPhrase, some: tuple[Bound, NounPhrase], place: Location
) -> Condition:
    if scope.words.are_several(owner.whose or Ref.PLAYERS):
        raise impossible("That cannot be asked of each player apart.")
    return there_are(scope, some, NounPhrase(place=place) + owner)


wording.same("contains", "has|contains|holds")


@wording("fact", "{player} (<has>|<is> at) {how_many:bound} {total}")
@wording("fact", "{player} <has> no {total}", how_many=NONE)
@wording("fact", "{player} <has> [any] {total}", how_many=SOME)
def has_total(scope: Scope, player: Mention, how_many: Bound, total: str) -> Condition:
    if how_many.comparison == "=" and how_many.number and "exactly" not in scope.sentence.keys:
        raise unclear('Say "exactly", "or more" or "or less".')
    return phrases.Compare(
        phrases.Total(_players(scope, player), total), how_many.comparison, how_many.number
    )


wording.same("than", "than {meaning:player} [do|does]")
wording.table("more", {"more": ">", "less|fewer": "<"})


@wording("fact", "{player} <has> {more} {total} {rival:than}")
def more_total(
    scope: Scope, player: Mention, more: phrases.Comparison, total: str, rival: Mention
) -> Condition:
    first, second = (phrases.Total(_players(scope, each), total) for each in (player, rival))
    return phrases.Compare(first, more, second)


@wording("fact", "{player} (control|controls|<has>) {more} {description} {rival:than}")
@wording("fact", "{player} <has> {more} {description} in hand {rival:than}", where=_IN_HAND)
def more_cards(
    scope: Scope,
    player: Mention,
    more: phrases.Comparison,
    description: NounPhrase,
    rival: Mention,
    where: NounPhrase = _IN_PLAY,
) -> Condition:
    first, second = (
        phrases.Count(
            as_group(scope, description + where + NounPhrase(whose=_players(scope, each)))
        )
        for each in (player, rival)
    )
    return phrases.Compare(first, more, second)


@wording("fact", "{left:amount} <is> {comparison} {right:amount}")
def compare(
    scope: Scope, left: phrases.Amount, comparison: phrases.Comparison, right: phrases.Amount
) -> Condition:
    return phrases.Compare(left, comparison, right)


@wording("fact", "{left:amount} <is> {bound}")
def within_bound(scope: Scope, left: phrases.Amount, bound: Bound) -> Condition:
    return phrases.Compare(left, bound.comparison, bound.number)


@wording("fact", "{who:reference} <has> {bound} {stat}", "{who:reference} <has> {stat} {bound}")
@wording("fact", "{who:reference} costs {bound}", stat=phrases.Stat.COST)
def has_number(scope: Scope, who: Who, stat: phrases.Stat, bound: Bound) -> Condition:
    return within_bound(scope, value(scope, who, stat), bound)


@wording("fact", "{who:reference} <has> {how_many} {counter} [on it]")
@wording("fact", "there <is> {how_many} {counter} on {who:reference}")
def has_counters(scope: Scope, who: Who, how_many: Bound, counter: str) -> Condition:
    return within_bound(scope, counters(scope, counter, who), how_many)


@wording("likeness", "<a> {description}", "one of {description:phrase}")
def like_description(scope: Scope, description: NounPhrase) -> NounPhrase:
    if description.place not in (None, Location.PLAY):
        raise NotUnderstood("Ask what the card is, and not where.")
    return description


wording("likeness", "{quality}")(with_quality)


wording.table("likeness", {"friendly|yours": NounPhrase(whose=Ref.YOU)})


@wording("fact", "{who:reference} <is> [already|still] {likeness}")
@wording("fact", "{who:reference} <is_not> {likeness}", holds=False)
def is_like(scope: Scope, who: Who, likeness: NounPhrase, holds: bool = True) -> Condition:
    like = as_group(scope, likeness)
    if not isinstance(like, Selector):
        like = Selector(phrases.PickMode.ALL, (PLAYER,), like)
    keys = {*scope.sentence.keys}
    if scope.referent(who).place is Location.PLAY:
        if keys & {"was", "were", "had", "already"} and scope.so_far and "instead" not in keys:
            raise impossible("Nothing remembers how a card was before the last effect.")
    elif who is not Ref.THAT_CARD and any(map(_is_lost_on_leaving, walk(like))):
        raise impossible("Nothing remembers the state of a card that has left play.")
    return phrases.Is(who, like) if holds else phrases.Unless(phrases.Is(who, like))


def _is_lost_on_leaving(part: object) -> bool:
    return isinstance(
        part, phrases.HasCounter | phrases.HasKeyword | phrases.InState
    ) and part != phrases.InState("token")


@wording("fact", "{some} <is> {quality}")
def some_are(scope: Scope, some: tuple[Bound, NounPhrase], quality: phrases.Filter) -> Condition:
    """Read a condition such as "if an enemy is frozen"."""
    bound, cards = some
    like = cards + with_quality(scope, quality)
    if quality != phrases.InState("damaged"):
        like = replace(like, types=tuple(kind for kind in like.types or () if kind != PLAYER))
    return there_are(scope, (bound, like))


@wording("fact", "{quality}")
def is_itself(scope: Scope, quality: phrases.Filter) -> Condition:
    """Read a condition with no subject, such as "while damaged"."""
    if not scope.static:
        raise scope.no_antecedent("it")
    scope.mention(scope.itself)
    return is_like(scope, scope.itself, with_quality(scope, quality))


@wording("fact", "{who:reference} has|have|had {keyword}")
@wording("fact", "{who:reference} <not> have {keyword}", holds=False)
def has_keyword(scope: Scope, who: Who, keyword: str, holds: bool = True) -> Condition:
    return is_like(scope, who, NounPhrase(filters=(phrases.HasKeyword(keyword),)), holds)


@wording("fact", "{who:reference} <is> your only (one|<creature>)")
def is_alone(scope: Scope, who: Who) -> Condition:
    if who is not Ref.THIS or scope.card_type != scope.words.creature:
        raise scope.no_antecedent("your only one")
    return phrases.Compare(
        phrases.Count(Selector(phrases.PickMode.ALL, (scope.card_type,), Ref.YOU)), "=", 1
    )


@wording("fact", "that|this kills|destroys|defeats {who:reference}")
@wording("fact", "{who:reference} (dies|die|died|<is> (destroyed|defeated|killed)) [this way]")
@wording("fact", "{who:reference} (survives|survive|<is> still alive|<not> die)", holds=False)
def dies(scope: Scope, who: Who, holds: bool = True) -> Condition:
    if scope.static or scope.referent(who).types == {PLAYER}:
        raise NotUnderstood('Write "When ... dies" for a trigger.')
    if scope.referent(who).several:
        raise unclear("It is not clear whether one of them is enough.")
    return phrases.Dead(who) if holds else phrases.Unless(phrases.Dead(who))


@wording("fact", "it <is> {owner} turn")
@wording("fact", "it <is_not> {owner} turn", holds=False)
def turn_of(scope: Scope, owner: NounPhrase, holds: bool = True) -> Condition:
    turn = phrases.TurnOf(owner.whose or Ref.PLAYERS)
    return turn if holds else phrases.Unless(turn)


@wording("fact", "{player} [<has>] played|cast {some} this turn")
@wording("fact", "you've played|cast {some} this turn", player=Ref.YOU)
def has_played(scope: Scope, player: Mention, some: tuple[Bound, NounPhrase]) -> Condition:
    bound, cards = some
    return within_bound(scope, cards_played(scope, cards, _players(scope, player, bound)), bound)


wording.table(
    "did_not",
    {"attack [with <a> <creature>]": Occurrence.ATTACKS, "gain <life>": Occurrence.GAINS_LIFE},
)
wording.table(
    "happened",
    {
        "attacked [with <a> <creature>]": Occurrence.ATTACKS,
        "((been|was|were) (dealt damage|damaged)|(taken|took) damage)": Occurrence.DAMAGED,
        "gained <life>": Occurrence.GAINS_LIFE,
    },
)


@wording("fact", "{player} [<has>] {happened} this turn", bound=SOME)
@wording("fact", "you've {happened} this turn", player=Ref.YOU, bound=SOME)
@wording("fact", "{player} (didn't|did not) {happened:did_not} this turn", bound=NONE)
@wording("fact", "{player} (hasn't|haven't|<has> not) {happened} this turn", bound=NONE)
def has_happened(scope: Scope, player: Mention, happened: Occurrence, bound: Bound) -> Condition:
    times = phrases.TimesThisTurn(happened, _players(scope, player, bound))
    return within_bound(scope, times, bound)


@wording("fact", "it is not true that {condition:fact}")
@wording("test", "unless {condition}")
def untrue(scope: Scope, condition: Condition) -> Condition:
    return negated(condition)
