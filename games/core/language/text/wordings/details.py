"""The words before and after a noun that narrow it."""

from msgspec.structs import replace

from games.core.language.phrases import (
    Amount,
    Arithmetic,
    Compared,
    Comparison,
    Except,
    Filter,
    HasCounter,
    HasKeyword,
    InState,
    Location,
    Named,
    Not,
    OfKind,
    OfType,
    Pick,
    Ref,
    Selector,
    Stat,
    Value,
    Who,
)
from games.core.language.text.matcher import Later
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import Scope
from games.core.language.text.selecting import Mention, Phrase, as_object
from games.core.language.text.unread import NotUnderstood
from games.core.language.text.wordings.amounts import Bound
from games.core.language.text.wordings.nouns import one_of, owner
from games.core.language.text.wordings.pronouns import it

wording = Wordings()

wording.table(
    "adjective",
    {
        "other": Phrase(other=True),
        "random": Phrase(pick=Pick.RANDOM),
        "(friendly|allied)": Phrase(whose=Ref.YOU),
        "(enemy|opposing)": Phrase(whose=Ref.OPPONENTS),
    },
)


def having(*filters: Filter) -> Phrase:
    return Phrase(filters=filters)


@wording("adjective", "{quality}")
@wording("detail", "that <is> {quality}")
def with_quality(scope: Scope, quality: Filter) -> Phrase:
    return having(quality)


@wording("quality", "{state} [or {other:state}]")
def in_state(scope: Scope, state: str, other: str = "") -> Filter:
    return one_of([InState(each) for each in (state, other) if each])


@wording("quality", "{keyword}")
def has_keyword(scope: Scope, keyword: str) -> Filter:
    return HasKeyword(keyword)


@wording("quality", "non- {quality}")
def lacks(scope: Scope, quality: Filter) -> Filter:
    return Not(quality)


@wording("quality", "non- {kind}")
def not_of_kind(scope: Scope, kind: tuple[str, bool]) -> Filter:
    return Not(OfKind(kind[0]))


@wording("quality", "{not_type}")
def not_of_type(scope: Scope, not_type: str) -> Filter:
    return Not(OfType(not_type))


wording.table("quality", {"undamaged": Not(InState("damaged")), "nontoken": Not(InState("token"))})


@wording("adjective", "{number} - {stat}")
@wording("adjective", "{number} - mana", stat=Stat.COST)
def with_number(scope: Scope, number: int, stat: Stat) -> Phrase:
    return having(Compared(stat, "=", number))


# A detail that ends in a phrase of its own comes last, so that no later one could belong to both.
wording.same("details", "{meaning:detail}", "{meaning:last_detail}")


@wording("details", "{detail} {details}")
def details(scope: Scope, detail: Phrase, details: Phrase) -> Phrase:
    return detail + details


wording.table(
    "detail",
    {
        "(in|on|from) <field>": Phrase(place=Location.PLAY),
        "[that] you have": Phrase(whose=Ref.YOU),
        "[that] you <not> control": Phrase(whose=Ref.NOT_YOU),
        "(at random|chosen at random)": Phrase(pick=Pick.RANDOM),
        "of your choice": Phrase(pick=Pick.CHOSEN),
        "(in|from) ((a|any|all) <graveyard>|<graveyards>)": Phrase(place=Location.GRAVEYARD),
        "(in|from) each <graveyard>": Phrase(place=Location.GRAVEYARD, per_player=True),
        "(in|from) (any|all) <hand>": Phrase(place=Location.HAND),
        "(in|from) (any|all) <deck>": Phrase(place=Location.DECK),
        "(in|from) the collection": Phrase(place=Location.COLLECTION),
        "that [has|have] died this game": Phrase(place=Location.DIED),
        "that [has|have] died this turn": Phrase(place=Location.DIED_THIS_TURN),
    },
)
wording("detail", "[that] {player} control|controls", "controlled by {player}")(owner)
wording("detail", "[that] {player} has")(owner)


