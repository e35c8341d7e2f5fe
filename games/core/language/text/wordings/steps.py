"""Wordings that join clauses into a sentence: "and", "if", "may", "unless" and "for each"."""

from collections.abc import Callable

from msgspec.structs import replace

from games.core.language import phrases, program
from games.core.language.phrases import PLAYER, Amount, Condition, Ref, Selector, Who
from games.core.language.program import Duration, Effects, If, Lasting, Modify
from games.core.language.text.antecedents import Antecedents
from games.core.language.text.matcher import Later
from games.core.language.text.nodes import HIDDEN_PLACES, negated, remembered_as
from games.core.language.text.noun_phrases import (
    UNREACHABLE,
    Mention,
    NounPhrase,
    as_group,
    as_object,
)
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import FormulaKind, Scope
from games.core.language.text.unread import NotUnderstood, impossible, unclear
from games.core.language.text.wordings.amounts import that_much, with_formula
from games.core.language.text.wordings.changes import Predicate, modify
from games.core.language.text.wordings.players import done_by
from games.core.language.text.wordings.triggers import Triggers, ensure_order_is_kept, start_ability
from games.core.language.traversal import walk

wording = Wordings()

Build = Callable[[], Effects]

wording.same("then", "(,|[,] and|[,] then|[,] and then)")
wording.same("clause", "{meaning:rule}")
wording.same("steps", "{meaning:step}", "{meaning:last_step}")
wording.same("holds_while", "([for] as long as|while|so long as)")


@wording("clause", "[you] {order!}")
def order(scope: Scope, order: Later[Effects]) -> Effects:
    effects = order()
    if scope.static and not scope.words.implies_this and scope.implied_trigger is None:
        raise NotUnderstood("Say when this happens.")
    return effects


@wording("step", "{clause!}")
def step(scope: Scope, clause: Build) -> Effects:
    """Build a clause, preceded by any targets that must be chosen first."""
    earlier, scope.hoisted = scope.hoisted, []
    scope.before_clause, scope.recalled = scope.memory, set()
    effects = clause()
    scope.optional = False
    hoisted, scope.hoisted = scope.hoisted, earlier
    if scope.hoisting:
        scope.hoisted += hoisted
        return effects
    return (*hoisted, *effects)


@wording("step", "{clause!} (for each|per) {amount:each_one!}", kind="for each")
@wording("step", "{clause!} [,] where x is [equal to] {amount!}", kind="where")
@wording("step", "{clause!} equal to {amount!}", kind="equal to")
def computed(scope: Scope, clause: Build, amount: Later[Amount], kind: FormulaKind) -> Effects:
    if kind == "for each":
        _ensure_covers_one_clause(scope, "for each")
    return step(scope, lambda: with_formula(scope, clause, kind, amount))


def _ensure_covers_one_clause(scope: Scope, what: str) -> None:
    if scope.follows_and:
        raise unclear(f'It is not clear how much of the sentence "{what}" covers.')


@wording("step", "{clause!} for each [one [<moved>]]")
def for_each_moved(scope: Scope, clause: Build) -> Effects:
    """Read the end of "Destroy your creatures. Draw a card for each"."""
    if scope.memory.amount not in ("cards", "creatures"):
        raise scope.no_antecedent("each")
    return step(scope, lambda: with_formula(scope, clause, "for each", lambda: that_much(scope)))


@wording("last_step", "{price:step!} to {steps!}")
def in_return(scope: Scope, price: Build, steps: Build) -> Effects:
    """Read a cost and its reward, as in "Discard a card to draw two"."""
    paid = price()
    match paid:
        case (
            program.Pay()
            | program.Discard(Selector(count=1))
            | program.Sacrifice(Ref.THIS | Selector(count=1))
            | program.Destroy(Ref.THIS | Selector(whose=Ref.YOU, count=1)),
        ):
            return (*paid, if_then(scope, phrases.Did(), steps))
    raise NotUnderstood("That cannot be a cost.")


@wording("steps", "{step!} <then> {steps!}")
def sequence(scope: Scope, step: Later[Effects], steps: Later[Effects]) -> Effects:
    first = step()
    joined_by_and = scope.sentence.keys[steps.start - 1] != "then"
    if not joined_by_and:
        scope.subject_is_changed = False
    rest = scope.within(steps, follows_and=joined_by_and and not scope.static)
    return (_sharing_duration(scope, first, rest) if joined_by_and else first) + rest


