"""Wordings, declared as patterns.

    deal|deals      one of these words
    (a b|c)         one of these sequences
    [a b|c]         the same, or nothing
    {rule}          a match of that rule, whose meaning is passed to the builder as `rule`
    {name:rule}     the same, passed as `name`
    {name:rule!}    passed unbuilt, for a builder that decides when it is built
    <rule>          a match that carries no meaning

A builder takes the `Scope` and its slots, which are built from left to right.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias, TypeVar

Builder: TypeAlias = Callable[..., Any]
BuilderT = TypeVar("BuilderT", bound=Builder)

_PIECE = re.compile(r"[{<][\w:!]+[}>]|[][()|]|[^][()|\s]+(?:\|[^][()|\s{<]+)*")


class PatternSlot(NamedTuple):
    rule: str
    #: Blank if the match carries no meaning.
    name: str
    later: bool


class Alternatives(NamedTuple):
    sequences: "tuple[Items, ...]"


Items: TypeAlias = tuple[str | PatternSlot | Alternatives, ...]


class Wording(NamedTuple):
    rule: str
    pattern: str
    build: Builder
    #: Further arguments for the builder.
    given: Mapping[str, Any]


class Scanner(NamedTuple):
    """A rule that is matched by code, which yields each value that it finds and where it ends."""

    rule: str
    #: The words, or the shapes of words, at which it may start.
    starts: frozenset[str]
    scan: Callable[..., Iterable[tuple[Any, int]]]


class Wordings:
    """A list of wordings, which a module fills by decorating its builders."""

    def __init__(self, *parts: "Wordings") -> None:
        self.wordings: list[Wording] = [each for part in parts for each in part.wordings]
        self.scanners: list[Scanner] = [each for part in parts for each in part.scanners]

    def __call__(self, rule: str, *patterns: str, **given: Any) -> Callable[[BuilderT], BuilderT]:
        def declare(build: BuilderT) -> BuilderT:
            self.wordings += [Wording(rule, pattern, build, given) for pattern in patterns]
            return build

        return declare

    def table(self, rule: str, meanings: Mapping[str, object]) -> None:
        """Declare patterns that each have a fixed meaning."""
        for pattern, meaning in meanings.items():
            self(rule, pattern, meaning=meaning)(_return_meaning)

    def same(self, rule: str, *patterns: str) -> None:
        """Declare patterns that mean what their slot `meaning` does, or None if they have none."""
        self(rule, *patterns)(_return_meaning)

    def several(self, rule: str, one: str, between: str) -> None:
        """Declare a rule for a tuple of one or more matches of the rule `one`."""
        self(rule, f"{{first:{one}}} [{between} {{others:{rule}}}]")(_prepend)

    def scanner(self, rule: str, *starts: str) -> Callable[[BuilderT], BuilderT]:
        def declare(scan: BuilderT) -> BuilderT:
            self.scanners.append(Scanner(rule, frozenset(starts), scan))
            return scan

        return declare


def _return_meaning(scope: object, meaning: object = None) -> object:
    return meaning


def _prepend(scope: object, first: object, others: tuple[object, ...] = ()) -> tuple[object, ...]:
    return (first, *others)


def parse(pattern: str) -> Items:
    return (Alternatives(_sequences(iter(_tokenize(pattern)))),)


def words_of(pattern: str) -> set[str]:
    return set(re.sub(r"[{<][\w:!]+[}>]|[][()|]", " ", pattern).split())


def _tokenize(pattern: str) -> Iterator[str]:
    """Split a pattern. A bar separates sequences inside brackets, and single words outside."""
    depth = 0
    for piece in _PIECE.findall(pattern):
        depth += (piece in "([") - (piece in ")]")
        if "|" in piece and piece != "|":
            parted = re.split(r"(\|)", piece)
            yield from parted if depth else ["(", *parted, ")"]
        else:
            yield piece


def _sequences(pieces: Iterator[str]) -> tuple[Items, ...]:
    sequences: list[Items] = [()]
    for piece in pieces:
        if piece in ")]":
            break
        if piece == "|":
            sequences.append(())
        elif piece in "([":
            nothing: tuple[Items, ...] = ((),) if piece == "[" else ()
            sequences[-1] += (Alternatives(_sequences(pieces) + nothing),)
        elif piece[0] in "{<":
            name, _, rule = piece[1:-1].rstrip("!").rpartition(":")
            sequences[-1] += (
                PatternSlot(rule, name or rule if piece[0] == "{" else "", "!" in piece),
            )
        else:
            sequences[-1] += (piece,)
    return tuple(sequences)
