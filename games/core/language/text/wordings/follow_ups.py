"""Wordings for a sentence that follows on from the last: "If you do", "Otherwise", "instead"."""

from msgspec.structs import replace

from games.core.language import phrases, program
from games.core.language.phrases import Condition, Did, Location, PickMode, Ref, Selector
from games.core.language.program import Duration, Effect, Effects, If, May
from games.core.language.text.antecedents import Antecedents
from games.core.language.text.matcher import Later
from games.core.language.text.nodes import remembered_as, targets
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import Scope
from games.core.language.text.unread import NotUnderstood, unclear
from games.core.language.text.wordings.steps import Build, delayed, isolated, or_else
from games.core.language.text.wordings.triggers import TIMES, Triggers
from games.core.language.traversal import walk

wording = Wordings()


# The rule `sequel` gives all of an ability's effects: `scope.so_far`, and its own.
@wording("passage", "{sequel!} [. {passage!}]")
def passage(scope: Scope, sequel: Later[Effects], passage: Build | None = None) -> Effects:
    """Read several sentences, as in a mode with a bullet."""
    first = scope.sentence.keys[sequel.start - 1] != "."
    earlier = () if first else scope.so_far
    scope.subject, scope.dealer, scope.needs_branch = None, None, False
    effects = scope.within(sequel, so_far=earlier, last_effects=scope.last_effects * (not first))
    if passage is None:
        return effects
    return scope.within(passage, so_far=effects, last_effects=len(effects) - len(earlier))


@wording("sequel", "[then] [,] {steps!}")
def more(scope: Scope, steps: Later[Effects]) -> Effects:
    if scope.sentence.keys[0] == "then" and (scope.draft.after_manual or not scope.so_far):
        raise scope.no_antecedent("then")
    if scope.so_far and isinstance(scope.so_far[-1], program.ChooseMode):
        raise unclear("It is not clear whether this belongs to the last mode.")
    before = scope.memory
    effects = _as_a_trade(steps())
    if not scope.needs_branch or not before.conditional:
        return scope.so_far + effects
    # The sentence refers to a result of the last "if" or "may", so it belongs inside that.
    match scope.so_far[-1] if scope.so_far else None:
        case If(otherwise=()) as last:
            longer: Effect = replace(last, then=last.then + effects)
        case May() as last:
            longer = replace(last, effects=last.effects + effects)
        case _:
            raise unclear("It speaks of something that may not have happened.")
    earlier = before.before_branch or before
    scope.note(conditional=scope.memory.changed_since(earlier), before_branch=earlier)
    return (*scope.so_far[:-1], longer)


def _as_a_trade(effects: Effects) -> Effects:
    """Make a gain conditional: in "Destroy a Wolf and gain +2/+2", a Wolf must be destroyed."""
    match effects:
        case (
            program.Destroy(Selector(PickMode.TARGET)) | program.Sacrifice(Selector()) as price,
            program.Modify(Ref.THIS),
        ):
            return price, If(Did(), effects[1:])
    return effects


wording.same("decider", "(you|they|that player|he or she|the player)")


@wording("sequel", "if|when <decider> do|does [so] , {steps!}", did=True)
@wording("sequel", "if <decider> (<not>|can't) , {steps!}", did=False)
def if_done(scope: Scope, steps: Build, did: bool) -> Effects:
    earlier, memory = scope.so_far, scope.memory
    if not earlier or scope.draft.after_manual:
        raise scope.no_antecedent("if you do")
    match earlier[-1]:
        case If(Did(), otherwise=()) as last if not did:
            return (*earlier[:-1], replace(last, otherwise=or_else(scope, steps)))
        case If() | program.ChooseMode() | program.ForEach() | program.Repeat():
            raise scope.no_antecedent("if you do")
        case last if not isinstance(last, May) and _is_done_by_several(scope, last):
            raise unclear("It is not clear which of the players is meant.")
    before = (memory.before_branch or memory) if isinstance(earlier[-1], May) else memory
    scope.memory = replace(memory if did else before, conditional=frozenset())
    effects = steps()
    if did:
        scope.note(conditional=scope.memory.changed_since(before), before_branch=before)
    else:
        changed = scope.memory.changed_since(before) | memory.changed_since(before)
        scope.memory = before.forgetting(changed)
    return (*earlier, If(Did() if did else phrases.Unless(Did()), effects)) if effects else earlier


def _is_done_by_several(scope: Scope, effect: Effect) -> bool:
    apart = any(isinstance(part, Selector) and part.per_player for part in walk(effect))
    return apart or scope.words.are_several(getattr(effect, "who", None))