def _sharing_duration(scope: Scope, first: Effects, rest: Effects) -> Effects:
    """Apply one duration to both changes in "give it Swift and it gets +1/+1 this turn"."""
    changes = [each for each in first + rest if isinstance(each, Modify | program.TakeControl)]
    durations = {each.duration for each in changes}
    said = not {"good", "permanently"}.isdisjoint(scope.sentence.keys)
    if said or durations != {Duration.FOR_GOOD, Duration.THIS_TURN}:
        return first
    match first, rest:
        case (Modify(who, _, Duration.FOR_GOOD) as open_ended,), (Modify() as limited, *_):
            if limited.who == remembered_as(who) and len(changes) == 2:
                return (replace(open_ended, duration=Duration.THIS_TURN),)
    raise unclear("It is not clear how long each change lasts.")


@wording("last_step", "{step!} [,] and {clause!} , where x is {amount!}")
def both_computed(scope: Scope, step: Build, clause: Build, amount: Later[Amount]) -> Effects:
    """Read two clauses that share an X. It is computed twice, so the first must not change it."""
    first = with_formula(scope, step, "where", amount)
    harmless = all(
        isinstance(
            each, program.Choose | program.Damage | program.Gain | program.Lose | program.Draw
        )
        for each in first
    )
    if not harmless or any(map(_may_change, walk(first))):
        raise unclear("The first part of the sentence could change X.")
    return first + computed(scope, clause, amount, "where")


def _may_change(part: object) -> bool:
    hidden = isinstance(part, Selector) and part.place in HIDDEN_PLACES
    return hidden or isinstance(
        part,
        phrases.Total
        | phrases.StatValue
        | phrases.TimesThisTurn
        | phrases.ThatMuch
        | phrases.Between
        | phrases.InState
        | phrases.Compared,
    )


@wording("last_step", "{duration} , {steps!}")
def for_a_while(scope: Scope, duration: Duration, steps: Build) -> Effects:
    effects = scope.within(steps, duration=duration)
    lasting = [e for e in walk(effects) if isinstance(e, Modify | program.TakeControl | Lasting)]
    if duration is Duration.FOR_GOOD or not any(each.duration is duration for each in lasting):
        raise NotUnderstood("Nothing in the sentence can last for a while.")
    if not all(
        isinstance(each, Modify | program.TakeControl | Lasting | program.Choose | If)
        for each in effects
    ):
        raise NotUnderstood("A part of the sentence cannot last for a while.")
    return effects


def branch(scope: Scope, build: Build) -> Effects:
    """Build effects that may not happen. Only more of the same branch may refer to their picks."""
    before = scope.memory
    effects = build()
    changed = scope.memory.changed_since(before)
    scope.note(conditional=changed, before_branch=before)
    return effects


def isolated(scope: Scope, build: Build) -> Effects:
    """Build effects whose picks later clauses cannot refer to."""
    before = scope.memory
    effects = scope.within(build, subject=None, dealer=scope.dealer)
    scope.memory = before.forgetting(scope.memory.changed_since(before))
    return effects


wording.same("test", "if {meaning:condition}")


@wording("test", "<holds_while> {condition}")
def as_long_as(scope: Scope, condition: Condition) -> Condition:
    if not scope.static:
        raise impossible('"As long as" belongs to a standing rule.')
    scope.describes_state = True
    return condition


@wording("test", "during|on {owner} turn")
def during(scope: Scope, owner: NounPhrase) -> Condition:
    return as_long_as(scope, phrases.TurnOf(owner.whose or Ref.PLAYERS))


@wording("chance", "{number} % chance")
def chance(scope: Scope, number: int) -> Condition:
    return phrases.Chance(number)


wording.same("test", "with a {meaning:chance}")


@wording("last_step", "{test!} [,] [then] {steps!} [[,|;] otherwise [,] {otherwise:steps!}]")
@wording("last_step", "[you have a|there is a|there 's a] {test:chance!} to {steps!}")
def conditional(
    scope: Scope, test: Callable[[], Condition], steps: Build, otherwise: Build | None = None
) -> Effects:
    earlier, scope.hoisted = scope.hoisted, []
    condition = test()
    chosen, scope.hoisted = scope.hoisted, earlier
    return (*chosen, if_then(scope, condition, steps, otherwise))


