"""Wordings for numbers that are printed, counted or calculated."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeVar

from games.core.language import phrases
from games.core.language.phrases import Amount, Occurrence, PickMode, Ref, Selector, Stat, Who
from games.core.language.text.antecedents import Measure
from games.core.language.text.matcher import Later
from games.core.language.text.nodes import remembered_as
from games.core.language.text.noun_phrases import Mention, NounPhrase, as_group, as_object
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import Formula, FormulaKind, Scope
from games.core.language.text.unread import NotUnderstood, impossible, unclear
from games.core.language.text.wordings.terms import Signed
from games.core.language.traversal import walk

wording = Wordings()

T = TypeVar("T")
Operator = Literal["+", "-", "*", "/", "/up", "min", "max"]


class Bound(NamedTuple):
    comparison: phrases.Comparison
    number: int


def measure(
    scope: Scope, size: Callable[[], Amount] | None, done_to: Who, dealer: Who | None = None
) -> Amount:
    """Build an effect's amount. With no `size`, the clause ends in "equal to ..."."""
    return with_its_meaning(scope, size or (lambda: _formula(scope, "equal to")), done_to, dealer)


def with_its_meaning(
    scope: Scope, build: Callable[[], T], done_to: Who, dealer: Who | None = None
) -> T:
    """Build amounts in which "its" may mean each of `done_to`, which was just remembered."""
    thing = scope.referent(done_to)
    picked = scope.each_of(done_to) is Ref.EACH
    earlier = scope.before_clause.that
    in_doubt = bool(earlier and not earlier.several and not thing.several and picked)
    each = thing if picked else None
    built = scope.within(build, each=each, dealing=dealer, its_is_unclear=in_doubt)
    if picked and scope.recalled:
        ensure_still_remembered(built, done_to)
    return built


def ensure_still_remembered(amounts: object, done_to: Who) -> None:
    """Refuse an amount that refers to a card which the effect's own selector replaces."""
    overwritten = {remembered_as(each) for each in walk(done_to) if isinstance(each, Selector)}
    if not overwritten.isdisjoint(walk(amounts)):
        raise unclear("The amount speaks of one card, and the effect goes on to another.")


def with_formula(
    scope: Scope, build: Callable[[], T], kind: FormulaKind, amount: Callable[[], Amount]
) -> T:
    """Build a clause whose numbers depend on how it ends."""

    def built_with_it() -> T:
        built = build()
        if not scope.formula_used:
            raise NotUnderstood(f'The sentence has no number that "{kind}" could change.')
        return built

    return scope.within(built_with_it, formula=Formula(kind, amount), formula_used=False)


def _formula(scope: Scope, kind: str) -> Amount:
    formula = scope.formula
    if formula is None or formula.kind != kind:
        raise NotUnderstood("The sentence does not say how much.")
    scope.formula_used = True
    return scope.within(formula.amount, formula=None, counting=True)


@wording("size", "{count:digits}")
@wording("size", "<a> [extra|additional]", count=1)
@wording("size", "(another|1 more|one more)", count=1)
@wording("size", "{count:number} extra|additional")
def scaled(scope: Scope, count: Amount) -> Amount:
    """Build a number in a clause that may end in "for each ..."."""
    if not scope.formula or scope.formula.kind != "for each" or count == 0:
        return count
    each = _formula(scope, "for each")
    return each if count == 1 else phrases.Arithmetic("*", count, each)


@wording("size", "{least:number} -|to {most:number}")
@wording("term", "{least:number} - {most:number}")
def between(scope: Scope, least: int, most: int) -> Amount:
    if least >= most:
        raise NotUnderstood("A range goes from the smaller number to the greater.")
    return phrases.Between(least, most)


@wording("size", "a number of")
@wording("size", "an amount of")
def given_later(scope: Scope) -> Amount:
    return _formula(scope, "equal to")


wording.same("moved", "destroyed|discarded|sacrificed|returned|annihilated|eliminated")
wording.same("any_size", "{meaning:size}")
wording.same("digits", "{meaning:number}")
wording.same("count", "{meaning:digits}")
wording.table("count", {"a|an": 1})


