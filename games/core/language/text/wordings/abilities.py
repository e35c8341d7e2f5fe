"""Wordings for whole sentences, each of which adds an ability or extends one."""

from collections.abc import Callable

from msgspec.structs import replace

from games.core.language import program
from games.core.language.phrases import Condition, Dead, Occurrence, Ref, TurnOf, Unless, Who
from games.core.language.program import Ability, Duration, Effects, If, OnPlay, PlayRule, Triggered
from games.core.language.text.antecedents import Antecedents
from games.core.language.text.matcher import Later
from games.core.language.text.nodes import negated, targets
from games.core.language.text.noun_phrases import Mention, NounPhrase
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import CardDraft, Scope
from games.core.language.text.unread import NotUnderstood, WrongSentenceKind, impossible
from games.core.language.text.wordings.cards import counters
from games.core.language.text.wordings.steps import Build, branch, computed, conditional, step
from games.core.language.text.wordings.triggers import (
    EventPhrase,
    Triggers,
    ensure_order_is_kept,
    event,
    start_ability,
)

wording = Wordings()

_ARRIVES = (program.Trigger(Occurrence.ENTERS, Ref.THIS),)
_FROM_THE_HAND = (Occurrence.PLAYED, Occurrence.DISCARDED)


def with_ability(scope: Scope, *abilities: Ability) -> CardDraft:
    """Return the draft with more abilities, which later sentences cannot continue."""
    draft = scope.draft
    if scope.is_spell:
        return replace(draft, abilities=draft.abilities + abilities)
    return CardDraft(draft.abilities + abilities)


def with_open_ability(scope: Scope, ability: OnPlay | Triggered | program.Activated) -> CardDraft:
    abilities = (*scope.draft.abilities, ability)
    return CardDraft(abilities, len(abilities) - 1, scope.memory, len(ability.effects))


def with_changed(draft: CardDraft, index: int, ability: Ability) -> CardDraft:
    abilities = draft.abilities
    return replace(draft, abilities=(*abilities[:index], ability, *abilities[index + 1 :]))


def with_play_rule(scope: Scope, rule: PlayRule) -> CardDraft:
    for index, earlier in enumerate(scope.draft.abilities):
        if isinstance(earlier, PlayRule):
            if (earlier.timing and rule.timing) or (earlier.condition and rule.condition):
                raise NotUnderstood("Say in one sentence when the card may be played.")
            timing, condition = earlier.timing or rule.timing, earlier.condition or rule.condition
            merged = PlayRule(timing, condition, earlier.extra_cost + rule.extra_cost)
            return with_changed(scope.draft, index, merged)
    return with_ability(scope, rule)


@wording("sentence", "{keywords:keyword_run}")
def keywords(scope: Scope, keywords: tuple[str, ...]) -> CardDraft:
    if scope.is_spell:
        raise impossible("This card does not stay in play, so it has no keywords.")
    return with_ability(scope, program.Keywords(keywords))


wording.several("keyword_run", "keyword", "[,|and|, and|;]")


@wording("sentence", "you have no (maximum hand size|hand limit)")
def no_hand_limit(scope: Scope) -> CardDraft:
    return with_ability(scope, program.NoHandLimit())


wording.same("only_if", "[you may|you can] <play> [<this_card>|it] only if {meaning:condition}")


@wording("sentence", "{condition:only_if!}")
def play_only_if(scope: Scope, condition: Later[Condition]) -> CardDraft:
    return with_play_rule(scope, PlayRule(condition=scope.within(condition, static=True)))


@wording("sentence", "as an additional cost [to <play> (<this_card>|it)] , {steps!}")
def extra_cost(scope: Scope, steps: Build) -> CardDraft:
    if scope.draft.open is not None and scope.is_spell:
        raise NotUnderstood("A further cost comes before the card's effects.")
    draft = with_play_rule(scope, PlayRule(extra_cost=as_cost(scope.within(steps, paying=True))))
    return replace(draft, memory=scope.memory) if scope.is_spell else draft


def as_cost(effects: Effects) -> Effects:
    for effect in effects:
        exhausts = isinstance(effect, program.GameVerb) and effect.verb == "exhaust"
        gives_up = isinstance(
            effect, program.Sacrifice | program.Discard | program.MoveCards | program.RemoveCounters
        )
        if not (exhausts or gives_up):
            raise impossible("That cannot be a cost.")
    if targets(effects):
        raise impossible("A cost has no target.")
    return effects


@wording("triggered", "{triggers:trigger!} {passage!}")
@wording("triggered", "the first time {triggers:events!} (each|in a) turn , {passage!}", once=True)
@wording(
    "triggered", "<when> {triggers:events!} for the first time each turn , {passage!}", once=True
)
@wording("triggered", "once (a|per|each) turn , <when> {triggers:events!} , {passage!}", once=True)
def triggered(
    scope: Scope, triggers: Callable[[], Triggers], passage: Build, once: bool = False
) -> Triggered:
    waits_for = scope.within(triggers, static=True)
    start_ability(scope, waits_for, Antecedents())
    if not (effects := scope.within(passage, so_far=(), static=False)):
        raise NotUnderstood("The ability does nothing.")
    ensure_order_is_kept(scope, waits_for, effects)
    return Triggered(waits_for, effects, once)


@wording("triggered", "<when> {subject:one_mention!} survives damage , {passage!}")
def survives(scope: Scope, subject: Later[Mention], passage: Build) -> Triggered:
    def damaged() -> Triggers:
        return event(scope, (subject(),), (EventPhrase(Occurrence.DAMAGED),))

    ability = triggered(scope, damaged, lambda: branch(scope, passage))
    who: Who = Ref.THIS if ability.triggers[0].subject is Ref.THIS else Ref.THAT
    return replace(ability, effects=(If(Unless(Dead(who)), ability.effects),))


