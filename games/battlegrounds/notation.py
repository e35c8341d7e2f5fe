"""Reads a line of notation as the moves that it may mean, the likeliest first."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from files.names import normalize_name
from games.battlegrounds import moves as m
from games.battlegrounds import refusals as no
from games.battlegrounds.abilities import battle_abilities
from games.battlegrounds.chain import NO_DEFENCE_REFUSALS
from games.battlegrounds.defeats import ACTIONS
from games.battlegrounds.position import (
    ANNIHILATED,
    CRYPT,
    FIELD,
    Piece,
    State,
    Target,
    in_play,
    next_task,
)
from games.battlegrounds.terms import ENTITY, RESOLUTION
from games.core import pieces
from games.core.errors import IllegalMove, MoveRefusal, UnreadableMove
from games.core.language import questions
from games.core.language.answers import read_answer
from games.core.language.phrases import Location, Ref, Selector
from games.core.moves import Answer, GameMove, SimpleMove
from games.core.notation import MoveLine, split_outside_quotes
from games.core.references import find_card, find_pieces, find_targets

T = TypeVar("T")

_PLAIN = (m.PASS, m.NEXT, m.END, m.PAY_ALL, m.CONCEDE, m.DECKOUT, m.PASS_TURN, m.END_NOW)
_WORDS = {
    **{word: word for word in _PLAIN},
    "end turn": m.END, "next phase": m.NEXT, "end phase": m.NEXT, "pay": m.PAY_ALL,
    "pay upkeep": m.PAY_ALL,
}  # fmt: skip
_NUMBERED = re.compile(r"(.+) ability ([0-9]{1,2})", re.IGNORECASE)
_UNARMED = re.compile(r"(.+) unarmed", re.IGNORECASE)
#: In place of a weapon's name.
_ITSELF = "\0"
_FROM_HAND = re.compile(r"(.+) from hand", re.IGNORECASE)


def simple_move_in(line: MoveLine) -> str | None:
    """Return the move that the line means, if it is one that names no card."""
    return None if line.target else _WORDS.get(normalize_name(f"{line.verb} {line.subject}"))


def read_moves(state: State, line: MoveLine) -> Sequence[GameMove]:
    if (word := simple_move_in(line)) == m.END_NOW:
        return [m.EndNow(line.seat, word)]
    if word:
        last_phase = word == m.NEXT and state.values["phase"] == RESOLUTION
        return [SimpleMove(line.seat, m.END if last_phase else word)]
    if line.verb not in _READERS:
        raise UnreadableMove(
            f'"{normalize_name(f"{line.verb} {line.subject}")}" is not a move of '
            "Mythic Battlegrounds. "
            f"The moves are {', '.join(_READERS)}, pass, next, end, concede and deckout."
        )
    if line.target and line.verb in ("defend", "revive", "pay", "unequip"):
        raise UnreadableMove(f'"{line.verb}" takes no target.')
    return _READERS[line.verb](state, line)


def _any_of(*attempts: Callable[[], Sequence[T]]) -> list[T]:
    """Return all that the attempts give. If all fail, prefer raising an IllegalMove."""
    found: list[T] = []
    refusals: list[MoveRefusal] = []
    for attempt in attempts:
        try:
            found += attempt()
        except MoveRefusal as refusal:
            refusals.append(refusal)
    if not found:
        raise min(refusals, key=lambda refusal: not isinstance(refusal, IllegalMove))
    return found


def _own_first(state: State, line: MoveLine, text: str) -> list[Piece]:
    found = find_pieces(state, text, in_play(state))
    asked = task.entity if (task := next_task(state)) else None
    found.sort(
        key=lambda p: (p.zone.seat != line.seat, p.reference != asked, p.values.get("exhausted", 0))
    )
    return found


def _targets(
    state: State, line: MoveLine, aim: Selector | None, text: str
) -> Sequence[Target | None]:
    """Return the targets that the text may mean, those in the waiting attack first."""
    if not text:
        return [None]
    if aim and aim.place is not Location.PLAY:
        zone, own = ACTIONS.zones[aim.place], state.seats[line.seat]
        seats = [own] if aim.whose is Ref.YOU else state.seats
        among = [piece for seat in seats for piece in seat.zones[zone].pieces]
        if not _find_among(state, text, among):
            _ensure_not_annihilated(state, text, own.zones[ANNIHILATED].pieces)
        return find_pieces(state, text, among, f"in the {zone}")
    engaged = {each for link in state.values["chain"] for each in (link.actor, link.target)}
    hostile = bool(aim and aim.ladder)

    def unlikelihood(target: Target) -> tuple[bool, bool]:
        if not isinstance(target, pieces.Piece):
            return False, False
        return (target.zone.seat == line.seat) == hostile, target.reference not in engaged

    return sorted(find_targets(state, text, in_play(state)), key=unlikelihood)


def _find_among(state: State, text: str, among: Sequence[Piece]) -> Piece | None:
    try:
        return find_pieces(state, text, among)[0]
    except MoveRefusal:
        return None


def _ensure_not_annihilated(state: State, text: str, annihilated: Sequence[Piece]) -> None:
    if piece := _find_among(state, text, annihilated):
        raise no.ANNIHILATION.refusal(piece.card)


def _play(state: State, line: MoveLine) -> list[GameMove]:
    def named(name: str) -> list[GameMove]:
        card = find_card(state, name)
        targets = _targets(state, line, card.code.play.body.aim, line.target)
        return [m.Play(line.seat, card, target, _responds(state, line)) for target in targets]

    suffixed = _FROM_HAND.fullmatch(line.subject)
    return _any_of(
        *(partial(named, name) for name in [*(suffixed.groups() if suffixed else ()), line.subject])
    )


def _responds(state: State, line: MoveLine) -> bool:
    return line.verb == "respond" or bool(state.values["waiting"])


def _spellings(text: str) -> Iterator[tuple[str, str, int | None]]:
    """Yield each way to read `CARD [with CARD | unarmed] [ability N]`, as names may hold those."""
    forms: list[tuple[str, int | None]] = [(text, None)]
    if match := _NUMBERED.fullmatch(text):
        forms.insert(0, (match[1], int(match[2]) - 1))
    for words, number in forms:
        if match := _UNARMED.fullmatch(words):
            yield match[1], _ITSELF, number
        parts = split_outside_quotes(words, r"\swith\s", limit=4)
        for cut in range(1, len(parts) + 1):
            yield " with ".join(parts[:cut]), " with ".join(parts[cut:]), number


def _abilities(
    state: State, line: MoveLine, of: Callable[[Piece, str], list[tuple[Piece, int]]]
) -> list[tuple[Piece, Piece, int]]:
    """Return the card that the line names with each ability that it may mean, and its holder."""

    def one(piece: Piece, helper: str, wanted: int | None) -> list[tuple[Piece, Piece, int]]:
        found = of(piece, helper)
        if wanted is not None:
            found = [(holder, number) for holder, number in found if number == wanted]
        if not found:
            raise no.NO_ABILITY.refusal(piece.card, verb=line.verb)
        return [(piece, holder, number) for holder, number in found]

    def spelled(name: str, helper: str, wanted: int | None) -> list[tuple[Piece, Piece, int]]:
        return _any_of(*(partial(one, p, helper, wanted) for p in _own_first(state, line, name)))

    return _any_of(*(partial(spelled, *spelling) for spelling in _spellings(line.subject)))


def _aim(holder: Piece, number: int) -> Selector | None:
    return holder.card.activated[number].action.body.aim


def _use(state: State, line: MoveLine) -> list[GameMove]:
    def usable(piece: Piece, helper: str) -> list[tuple[Piece, int]]:
        numbers = () if helper else piece.card.usable
        if not numbers and piece.card.attacks:
            raise no.IS_AN_ATTACK.refusal(piece.card)
        return [(piece, number) for number in numbers]

    def aimed(holder: Piece, number: int) -> list[GameMove]:
        targets = _targets(state, line, _aim(holder, number), line.target)
        responds = _responds(state, line)
        return [m.UseAbility(line.seat, holder, number, each, responds) for each in targets]

    found = _abilities(state, line, usable)
    found.sort(key=lambda each: bool(_aim(*each[1:])) != bool(line.target))
    return _any_of(*(partial(aimed, holder, number) for _, holder, number in found))


def _respond(state: State, line: MoveLine) -> list[GameMove]:
    if line.subject.lower().startswith("with "):
        bare = MoveLine(line.seat, line.verb, line.subject[5:], line.target)
        return _any_of(partial(_respond, state, bare), partial(_use_or_play, state, line))
    return _use_or_play(state, line)


def _use_or_play(state: State, line: MoveLine) -> list[GameMove]:
    try:
        plays = _play(state, line)
    except UnreadableMove as unknown:
        try:
            return _use(state, line)
        except UnreadableMove:
            raise unknown from None
    except IllegalMove as no_such_target:
        # A card's ability may target a different zone than the card does when played.
        try:
            return _use(state, line)
        except MoveRefusal:
            raise no_such_target from None
    if any(isinstance(move, m.Play) and move.card.timing for move in plays):
        return _any_of(partial(_use, state, line), lambda: plays)
    return _use(state, line)


def _battle_abilities(state: State, line: MoveLine) -> list[tuple[Piece, Piece, int]]:
    def of(entity: Piece, weapon: str) -> list[tuple[Piece, int]]:
        if entity.card.type != ENTITY:
            raise no.NOT_AN_ENTITY.refusal(entity.card, verb=line.verb)
        found = battle_abilities(entity)
        if weapon == _ITSELF:
            found = [each for each in found if each[0] is entity]
        elif weapon:
            named = find_pieces(state, weapon, in_play(state))
            if not (found := [each for each in found if each[0] in named]):
                raise no.NOT_ITS_WEAPON.refusal(entity.card, weapon=named[0].card.name)
        if not found:
            raise no.NO_ATTACK.refusal(entity.card, verb=line.verb)
        return found

    return _abilities(state, line, of)


def _attack(state: State, line: MoveLine) -> list[GameMove]:
    return [
        m.Attack(line.seat, entity, holder, number, target)
        for entity, holder, number in _battle_abilities(state, line)
        for target in _targets(state, line, _aim(holder, number), line.target)
    ]


def _defend(state: State, line: MoveLine) -> list[GameMove]:
    if (barred := state.values["barred"]) and not state.values["chain"]:
        card = state.cards[barred[0]]
        raise NO_DEFENCE_REFUSALS[barred[1]].refusal(card, actor=card.name, verb="defend")
    return [m.Defend(line.seat, *each) for each in _battle_abilities(state, line)]


def _revive(state: State, line: MoveLine) -> list[GameMove]:
    def of(entity: Piece, helper: str) -> list[tuple[Piece, int]]:
        holders = find_pieces(state, helper, in_play(state)) if helper else entity.zone.pieces
        if not helper and entity.card.revivals:
            holders = [entity]
        return [(holder, n) for holder in holders for n in holder.card.revivals]

    zones = state.seats[line.seat].zones
    name = next(_spellings(line.subject))[0]
    if not _find_among(state, name, zones[FIELD].pieces):
        _ensure_not_annihilated(state, name, zones[ANNIHILATED].pieces)
        if piece := _find_among(state, name, zones[CRYPT].pieces):
            raise no.TOO_LATE.refusal(piece.card)
    return [m.Revive(line.seat, *each) for each in _abilities(state, line, of)]


def _equip(state: State, line: MoveLine) -> list[GameMove]:
    if line.verb == "equip" and not line.target:
        raise UnreadableMove('Say who is to wield it: "equip ARMAMENT -> ENTITY".')
    return [
        m.Equip(line.seat, armament, target)
        for armament in _own_first(state, line, line.subject)
        for target in _targets(state, line, None, line.target)
    ]


def _pay(state: State, line: MoveLine) -> list[GameMove]:
    return [m.PayUpkeep(line.seat, piece) for piece in _own_first(state, line, line.subject)]


def _answer(state: State, line: MoveLine) -> list[GameMove]:
    """Read an answer to a card's question, or the new target of an attack."""
    names_one = bool(line.subject) != bool(line.target)
    if not (line.verb == questions.CHOOSE and next_task(state) and names_one):
        return read_answer(ACTIONS, state, line)
    targets = _targets(state, line, None, line.subject or line.target)
    return [Answer(line.seat, line.verb, target) for target in targets if target]


_READERS: dict[str, Callable[[State, MoveLine], list[GameMove]]] = {
    "deploy": _play, "play": _play, "use": _use, "respond": _respond, "attack": _attack,
    "defend": _defend, "revive": _revive, "equip": _equip, "unequip": _equip, "pay": _pay,
    **dict.fromkeys(questions.VERBS, _answer),
}  # fmt: skip
