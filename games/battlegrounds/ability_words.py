"""Battlegrounds' wordings for activated abilities, upkeep and timing."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from games.battlegrounds.cost_words import BadCost, add_amounts, read_cost, write_cost
from games.battlegrounds.terms import ARMAMENT, ENTITY, GOLD, HONOR, PHASES
from games.core.language import program
from games.core.language.phrases import Condition, Location, Occurrence, Ref
from games.core.language.program import AbilityCost, Activated, Effects, PlayRule, Timing
from games.core.language.text.matcher import Later
from games.core.language.text.patterns import Wordings
from games.core.language.text.printing.abilities import AbilityWriter
from games.core.language.text.printing.nouns import capitalize
from games.core.language.text.scope import CardDraft, Scope
from games.core.language.text.sentences import ANY_WORD, Sentence
from games.core.language.text.unread import NotUnderstood, WrongSentenceKind, impossible
from games.core.language.text.wordings.abilities import (
    as_cost,
    plain_sentence,
    with_ability,
    with_changed,
    with_open_ability,
    with_play_rule,
)
from games.core.language.text.wordings.steps import Build
from games.core.language.text.wordings.triggers import Triggers, time
from games.core.language.traversal import walk

wording = Wordings()

#: The types whose damaging abilities are attacks.
ATTACKERS = (ENTITY, ARMAMENT)
_ENDS_A_PRICE = frozenset([",", "and", ":", "this", "wielder", "-", ""])
_LONGEST_PRICE = 8


@lru_cache(maxsize=1024)
def _cost_or_none(text: str, usual: str) -> AbilityCost | None:
    try:
        return read_cost(text, usual)
    except BadCost:
        return None


def _prices(sentence: Sentence, start: int, usual: str) -> Iterator[tuple[AbilityCost, int]]:
    for end in range(start + 1, start + _LONGEST_PRICE):
        last = sentence.keys[end - 1]
        if last in _ENDS_A_PRICE:
            return
        cost = _cost_or_none(sentence.printed(start, end), usual)
        if cost is None and last not in ("of", "any"):
            return
        if cost is not None and last not in ("pay", "spend", "a", "an", "+", ";"):
            yield cost, end


@wording.scanner("price", ANY_WORD)
def price(sentence: Sentence, start: int) -> Iterator[tuple[AbilityCost, int]]:
    """Match a part of a cost, in any spelling that the cost column accepts."""
    return _prices(sentence, start, HONOR)


@wording.scanner("upkeep_price", ANY_WORD)
def upkeep_price(sentence: Sentence, start: int) -> Iterator[tuple[AbilityCost, int]]:
    return _prices(sentence, start, GOLD)


wording.same("cost_part", "{meaning:price}")
wording.several("cost_parts", "cost_part", "(,|[,] and)")
wording.several("upkeep_prices", "upkeep_price", "(,|and)")


@wording("cost_part", "{clause:cost_deed!}")
def cost_in_cards(scope: Scope, clause: Build) -> AbilityCost:
    match effects := scope.within(clause, paying=True):
        case (program.Sacrifice(Ref.THIS) | program.Destroy(Ref.THIS),):
            return AbilityCost(sacrifice=True)
        case (program.GameVerb("exhaust", Ref.THIS | Ref.WIELDER),):
            return AbilityCost(exhaust=True)
        case (program.Destroy(Ref.WIELDER),):
            return AbilityCost(effects=(program.Sacrifice(Ref.WIELDER),))
    return AbilityCost(effects=as_cost(effects))


wording.same("cost_deed", "{meaning:deed}", "{meaning:order}")


def _added_up(parts: tuple[AbilityCost, ...]) -> AbilityCost:
    return AbilityCost(
        add_amounts(part.amounts for part in parts),
        any(part.exhaust for part in parts),
        any(part.sacrifice for part in parts),
        tuple(effect for part in parts for effect in part.effects),
    )


@wording.scanner("has_cost", ANY_WORD)
def has_cost(sentence: Sentence, start: int) -> Iterator[tuple[None, int]]:
    """Match no words, only where a cost may follow, so that most sentences skip that search."""
    pays = sentence.keys[start] in ("pay", "spend", "exhaust", "tap", "sacrifice", "eliminate")
    if ":" in sentence.keys or (pays and "to" in sentence.keys):
        yield None, start


@wording("sentence", "<has_cost> [<title> -] {cost_parts} :|to {passage!}")
def activated(scope: Scope, cost_parts: tuple[AbilityCost, ...], passage: Build) -> CardDraft:
    if scope.is_spell:
        raise impossible("An effect happens once, so it has no ability to use.")
    if scope.continuing:
        raise WrongSentenceKind("A cost opens an ability of its own.")
    scope.note(own_place=Location.PLAY, amount="")
    if not (effects := scope.within(passage, continuing=True)):
        raise NotUnderstood("The ability does nothing.")
    return with_open_ability(scope, Activated(_added_up(cost_parts), effects))


def hurts_others(effects: Effects) -> bool:
    return any(isinstance(each, program.Damage) and not _is_own(each.to) for each in walk(effects))


def _is_own(who: object) -> bool:
    return who in (Ref.THIS, Ref.WIELDER, Ref.YOU) or getattr(who, "whose", None) is Ref.YOU


@wording("sentence", "{steps!}")
def plain_attack(scope: Scope, steps: Build) -> CardDraft:
    draft = scope.draft
    is_closed = draft.open is None or draft.barely_open
    free = is_closed and not (scope.continuing or draft.under_manual)
    if not free or scope.card_type not in ATTACKERS or not _INFLICTS & {*scope.sentence.keys}:
        raise WrongSentenceKind("Say when this happens.")
    if not hurts_others(effects := steps()) or not isinstance(effects[0], program.Damage):
        raise WrongSentenceKind("Say when this happens.")
    return replace(with_open_ability(scope, Activated(AbilityCost(), effects)), barely_open=True)


_INFLICTS = frozenset(["deal", "deals", "inflict", "inflicts"])

wording.same(
    "upkeep_time",
    "(during|in|at the (beginning|start|end) of) [each of] your upkeep|upkeeps [phase]",
)
wording.same("give_up", "(eliminate|sacrifice|destroy) (it|<this_card>)")
wording.same("or_else", "[,] or (<give_up>|(it|<this_card>) is eliminated)")


@wording("sentence", "upkeep [cost] [:|-] {upkeep_prices}")
@wording("sentence", "<upkeep_time> [,] {upkeep_prices:paid} [<or_else>]")
@wording("sentence", "{upkeep_prices:paid} <upkeep_time> [<or_else>]")
@wording("sentence", "<upkeep_time> [,] <give_up> unless you {upkeep_prices:paid}")
def upkeep(scope: Scope, upkeep_prices: tuple[AbilityCost, ...]) -> CardDraft:
    cost = _added_up(upkeep_prices)
    if scope.is_spell:
        raise impossible("An effect does not stay in play, so it has no upkeep.")
    if cost.exhaust or cost.sacrifice or not cost.amounts:
        raise NotUnderstood("Upkeep is paid in gold, honor, stamina or magic.")
    if any(isinstance(ability, program.Upkeep) for ability in scope.draft.abilities):
        raise impossible("A card has one upkeep cost.")
    return with_ability(scope, program.Upkeep(cost.amounts))


wording.same("paid", "pay {meaning:upkeep_prices}")


@wording(
    "time",
    "(during|in|at the end of) [each of] your upkeep|upkeeps [phase]",
    on=Occurrence.TURN_STARTS,
)
@wording("time", "during|in your resolution [phase]", on=Occurrence.TURN_ENDS)
@wording("trigger", "upkeep :", on=Occurrence.TURN_STARTS)
def in_your_phase(scope: Scope, on: Occurrence) -> Triggers:
    return time(scope, on, Ref.YOU)


wording.table("phase", {f"{phase} [phase]": phase for phase in PHASES} | {"combat": "battle"})
wording.several("phases", "phase", "(,|[,] or) [the]")
wording.table(
    "turn_of", {"the|a|any": Ref.PLAYERS, "your": Ref.YOU, "(an|your) opponent 's": Ref.OPPONENTS}
)
wording.table("timing", {"at any time": Timing()})
wording.table("once", {"once a|per|each turn": True})
wording.table("only", {"only": True})


@wording("timing", "during|in [{turn_of}] ({phases}|turn)")
@wording("phase_opening", "during|in the|any {phases} ,", "{phases} :")
@wording("phase_only", "{phases} only")
def timing(scope: Scope, phases: tuple[str, ...] = (), turn_of: Ref = Ref.PLAYERS) -> Timing:
    named = tuple(phase for phase in PHASES if phase in phases)
    return Timing(() if named == PHASES else named, turn_of)


@wording("sentence", "{timing:phase_opening} {sequel!}")
def in_phase(scope: Scope, timing: Timing, sequel: Later[Effects]) -> CardDraft:
    if not scope.is_spell:
        raise NotUnderstood('Put the phase after the ability: "Use only during ...".')
    scope.draft = with_play_rule(scope, PlayRule(timing))
    return plain_sentence(scope, sequel)


wording.same("itself", "(it|<this_card>|this ability)")
wording.same("also", "[,] and [only]")


@wording(
    "sentence",
    "[you may] play|deploy|cast [<itself>] [{only}] {timing} [<also> {condition:only_when!}]",
)
def play_times(
    scope: Scope, timing: Timing, only: bool = False, condition: Later[Condition] | None = None
) -> CardDraft:
    if only and not scope.is_spell:
        raise impossible('A card can only be given more times: "You may deploy ...".')
    test = scope.within(condition, static=True) if condition else None
    if scope.is_spell and timing == Timing():
        return with_play_rule(scope, PlayRule(condition=test)) if test else scope.draft
    return with_play_rule(scope, PlayRule(timing, test))


wording.same("only_when", "if {meaning:condition}")
wording.same("use", "[you may] use|activate [<itself>] [only]")


@wording("sentence", "<use> {timing} [<also> {once}] [<also> {condition:only_when!}]")
@wording("sentence", "(<use>|[only]) {once} [<also> {timing}] [<also> {condition:only_when!}]")
@wording("sentence", "<use> {condition:only_when!} [<also> {once}]", "{timing:phase_only}")
def use_only(
    scope: Scope,
    timing: Timing | None = None,
    once: bool = False,
    condition: Later[Condition] | None = None,
) -> CardDraft:
    draft = scope.draft
    if scope.is_spell:
        if once:
            raise impossible("Only an ability can be limited to once a turn.")
        return play_times(scope, timing or Timing(), True, condition)
    last = draft.abilities[-1] if draft.abilities and not draft.after_manual else None
    if not isinstance(last, Activated):
        raise NotUnderstood('"Use only" follows an ability that has a cost and a colon.')
    test = scope.within(condition, static=True) if condition else None
    if (test and last.condition) or (timing and last.timing != Timing()):
        raise NotUnderstood("Say in one sentence when the ability may be used.")
    limited = replace(
        last,
        timing=timing or last.timing,
        once_a_turn=once or last.once_a_turn,
        condition=test or last.condition,
    )
    return with_changed(draft, len(draft.abilities) - 1, limited)


def write_activated(writer: AbilityWriter, ability: Activated) -> str:
    cost = ability.cost
    parts = [f"{count} {name}" for name, count in cost.amounts] + ["Exhaust"] * cost.exhaust
    parts += [f"Sacrifice {writer.who(Ref.THIS)}"] * cost.sacrifice
    parts += [capitalize(writer.effect(effect)) for effect in cost.effects]
    words = writer.sentences(ability.effects, f"{', '.join(parts) or 'Pay nothing'}:")
    limits = [write_timing(ability.timing, "during")] * (ability.timing != Timing())
    limits += ["once a turn"] * ability.once_a_turn
    if ability.condition:
        fresh = AbilityWriter(writer.words, writer.card_type)
        limits.append(f"if {fresh.condition(ability.condition)}")
    return f"{words} Use only {' and only '.join(limits)}." if limits else words


def write_play_rule(writer: AbilityWriter, rule: PlayRule) -> str | None:
    if rule.timing is None:
        return None
    start = "Play only" if writer.card_type in writer.words.spells else "You may deploy this card"
    return " ".join([f"{start} {write_timing(rule.timing, 'during')}.", *writer.play_rule(rule)])


def write_upkeep(writer: AbilityWriter, upkeep: program.Upkeep) -> str:
    return f"Upkeep: {write_cost(AbilityCost(upkeep.amounts))}."


def write_timing(timing: Timing, preposition: str = "in") -> str:
    if timing == Timing():
        return "at any time"
    whose = {Ref.PLAYERS: "any", Ref.YOU: "your"}.get(timing.turn_of, "an opponent's")
    when = f"{' or '.join(timing.phases)} phase" if timing.phases else "turn"
    return f"{preposition} {whose} {when}"