@wording("detail", "in|from {owner:zone_owner} <hand>", place=Location.HAND)
@wording("detail", "in|from {owner:zone_owner} <deck>", place=Location.DECK)
@wording("detail", "in|from {owner} <graveyard>", place=Location.GRAVEYARD)
def in_pile(scope: Scope, owner: Phrase, place: Location) -> Phrase:
    return replace(owner, place=place)


@wording("detail", "from (it|them|among them|among those cards)", "among them")
@wording("detail", "(you drew|[you] revealed this way|drawn this way)")
def among_them(scope: Scope) -> Phrase:
    if not scope.memory.looked:
        raise scope.nothing_before("them")
    scope.leans_on_branch |= Ref.THAT_CARD in scope.memory.conditional
    return Phrase(place=Location.LOOKED_AT)


@wording("detail", "(with|that has|that have) {keyword} [and {second:keyword}]")
def with_keywords(scope: Scope, keyword: str, second: str = "") -> Phrase:
    return having(*(HasKeyword(each) for each in (keyword, second) if each))


@wording("detail", "with {keyword} or {second:keyword}")
def with_either_keyword(scope: Scope, keyword: str, second: str) -> Phrase:
    return having(one_of([HasKeyword(keyword), HasKeyword(second)]))


@wording("detail", "without {keyword}")
def without_keyword(scope: Scope, keyword: str) -> Phrase:
    return having(Not(HasKeyword(keyword)))


@wording("detail", "with [<a>] {counter} [on it|on them]")
def with_counter(scope: Scope, counter: str) -> Phrase:
    return having(HasCounter(counter))


wording.same("name", "{meaning:quoted_name}", "{meaning:written_name}")
wording.several("names", "name", "or")


@wording("detail", "named|called {names}")
def named(scope: Scope, names: tuple[str, ...]) -> Phrase:
    return having(one_of([Named(name) for name in names]))


@wording("detail", "(with|that has|that have) {bound} {stat}")
@wording("detail", "(with|that has|that have) [<a>] {stat} [of] {bound}")
@wording("detail", "(that costs|that cost|costing) {bound}", stat=Stat.COST)
def bounded(scope: Scope, stat: Stat, bound: Bound) -> Phrase:
    return having(Compared(stat, bound.comparison, bound.number))


@wording("last_detail", "with [<a>] {stat} {comparison} {amount:counted_amount}")
def compared(scope: Scope, stat: Stat, comparison: Comparison, amount: Amount) -> Phrase:
    return having(Compared(stat, comparison, amount))


@wording("detail", "with less|lower {stat} than {reference!}", comparison="<")
@wording("detail", "with more|greater|higher {stat} than {reference!}", comparison=">")
@wording("detail", "with|of the same {stat} [as {reference!}]", comparison="=")
def compared_with(
    scope: Scope, stat: Stat, comparison: Comparison, reference: Later[Who] | None = None
) -> Phrase:
    other = scope.within(reference or (lambda: it(scope)), counting=True)
    return having(Compared(stat, comparison, Value(other, stat)))


@wording("detail", "that cost|costs {number} {sign:less_or_more}")
def dearer(scope: Scope, number: int, sign: int) -> Phrase:
    """ "Transform a creature into a random creature that costs 1 more"."""
    if not scope.transforming:
        raise NotUnderstood("Say than what it costs more or less.")
    cost = Value(scope.within(lambda: it(scope), counting=True), Stat.COST)
    return having(Compared(Stat.COST, "=", Arithmetic("+" if sign > 0 else "-", cost, number)))


@wording("detail", "(other than|except [for]|but) {reference!}")
def other_than(scope: Scope, reference: Later[Who]) -> Phrase:
    return having(Except(scope.within(reference, counting=True)))


@wording("last_detail", "(other than|except [for]|but) {phrase!}")
def all_but(scope: Scope, phrase: Later[Mention]) -> Phrase:
    spared = scope.within(lambda: as_object(scope, phrase()), counting=True)
    if not isinstance(spared, Selector) or spared.pick in (Pick.RANDOM, Pick.CHOSEN):
        raise NotUnderstood("Choose what is spared first, in a sentence of its own.")
    return having(Except(spared))