@wording("digits", "x")
def x(scope: Scope) -> Amount:
    return _formula(scope, "where")


def size_of(scope: Scope, signed: Signed) -> Amount:
    return x(scope) if signed.size is None else scaled(scope, signed.size)


@wording("digits", "that much|many")
@wording("that_amount", "(that amount|that much|the same amount)")
@wording("term", "that (much|many|amount|number)")
@wording("term", "the [amount of] damage dealt [this way]", of=("damage",))
@wording("term", "the [amount of] <life> lost|gained [this way]", of=("life",))
@wording("each_one", "[1] damage dealt [this way]", of=("damage",))
@wording("each_one", "[1] <life> lost|gained this way", of=("life",))
@wording("each_one", "card|cards <moved> [this way]", of=("cards", "creatures"))
@wording("each_one", "<creature> <moved> [this way]", of=("creatures",))
def that_much(scope: Scope, of: tuple[Measure, ...] = ()) -> Amount:
    last = scope.memory.amount
    if last in ("trigger", "both"):
        of_an_effect = of and ("way" in scope.sentence.keys or of[0] not in ("damage", "life"))
        if last == "both" or of_an_effect:
            raise unclear("That could be the amount of the trigger, or of the effect.")
    elif not last or (of and last not in of):
        raise scope.no_antecedent("that much")
    elif scope.words.are_several(scope.actor):
        raise impossible("That cannot be counted for each player apart.")
    return phrases.ThatMuch()


@wording("digits", "twice that much|many")
def twice_that(scope: Scope) -> Amount:
    return phrases.Arithmetic("*", 2, that_much(scope))


wording.same("amount", "{meaning:product}")
wording.same("product", "{meaning:term}")
wording.same("term", "{meaning:large_number}", "the number of {meaning:each_one}")
wording.same("term", "the number of {meaning:yours_counted}")
wording.table("term", {"the number of free places on your side": phrases.FreeRoom()})


@wording("counted_amount", "{amount!}")
def counted_amount(scope: Scope, amount: Later[Amount]) -> Amount:
    return scope.within(amount, counting=True, formula=None)


@wording("any_size", "{amount!}")
def worked_out(scope: Scope, amount: Later[Amount]) -> Amount:
    found = counted_amount(scope, amount)
    return scaled(scope, found) if isinstance(found, int) else found


@wording("amount", "{left:product} plus {right:product}", operator="+")
@wording("amount", "{left:product} minus {right:product}", operator="-")
@wording("amount", "the lesser of {left:product} and {right:product}", operator="min")
@wording("amount", "the greater of {left:product} and {right:product}", operator="max")
@wording("product", "(twice|double) {right:term}", operator="*", left=2)
@wording("product", "{left:number} times {right:term}", operator="*")
@wording("product", "half [of] {left:term} [,] rounded down", operator="/", right=2)
@wording("product", "half [of] {left:term} [,] rounded up", operator="/up", right=2)
def arithmetic(scope: Scope, operator: Operator, left: Amount, right: Amount) -> Amount:
    return right if (operator, left) == ("*", 1) else phrases.Arithmetic(operator, left, right)


@wording("each_one", "{description}", "of {description:phrase}")
def count_of(scope: Scope, description: NounPhrase) -> Amount:
    return phrases.Count(as_group(scope, description))


@wording("yours_counted", "your {description}")
def count_of_yours(scope: Scope, description: NounPhrase) -> Amount:
    return count_of(scope, description + NounPhrase(whose=Ref.YOU))


@wording("each_one", "{description} {player} ([has|have] played|cast) this turn")
@wording("each_one", "{description} you've played|cast this turn", player=Ref.YOU)
@wording("each_one", "{description} played|cast this turn", player=Ref.PLAYERS)
def cards_played(scope: Scope, description: NounPhrase, player: Mention) -> Amount:
    """Count the cards played this turn. The card itself never counts, so "other" adds nothing."""
    cards = NounPhrase(description.types, as_group(scope, player), filters=description.filters)
    if description.whose or description.place or description.pick:
        raise NotUnderstood("Cards that were played are counted by what they are.")
    if not isinstance(played := as_group(scope, cards), Selector):
        raise impossible("A player cannot be played.")
    return phrases.TimesThisTurn(Occurrence.PLAYED, played)