@wording("triggered", "<when> {triggers:events!} on|during {owner} turn , {passage!}")
def on_a_turn(
    scope: Scope, triggers: Callable[[], Triggers], owner: NounPhrase, passage: Build
) -> Triggered:
    ability = triggered(scope, triggers, lambda: branch(scope, passage))
    return replace(ability, effects=(If(TurnOf(owner.whose or Ref.PLAYERS), ability.effects),))


@wording("triggered", "<this_card> enters [<field>] with {effects:first_counters!}")
def enters_with(scope: Scope, effects: Build) -> Triggered:
    scope.note(focus=(Ref.THIS,))
    return Triggered(_ARRIVES, effects())


@wording("first_counters", "{clause:own_counters!}")
def plain_counters(scope: Scope, clause: Build) -> Effects:
    return step(scope, clause)


@wording("first_counters", "{clause:own_counters!} {test!}")
def counters_if(scope: Scope, clause: Build, test: Later[Condition]) -> Effects:
    return conditional(scope, test, clause)


wording("own_counters", "{size} {counter} [on it]", who=Ref.THIS, effect=program.PutCounters)(
    counters
)
wording("first_counters", "{clause:own_counters!} for each {amount:each_one!}", kind="for each")(
    computed
)
wording("first_counters", "{clause:own_counters!} equal to {amount!}", kind="equal to")(computed)
wording("first_counters", "{clause:own_counters!} , where x is {amount!}", kind="where")(computed)


@wording("sentence", "{ability:triggered!}")
def new_trigger(scope: Scope, ability: Later[Triggered]) -> CardDraft:
    if scope.continuing and not scope.is_spell:
        raise WrongSentenceKind("A trigger opens an ability of its own.")
    scope.memory = Antecedents()
    built = ability()
    if not scope.is_spell:
        return with_open_ability(scope, built)
    if any(t.subject is not Ref.THIS or t.on not in _FROM_THE_HAND for t in built.triggers):
        raise impossible('This card does not stay in play. Say how long it waits: "this turn".')
    if all(each.on is Occurrence.PLAYED for each in built.triggers):
        return _extend_ability(scope, lambda: scope.so_far + built.effects)
    return with_open_ability(scope, built)


@wording("sentence", "this ability triggers only once (each|a|per) turn")
def triggers_once(scope: Scope) -> CardDraft:
    draft = scope.draft
    last = None if draft.open is None else draft.abilities[draft.open]
    if draft.open is None or not isinstance(last, Triggered):
        raise scope.no_antecedent("this ability")
    return with_changed(draft, draft.open, replace(last, once_a_turn=True))


@wording("sentence", "{sequel!}")
def plain_sentence(scope: Scope, sequel: Build) -> CardDraft:
    """Read a sentence with no opening as more of the last ability, or as a static rule."""
    if scope.continuing:
        return _extend_ability(scope, sequel)
    draft = scope.draft
    is_open = draft.under_manual or (draft.open is not None and not draft.barely_open)
    if is_open and scope.words.lines_end_abilities:
        raise WrongSentenceKind("The sentence goes on with the last ability.")
    effects = scope.within(sequel, static=True)
    if is_open and not scope.describes_state:
        raise WrongSentenceKind("The sentence goes on with the last ability.")
    if scope.implied_trigger:
        return with_ability(scope, Triggered((scope.implied_trigger,), effects))
    if (
        len(effects) == 1
        and isinstance(effects[0], program.ChooseMode)
        and scope.words.implies_targets
    ):
        return with_open_ability(scope, Triggered(_ARRIVES, effects))
    return with_ability(scope, *as_static_rules(effects))


def _extend_ability(scope: Scope, sequel: Build) -> CardDraft:
    draft = scope.draft
    index = draft.open
    if index is None:
        index = next((n for n, a in enumerate(draft.abilities) if isinstance(a, OnPlay)), None)
    ability = OnPlay(()) if index is None else draft.abilities[index]
    assert isinstance(ability, OnPlay | Triggered | program.Activated)
    effects = scope.within(sequel, so_far=ability.effects, last_effects=draft.last_effects)
    added = effects[len(ability.effects) :]
    if scope.is_spell and added and _is_own_price(added[0]):
        return with_ability(scope, *as_static_rules(added))
    memory = replace(scope.memory, before_sentence=draft.memory)
    longer = replace(ability, effects=effects)
    if index is None:
        return replace(with_open_ability(scope, longer), memory=memory)
    draft = with_changed(draft, index, longer)
    return replace(draft, open=index, memory=memory, last_effects=len(added))


def _is_own_price(effect: object) -> bool:
    match effect:
        case If(then=(inner,)):
            return _is_own_price(inner)
        case program.Lasting(program.CostRule(Ref.THIS)):
            return True
    return False


def as_static_rules(effects: Effects, condition: Condition | None = None) -> list[Ability]:
    rules: list[Ability] = []
    for effect in effects:
        match effect:
            case program.Modify(who, changes, Duration.FOR_GOOD):
                rules.append(program.Aura(who, changes, condition))
            case program.Lasting(
                program.CostRule() | program.Prevention() as rule, Duration.FOR_GOOD, False
            ):
                rules.append(replace(rule, condition=condition))
            case If(test, then, otherwise) if condition is None:
                rules += as_static_rules(then, test) + as_static_rules(otherwise, negated(test))
            case _:
                raise NotUnderstood("Say when this happens.")
    return rules
