"""Moves cards into play, out of play and between sides, and fires the triggers for that."""

from collections.abc import Sequence

from games.core import log as core_log
from games.core.deck_order import draw_top
from games.core.effect_state import Frame, LastSeen, PieceRef, Reference
from games.core.events import OccurrenceNoted
from games.core.language import log
from games.core.language.board import DECK, FIELD, HAND, BoardActions, Piece, Player, State, Zone
from games.core.language.index import has_rules, index_of
from games.core.language.phrases import Location, Occurrence, Stat
from games.core.language.program import Restriction
from games.core.language.stats import refresh_stats
from games.core.language.triggers import PendingWork, fire, may_trigger, pending_work
from games.core.state import DEATH
from games.core.work_limit import spend_work

#: No effect makes a card once the game holds this many.
MAX_PIECES = 500
#: A deck of unknown size runs out here. A record is refused well before that.
MAX_DRAWN = 2_000
_PLAYED = Occurrence.PLAYED
_DEATH = (Occurrence.DIES, Occurrence.LEAVES)


def set_up_in_play(board: BoardActions, state: State, piece: Piece) -> None:
    """Give a card that is now in play its stats, and put its rules in force."""
    board.on_enter(state, piece)
    code = piece.card.code
    if code.static_rules:
        state.index = None
    index = state.index or index_of(board, state)
    if code.has_aura or (index.auras and board.printed_stats(piece) is None):
        refresh_stats(board, state)
    elif index.auras or piece.changes:
        refresh_stats(board, state, [piece])


def enter_play(board: BoardActions, state: State, piece: Piece, exhausted: bool = False) -> None:
    """Set up a card that has just been put in a FIELD, and fire its triggers."""
    set_up_in_play(board, state, piece)
    if exhausted or Restriction.ENTERS_EXHAUSTED in piece.values.get("limits", ()):
        state.set(piece, {"exhausted": 1})
    if may_trigger(board, state, piece):
        fire(board, state, Occurrence.ENTERS, piece)


def note_played(board: BoardActions, state: State, player: Player, piece: Piece) -> None:
    state.note(OccurrenceNoted(_PLAYED, state.values["turn"], player.id, piece.card.name))
    if may_trigger(board, state, piece):
        fire(board, state, _PLAYED, piece)


def die(
    board: BoardActions,
    state: State,
    cards: Sequence[Piece],
    how: Occurrence | None = None,
    annihilated: Sequence[Piece] = (),
) -> None:
    """Kill these cards at the same time, so that each one's triggers see the others die."""
    first_new = _fire_triggers(board, state, cards, (how, *_DEATH))
    turn, zones = state.values["turn"], []
    for piece in cards:
        state.note(OccurrenceNoted(DEATH, turn, piece.zone.seat, piece.card.key))
        name = board.zones[Location.EXILE] if piece in annihilated else board.graveyard
        zones.append(state.seats[piece.origin.seat].zones[name])
    _remove_from_play(board, state, cards, zones, first_new, died=True)


def leave_play(
    board: BoardActions, state: State, cards: Sequence[Piece], zones: Sequence[Zone]
) -> None:
    """Move each card out of play to its zone, without dying. A token is removed instead."""
    first_new = _fire_triggers(board, state, cards, (Occurrence.LEAVES,))
    _remove_from_play(board, state, cards, zones, first_new, died=False)


def _fire_triggers(
    board: BoardActions,
    state: State,
    cards: Sequence[Piece],
    happenings: Sequence[Occurrence | None],
) -> int | None:
    """Fire triggers for these cards, and return the index of the first new one, if any listen."""
    listening = (state.index or index_of(board, state)).triggers
    if not listening:
        return None
    first_new = len(pending_work(state).triggers)
    for piece in cards:
        for what in happenings:
            if what in listening:
                fire(board, state, what, piece)
    return first_new


