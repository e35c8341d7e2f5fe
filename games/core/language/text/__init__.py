"""Reads English card text into programs, and prints programs back as English.

Start at `Language`. A text is cut into sentences (`splitting`) and words (`sentences`). `matcher`
finds each way in which a sentence fits the patterns in `wordings`, and each pattern's function
builds its meaning with a `Scope`. A sentence is understood only if every valid match gives the same
meaning (`card_reader`), and if what `printing` writes for it reads back the same. A game adds its
own words with a `GameVocabulary`.
"""

from games.core.language.text.known_words import KnownWords, kinds_in, singular
from games.core.language.text.language import Language, ParsedText
from games.core.language.text.unread import NotUnderstood, UnreadCause, UnreadSentence

__all__ = [
    "KnownWords",
    "Language",
    "NotUnderstood",
    "ParsedText",
    "UnreadCause",
    "UnreadSentence",
    "kinds_in",
    "singular",
]
