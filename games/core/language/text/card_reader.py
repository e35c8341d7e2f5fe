"""Reads a card sentence by sentence, and keeps only what has exactly one meaning."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from games.core.language.program import Ability, Choose, Keywords, OnPlay, Program
from games.core.language.text.antecedents import Antecedents
from games.core.language.text.checks import ensure_runnable
from games.core.language.text.matcher import Grammar, Matcher, StepBudget, WordingMatch
from games.core.language.text.scope import CardDraft, Scope
from games.core.language.text.sentences import CardContext, Sentence, number_in
from games.core.language.text.splitting import PrintedSentence
from games.core.language.text.unread import (
    NotUnderstood,
    UnreadCause,
    UnreadSentence,
    WrongSentenceKind,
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
class _SentenceResult:
    printed: PrintedSentence
    #: The abilities that the sentence made or changed.
    abilities: set[int] = field(default_factory=set)
    fault: NotUnderstood | None = None


class CardReader:
    def __init__(self, grammar: Grammar, context: CardContext) -> None:
        self._grammar = grammar
        self._context = context
        self._is_spell = context.card_type in context.words.spells
        self._budget = StepBudget()
        self._draft = CardDraft()
        self._entries: list[_SentenceResult] = []
        #: Each ability with the game's defaults applied, and the indexes of the dropped ones.
        self._finished: dict[int, Ability] = {}
        self._dropped: set[int] = set()
        #: The next sentences belong to a trigger or a cost that is manual.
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

    def read(self, printed: PrintedSentence) -> None:
        if printed.starts_line and self._context.words.lines_end_abilities:
            self._under_manual = False
            if not self._is_spell:
                self._draft = CardDraft(
                    self._draft.abilities, after_manual=self._draft.after_manual
                )
        entry = _SentenceResult(printed)
        try:
            draft, finished = self._understand(printed)
            self._ensure_independent(draft, finished)
        except NotUnderstood as fault:
            entry.fault = fault
            self._skip_manual(printed)
        else:
            entry.abilities = set(finished)
            self._under_manual &= draft.open == self._draft.open
            self._draft = replace(draft, after_manual=False)
            self._finished |= finished
        self._entries.append(entry)

    def end(self) -> None:
        """After the last sentence, drop each ability that the card as a whole rules out."""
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
        """Drop an ability, mark its sentences manual, and drop whatever else they made."""
        self._dropped.add(index)
        for entry in self._entries:
            if index in entry.abilities and not entry.fault:
                entry.fault = fault
                for other in entry.abilities - self._dropped:
                    self.drop(other, fault)

    def _ensure_independent(self, draft: CardDraft, finished: dict[int, Ability]) -> None:
        goes_on = draft.open in finished and (self._is_spell or draft.open == self._draft.open)
        if self._dropped & finished.keys() or (self._under_manual and goes_on):
            raise NotUnderstood(_GOES_WITH_MANUAL, UnreadCause.DEPENDS)

    def _skip_manual(self, printed: PrintedSentence) -> None:
        draft = self._draft
        if _OPENS_ABILITY.match(printed.rule):
            self._under_manual = True
            if not self._is_spell:
                self._draft = CardDraft(draft.abilities, under_manual=True, after_manual=True)
                return
        elif self._entries and _ALTERS.search(printed.rule):
            reaches_back = _LIMITS_FROM_AFAR.match(printed.rule)
            near = not printed.starts_line or self._is_spell or reaches_back
            altered = {draft.open} if draft.open is not None else self._entries[-1].abilities
            for index in altered if near else ():
                if not isinstance(self._finished[index], Keywords) or printed.bracket:
                    self.drop(index, NotUnderstood(_GOES_WITH_MANUAL, UnreadCause.DEPENDS))
        self._draft = replace(
            draft, memory=Antecedents(after_manual=True), last_effects=0, after_manual=True
        )

    def _understand(self, printed: PrintedSentence) -> tuple[CardDraft, dict[int, Ability]]:
        if printed.bracket:
            message = f"The bracket {printed.bracket[:60]} may be a rule. Write it as a sentence."
            raise NotUnderstood(message, UnreadCause.BRACKET, printed.bracket.split()[0])
        sentence = Sentence(printed.rule, self._context, self._grammar.words)
        if sentence.length > _LONGEST_SENTENCE:
            raise NotUnderstood("The sentence is too long. Write it as several.")
        matcher = Matcher(self._grammar, sentence)
        if not (matches := matcher.whole(self._budget)):
            raise self._explain_no_match(sentence, matcher)
        faults: list[NotUnderstood] = []
        for continuing in self._ways_to_attach():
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
        raise max(faults[::-1], key=_specificity)

    def _ways_to_attach(self) -> tuple[bool, ...]:
        """Return the ways to try: False as a new ability, True as part of the open ability."""
        if self._is_spell:
            return (True,)
        return (False,) if self._draft.open is None else (False, True)

    def _meanings(
        self,
        sentence: Sentence,
        matches: list[WordingMatch],
        continuing: bool,
        faults: list[NotUnderstood],
    ) -> Iterator[tuple[CardDraft, dict[int, Ability]]]:
        pending: list[tuple[WordingMatch, tuple[int, ...]]] = [(match, ()) for match in matches]
        for match, choices in pending:
            self._budget.spend(_STEPS_TO_BUILD * (sentence.length + len(self._entries)))
            scope = Scope(sentence, self._draft, continuing, choices)
            try:
                draft: CardDraft = match.build(scope)
                yield draft, self._finish(draft)
            except NotUnderstood as fault:
                faults.append(fault)
            pending += [(match, other) for other in scope.untried]

    def _finish(self, draft: CardDraft) -> dict[int, Ability]:
        """Check and return the abilities that the sentence made or changed."""
        earlier, context = self._draft.abilities, self._context
        finished = {}
        for index, ability in enumerate(draft.abilities):
            if index >= len(earlier) or ability is not earlier[index]:
                ensure_runnable(ability)
                finished[index] = context.words.finish(ability, context.card_type)
        return finished

    def _explain_no_match(self, sentence: Sentence, matcher: Matcher) -> NotUnderstood:
        at = matcher.furthest
        if at >= sentence.length:
            return NotUnderstood("The sentence stops before it is complete.")
        word, key = sentence.printed(at, at + 1), sentence.keys[at]
        listed = key in self._grammar.words or at in sentence.kinds or number_in(key) is not None
        if listed or not key[:1].isalpha():
            return NotUnderstood(f'The wording is not understood from "{word}".', word=word)
        if not sentence.is_capital(at) or sentence.opens(at):
            message = f'"{word}" is not a word that the hall knows.'
            return NotUnderstood(message, UnreadCause.WORD, word)
        if matcher.tried("known_name", at):
            message = f'No card has a name that starts "{word}".'
            return NotUnderstood(message, UnreadCause.CARD, word)
        return NotUnderstood(f'No card has the species or class "{word}".', UnreadCause.KIND, word)


def _needs_the_manual_part(ability: Ability, manual: list[_SentenceResult]) -> bool:
    """Return whether the ability would skip a manual cost or limit, or only picks for one."""
    if isinstance(ability, OnPlay) and any(_LIMITS_PLAYING.search(e.printed.rule) for e in manual):
        return True
    last: object = ability
    while effects := getattr(last, "effects", ()) or getattr(last, "then", ()):
        last = effects[-1]
    return isinstance(last, Choose)


def _specificity(fault: NotUnderstood) -> int:
    """Rank the reasons why a sentence fails, so that the editor sees the most specific."""
    cause = UnreadCause
    vague_first = (cause.WORDING, cause.UNCLEAR, cause.GAME, cause.HIDDEN, cause.DEPENDS)
    return -1 if isinstance(fault, WrongSentenceKind) else vague_first.index(fault.cause)
