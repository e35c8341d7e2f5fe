"""A game's log as data. The text is written on reading, so wording and names can change."""

from collections.abc import Sequence
from string import Formatter
from typing import TypeAlias

from msgspec import Struct

from games.core.motion import Motion
from games.core.setup import Setup

#: A seat by its number, a piece by its id and name, or a card by its name.
Mention: TypeAlias = int | tuple[int, str] | str | None

_SENTENCES: dict[str, str] = {}
_MOTIONS: dict[str, tuple[Motion, ...]] = {}


class Message(Struct, array_like=True, omit_defaults=True, gc=False, tag="message"):
    """An event that changes nothing, and tells the players what the other events mean."""

    kind: str
    source: Mention = None
    target: Mention = None
    amount: int | None = None
    details: tuple[int | str, ...] = ()
    #: None means everyone.
    audience: int | None = None


def kind(name: str, sentence: str, *motions: Motion) -> str:
    """Declare a kind of message. Its name is stored with games, so it must never be removed.

    The sentence may use `{source}`, `{target}`, `{amount}`, single details as `{0}` and `{1}`, and
    all details as `{details}`. The formats after a colon are `seat` for a detail that is a seat's
    number, `team` for a seat's whole team, `a card` or `1 point` for a counted noun, `and` to join
    details with "and", `words` to run texts and seats together, and the usual number formats.
    A kind with an empty sentence stays out of the log. The `motions` are what the board shows.
    """
    if _SENTENCES.setdefault(name, sentence) != sentence:
        raise ValueError(f'Two kinds of message are named "{name}".')
    _MOTIONS[name] = motions
    return name


def motions_of(message: Message) -> tuple[Motion, ...]:
    return _MOTIONS[message.kind]


def write_message(message: Message, setup: Setup) -> str:
    return fill_in(_SENTENCES[message.kind], message, setup)


def fill_in(words: str, message: Message, setup: Setup) -> str:
    """Return the words with the message's parts in their places."""
    return _MessageFormatter(setup).format(
        words,
        *message.details,
        source=_Mentioned(message.source),
        target=_Mentioned(message.target),
        amount=message.amount,
        details=message.details,
    )


def write_ending(why: Sequence[Message], setup: Setup) -> str:
    """Return how a game ended. The last message is the verdict, and the others are its causes."""
    *causes, verdict = (write_message(message, setup) for message in why)
    return f"{' and '.join(causes)}: {verdict}" if causes else verdict


class _Mentioned(Struct):
    who: Mention


class _MessageFormatter(Formatter):
    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, _Mentioned):
            return self._name(value.who, format_spec)
        if isinstance(value, tuple) and format_spec == "words":
            return "".join(self._name(each, "") for each in value)
        if isinstance(value, tuple):
            return (" and " if format_spec == "and" else ", ").join(map(str, value))
        if isinstance(value, int) and format_spec in ("seat", "team"):
            return self._name(value, format_spec)
        if isinstance(value, int) and " " in format_spec:
            return format_spec if value == 1 else f"{value} {format_spec.partition(' ')[2]}s"
        return format(value, format_spec)

    def _name(self, who: Mention, format_spec: str) -> str:
        if not isinstance(who, int):
            return who[1] if isinstance(who, tuple) else who or ""
        seats, teams = self._setup.seats, self._setup.teams
        if format_spec != "team":
            return seats[who]
        return " & ".join(name for seat, name in enumerate(seats) if teams[seat] == teams[who])