@wording("sequel", "(otherwise|if not) [,] {steps!}")
def otherwise(scope: Scope, steps: Build) -> Effects:
    last = scope.so_far[-1] if scope.so_far and not scope.draft.after_manual else None
    if not isinstance(last, If) or last.otherwise:
        raise scope.no_antecedent("otherwise")
    return (*scope.so_far[:-1], replace(last, otherwise=or_else(scope, steps)))


@wording("sequel", "if it <is_not> , {steps!}")
def if_it_is_not(scope: Scope, steps: Build) -> Effects:
    match scope.so_far[-1:]:
        case (If(phrases.Is()),):
            return otherwise(scope, steps)
    raise scope.no_antecedent("if it isn't")


@wording("sequel", "if {condition!} , ({steps!} instead|instead [,] {steps!})")
@wording("sequel", "{steps!} instead if {condition!}")
def instead(scope: Scope, condition: Later[Condition], steps: Build) -> Effects:
    if scope.last_effects != 1 or scope.draft.after_manual or not scope.so_far:
        raise scope.no_antecedent("instead")
    chosen, usual = _picked_first(scope.so_far[-1])
    scope.memory = _before_effect(scope, usual)
    test = condition()
    effects = isolated(scope, lambda: scope.within(steps, replaced=usual))
    if (
        scope.hoisted
        or targets(effects)
        or any(isinstance(part, phrases.Dead) for part in walk(test))
    ):
        raise unclear('"Instead" can only change what happens to the same target.')
    return (*scope.so_far[:-1], *chosen, If(test, effects, (usual,)))


def _picked_first(effect: Effect) -> tuple[Effects, Effect]:
    """Split an effect into its pick and the rest, so that another effect can share the pick."""
    is_compound = isinstance(effect, If | May | program.ChooseMode | program.Repeat)
    if is_compound or not effect.__struct_fields__:
        raise unclear('It is not clear what "instead" replaces.')
    field = "who" if isinstance(effect, program.GameVerb) else effect.__struct_fields__[0]
    who = getattr(effect, field)
    chosen: Effects = ()
    if isinstance(who, Selector) and who.pick is not PickMode.ALL and not targets(who.whose):
        chosen, effect = (program.Choose(who),), replace(effect, **{field: remembered_as(who)})
    elif isinstance(who, Selector) and isinstance(who.whose, Selector):
        theirs = replace(who, whose=Ref.THAT_PLAYER)
        chosen, effect = (program.Choose(who.whose),), replace(effect, **{field: theirs})
    if targets(effect):
        raise unclear('It is not clear what "instead" replaces.')
    return chosen, effect


def _before_effect(scope: Scope, effect: Effect) -> Antecedents:
    """Return the antecedents with only the pick, since the effect itself may never happen."""
    memory, earlier = scope.memory, scope.draft.memory.before_sentence or Antecedents()
    kept = {part for part in walk(effect) if isinstance(part, Ref)}
    memory = memory.forgetting(memory.changed_since(earlier) - kept)
    if Ref.THAT in kept and memory.that:
        memory = replace(memory, that=replace(memory.that, place=Location.PLAY))
    return replace(memory, amount=earlier.amount, dealt=False)


wording.same("repeat", "(repeat [this|that] [process]|do this|do that)")


@wording("sequel", "<repeat> until <a> <creature> dies", times=None)
@wording("sequel", "<repeat> {times:number} more time|times")
@wording("sequel", "<repeat> (once [more]|again)", times=1)
def repeat(scope: Scope, times: int | None) -> Effects:
    count = scope.last_effects
    if not count or count != len(scope.so_far) or scope.draft.after_manual:
        raise scope.no_antecedent("repeat")
    if targets(scope.so_far):
        raise NotUnderstood("A target cannot be chosen over again.")
    scope.forget(Ref.THAT, Ref.THAT_CARD)
    return (program.Repeat(scope.so_far, times and times + 1),)


@wording("sequel", "do this|that {times:number} times")
@wording("sequel", "do this|that twice", times=2)
def in_all(scope: Scope, times: int) -> Effects:
    if times < 2:
        raise NotUnderstood("What is repeated happens twice or more.")
    return repeat(scope, times - 1)


@wording("sequel", "{triggers:trigger} {steps!}")
def delayed_sentence(scope: Scope, triggers: Triggers, steps: Build) -> Effects:
    """Read a delayed trigger. "At the start of your turn" fires once; "Whenever" keeps firing."""
    spoken_of = set(scope.recalled)
    once = triggers[0].on in TIMES or scope.sentence.keys[0] == "when"
    effects = delayed(scope, triggers, steps, Duration.FOR_GOOD, once)
    waits_with_a_card = triggers[0].on in TIMES and {Ref.THAT, Ref.THAT_CARD} & {*walk(effects)}
    if not (spoken_of or waits_with_a_card):
        raise NotUnderstood('Say how long this lasts, as in "this turn" or "your next turn".')
    return scope.so_far + effects
