"""Wordings for the words before and after a noun that narrow it down."""

from msgspec.structs import replace

from games.core.language import phrases
from games.core.language.phrases import Amount, Filter, Location, PickMode, Ref, Selector, Stat, Who
from games.core.language.text.matcher import Later
from games.core.language.text.noun_phrases import Mention, NounPhrase, as_object
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import Scope
from games.core.language.text.unread import NotUnderstood
from games.core.language.text.wordings.amounts import Bound
from games.core.language.text.wordings.nouns import one_of, owner
from games.core.language.text.wordings.pronouns import it

wording = Wordings()

wording.table(
    "adjective",
    {
        "other": NounPhrase(other=True),
        "random": NounPhrase(pick=PickMode.RANDOM),
        "(friendly|allied)": NounPhrase(whose=Ref.YOU),
        "(enemy|opposing)": NounPhrase(whose=Ref.OPPONENTS),
    },
)


def having(*filters: Filter) -> NounPhrase:
    return NounPhrase(filters=filters)


@wording("adjective", "{quality}")
@wording("detail", "that <is> {quality}")
def with_quality(scope: Scope, quality: Filter) -> NounPhrase:
    return having(quality)


@wording("quality", "{state} [or {other:state}]")
def in_state(scope: Scope, state: str, other: str = "") -> Filter:
    return one_of([phrases.InState(each) for each in (state, other) if each])


@wording("quality", "{keyword}")
def has_keyword(scope: Scope, keyword: str) -> Filter:
    return phrases.HasKeyword(keyword)


@wording("quality", "non- {quality}")
def lacks(scope: Scope, quality: Filter) -> Filter:
    return phrases.NotFilter(quality)


@wording("quality", "non- {kind}")
def not_of_kind(scope: Scope, kind: tuple[str, bool]) -> Filter:
    return phrases.NotFilter(phrases.OfKind(kind[0]))


@wording("quality", "{not_type}")
def not_of_type(scope: Scope, not_type: str) -> Filter:
    return phrases.NotFilter(phrases.OfType(not_type))


wording.table(
    "quality",
    {
        "undamaged": phrases.NotFilter(phrases.InState("damaged")),
        "nontoken": phrases.NotFilter(phrases.InState("token")),
    },
)


@wording("adjective", "{number} - {stat}")
@wording("adjective", "{number} - mana", stat=Stat.COST)
def with_number(scope: Scope, number: int, stat: Stat) -> NounPhrase:
    return having(phrases.Compared(stat, "=", number))


# A detail that ends in a phrase of its own comes last, so that no later one could belong to both.
wording.same("details", "{meaning:detail}", "{meaning:last_detail}")


@wording("details", "{detail} {details}")
def details(scope: Scope, detail: NounPhrase, details: NounPhrase) -> NounPhrase:
    return detail + details


wording.table(
    "detail",
    {
        "(in|on|from) <field>": NounPhrase(place=Location.PLAY),
        "[that] you have": NounPhrase(whose=Ref.YOU),
        "[that] you <not> control": NounPhrase(whose=Ref.NOT_YOU),
        "(at random|chosen at random)": NounPhrase(pick=PickMode.RANDOM),
        "of your choice": NounPhrase(pick=PickMode.CHOSEN),
        "(in|from) ((a|any|all) <graveyard>|<graveyards>)": NounPhrase(place=Location.GRAVEYARD),
        "(in|from) each <graveyard>": NounPhrase(place=Location.GRAVEYARD, per_player=True),
        "(in|from) (any|all) <hand>": NounPhrase(place=Location.HAND),
        "(in|from) (any|all) <deck>": NounPhrase(place=Location.DECK),
        "(in|from) the collection": NounPhrase(place=Location.COLLECTION),
        "that [has|have] died this game": NounPhrase(place=Location.DIED),
        "that [has|have] died this turn": NounPhrase(place=Location.DIED_THIS_TURN),
    },
)
wording("detail", "[that] {player} control|controls", "controlled by {player}")(owner)
wording("detail", "[that] {player} has")(owner)


@wording("detail", "in|from {owner:zone_owner} <hand>", place=Location.HAND)
@wording("detail", "in|from {owner:zone_owner} <deck>", place=Location.DECK)
@wording("detail", "in|from {owner} <graveyard>", place=Location.GRAVEYARD)
def in_pile(scope: Scope, owner: NounPhrase, place: Location) -> NounPhrase:
    return replace(owner, place=place)


