import re
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import TypeAlias

from django.core.exceptions import ValidationError
from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

MAX_QUERY_LENGTH = 500
MAX_NESTING = 10
MAX_TERMS = 40

# A phone's keyboard curls the quotes as they are typed.
_STRAIGHT = str.maketrans(dict.fromkeys("“”„", '"'))


class BadQuery(ValidationError):
    """An invalid query. `query[start:end]` is the part at fault."""

    def __init__(self, message: str, start: int, end: int) -> None:
        super().__init__(message)
        self.start = start
        self.end = end
        self.details = {"start": start, "end": end}

    def marked_in(self, query: str) -> dict[str, str]:
        """Return the message and the query, split around the fault, for a template."""
        query = query[: MAX_QUERY_LENGTH + 40]
        return {
            "message": self.messages[0],
            "before": query[: self.start],
            "place": query[self.start : self.end],
            "after": query[self.end :],
        }


@dataclass(frozen=True)
class Term:
    field: str
    operator: str
    value: str
    start: int = 0
    value_start: int = 0
    end: int = 0

    def bad_field(self, message: str) -> BadQuery:
        return BadQuery(message, self.start, self.value_start)

    def bad_value(self, message: str) -> BadQuery:
        return BadQuery(message, self.value_start, self.end)


@dataclass(frozen=True)
class Not:
    part: "Query"


@dataclass(frozen=True)
class AllOf:
    parts: tuple["Query", ...]


@dataclass(frozen=True)
class AnyOf:
    parts: tuple["Query", ...]


Query: TypeAlias = Term | Not | AllOf | AnyOf


def parse(text: str) -> Query:
    if len(text) > MAX_QUERY_LENGTH:
        message = f"A search can be {MAX_QUERY_LENGTH} characters long at most."
        raise BadQuery(message, MAX_QUERY_LENGTH, len(text))
    if odd := re.search(r"[\0\ud800-\udfff]", text):
        raise BadQuery("This character cannot be searched for.", *odd.span())
    if not text.strip():
        return AllOf(())
    text = text.translate(_STRAIGHT)
    try:
        query: Query = _parser().parse(text)  # type: ignore[assignment]
    except UnexpectedInput as error:
        raise _explain_syntax_error(text, error) from error
    _ensure_within_limits(query, 0, [])
    return query


def _ensure_within_limits(query: Query, depth: int, terms: list[Term]) -> None:
    if isinstance(query, Term):
        terms.append(query)
        if len(terms) > MAX_TERMS:
            raise BadQuery(f"A search can have {MAX_TERMS} terms at most.", query.start, query.end)
        if depth > MAX_NESTING:
            message = f"A search can be nested {MAX_NESTING} deep at most."
            raise BadQuery(message, query.start, query.end)
    else:
        for part in (query.part,) if isinstance(query, Not) else query.parts:
            _ensure_within_limits(part, depth + 1, terms)


def _explain_syntax_error(text: str, error: UnexpectedInput) -> BadQuery:
    ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    at = len(text) if ended else error.pos_in_stream or 0
    before = text[:at].rstrip()
    if text[at : at + 1] == '"':
        return BadQuery("This quote is never closed.", at, len(text))
    if field := re.search(r"[a-z_]+(<=|>=|!=|[:=<>])$", before, re.IGNORECASE):
        return BadQuery(f'"{field[0]}" needs a value after it.', *field.span())
    if word := re.search(r"((?<![^\s()])(or|and|not)|[-!(])$", before, re.IGNORECASE):
        return BadQuery(f'"{word[0]}" needs something after it.', *word.span())
    if ended:
        unquoted = re.sub(r'"(\\.|[^"\\])*"', lambda found: " " * len(found[0]), text)
        depths = [0, *accumulate((c == "(") - (c == ")") for c in unquoted)]
        opened = max((n for n, depth in enumerate(depths) if depth < depths[-1]), default=0)
        return BadQuery("This bracket is never closed.", opened, opened + 1)
    if text[at] == ")":
        return BadQuery("This bracket closes nothing.", at, at + 1)
    return BadQuery(
        "This is not understood here. Put quotes around it to search for it.", at, at + 1
    )


@v_args(inline=True)
class _QueryBuilder(Transformer[Token, Query]):
    def any(self, *parts: Query) -> Query:
        return AnyOf(parts)

    def all(self, *parts: Query) -> Query:
        return AllOf(parts)

    def negation(self, part: Query) -> Query:
        return part.part if isinstance(part, Not) else Not(part)

    def term(self, field: Token, value: Token) -> Query:
        key = field.rstrip(":=<>!")
        return _term(key.lower(), field[len(key) :], value, field)

    def name(self, value: Token) -> Query:
        return _term("name", ":", value, value)

    def exact_name(self, value: Token) -> Query:
        return _term("name", "=", value, value)


def _term(field: str, operator: str, value: Token, first: Token) -> Term:
    text = re.sub(r"\\(.)", r"\1", value[1:-1]) if value.type == "QUOTED" else str(value)
    return Term(
        field, operator, text, first.start_pos or 0, value.start_pos or 0, value.end_pos or 0
    )


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("query.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", transformer=_QueryBuilder())
