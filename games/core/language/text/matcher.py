"""Finds every way in which a sentence fits the wordings.

The wordings of a rule share a prefix tree, which is built as sentences reach its branches. A rule
is tried only at a word that can start it, and only once there. No rule may begin with itself.
"""

from collections import defaultdict
from functools import cached_property
from typing import Any, Generic, TypeVar

from msgspec import Struct

from games.core.language.text.patterns import (
    Alternatives,
    Items,
    PatternSlot,
    Wording,
    Wordings,
    parse,
    words_of,
)
from games.core.language.text.sentences import Sentence
from games.core.language.text.unread import NotUnderstood

T = TypeVar("T")

#: A card may take this many steps in all, and a sentence this many for each of its words.
_STEPS_A_CARD = 60_000
_STEPS_A_WORD = 400
_DEEPEST = 80


class StepBudget:
    """The work that may still be spent on one card, so that no text takes long to read."""

    def __init__(self) -> None:
        self.steps = _STEPS_A_CARD

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise too_involved()


def too_involved() -> NotUnderstood:
    return NotUnderstood("The text is too involved. Write fewer or shorter sentences.")


class WordingMatch(Struct, gc=False):
    start: int
    end: int
    #: None for a scanner's match, whose `parts` are then its value.
    wording: Wording | None
    parts: Any

    def build(self, scope: object) -> Any:
        if self.wording is None:
            return self.parts
        slots = dict(self.wording.given)
        for slot, part in self.parts:
            slots[slot.name] = Later(part, scope) if slot.later else part.build(scope)
        return self.wording.build(scope, **slots)


class Later(Generic[T]):
    """A matched slot whose meaning is built only when this is called."""

    __slots__ = ("_match", "_scope", "start")

    def __init__(self, match: WordingMatch, scope: object) -> None:
        self._match = match
        self._scope = scope
        self.start = match.start

    def __call__(self) -> T:
        meaning: T = self._match.build(self._scope)
        return meaning


class _TrieNode:
    """A node of the prefix tree: the wordings that match so far, by what each needs next."""

    def __init__(self, rests: list[tuple[Items, Wording]]) -> None:
        self._rests = rests
        self.expanded = False
        self.words: dict[str, _TrieNode] = {}
        self.slots: list[tuple[PatternSlot, _TrieNode]] = []
        self.finished: list[Wording] = []
        #: The slots that can start at a word, by that word's shape.
        self.slots_at: dict[str, list[tuple[PatternSlot, _TrieNode]]] = {}

    def expand(self) -> None:
        following: dict[str | PatternSlot, list[tuple[Items, Wording]]] = defaultdict(list)
        finished = []
        pending = self._rests[::-1]
        while pending:
            items, wording = pending.pop()
            if not items:
                finished.append(wording)
            elif isinstance(items[0], Alternatives):
                pending += [(option + items[1:], wording) for option in items[0].sequences]
            else:
                following[items[0]].append((items[1:], wording))
        nodes = [(head, _TrieNode(rests)) for head, rests in following.items()]
        self.words = {head: node for head, node in nodes if isinstance(head, str)}
        self.slots = [(head, node) for head, node in nodes if isinstance(head, PatternSlot)]
        self.finished = finished
        self.expanded = True


class Grammar:
    def __init__(self, wordings: Wordings) -> None:
        self._wordings = wordings.wordings
        self.scanners = {scanner.rule: scanner for scanner in wordings.scanners}
        self._starts = {rule: scanner.starts for rule, scanner in self.scanners.items()}

    @cached_property
    def roots(self) -> dict[str, _TrieNode]:
        by_rule = defaultdict(list)
        for wording in self._wordings:
            by_rule[wording.rule].append((parse(wording.pattern), wording))
        return {rule: _TrieNode(rests) for rule, rests in by_rule.items()}

    @cached_property
    def words(self) -> frozenset[str]:
        """Return every word that appears in some wording."""
        written = words_of(" ".join(wording.pattern for wording in self._wordings))
        return frozenset(written.union(*(scanner.starts for scanner in self.scanners.values())))

    def starts(self, rule: str) -> frozenset[str]:
        """Return the words and shapes that can start a rule, or none if the game lacks it."""
        if rule not in self._starts:
            root = self.roots.get(rule) or _TrieNode([])
            root.expand()
            nested = [self.starts(slot.rule) for slot, _ in root.slots]
            self._starts[rule] = frozenset(root.words).union(*nested)
        return self._starts[rule]

    def slots_at(self, node: _TrieNode, shape: str) -> list[tuple[PatternSlot, _TrieNode]]:
        marks = shape.split()
        found = [each for each in node.slots if not self.starts(each[0].rule).isdisjoint(marks)]
        node.slots_at[shape] = found
        return found


class Matcher:
    """Finds the matches of one sentence."""

    def __init__(self, grammar: Grammar, sentence: Sentence) -> None:
        self._grammar = grammar
        self._sentence = sentence
        self._steps = _STEPS_A_WORD * len(sentence.keys)
        self._found: dict[tuple[str, int], list[WordingMatch]] = {}
        #: The first word that no wording got past.
        self.furthest = 0

    def whole(self, budget: StepBudget) -> list[WordingMatch]:
        """Return the matches of the rule `sentence` that cover every word."""
        allowed = self._steps = min(self._steps, budget.steps)
        try:
            matches = self._match("sentence", 0, 0)
        finally:
            budget.steps -= allowed - self._steps
        return [match for match in matches if match.end == self._sentence.length]

    def tried(self, rule: str, position: int) -> bool:
        return (rule, position) in self._found

    def _match(self, rule: str, start: int, depth: int) -> list[WordingMatch]:
        if scanner := self._grammar.scanners.get(rule):
            scanned = scanner.scan(self._sentence, start)
            found = [WordingMatch(start, end, None, value) for value, end in scanned]
        else:
            found = self._walk(self._grammar.roots[rule], start, depth)
        self._found[rule, start] = found
        return found

    def _walk(self, root: _TrieNode, start: int, depth: int) -> list[WordingMatch]:
        keys, shapes, known = self._sentence.keys, self._sentence.shapes, self._found
        found = []
        pending: list[tuple[_TrieNode, int, tuple[tuple[PatternSlot, WordingMatch], ...]]] = [
            (root, start, ())
        ]
        for node, position, parts in pending:
            self._steps -= 1
            if self._steps < 0 or depth > _DEEPEST:
                raise too_involved()
            if not node.expanded:
                node.expand()
            if position > self.furthest:
                self.furthest = position
            for wording in node.finished:
                found.append(WordingMatch(start, position, wording, parts))
            if onward := node.words.get(keys[position]):
                pending.append((onward, position + 1, parts))
            if not node.slots:
                continue
            slots = node.slots_at.get(shapes[position])
            if slots is None:
                slots = self._grammar.slots_at(node, shapes[position])
            for slot, onward in slots:
                matches = known.get((slot.rule, position))
                if matches is None:
                    matches = self._match(slot.rule, position, depth + 1)
                for match in matches:
                    longer = (*parts, (slot, match)) if slot.name else parts
                    pending.append((onward, match.end, longer))
        return found
