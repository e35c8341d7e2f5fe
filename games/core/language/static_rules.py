"""Compiles static rules ("standing rules" in the manual): triggers, auras, costs, prevention."""

from typing import TYPE_CHECKING, Any

from games.core import pieces
from games.core.language import phrases as p
from games.core.language import program as g
from games.core.language.board import CardOrPlayer, DamageSource
from games.core.language.context import Execution
from games.core.language.index import RuleIndex, RuleOrigin
from games.core.language.traversal import walk
from games.core.language.triggers import FROM_ANYWHERE

if TYPE_CHECKING:
    from games.core.language.compiler import Compiler

#: With only these, an aura changes when a card comes or goes and at no other time.
_STEADY_CHANGES = (g.Aura, g.Add, g.Set, g.GiveKeyword, g.Restrict)
_STEADY = (*_STEADY_CHANGES, p.Selector, p.OfKind, p.OfType, p.HasName)
_STEADY_JOINTS = (p.Except, p.NotFilter, p.AnyFilter, p.Both, p.Ref)
_ARRIVES = g.Trigger(p.Occurrence.ENTERS, p.Ref.THIS)


def _is_this(run: Execution[Any], thing: CardOrPlayer) -> bool:
    return thing.reference == run.frame.this


class Listener:
    """One of the events that fire a triggered ability."""

    def __init__(self, c: "Compiler", rule: "TriggerRule", trigger: g.Trigger) -> None:
        self.rule = rule
        self.on = trigger.on
        self.on_itself = trigger.subject is p.Ref.THIS
        self._in_combat = trigger.in_combat
        self._subject = _is_this if self.on_itself else c.fits(trigger.subject)
        self._other = None if trigger.other_party is None else c.fits(trigger.other_party)

    def matches(
        self, run: Execution[Any], subject: CardOrPlayer, other: CardOrPlayer | None, combat: bool
    ) -> bool:
        if (self._in_combat and not combat) or not self._subject(run, subject):
            return False
        return self._other is None or (other is not None and self._other(run, other))


class TriggerRule:
    def __init__(self, c: "Compiler", node: g.Triggered, *, printed: bool) -> None:
        self.number = c.add_rule(self)
        self.once_a_turn = node.once_a_turn
        self.body = c.body(node.effects)
        #: The ability resolves before deaths are checked, as "enters with two counters" must.
        self.is_part_of_arriving = node.triggers == (_ARRIVES,) and all(
            isinstance(each, g.PutCounters) and each.who is p.Ref.THIS for each in node.effects
        )
        listeners = [Listener(c, self, trigger) for trigger in node.triggers]
        #: The listeners that work from any zone.
        on_itself = [each for each in listeners if printed and each.on_itself]
        self.own_triggers = [each for each in on_itself if each.on in FROM_ANYWHERE]
        self.listeners = [each for each in listeners if each not in self.own_triggers]

    def add_to(self, index: RuleIndex, source: RuleOrigin) -> None:
        for listener in self.listeners:
            index.triggers.setdefault(listener.on, []).append((source, listener))


class AuraRule:
    def __init__(self, c: "Compiler", node: g.Aura) -> None:
        self.fits = c.fits(node.who)
        #: For "this card" or "the wielder", which need no search.
        self.named = c.who(node.who) if node.who in (p.Ref.THIS, p.Ref.WIELDER) else None
        self.holds = None if node.condition is None else c.condition(node.condition)
        changes = node.changes
        self.keywords = [each for each in changes if isinstance(each, g.GiveKeyword)]
        self.limits = tuple(each.limit.value for each in changes if isinstance(each, g.Restrict))
        self.numbers = [(e, c.amount(e.amount)) for e in changes if isinstance(e, g.Add | g.Set)]
        self._volatile = not all(isinstance(n, _STEADY + _STEADY_JOINTS) for n in walk(node))

    def add_to(self, index: RuleIndex, source: RuleOrigin) -> None:
        index.auras.append((source, self))
        index.volatile |= self._volatile


class PriceRule:
    def __init__(self, c: "Compiler", node: g.CostRule) -> None:
        self.number = c.add_rule(self)
        self.node = node
        self.fits = c.fits(node.cards)
        self.holds = None if node.condition is None else c.condition(node.condition)
        self.amount = c.amount(node.change.amount)

    def add_to(self, index: RuleIndex, source: RuleOrigin) -> None:
        index.costs.append((source, self))


class PreventionRule:
    def __init__(self, c: "Compiler", node: g.Prevention) -> None:
        self.number = c.add_rule(self)
        self.amount = node.amount
        self._combat = node.combat
        self._to = None if node.to is None else c.fits(node.to)
        self._by = None if node.by is None else c.fits(node.by)
        self._holds = None if node.condition is None else c.condition(node.condition)

    def add_to(self, index: RuleIndex, source: RuleOrigin) -> None:
        index.preventions.append((source, self))

    def covers(self, run: Execution[Any], target: CardOrPlayer, hit: DamageSource) -> bool:
        dealer = hit.dealer
        return (
            self._combat in (None, hit.combat)
            and (self._to is None or self._to(run, target))
            and (self._by is None or (isinstance(dealer, pieces.Piece) and self._by(run, dealer)))
            and (self._holds is None or self._holds(run))
        )


Rule = TriggerRule | AuraRule | PriceRule | PreventionRule