@wording("each_one", "(time|times) {player} [has|have] attacked this turn", of=Occurrence.ATTACKS)
@wording("each_one", "<creature> {player} attacked with this turn", of=Occurrence.ATTACKS)
def tally(scope: Scope, of: Occurrence, player: Mention) -> Amount:
    return phrases.TimesThisTurn(of, as_group(scope, player))


@wording("each_one", "{counter} on {cards:reference}")
def counters(scope: Scope, counter: str, cards: Who) -> Amount:
    scope.require_type(cards, scope.words.permanents, "have counters")
    return phrases.Counters(cards, counter)


wording.same("counter", "{meaning:counter_word} counter|counters")


@wording("counter", "{attack:signed} / {defense:signed} counter|counters")
def number_counter(scope: Scope, attack: Signed, defense: Signed) -> str:
    if attack.size is None or defense.size is None:
        raise NotUnderstood("A counter has plain numbers.")
    return "/".join(f"{'+' if sign > 0 else '-'}{size}" for sign, size in (attack, defense))


@wording("its_attack", "{cards:possessive} {stat}", "{cards:this} 's {stat}")
@wording("term", "{cards:holder} {stat}", "the [total|combined] {stat} of {cards:one_mention}")
@wording("term", "the [amount of] damage on {cards:reference}", stat=Stat.DAMAGE)
@wording("each_one", "[1] damage on {cards:reference}", stat=Stat.DAMAGE)
@wording("term", "the highest|greatest {stat} among|of {cards:phrase}", over="max")
@wording("term", "the lowest|least {stat} among|of {cards:phrase}", over="min")
def value(
    scope: Scope, cards: Mention, stat: Stat, over: Literal["sum", "max", "min"] = "sum"
) -> Amount:
    of = as_object(scope, cards)
    if isinstance(of, Selector) and of.pick in (PickMode.RANDOM, PickMode.CHOSEN, PickMode.TOP):
        raise NotUnderstood("Pick the card first, in a sentence of its own.")
    types = scope.words.types[:-1] if stat is Stat.COST else scope.words.bodies
    scope.require_type(of, types, f"have {stat}", in_play=stat is Stat.DAMAGE)
    return phrases.StatValue(of, stat, over)


@wording("term", "{owner:zone_owner} [remaining] {total} [total]")
@wording("term", "the amount of {total} you have", owner=NounPhrase(whose=Ref.YOU))
@wording("each_one", "[1] {total} you have", owner=NounPhrase(whose=Ref.YOU))
def total(scope: Scope, owner: NounPhrase, total: str) -> Amount:
    players = owner.whose or Ref.PLAYERS
    if owner.per_player and scope.words.are_several(players):
        raise impossible("That cannot be counted for each player apart.")
    scope.require_type(players, [phrases.PLAYER], f"have {total}")
    return phrases.Total(players, total)


@wording("term", "{owner:zone_owner} hand size")
def hand_size(scope: Scope, owner: NounPhrase) -> Amount:
    return count_of(scope, NounPhrase((), place=phrases.Location.HAND) + owner)


@wording("bound", "{number:large_number}", "exactly {number:large_number}", comparison="=")
@wording("bound", "{number:large_number} or less|fewer|lower", comparison="<=")
@wording("bound", "(at most|no more than) {number:large_number}", comparison="<=")
@wording("bound", "{number:large_number} or more|greater|higher", comparison=">=")
@wording("bound", "at least {number:large_number}", comparison=">=")
@wording("bound", "less|fewer than {number:large_number}", comparison="<")
@wording("bound", "more|greater than {number:large_number}", comparison=">")
def bound(scope: Scope, comparison: phrases.Comparison, number: int) -> Bound:
    return Bound(comparison, number)


wording.table(
    "comparison",
    {
        "less|lower than": "<",
        "less than or equal to": "<=",
        "equal to": "=",
        "greater than or equal to": ">=",
        "greater|more|higher than": ">",
    },
)