def if_then(scope: Scope, condition: Condition, then: Build, otherwise: Build | None = None) -> If:
    def narrowed() -> Effects:
        _narrow(scope, condition)
        narrow = scope.memory
        effects = scope.within(then, follows_and=False)
        untouched = narrow.changed_since(before) - scope.memory.changed_since(narrow)
        scope.note(**{_NARROWED[ref]: getattr(before, _NARROWED[ref]) for ref in untouched})
        return effects

    scope.subject_is_changed = False
    before = scope.memory
    effects = branch(scope, narrowed)
    scope.note(other_party=before.other_party)
    return If(condition, effects, or_else(scope, otherwise) if otherwise else ())


def or_else(scope: Scope, otherwise: Build) -> Effects:
    after = scope.memory
    before = scope.memory = after.before_branch or after
    effects = isolated(scope, otherwise)
    scope.forget(*after.changed_since(before))
    return effects


def _narrow(scope: Scope, condition: Condition) -> None:
    """Narrow the type of "it" inside a condition such as "if it's a creature"."""
    if isinstance(condition, phrases.Is) and condition.like.types and condition.who in _NARROWED:
        assert isinstance(condition.who, Ref)
        thing = scope.referent(condition.who)
        types = thing.types & {*condition.like.types}
        if not types:
            raise impossible("The condition can never hold.")
        scope.note(**{_NARROWED[condition.who]: replace(thing, types=types)})


_NARROWED: dict[Who, str] = {
    Ref.THAT: "that", Ref.THAT_CARD: "that_card", Ref.OTHER_PARTY: "other_party",
}  # fmt: skip


@wording("last_step", "{step!} [,] [only] {test!}")
def condition_after(scope: Scope, step: Build, test: Later[Condition]) -> Effects:
    _ensure_covers_one_clause(scope, "if")
    chosen, effects, after = chosen_first(scope, step)
    condition = scope.within(test, hoisted=[], recalled={Ref.THAT, Ref.THAT_PLAYER})
    before, scope.memory = scope.memory, after
    scope.note(conditional=after.changed_since(before), before_branch=before)
    return (*chosen, If(condition, effects))


def chosen_first(scope: Scope, build: Build) -> tuple[Effects, Effects, Antecedents]:
    """Return the picks, the effects, and the antecedents after both. The scope stays between."""
    scope.after_hoisting, picks = scope.memory, scope.picks
    earlier, scope.hoisted = scope.hoisted, []
    effects = scope.within(build, hoisting=True)
    chosen, scope.hoisted = tuple(scope.hoisted), earlier
    after, between = scope.memory, scope.after_hoisting
    itself = [ref for ref in after.focus if ref in (Ref.THIS, Ref.WIELDER)]
    focus = tuple(dict.fromkeys([*between.focus, *itself])) if scope.picks == picks else ()
    player = between.player
    if after.player and after.player.who is Ref.OPPONENTS:
        player = after.player
    scope.memory = replace(between, focus=focus, player=player)
    return chosen, effects, after


@wording("last_step", "{step!} unless {player!} {deed!}")
def unless_paid(scope: Scope, step: Build, player: Later[Mention], deed: Build) -> Effects:
    chosen, effects, after = chosen_first(scope, step)
    before = scope.memory
    who = _decider(scope, player())
    if isinstance(who, Selector):
        raise NotUnderstood("Choose the player first, in a sentence of its own.")
    offer = scope.within(lambda: done_by(scope, who, deed), optional=True)
    changed = scope.memory.changed_since(before) | after.changed_since(before)
    scope.memory = before.forgetting(changed)
    return (*chosen, program.May(offer, who), If(phrases.Unless(phrases.Did()), effects))


@wording("last_step", "{player} may [have] {steps!}")
def may(scope: Scope, player: Mention, steps: Later[Effects]) -> Effects:
    if scope.static:
        raise NotUnderstood("Say when this happens.")
    who = _decider(scope, player)
    has_another = scope.sentence.keys[steps.start - 1] == "have"
    scope.subject = None if has_another else remembered_as(who)
    scope.subject_is_plural, scope.subject_is_changed = not has_another, False
    scope.optional = True
    effects = branch(scope, lambda: scope.within(steps, follows_and=False))
    if not effects:
        raise NotUnderstood("The sentence offers nothing.")
    match effects:
        case price, If(phrases.Did()) as reward:
            return program.May((price,), who), reward
    return (program.May(effects, who),)


