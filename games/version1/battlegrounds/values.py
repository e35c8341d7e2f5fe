"""Converts Battlegrounds' values, which were rows of bare numbers, to today's typed values."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from games.battlegrounds.adjustments import CHANGES
from games.battlegrounds.cards import BattleCard
from games.battlegrounds.links import frame_of
from games.battlegrounds.position import ChainLink, RulesQuestion
from games.core.effect_state import (
    Decision,
    Frame,
    LastingChange,
    Paused,
    PieceRef,
    Question,
    Reference,
    SeatRef,
)
from games.core.events import CardDefined, ChangesSet, GameEvent, PausedSet, ValuesSet
from games.core.language.phrases import Ref
from games.core.language.program import OnPlay
from games.core.language.static_rules import TriggerRule
from games.core.pieces import Piece
from games.core.state import State
from games.version1.battlegrounds.programs import discard_effect, effects_after

#: In place of a piece's id. Seats were numbered downwards from below it.
_NONE = -1
_ENDINGS = (None, "phase", "turn")
_BARS = ("stealth", "exhausted", "no attack", "cost", "used")
_OF_THE_GAME = ("chain", "tasks", "ending", "ended_by", "barred")
_OF_A_PIECE = ("wielder", "arms", "felled_by", *CHANGES)
_OWN_QUESTIONS = ("redirect", "defend", "revive")


class _OldLink(NamedTuple):
    seat: int
    name: str
    number: int
    holder: int
    actor: int
    target: int | None
    attack: bool
    forced: bool


class _OldTask(NamedTuple):
    kind: Any
    seat: int
    #: The entity that may defend or be revived, how many to discard, or the effect to go on from.
    about: int
    link: Sequence[Any]


def convert_events(old: State[Any], events: list[GameEvent[Any]]) -> list[GameEvent[Any]]:
    kept: list[GameEvent[Any]] = []
    game_keys, pieces = set[str](), dict[int, None]()
    for event in events:
        if not isinstance(event, ValuesSet) or event.scope == "seat":
            kept.append(event)
            continue
        redone = _OF_THE_GAME if event.scope == "game" else _OF_A_PIECE
        if values := {key: value for key, value in event.values.items() if key not in redone}:
            kept.append(ValuesSet(event.scope, event.id, values))
        if event.scope == "game":
            game_keys |= event.values.keys() - values.keys()
        elif len(values) < len(event.values):
            pieces[event.id] = None
    for piece in filter(None, map(old.pieces.get, pieces)):
        kept += _piece_events(old, piece) if piece.zone.name == "field" else ()
    return [*kept, *_game_events(old, game_keys)]


def _piece_events(old: State[Any], piece: Piece[Any]) -> Iterator[GameEvent[Any]]:
    values = piece.values
    if "wielder" in values:
        wielder = None if values["wielder"] == _NONE else values["wielder"]
        yield ValuesSet("piece", piece.id, {"wielder": wielder})
    if "damage" not in values:
        return
    arms = tuple(each.id for each in piece.zone.pieces if each.values.get("wielder") == piece.id)
    victor = old.pieces.get(values.get("felled_by", _NONE))
    felled_by = victor.reference if victor else None
    yield ValuesSet("piece", piece.id, {"arms": arms, "felled_by": felled_by})
    changes = [
        LastingChange("keyword", name, int(amount > 0), expiry)
        if name in ("airborne", "stealth")
        else LastingChange("add", name, amount, expiry)
        for key, (name, expiry) in CHANGES.items()
        if (amount := values.get(key))
    ]
    yield ChangesSet("piece", piece.id, tuple(changes))


def _game_events(old: State[Any], keys: set[str]) -> Iterator[GameEvent[Any]]:
    if not keys:
        return
    held = old.values
    tasks = [_OldTask(*row) for row in held["tasks"]]
    values = {
        "chain": tuple(_link(old, _OldLink(*row)) for row in held["chain"]),
        "tasks": tuple(_task(old, task) for task in tasks if task.kind in _OWN_QUESTIONS),
        "ending": _ENDINGS[held["ending"]],
        "ended_by": None if held["ended_by"] == _NONE else held["ended_by"],
        "barred": (held["barred"][0], _BARS[held["barred"][1]]) if held["barred"] else None,
    }
    yield ValuesSet("game", 0, {key: value for key, value in values.items() if key in keys})
    if "tasks" in keys:
        yield from _pause(old, tasks)


def _piece(old: State[Any], id: int, otherwise: int) -> PieceRef:
    """Return a reference to a piece. Stay 0 means it has left, since no card in play is at 0."""
    piece = old.pieces.get(id)
    return piece.reference if piece else PieceRef(otherwise, 0)


def _link(old: State[Any], link: _OldLink) -> ChainLink:
    target: Reference | None = None
    if link.target is not None:
        is_seat = link.target < _NONE
        target = (
            SeatRef(_NONE - 1 - link.target) if is_seat else _piece(old, link.target, link.holder)
        )
    number = None if old.cards[link.name].type == "effect" else link.number
    actor = None if link.actor == _NONE else _piece(old, link.actor, link.actor)
    holder = _piece(old, link.holder, link.holder)
    return ChainLink(link.seat, link.name, number, holder, actor, target, link.attack, link.forced)


def _task(old: State[Any], task: _OldTask) -> RulesQuestion:
    entity = None if task.kind == "redirect" else _piece(old, task.about, task.about)
    return RulesQuestion(task.kind, task.seat, entity)


def _pause(old: State[Any], tasks: list[_OldTask]) -> Iterator[GameEvent[Any]]:
    """Convert the tasks that stood for unfinished card effects to frames."""
    frames, triggers = list[Frame](), list[Frame]()
    asks = bool(tasks) and tasks[0].kind not in _OWN_QUESTIONS
    for task in (task for task in tasks if task.kind not in _OWN_QUESTIONS):
        if task.kind == "discard":
            card = _discarder(task.about)
            yield CardDefined(card)
            frame = Frame(
                task.seat, card.key, PieceRef(old.next_piece, 0), card.code.play.body.steps
            )
        else:
            frame = _frame(old, task)
        at_once = asks and (task is tasks[0] or task.kind != "trigger")
        (frames if at_once else triggers).append(frame)
    question = _question(old, tasks[0]) if asks else None
    waits = (frames or triggers) and not old.outcome
    yield PausedSet(Paused(tuple(frames), tuple(triggers), 0, question) if waits else None)


def _discarder(count: int) -> BattleCard:
    """Make a card that only asks for a discard, since version 1 did not store which card had."""
    program = BattleCard.language.write((OnPlay((discard_effect(Ref.YOU, count),)),), "effect")
    return BattleCard(name="A discard", type="effect", token=str(count), program=program)


def _frame(old: State[Any], task: _OldTask) -> Frame:
    row = _OldLink(*task.link)
    link, card = _link(old, row), old.cards[row.name]
    frame, body = frame_of(link), card.code.play.body
    if row.number in card.activated:
        body = card.activated[row.number].action.body
    elif link.number is not None:
        effects = card.numbered[row.number].effects
        rules = (rule for rule in card.code.rules if isinstance(rule, TriggerRule))
        body = next(rule.body for rule in rules if rule.body.effects == effects)
    if task.kind == "trigger":
        frame.steps = body.steps + body.announcing
        return frame
    frame.steps = body.steps[: effects_after(card, row.number, task.about)]
    if link.target and body.first:
        frame.that = frame.that_card = frame.that_player = (link.target,)
        frame.targets, frame.forced = (Decision(body.first.choice, 0, frame.that, True),), True
    return frame


def _question(old: State[Any], task: _OldTask) -> Question:
    if task.kind == "discard":
        cards = "a card" if task.about == 1 else f"{task.about} cards"
        unseen = not all(piece.named for piece in old.seats[task.seat].zones["hand"].pieces)
        return Question(task.seat, "discard", f"discard {cards}", unseen)
    return Question(task.seat, "choose", f"choose a target for {_OldLink(*task.link).name}")