def _remove_from_play(
    board: BoardActions,
    state: State,
    cards: Sequence[Piece],
    zones: Sequence[Zone],
    first_new: int | None,
    *,
    died: bool,
) -> None:
    work = pending_work(state) if state.paused else state.work
    followers = _record_last_seen(board, work, cards, first_new, died) if work else ()
    reindex = has_while_in_play = False
    for piece in cards:
        reindex |= has_rules(piece)
        has_while_in_play |= piece.card.code.has_while_in_play or piece.original is not None
    had_auras = reindex and bool(index_of(board, state).auras)
    for piece, zone in zip(cards, zones, strict=True):
        board.on_leave(state, piece)
        if (piece.original or piece.card).token:
            state.remove(piece)
        else:
            move(state, piece, zone, followers)
    if reindex:
        state.index = None
    for piece in cards:
        if may_trigger(board, state, piece) and piece.zone.name == board.graveyard:
            fire(board, state, Occurrence.BURIED, piece)
    if had_auras or (state.work and state.work.numbers_stale):
        refresh_stats(board, state)
    # An ability that the card was given may also last only while the card is in play.
    if has_while_in_play or (reindex and (state.special_changes or state.ongoing)):
        pending_work(state).source_left = True


def _record_last_seen(
    board: BoardActions,
    work: PendingWork,
    cards: Sequence[Piece],
    first_new: int | None,
    died: bool,
) -> list[Frame]:
    """Save the cards' stats in the frames that refer to them. Return the frames to follow them."""
    spend_work(len(work.triggers) * len(cards))
    for frame in (*work.frames, *work.triggers):
        held = (frame.this, frame.wielder, *frame.that, *frame.other_party)
        ids = {each.id for each in held if isinstance(each, PieceRef)}
        seen = [_last_seen(board, piece, died) for piece in cards if piece.id in ids]
        frame.last_seen = (*seen, *frame.last_seen)
    return work.frames[:1] + ([] if first_new is None else work.triggers[first_new:])


def _last_seen(board: BoardActions, piece: Piece, died: bool) -> LastSeen:
    attack, defense = (board.number(piece, stat, None) for stat in (Stat.ATTACK, Stat.DEFENSE))
    return LastSeen(piece.id, piece.card.key, piece.zone.seat, piece.owner, attack, defense, died)


def move(state: State, piece: Piece, zone: Zone, followers: Sequence[Frame]) -> None:
    """Move a card, and update the references to it in the frames `followers`."""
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
    """Move a card into play. It keeps the changes that it got in the hand, except to its cost."""
    given = piece.changes if piece.zone.name == HAND else ()
    move(state, piece, zone, followers)
    if given and (kept := [change for change in given if change.name != Stat.COST]):
        state.set_changes(piece, kept)
        state.index = None


def give_control(
    board: BoardActions,
    state: State,
    piece: Piece,
    player: Player,
    *,
    for_the_turn: bool = False,
    goes_back: bool = False,
) -> bool:
    """Give a player control of a card, and return whether it moved.

    A card that must go back to a full side is destroyed.
    """
    if piece.zone.seat == player.id:
        return False
    if board.room(player, piece.card) < 1 or board.is_out(player):
        state.log(log.NO_ROOM, player.id, piece.mention)
        if goes_back:
            die(board, state, [piece])
        return False
    board.on_leave(state, piece)
    state.change_control(piece, player.zones[FIELD])
    state.log(log.TAKES_CONTROL, player.id, piece.mention)
    state.index = None
    board.on_control_change(state, piece, for_the_turn)
    refresh_stats(board, state)
    return True


def draw(board: BoardActions, state: State, player: Player, count: int = 1) -> list[Piece]:
    if Restriction.CANT_DRAW in player.values.get("limits", ()) or not board.may_draw(player):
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
                fire(board, state, Occurrence.DRAWN, piece)
    if count >= left:
        board.on_deck_empty(state, player, count > left)
    return drawn
