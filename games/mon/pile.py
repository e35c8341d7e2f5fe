"""The dice pile."""

from games.core.errors import IllegalMove
from games.core.events import EVERYONE
from games.mon.cards import MonCard
from games.mon.position import Character, Player, State


def look_at_top(state: State) -> int | None:
    """In a dealt game, decides whether an undead lies on top, and gives its id."""
    undead = state.shared["undead"].pieces
    if not undead or not state.dice:
        return None
    place = state.roll(len(undead) + (state.shared["pile"].stock or 0))
    return undead[place].id if place < len(undead) else None


def draw_die(state: State, player: Player, top: int | None) -> tuple[Character, bool]:
    """Draws the top card of a dealt game's pile. Says also whether it is undead."""
    if top is not None:
        state.move(state.pieces[top], player.zones["die"])
        return state.pieces[top], True
    if not state.shared["pile"].stock:
        raise IllegalMove("The dice pile is empty. Move some cards back into it.", "dice-pile")
    return state.draw(state.shared["pile"], player.zones["die"]), False


def name_die(state: State, player: Player, card: MonCard) -> None:
    """Takes the card that a player at a physical table says they drew."""
    shared, zone = state.shared, player.zones["die"]
    piece = whereabouts(state, card)
    if piece is None:
        state.show(state.take(shared["pile"], zone, "", EVERYONE), card)
        return
    undead = piece.zone in (shared["undead"], shared["fallen"])
    state.move(piece, zone)
    if undead:
        state.set(piece, undead=1)


def whereabouts(state: State, card: MonCard) -> Character | None:
    """There is one of each character. None if it is unseen, or shuffled in face down."""
    return next((piece for piece in state.pieces.values() if piece.card.name == card.name), None)


def shuffle(state: State) -> None:
    shared = state.shared
    pile = shared["pile"]
    for piece in shared["under"].pieces[:]:
        state.shuffle_into(piece, pile)
    state.move_all(shared["fallen"], shared["undead"])