def _decider(scope: Scope, player: Mention) -> Who:
    who = as_object(scope, player)
    if scope.referent(who).several:
        raise impossible('One player decides. Write "For each player, that player may ...".')
    return who


@wording("last_step", "{everyone:each_player} may {steps!}")
def each_may(scope: Scope, everyone: Ref, steps: Later[Effects]) -> Effects:
    return for_each(scope, everyone, lambda: may(scope, Ref.THAT_PLAYER, steps))


wording.table("each_player", {"each player": Ref.PLAYERS, "each opponent": Ref.OPPONENTS})
wording.same("looped", "{meaning:description}", "of {meaning:one_mention}")


@wording("last_step", "for each {looped} , {steps!}")
def for_each(scope: Scope, looped: Mention, steps: Build) -> Effects:
    found: list[Who] = []

    def each_of_them() -> Effects:
        who = looped if isinstance(looped, Ref) else as_group(scope, looped)
        thing = replace(scope.referent(who), several=False)
        ref = Ref.THAT_PLAYER if thing.types == {PLAYER} else remembered_as(who)
        if ref not in (Ref.THAT, Ref.THAT_CARD, Ref.THAT_PLAYER) or thing.place in UNREACHABLE:
            raise impossible("Those cards can only be counted or copied.")
        assert isinstance(ref, Ref)
        scope.memory = scope.memory.holding(ref, thing)
        scope.note(focus=scope.memory.focus if ref is Ref.THAT_PLAYER else (ref,))
        found.append(who)
        return scope.within(steps, looping=True, follows_and=False)

    effects = isolated(scope, each_of_them)
    return (program.ForEach(found[0], effects),)


@wording("last_step", "{step!} twice", times=2)
@wording("last_step", "{step!} {times:digits} times")
@wording("last_step", "{times:digits} times , {step:steps!}")
@wording("last_step", "until <a> <creature> dies , {step:steps!}", times=None)
def repeated(scope: Scope, step: Build, times: Amount | None) -> Effects:
    _ensure_covers_one_clause(scope, "times")
    return (program.Repeat(isolated(scope, lambda: scope.within(step, looping=True)), times),)


@wording("last_step", "{triggers:next_time} [,] {steps!}", once=True)
@wording("last_step", "the next time {triggers:events} [{duration}] , {steps!}", once=True)
@wording("last_step", "when {triggers:events} {duration} , {steps!}")
@wording("last_step", "whenever|after {triggers:events} {duration} , {steps!}")
@wording("last_step", "{duration} , when|whenever|after {triggers:events} , {steps!}")
@wording("last_step", "{triggers:time} {duration} , {steps!}")
def delayed(
    scope: Scope,
    triggers: Triggers,
    steps: Build,
    duration: Duration = Duration.FOR_GOOD,
    once: bool = False,
) -> Effects:
    def later() -> Effects:
        start_ability(scope, triggers, replace(scope.memory, looked=None))
        return scope.within(steps, duration=Duration.FOR_GOOD, follows_and=False, hoisting=False)

    if scope.static:
        raise NotUnderstood('Say in which turns: "your turn" or "each turn".')
    chosen = tuple(scope.hoisted)
    scope.hoisted.clear()
    effects = isolated(scope, later)
    ensure_order_is_kept(scope, triggers, effects)
    return (*chosen, Lasting(program.Triggered(triggers, effects), duration, once))


@wording("last_step", "{step!} {triggers:next_time}")
def delayed_after(scope: Scope, step: Build, triggers: Triggers) -> Effects:
    chosen, effects, _ = chosen_first(scope, step)
    if scope.static or Ref.THAT_PLAYER in walk(effects):
        raise unclear("Put the time at the start of the sentence.")
    return (*chosen, Lasting(program.Triggered(triggers, effects), Duration.FOR_GOOD, once=True))


@wording("last_step", "[{who:reference}] can only attack if|while {condition}")
def attacks_only_if(scope: Scope, condition: Condition, who: Who = Ref.THIS) -> Effects:
    limit = Predicate((program.Restrict(program.Restriction.CANT_ATTACK),), None)
    return (If(negated(as_long_as(scope, condition)), modify(scope, who, [limit])),)
