"""A card whose text is its program, and the schema that compiles it."""

from functools import cached_property
from typing import ClassVar, TypeVar

from msgspec.structs import replace

from games.core.cards import CardData
from games.core.language import program as g
from games.core.language.compiler import Code, compile_program
from games.core.language.text import KnownWords, Language, UnreadCause, UnreadSentence
from games.core.schema import CardColumn, CardSchema, ProgramText

PLAYS_AS = CardColumn(
    "plays_as",
    "text",
    "What the card does, in wording that the hall reads. It is used in place of the text.",
    aliases=("plays as",),
)


class TextCard(CardData, frozen=True, kw_only=True, omit_defaults=True):
    """All that is stored of what it does is `program`, in English. The rest is derived."""

    language: ClassVar[Language]

    #: An editor's wording, which is read in place of the printed text.
    plays_as: str = ""
    #: What was understood, printed back. It holds whatever later versions make of the text.
    program: str = ""
    #: The sentences that are left to the players.
    unread: tuple[UnreadSentence, ...] = ()

    @cached_property
    def abilities(self) -> g.Program:
        return self.with_columns(
            self.language.load(self.program, self.type) if self.program else ()
        )

    @cached_property
    def code(self) -> Code:
        return compile_program(self.abilities)

    @cached_property
    def printed_keywords(self) -> frozenset[str]:
        """In lower case, from its text and its columns."""
        lists = (each.keywords for each in self.abilities if isinstance(each, g.Keywords))
        return frozenset(keyword for keywords in lists for keyword in keywords)

    def with_columns(self, program: g.Program) -> g.Program:
        """The program, with the abilities that the card's other columns give."""
        return program


TextCardT = TypeVar("TextCardT", bound=TextCard)


class TextSchema(CardSchema[TextCardT]):
    def compile(self, card: TextCardT, known: KnownWords) -> TextCardT:
        text, problem = card.plays_as or card.text, self.problem_beside_the_text(card)
        if not (text or problem or card.program or card.manual):
            return card
        reading = card.language.read(
            text, name=card.name, card_type=card.type, known=self._with_own(card, known)
        )
        why = " ".join(filter(None, [problem, *(each.message for each in reading.unread[:1])]))
        return replace(card, program=reading.english, unread=reading.unread, manual=why)

    def understood(self, card: TextCardT) -> ProgramText:
        return ProgramText(card.program, card.manual, "\n".join(e.sentence for e in card.unread))

    def with_understood(self, card: TextCardT, understood: ProgramText) -> TextCardT:
        program, manual, sentences = understood
        card.language.load(program, card.type)
        unread = tuple(
            UnreadSentence(each, "", UnreadCause.WORDING, manual) for each in sentences.splitlines()
        )
        return replace(card, program=program, manual=manual, unread=unread)

    def problem_beside_the_text(self, card: TextCardT) -> str:
        """What else leaves a part of the card to the players."""
        return ""

    def explain(self, card: TextCardT) -> list[str]:
        return card.program.splitlines()

    def unread(self, card: TextCardT) -> tuple[UnreadSentence, ...]:
        return card.unread

    def nearest_wording(self, card: TextCardT, sentence: str, known: KnownWords) -> str:
        known = self._with_own(card, known)
        return card.language.nearest(sentence, name=card.name, card_type=card.type, known=known)

    def _with_own(self, card: TextCardT, known: KnownWords) -> KnownWords:
        kinds = card.kinds
        return known if kinds <= known.kinds else KnownWords(known.kinds | kinds, known.name_of)
