"""The base classes for a card with rules text, and for the schema that compiles that text."""

from functools import cached_property
from typing import ClassVar, TypeVar

from msgspec.structs import replace

from games.core.cards import CardData
from games.core.language import program as g
from games.core.language.compiler import CompiledProgram, compile_program
from games.core.language.text import KnownWords, Language, UnreadCause, UnreadSentence
from games.core.schema import CardColumn, CardSchema, ProgramText

PLAYS_AS = CardColumn(
    "plays_as",
    "text",
    "What the card does, in wording that the hall reads. It is used in place of the text.",
    aliases=("plays as",),
)


class TextCard(CardData, frozen=True, kw_only=True):
    """A card with rules text. Its behaviour is stored only as `program`, which is English."""

    language: ClassVar[Language]

    #: An editor's wording, which is read in place of the printed text.
    plays_as: str = ""
    #: The text that was understood, printed back. It stays valid if later versions read the text
    #: otherwise.
    program: str = ""
    #: The sentences that are left to the players.
    unread: tuple[UnreadSentence, ...] = ()

    @cached_property
    def abilities(self) -> g.Program:
        program = self.language.load(self.program, self.type) if self.program else ()
        return self.with_columns(program)

    @cached_property
    def code(self) -> CompiledProgram:
        return compile_program(self.abilities)

    @cached_property
    def printed_keywords(self) -> frozenset[str]:
        """Return the keywords from the card's text and columns, in lower case."""
        lists = (each.keywords for each in self.abilities if isinstance(each, g.Keywords))
        return frozenset(keyword for keywords in lists for keyword in keywords)

    def with_columns(self, program: g.Program) -> g.Program:
        """Return the program, plus the abilities that the card's other columns give."""
        return program


TextCardT = TypeVar("TextCardT", bound=TextCard)


class TextSchema(CardSchema[TextCardT]):
    def compile(self, card: TextCardT, known: KnownWords) -> TextCardT:
        text, problem = card.plays_as or card.text, self.manual_reason(card)
        if not (text or problem or card.program or card.manual):
            return card
        reading = card.language.read(
            text, name=card.name, card_type=card.type, known=self._with_own_kinds(card, known)
        )
        why = " ".join(filter(None, [problem, *(each.message for each in reading.unread[:1])]))
        return replace(card, program=reading.english, unread=reading.unread, manual=why)

    def program_text(self, card: TextCardT) -> ProgramText:
        return ProgramText(card.program, card.manual, "\n".join(e.sentence for e in card.unread))

    def with_program_text(self, card: TextCardT, stored: ProgramText) -> TextCardT:
        program, manual, sentences = stored
        card.language.load(program, card.type)
        unread = tuple(
            UnreadSentence(each, "", UnreadCause.WORDING, manual) for each in sentences.splitlines()
        )
        return replace(card, program=program, manual=manual, unread=unread)

    def manual_reason(self, card: TextCardT) -> str:
        """Return any reason, other than its text, why the card is partly manual."""
        return ""

    def explain(self, card: TextCardT) -> list[str]:
        return card.program.splitlines()

    def unread(self, card: TextCardT) -> tuple[UnreadSentence, ...]:
        return card.unread

    def nearest_wording(self, card: TextCardT, sentence: str, known: KnownWords) -> str:
        known = self._with_own_kinds(card, known)
        return card.language.nearest(sentence, name=card.name, card_type=card.type, known=known)

    def _with_own_kinds(self, card: TextCardT, known: KnownWords) -> KnownWords:
        own = frozenset(kind for kind in card.kinds if kind not in known.kinds)
        return KnownWords(known.kinds, known.name_of, own) if own else known
