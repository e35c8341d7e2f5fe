"""Cards come into play, leave it and change sides, and all that waits for that is told."""

from collections.abc import Sequence

from games.core import log as core_log
from games.core.deck_order import draw_top
from games.core.effect_state import Frame, LastSeen, PieceRef, Reference
from games.core.events import OccurrenceNoted
from games.core.language import log
from games.core.language.board import DECK, FIELD, HAND, Piece, Player, State, Verbs, Zone
from games.core.language.index import has_rules, index_of
from games.core.language.numbers import refresh
from games.core.language.phrases import Location, Occurrence, Stat
from games.core.language.program import Limit
from games.core.language.triggers import Work, is_heard, signal, work_of
from games.core.state import DEATH
from games.core.work_limit import spend_work

#: No effect makes a card once the game holds this many.
MAX_PIECES = 500
#: A deck of unknown size runs out here. A record is refused well before that.
MAX_DRAWN = 2_000
_PLAYED = Occurrence.PLAYED
_DEATH = (Occurrence.DIES, Occurrence.LEAVES)


def take_place(board: Verbs, state: State, piece: Piece) -> None:
    """Gives a card that lies in play its numbers, and puts its rules in force."""
    board.arrive(state, piece)
    code = piece.card.code
    if code.standing:
        state.index = None
    index = state.index or index_of(board, state)
    if code.has_aura or (index.auras and board.printed_numbers(piece) is None):
        refresh(board, state)
    elif index.auras or piece.changes:
        refresh(board, state, [piece])


def enter_play(board: Verbs, state: State, piece: Piece, exhausted: bool = False) -> None:
    """For a card that has just been put in a FIELD."""
    take_place(board, state, piece)
    if exhausted or ("limits" in piece.values and Limit.ENTERS_EXHAUSTED in piece.values["limits"]):
        state.set(piece, {"exhausted": 1})
    if is_heard(board, state, piece):
        signal(board, state, Occurrence.ENTERS, piece)


def note_played(board: Verbs, state: State, player: Player, piece: Piece) -> None:
    state.note(OccurrenceNoted(_PLAYED, state.values["turn"], player.id, piece.card.name))
    if is_heard(board, state, piece):
        signal(board, state, _PLAYED, piece)


def die(
    board: Verbs,
    state: State,
    cards: Sequence[Piece],
    how: Occurrence | None = None,
    annihilated: Sequence[Piece] = (),
) -> None:
    """They die together, so each one's triggers see the others go."""
    first_new = _tell(board, state, cards, (how, *_DEATH))
    turn, zones = state.values["turn"], []
    for piece in cards:
        state.note(OccurrenceNoted(DEATH, turn, piece.zone.seat, piece.card.key))
        name = board.zones[Location.EXILE] if piece in annihilated else board.graveyard
        zones.append(state.seats[piece.origin.seat].zones[name])
    _take_out(board, state, cards, zones, first_new, died=True)


def leave_play(board: Verbs, state: State, cards: Sequence[Piece], zones: Sequence[Zone]) -> None:
    """Each to its zone, without dying. A token is gone instead."""
    first_new = _tell(board, state, cards, (Occurrence.LEAVES,))
    _take_out(board, state, cards, zones, first_new, died=False)


def _tell(
    board: Verbs, state: State, cards: Sequence[Piece], happenings: Sequence[Occurrence | None]
) -> int | None:
    """Returns where the triggers that this sets off begin, if it can set any off."""
    listening = (state.index or index_of(board, state)).triggers
    if not listening:
        return None
    first_new = len(work_of(state).triggers)
    for piece in cards:
        for what in happenings:
            if what in listening:
                signal(board, state, what, piece)
    return first_new


def _take_out(
    board: Verbs,
    state: State,
    cards: Sequence[Piece],
    zones: Sequence[Zone],
    first_new: int | None,
    *,
    died: bool,
) -> None:
    work = work_of(state) if state.paused else state.work
    followers = _remember(board, work, cards, first_new, died) if work else ()
    reindex = holds_others = False
    for piece in cards:
        reindex |= has_rules(piece)
        holds_others |= piece.card.code.holds_others or piece.original is not None
    had_auras = reindex and bool(index_of(board, state).auras)
    for piece, zone in zip(cards, zones, strict=True):
        board.depart(state, piece)
        if (piece.original or piece.card).token:
            state.remove(piece)
        else:
            move(state, piece, zone, followers)
    if reindex:
        state.index = None
    for piece in cards:
        if is_heard(board, state, piece) and piece.zone.name == board.graveyard:
            signal(board, state, Occurrence.BURIED, piece)
    if had_auras or (state.work and state.work.numbers_stale):
        refresh(board, state)
    # An ability that a card was given may hold others too.
    if holds_others or (reindex and (state.special_changes or state.ongoing)):
        work_of(state).source_left = True