@wording("detail", "from (it|them|among them|among those cards)", "among them")
@wording("detail", "(you drew|[you] revealed this way|drawn this way)")
def among_them(scope: Scope) -> NounPhrase:
    if not scope.memory.looked:
        raise scope.no_antecedent("them")
    scope.needs_branch |= Ref.THAT_CARD in scope.memory.conditional
    return NounPhrase(place=Location.LOOKED_AT)


@wording("detail", "(with|that has|that have) {keyword} [and {second:keyword}]")
def with_keywords(scope: Scope, keyword: str, second: str = "") -> NounPhrase:
    return having(*(phrases.HasKeyword(each) for each in (keyword, second) if each))


@wording("detail", "with {keyword} or {second:keyword}")
def with_either_keyword(scope: Scope, keyword: str, second: str) -> NounPhrase:
    return having(one_of([phrases.HasKeyword(keyword), phrases.HasKeyword(second)]))


@wording("detail", "without {keyword}")
def without_keyword(scope: Scope, keyword: str) -> NounPhrase:
    return having(phrases.NotFilter(phrases.HasKeyword(keyword)))


@wording("detail", "with [<a>] {counter} [on it|on them]")
def with_counter(scope: Scope, counter: str) -> NounPhrase:
    return having(phrases.HasCounter(counter))


wording.same("name", "{meaning:quoted_name}", "{meaning:written_name}")
wording.several("names", "name", "or")


@wording("detail", "named|called {names}")
def named(scope: Scope, names: tuple[str, ...]) -> NounPhrase:
    return having(one_of([phrases.HasName(name) for name in names]))


@wording("detail", "(with|that has|that have) {bound} {stat}")
@wording("detail", "(with|that has|that have) [<a>] {stat} [of] {bound}")
@wording("detail", "(that costs|that cost|costing) {bound}", stat=Stat.COST)
def bounded(scope: Scope, stat: Stat, bound: Bound) -> NounPhrase:
    return having(phrases.Compared(stat, bound.comparison, bound.number))


@wording("last_detail", "with [<a>] {stat} {comparison} {amount:counted_amount}")
def compared(
    scope: Scope, stat: Stat, comparison: phrases.Comparison, amount: Amount
) -> NounPhrase:
    return having(phrases.Compared(stat, comparison, amount))


@wording("detail", "with less|lower {stat} than {reference!}", comparison="<")
@wording("detail", "with more|greater|higher {stat} than {reference!}", comparison=">")
@wording("detail", "with|of the same {stat} [as {reference!}]", comparison="=")
def compared_with(
    scope: Scope, stat: Stat, comparison: phrases.Comparison, reference: Later[Who] | None = None
) -> NounPhrase:
    other = scope.within(reference or (lambda: it(scope)), counting=True)
    return having(phrases.Compared(stat, comparison, phrases.StatValue(other, stat)))


@wording("detail", "that cost|costs {number} {sign:less_or_more}")
def costs_more_or_less(scope: Scope, number: int, sign: int) -> NounPhrase:
    """Read the end of "Transform a creature into a random creature that costs 1 more"."""
    if not scope.transforming:
        raise NotUnderstood("Say than what it costs more or less.")
    cost = phrases.StatValue(scope.within(lambda: it(scope), counting=True), Stat.COST)
    return having(
        phrases.Compared(Stat.COST, "=", phrases.Arithmetic("+" if sign > 0 else "-", cost, number))
    )


@wording("detail", "(other than|except [for]|but) {reference!}")
def other_than(scope: Scope, reference: Later[Who]) -> NounPhrase:
    return having(phrases.Except(scope.within(reference, counting=True)))


@wording("last_detail", "(other than|except [for]|but) {phrase!}")
def all_but(scope: Scope, phrase: Later[Mention]) -> NounPhrase:
    spared = scope.within(lambda: as_object(scope, phrase()), counting=True)
    if not isinstance(spared, Selector) or spared.pick in (PickMode.RANDOM, PickMode.CHOSEN):
        raise NotUnderstood("Choose what is spared first, in a sentence of its own.")
    return having(phrases.Except(spared))
