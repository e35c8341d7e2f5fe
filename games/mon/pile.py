"""The pile of cards from which the dice are drawn."""

from games.core.errors import IllegalMove
from games.core.events import EVERYONE
from games.mon.cards import MonCard
from games.mon.position import Character, Player, State


def look_at_top(state: State) -> int | None:
    """In a dealt game, roll for whether an undead lies on top, and return its id if so."""
    undead = state.shared["undead"].pieces
    if not undead or not state.dice:
        return None
    place = state.roll(len(undead) + (state.shared["pile"].stock or 0))
    return undead[place].id if place < len(undead) else None


def draw_die(state: State, top: int | None) -> Character:
    """Reveal the top card of a dealt game's pile, and put it under the pile."""
    shared = state.shared
    if top is not None:
        piece = state.pieces[top]
        state.move(piece, shared["fallen"])
        return piece
    if not shared["pile"].stock:
        raise IllegalMove("The dice pile is empty. Move some cards back into it.", "dice-pile")
    return state.draw(shared["pile"], shared["under"])


def put_under(state: State, die: Character) -> None:
    """Put a die that was named at a physical table under the pile."""
    state.move(die, state.shared["fallen" if die.values.get("undead") else "under"])


def name_die(state: State, player: Player, card: MonCard) -> None:
    """Take the card that a player at a physical table says they drew."""
    shared, zone = state.shared, player.zones["die"]
    piece = piece_of(state, card)
    if piece is None:
        state.show(state.take(shared["pile"], zone, "", EVERYONE), card)
        return
    undead = piece.zone in (shared["undead"], shared["fallen"])
    state.move(piece, zone)
    if undead:
        state.set(piece, {"undead": 1})


def piece_of(state: State, card: MonCard) -> Character | None:
    """Return the one piece of this character, or None if it is unseen or shuffled in."""
    return next((piece for piece in state.pieces.values() if piece.card.name == card.name), None)


def shuffle(state: State) -> None:
    shared = state.shared
    pile = shared["pile"]
    for piece in shared["under"].pieces[:]:
        state.shuffle_into(piece, pile)
    state.move_all(shared["fallen"], shared["undead"])