def _remember(
    board: Verbs, work: Work, cards: Sequence[Piece], first_new: int | None, died: bool
) -> list[Frame]:
    """Abilities that speak of these cards keep their numbers. Returns those that follow them."""
    spend_work(len(work.triggers) * len(cards))
    for frame in (*work.frames, *work.triggers):
        held = (frame.this, frame.wielder, *frame.that, *frame.other_party)
        ids = {each.id for each in held if isinstance(each, PieceRef)}
        seen = [_last_seen(board, piece, died) for piece in cards if piece.id in ids]
        frame.last_seen = (*seen, *frame.last_seen)
    return work.frames[:1] + ([] if first_new is None else work.triggers[first_new:])


def _last_seen(board: Verbs, piece: Piece, died: bool) -> LastSeen:
    attack, defense = (board.number(piece, stat, None) for stat in (Stat.ATTACK, Stat.DEFENSE))
    return LastSeen(piece.id, piece.card.key, piece.zone.seat, piece.owner, attack, defense, died)


def move(state: State, piece: Piece, zone: Zone, followers: Sequence[Frame]) -> None:
    """The abilities of `followers` go on speaking of the card in its new place."""
    state.move(piece, zone)
    if not followers:
        return
    old, new = PieceRef(piece.id, piece.stay - 1), piece.reference

    def followed(held: tuple[Reference, ...]) -> tuple[Reference, ...]:
        return tuple([new if each == old else each for each in held]) if old in held else held

    for frame in followers:
        frame.this = new if frame.this == old else frame.this
        frame.that, frame.that_card = followed(frame.that), followed(frame.that_card)
        frame.other_party = followed(frame.other_party)


def move_into_play(state: State, piece: Piece, zone: Zone, followers: Sequence[Frame] = ()) -> None:
    """A card keeps what it was given in the hand, but for its cost."""
    given = piece.changes if piece.zone.name == HAND else ()
    move(state, piece, zone, followers)
    if given and (kept := [change for change in given if change.name != Stat.COST]):
        state.set_changes(piece, kept)
        state.index = None


def give_control(
    board: Verbs,
    state: State,
    piece: Piece,
    player: Player,
    *,
    for_the_turn: bool = False,
    goes_back: bool = False,
) -> bool:
    """False if it stays where it is. A card that must go back to a full side is destroyed."""
    if piece.zone.seat == player.id:
        return False
    if board.room(player, piece.card) < 1 or board.is_out(player):
        state.log(log.NO_ROOM, player.id, piece.mention)
        if goes_back:
            die(board, state, [piece])
        return False
    board.depart(state, piece)
    state.change_control(piece, player.zones[FIELD])
    state.log(log.TAKES_CONTROL, player.id, piece.mention)
    state.index = None
    board.joined(state, piece, for_the_turn)
    refresh(board, state)
    return True


def draw(board: Verbs, state: State, player: Player, count: int = 1) -> list[Piece]:
    if ("limits" in player.values and Limit.CANT_DRAW in player.values["limits"]) or (
        not board.may_draw(player)
    ):
        return []
    deck, hand = player.zones[DECK], player.zones[HAND]
    left = MAX_DRAWN - len(state.pieces) if deck.stock is None else deck.stock + len(deck.pieces)
    drawn, names = [], []
    for _ in range(count if count < left else left):
        piece = draw_top(state, deck, hand) if deck.pieces else state.draw(deck, hand)
        drawn.append(piece)
        names.append(piece.card.name)
    if drawn:
        state.log(core_log.DRAWS, player.id, None, len(drawn))
        if state.dice:
            state.log(core_log.DREW, player.id, None, None, tuple(names), hand.audience)
        if (state.index or index_of(board, state)).triggers:
            for piece in drawn:
                signal(board, state, Occurrence.DRAWN, piece)
    if count >= left:
        board.deck_shrank(state, player, count > left)
    return drawn
