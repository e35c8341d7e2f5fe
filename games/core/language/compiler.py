"""Compiles a program to closures, once. Its steps, rules and choices are numbered in order.

A game in progress may hold those numbers (see `core.effect_state`), so a change to the order in
which a program is compiled needs a migration of the unfinished games.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeAlias

from games.core.effect_state import RepeatStep
from games.core.language import amounts, filters, questions, static_rules
from games.core.language import phrases as p
from games.core.language import program as g
from games.core.language.amounts import Number, Test
from games.core.language.board import CardOrPlayer
from games.core.language.context import Execution, cards_among, references
from games.core.language.effects import changes, damage, flow, look, tokens, totals, zones  # noqa: F401  (each adds to COMPILERS)
from games.core.language.effects.steps import COMPILERS, EffectRun, Step
from games.core.language.feasibility import compile_possible
from games.core.language.refs import Things, compile_ref
from games.core.language.selectors import Selection
from games.core.language.traversal import walk

Round: TypeAlias = Callable[[EffectRun, RepeatStep], None]

_EARLIER = (p.Ref.THAT, p.Ref.THAT_CARD, p.Ref.THAT_PLAYER)


@dataclass(slots=True)
class CompiledEffects:
    """A compiled list of effects. Each tuple of steps is a stack: the last runs first."""

    effects: g.Effects
    steps: tuple[int, ...] = ()
    #: The steps that pick the modes and targets in advance.
    announcing: tuple[int, ...] = ()
    #: The target that a move may name as it plays the card, and whether it must.
    first: Selection | None = None
    needs_first: bool = False
    #: The targets without which the card cannot be played.
    needed: list[Selection] = field(default_factory=list)
    #: The move that plays the card says everything needed: one target, or none.
    is_simple: bool = True

    @property
    def aim(self) -> p.Selector | None:
        return self.first.selector if self.first else None

    def can_be_aimed(self, run: Execution[Any]) -> bool:
        return all(each.candidates(run) for each in self.needed)


@dataclass(slots=True)
class CompiledAction:
    """Something that a player may do with a card: play it, or use one of its abilities."""

    body: CompiledEffects
    #: The steps that pay those costs which are effects.
    paying: tuple[int, ...] = ()
    #: The tests that the extra costs can be paid and that the condition holds.
    terms: tuple[Test, ...] = ()

    def is_possible(self, run: Execution[Any]) -> bool:
        return all(holds(run) for holds in self.terms)


class CompiledProgram:
    def __init__(self, program: g.Program) -> None:
        self.steps: list[Step] = []
        self.rounds: list[Round] = []
        self.rules: list[static_rules.Rule] = []
        #: The rules that hold while the card is in play.
        self.static_rules: list[static_rules.Rule] = []
        #: The card's triggers on itself that work from any zone, and its changes to its own cost.
        self.own_triggers: dict[p.Occurrence, list[static_rules.Listener]] = {}
        self.own_cost_rules: list[static_rules.PriceRule] = []
        #: The activated abilities, by their index in the program.
        self.activated: dict[int, CompiledAction] = {}
        parts = list(walk(program))
        self.has_aura = any(isinstance(ability, g.Aura) for ability in program)
        self.recalls_taken = p.Ref.TAKEN in parts
        #: The states that the card's text asks about, such as "attacking".
        self.states = frozenset(n.state for n in parts if isinstance(n, p.InState))
        #: One of the card's effects lasts only while the card is in play.
        durations = [getattr(part, "duration", None) for part in parts]
        self.has_while_in_play = g.Duration.WHILE_IN_PLAY in durations
        c = Compiler(self)
        rule = next((each for each in program if isinstance(each, g.PlayRule)), g.PlayRule())
        effects = next((each.effects for each in program if isinstance(each, g.OnPlay)), ())
        self.play = c.action(effects, rule.extra_cost, rule.condition)
        for number, ability in enumerate(program):
            self._add(c, number, ability)

    def _add(self, c: "Compiler", number: int, ability: g.Ability) -> None:
        match ability:
            case g.Triggered():
                trigger = static_rules.TriggerRule(c, ability, printed=True)
                self.static_rules += [trigger] if trigger.listeners else []
                for listener in trigger.own_triggers:
                    self.own_triggers.setdefault(listener.on, []).append(listener)
            case g.Aura():
                self.static_rules.append(static_rules.AuraRule(c, ability))
            case g.CostRule(p.Ref.THIS):
                self.own_cost_rules.append(static_rules.PriceRule(c, ability))
            case g.CostRule():
                self.static_rules.append(static_rules.PriceRule(c, ability))
            case g.Prevention():
                self.static_rules.append(static_rules.PreventionRule(c, ability))
            case g.Activated(cost, effects):
                paying = (*cost.effects, *[g.Sacrifice(p.Ref.THIS)] * cost.sacrifice)
                self.activated[number] = c.action(effects, paying, ability.condition)


@lru_cache(maxsize=4096)
def compile_program(program: g.Program) -> CompiledProgram:
    return CompiledProgram(program)


class Compiler:
    """The context for compiling one program. Nested parts are compiled through its methods."""

    def __init__(self, code: CompiledProgram | None = None) -> None:
        self._code = code or CompiledProgram(())
        self._choices = 0
        self._body = CompiledEffects(())
        #: The part being compiled always happens when its ability does, with no "if" or "may".
        self.is_certain = True

    def new_choice(self) -> int:
        self._choices += 1
        return self._choices

    def add_step(self, step: Step) -> int:
        self._code.steps.append(step)
        return len(self._code.steps) - 1

    def add_round(self, one: Round) -> int:
        self._code.rounds.append(one)
        return len(self._code.rounds) - 1

    def add_rule(self, rule: static_rules.Rule) -> int:
        self._code.rules.append(rule)
        return len(self._code.rules) - 1

    def announce(self, step: Step) -> None:
        self._body.announcing = (self.add_step(step), *self._body.announcing)

    @contextmanager
    def uncertain(self) -> Iterator[None]:
        was, self.is_certain = self.is_certain, False
        yield
        self.is_certain = was

    def steps(self, effects: g.Effects) -> tuple[int, ...]:
        return tuple(reversed([self.add_step(COMPILERS[type(e)](self, e)) for e in effects]))

    def body(self, effects: g.Effects) -> CompiledEffects:
        outer = self._body, self.is_certain
        body = self._body = CompiledEffects(effects)
        self.is_certain = True
        body.steps = self.steps(effects)
        one_target = body.needs_first and body.aim and body.aim.count == 1
        body.is_simple = len(body.announcing) <= bool(one_target)
        self._body, self.is_certain = outer
        return body

    def action(
        self, effects: g.Effects, costs: g.Effects, condition: p.Condition | None
    ) -> CompiledAction:
        terms = [compile_possible(self, costs)] if costs else []
        terms += [] if condition is None else [self.condition(condition)]
        return CompiledAction(self.body(effects), self.body(costs).steps, tuple(terms))

    def rule(self, node: g.CostRule | g.Prevention | g.Triggered) -> int:
        """Compile a rule that an effect sets up or gives to a card, and return its number."""
        if isinstance(node, g.Triggered):
            return static_rules.TriggerRule(self, node, printed=False).number
        if isinstance(node, g.CostRule):
            return static_rules.PriceRule(self, node).number
        return static_rules.PreventionRule(self, node).number

    def amount(self, node: p.Amount) -> Number:
        return amounts.compile_amount(self, node)

    def condition(self, node: p.Condition) -> Test:
        return amounts.compile_condition(self, node)

    def fits(self, who: p.Who) -> filters.Fits:
        return filters.compile_fits(self, who)

    def selection(self, selector: p.Selector) -> Selection:
        """Compile a selector only to list its candidates."""
        return Selection(self, selector, faces=False, verb=questions.CHOOSE)

    def who(
        self, who: p.Who, *, faces: bool = False, verb: str = questions.CHOOSE, past: bool = False
    ) -> Things:
        """Compile an effect's subject or object, which later effects may call "it"."""
        if isinstance(who, p.Selector):
            return self._noting_targets(Selection(self, who, faces=faces, verb=verb))
        if isinstance(who, p.Both):
            return _both([self.who(part, faces=faces, verb=verb, past=past) for part in who.parts])
        if isinstance(who, p.Ref):
            return compile_ref(who, past)
        return _controllers_or_owners(self.who(who.of, past=True), isinstance(who, p.Owner))

    def unbound(self, who: p.Who, *, past: bool = False) -> Things:
        """Compile a phrase like `who`, but without changing what "it" means."""
        if isinstance(who, p.Selector):
            return self._noting_targets(self.selection(who)).find
        if isinstance(who, p.Both):
            parts = [self.unbound(part, past=past) for part in who.parts]
            return lambda run: list(dict.fromkeys(each for part in parts for each in part(run)))
        if isinstance(who, p.Ref):
            return compile_ref(who, past)
        return _controllers_or_owners(self.unbound(who.of, past=True), isinstance(who, p.Owner))

    def _noting_targets(self, selection: Selection) -> Selection:
        selector, body = selection.selector, self._body
        if selector.pick is p.PickMode.TARGET:
            needed = self.is_certain and not selector.up_to
            if not body.announcing:
                body.first, body.needs_first = selection, needed
            stands_alone = not any(part in _EARLIER for part in walk(selector))
            if needed and isinstance(selector.whose, p.Ref) and stands_alone:
                body.needed.append(selection)
            self.announce(selection)
        return selection


def _both(parts: Sequence[Things]) -> Things:
    def both(run: Execution[Any]) -> list[CardOrPlayer]:
        found = list(dict.fromkeys(each for part in parts for each in part(run)))
        if cards := [piece for piece in cards_among(found) if run.in_play(piece)]:
            run.frame.that = references(cards)
        return found

    return both


def _controllers_or_owners(things: Things, owners: bool) -> Things:
    def players(run: Execution[Any]) -> list[CardOrPlayer]:
        found, seats = things(run), run.state.seats
        if owners:
            return list(dict.fromkeys(seats[piece.owner] for piece in cards_among(found)))
        return list(dict.fromkeys(map(run.controller, found)))

    return players
