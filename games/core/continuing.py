"""Makes a dealt game out of a position of another game, as one viewer saw it.

Whatever the viewer could not see is dealt afresh, from cards that do not depend on it. So playing
on tells nothing of a hidden hand, of a deck's order, or of a list that the viewer may not read.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from games.core.cards import CardT
from games.core.errors import IllegalMove
from games.core.events import EVERYONE, NOBODY, SHARED, seat_audience
from games.core.game import Game
from games.core.hidden import remembered_cards
from games.core.history import GameStep, StepKind
from games.core.pieces import Piece, Zone
from games.core.referee import Referee
from games.core.snapshots import copy_state
from games.core.state import State


def continue_from(
    game: Game[CardT],
    state: State[CardT],
    viewer: int,
    *,
    names: Sequence[str],
    seed: str,
    presets: Sequence[Sequence[CardT]],
) -> Referee[CardT]:
    """Return a game whose opening is this position. A deck that is not known is like a preset."""
    setup = replace(state.setup, seats=tuple(names), seed=seed, decks=(), continued=True)
    guess = _deal_hidden_cards(game, state, viewer, presets, Random(seed))
    referee = Referee(game, State(setup, state.catalog))
    _lay_out(guess, referee.state)
    referee.steps.append(GameStep(StepKind.OPENING, "", None, referee.state.take_events()))
    return referee


def _deal_hidden_cards(
    game: Game[CardT],
    real: State[CardT],
    viewer: int,
    presets: Sequence[Sequence[CardT]],
    random: Random,
) -> State[CardT]:
    state = copy_state(real)
    pieces = [piece for _, piece in sorted(state.pieces.items())]
    hidden = [p for p in pieces if not (p.named and (viewer == EVERYONE or p.audience & viewer))]
    seen = [piece for piece in pieces if piece not in hidden]
    faces = {piece.card.key for piece in seen} | remembered_cards(real)
    state.use_cards({key: real.cards[key] for key in sorted(faces)})
    for deck in state.zones:
        drawn = [piece for piece in hidden if piece.origin is deck]
        if not drawn and deck.stock == 0:
            continue
        shown = [piece.original or piece.card for piece in seen if piece.origin is deck]
        if deck.pool is not None and (deck.seat == SHARED or seat_audience(deck.seat) & viewer):
            left = sorted([*deck.pool, *(piece.name for piece in drawn if piece.named)])
            cards = [real.cards[name] for name in left if name in real.cards]
        else:
            cards = _likely_rest(game, shown, presets, random)
        _fill(game, state, deck, drawn, cards or shown, random)
    return state


def _likely_rest(
    game: Game[CardT], shown: Sequence[CardT], presets: Sequence[Sequence[CardT]], random: Random
) -> list[CardT]:
    """Return the rest of the preset that is most like the cards shown from a deck."""
    counts = Counter(card.name for card in shown)

    def likeness(preset: Sequence[CardT]) -> tuple[int, float]:
        return (counts & Counter(card.name for card in preset)).total(), random.random()

    rest = []
    for card in max(presets, key=likeness, default=()):
        if counts[card.name]:
            counts[card.name] -= 1
        else:
            rest.append(card)
    return rest


def _fill(
    game: Game[CardT],
    state: State[CardT],
    deck: Zone[CardT],
    drawn: Sequence[Piece[CardT]],
    cards: Sequence[CardT],
    random: Random,
) -> None:
    """Give faces to a deck's hidden pieces and to its stock, repeating `cards` if they are few."""
    rules = game.deck_rules
    shuffled = [card for card in cards if not rules or rules.is_drawn(card)]
    apart = [card for card in cards if rules and not rules.is_drawn(card)]
    # A card that starts outside the deck, such as a leader, lies where everyone can look.
    for piece in [each for each in drawn if apart and each.zone.audience == EVERYONE]:
        piece.card, piece.audience = apart.pop(), EVERYONE
        drawn = [each for each in drawn if each is not piece]
        state.cards.setdefault(piece.card.key, piece.card)
    needed = len(drawn) + (max(len(shuffled) - len(drawn), 0) if deck.stock is None else deck.stock)
    if needed and not shuffled:
        raise IllegalMove("Too few of this game's cards are known to deal the rest.", "unknown")
    random.shuffle(shuffled)
    dealt = [shuffled[at % len(shuffled)] for at in range(needed)]
    dealt = [state.cards.setdefault(card.key, card) for card in dealt]
    for piece in drawn:
        piece.card, piece.original = dealt.pop(), None
    deck.stock, deck.pool = len(dealt), sorted(card.key for card in dealt)


def _lay_out(position: State[CardT], state: State[CardT]) -> None:
    """Bring an empty state to this position by ordinary events, so that a replay needs no more.

    Effects refer to pieces by their ids and their `stay`, so both are kept.
    """
    state.define(*(card for _, card in sorted(position.cards.items())))
    ids = range(position.next_piece)
    # A piece that has left the game still uses up its id.
    taken = [position.pieces.get(id) for id in ids]
    sources = [(p.origin.id, (p.original or p.card).key) if p else (0, "") for p in taken]
    for zone in position.zones:
        faces = [face for origin, face in sources if origin == zone.id]
        pool = None if zone.pool is None else [*zone.pool, *filter(None, faces)]
        state.open(zone.name, zone.seat, zone.audience, (zone.stock or 0) + len(faces), pool)
    for old, (origin, face) in zip(taken, sources, strict=True):
        zone = state.zones[old.zone.id if old else origin]
        piece = state.take(state.zones[origin], zone, face, old.audience if old else NOBODY)
        if old is None:
            state.remove(piece)
        for _ in range(old.stay if old else 0):
            state.move(piece, zone, face_down=True)
    for old in (piece for zone in position.zones for piece in zone.pieces):
        _put_in_place(state, old)
    for seat, old_seat in zip(state.seats, position.seats, strict=True):
        state.set(seat, dict(old_seat.values))
        state.set_changes(seat, old_seat.changes)
    state.set(state, dict(position.values))
    state.set_ongoing(position.ongoing)
    for occurrence in (*position.deaths, *position.happened):
        state.note(occurrence)


def _put_in_place(state: State[CardT], old: Piece[CardT]) -> None:
    """Put a piece last in its zone, as the old one was when its turn came."""
    piece = state.pieces[old.id]
    if old.at_bottom:
        state.stack(piece, on_top=False)
    else:
        state.change_control(piece, piece.zone)
    if old.original:
        state.transform(piece, old.card)
    if old.values:
        state.set(piece, dict(old.values))
    if old.changes:
        state.set_changes(piece, old.changes)
