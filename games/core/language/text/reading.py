"""Reads a card sentence by sentence, and keeps what is understood beyond doubt."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from games.core.language.program import Ability, Choose, Keywords, OnPlay, Program
from games.core.language.text.checks import ensure_runs
from games.core.language.text.matcher import Budget, Grammar, Match, Matcher
from games.core.language.text.memory import Memory
from games.core.language.text.scope import Draft, Scope
from games.core.language.text.sentences import Context, Sentence, number_in
from games.core.language.text.splitting import Printed
from games.core.language.text.unread import (
    NotThisWay,
    NotUnderstood,
    UnreadCause,
    UnreadSentence,
    unclear,
)

#: Building a sentence's meaning once takes about this many steps for each of its words.
_STEPS_TO_BUILD = 15
_LONGEST_SENTENCE = 150
_OPENS_ABILITY = re.compile(
    r'(when|whenever|after|at the|during|each time|the first time|choose (one|two))\b|[^"•]*:', re.I
)
#: A manual sentence with one of these may change what the sentence before it does.
_ALTERS = re.compile(
    r"\b(instead|only|round(ed)?|repeat|rather|except|otherwise|twice|doubled?|halved?|lasts?|again"
    r"|this (ability|effect|damage|cost|way)|that damage|the damage|x (is|can't)|no more than"
    r"|can't be (prevented|reduced)|same (mode|target)|different)\b"
    r"|^(until|unless|but|and|or|up to|for each|as long|if able|do (this|that)|activate|use)\b"
    r"|^[(•]",
    re.I,
)
_LIMITS_FROM_AFAR = re.compile(r"(activate|use|only|once)\b|[(•]", re.I)
#: A manual sentence with one of these may forbid playing the card, or make it dearer.
_LIMITS_PLAYING = re.compile(
    r"\badditional(ly| cost)|\b(play|cast)(ed)?\b.*\bonly\b|\bonly\b.*\b(play|cast)"
    r"|\b(can[’']t|cannot) (be played|be cast|(play|cast) (this|it))|^to (play|cast)\b"
    r"|\bcosts\b.*\bmore\b|^(only|requires?)\b",
    re.I,
)
_GOES_WITH_MANUAL = "The sentence goes with one that is manual."


@dataclass
class _Entry:
    printed: Printed
    #: The abilities that it made or changed.
    abilities: set[int] = field(default_factory=set)
    fault: NotUnderstood | None = None


class CardReader:
    def __init__(self, grammar: Grammar, context: Context) -> None:
        self._grammar = grammar
        self._context = context
        self._is_spell = context.card_type in context.words.spells
        self._budget = Budget()
        self._draft = Draft()
        self._entries: list[_Entry] = []
        #: Each ability with the game's defaults, and those that have been given up.
        self._finished: dict[int, Ability] = {}
        self._dropped: set[int] = set()
        #: The sentences that follow stand under a trigger or a cost that is manual.
        self._under_manual = False

    @property
    def abilities(self) -> dict[int, Ability]:
        return {n: each for n, each in self._finished.items() if n not in self._dropped}

    @property
    def program(self) -> Program:
        return tuple(self.abilities.values())

    @property
    def unread(self) -> tuple[UnreadSentence, ...]:
        return tuple(
            UnreadSentence(entry.printed.text, fault.word, fault.cause, str(fault))
            for entry in self._entries
            if (fault := entry.fault)
        )

    def read(self, printed: Printed) -> None:
        if printed.starts_line and self._context.words.lines_end_abilities:
            self._under_manual = False
            if not self._is_spell:
                self._draft = Draft(self._draft.abilities, after_manual=self._draft.after_manual)
        entry = _Entry(printed)
        try:
            draft, finished = self._understand(printed)
            self._ensure_independent(draft, finished)
        except NotUnderstood as fault:
            entry.fault = fault
            self._go_on_without(printed)
        else:
            entry.abilities = set(finished)
            self._under_manual &= draft.open == self._draft.open
            self._draft = replace(draft, after_manual=False)
            self._finished |= finished
        self._entries.append(entry)

    def end(self) -> None:
        """After the last sentence, gives up each ability that the card as a whole rules out."""
        ensure_playable = self._context.words.ensure_playable
        manual = [entry for entry in self._entries if entry.fault]
        for index, ability in self.abilities.items():
            if manual and _needs_the_manual_part(ability, manual):
                self.drop(index, NotUnderstood(_GOES_WITH_MANUAL, UnreadCause.DEPENDS))
            elif ensure_playable and isinstance(ability, OnPlay):
                try:
                    ensure_playable(self.program, self._context.card_type)
                except NotUnderstood as fault:
                    self.drop(index, fault)

    def drop(self, index: int, fault: NotUnderstood) -> None:
        """Gives up an ability, and so the sentences that made it, and all else that they made."""
        self._dropped.add(index)
        for entry in self._entries:
            if index in entry.abilities and not entry.fault:
                entry.fault = fault
                for other in entry.abilities - self._dropped:
                    self.drop(other, fault)

    def _ensure_independent(self, draft: Draft, finished: dict[int, Ability]) -> None:
        goes_on = draft.open in finished and (self._is_spell or draft.open == self._draft.open)
        if self._dropped & finished.keys() or (self._under_manual and goes_on):
            raise NotUnderstood(_GOES_WITH_MANUAL, UnreadCause.DEPENDS)

    def _go_on_without(self, printed: Printed) -> None:
        draft = self._draft
        if _OPENS_ABILITY.match(printed.rule):
            self._under_manual = True
            if not self._is_spell:
                self._draft = Draft(draft.abilities, under_manual=True, after_manual=True)
                return
        elif self._entries and _ALTERS.search(printed.rule):
            near = (
                not printed.starts_line or self._is_spell or _LIMITS_FROM_AFAR.match(printed.rule)
            )
            altered = {draft.open} if draft.open is not None else self._entries[-1].abilities
            for index in altered if near else ():
                if not isinstance(self._finished[index], Keywords) or printed.bracket:
                    self.drop(index, NotUnderstood(_GOES_WITH_MANUAL, UnreadCause.DEPENDS))
        self._draft = replace(
            draft, memory=Memory(after_manual=True), last_effects=0, after_manual=True
        )

    def _understand(self, printed: Printed) -> tuple[Draft, dict[int, Ability]]:
        if printed.bracket:
            message = f"The bracket {printed.bracket[:60]} may be a rule. Write it as a sentence."
            raise NotUnderstood(message, UnreadCause.BRACKET, printed.bracket.split()[0])
        sentence = Sentence(printed.rule, self._context, self._grammar.words)
        if sentence.length > _LONGEST_SENTENCE:
            raise NotUnderstood("The sentence is too long. Write it as several.")
        matcher = Matcher(self._grammar, sentence)
        if not (matches := matcher.whole("sentence", self._budget)):
            raise self._stopped(sentence, matcher)
        faults: list[NotUnderstood] = []
        for continuing in self._ways():
            meanings = {
                tuple(finished.items()): (draft, finished)
                for draft, finished in self._meanings(sentence, matches, continuing, faults)
            }
            if len(meanings) > 1:
                raise unclear("The sentence can be read in more than one way.")
            if meanings:
                return next(iter(meanings.values()))
        if self._under_manual and not _OPENS_ABILITY.match(printed.rule):
            raise NotUnderstood(_GOES_WITH_MANUAL, UnreadCause.DEPENDS)
        raise max(faults[::-1], key=_how_telling)

    def _ways(self) -> tuple[bool, ...]:
        """False is to read the sentence as a new ability, and True as more of the open one."""
        if self._is_spell:
            return (True,)
        return (False,) if self._draft.open is None else (False, True)

    def _meanings(
        self,
        sentence: Sentence,
        matches: list[Match],
        continuing: bool,
        faults: list[NotUnderstood],
    ) -> Iterator[tuple[Draft, dict[int, Ability]]]:
        pending: list[tuple[Match, tuple[int, ...]]] = [(match, ()) for match in matches]
        for match, choices in pending:
            self._budget.spend(_STEPS_TO_BUILD * (sentence.length + len(self._entries)))
            scope = Scope(sentence, self._draft, continuing, choices)
            try:
                draft: Draft = match.build(scope)
                yield draft, self._finish(draft)
            except NotUnderstood as fault:
                faults.append(fault)
            pending += [(match, other) for other in scope.untried]

    def _finish(self, draft: Draft) -> dict[int, Ability]:
        """The abilities that the sentence made or changed."""
        earlier, context = self._draft.abilities, self._context
        finished = {}
        for index, ability in enumerate(draft.abilities):
            if index >= len(earlier) or ability is not earlier[index]:
                ensure_runs(ability)
                finished[index] = context.words.finish(ability, context.card_type)
        return finished

    def _stopped(self, sentence: Sentence, matcher: Matcher) -> NotUnderstood:
        at = matcher.furthest
        if at >= sentence.length:
            return NotUnderstood("The sentence stops before it is complete.")
        word, key = sentence.printed(at, at + 1), sentence.keys[at]
        listed = key in self._grammar.words or at in sentence.kinds or number_in(key) is not None
        if listed or not key[:1].isalpha():
            return NotUnderstood(f'The wording is not understood from "{word}".', word=word)
        if not sentence.is_capital(at) or sentence.opens(at):
            return NotUnderstood(
                f'"{word}" is not a word that the hall knows.', UnreadCause.WORD, word
            )
        if matcher.tried("known_name", at):
            return NotUnderstood(
                f'No card has a name that starts "{word}".', UnreadCause.CARD, word
            )
        return NotUnderstood(f'No card has the species or class "{word}".', UnreadCause.KIND, word)


def _needs_the_manual_part(ability: Ability, manual: list[_Entry]) -> bool:
    """Whether it would skip a manual cost or limit, or only pick what a manual part acts on."""
    if isinstance(ability, OnPlay) and any(_LIMITS_PLAYING.search(e.printed.rule) for e in manual):
        return True
    last: object = ability
    while effects := getattr(last, "effects", ()) or getattr(last, "then", ()):
        last = effects[-1]
    return isinstance(last, Choose)


def _how_telling(fault: NotUnderstood) -> int:
    """Of several reasons why a sentence fails, the editor is given the most particular."""
    vague_first = (
        UnreadCause.WORDING,
        UnreadCause.UNCLEAR,
        UnreadCause.GAME,
        UnreadCause.HIDDEN,
        UnreadCause.DEPENDS,
    )
    return -1 if isinstance(fault, NotThisWay) else vague_first.index(fault.cause)
