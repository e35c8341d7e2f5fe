"""A judge's overrides: lines that change the position without asking the rules.

Each function changes the state and returns its line in the form that a record stores.
"""

from msgspec.structs import replace

from files.names import normalize_name
from files.numbers import parse_integer
from games.core import log
from games.core.cards import CardT
from games.core.deck_order import top_cards
from games.core.definitions import read_definition, write_definition
from games.core.errors import AmbiguousMove, IllegalMove, RuleSource, UnreadableMove
from games.core.events import EVERYONE, NOBODY, SHARED
from games.core.moves import WriteReference, write_move_part
from games.core.notation import MoveLine, quote, split_outside_quotes
from games.core.pieces import Piece, SeatState, Zone
from games.core.references import (
    find_card,
    find_pieces,
    find_targets,
    find_zone,
    known_card,
    zone_reference,
)
from games.core.rules import Rules
from games.core.schema import CardSchema
from games.core.setup import UNLISTED
from games.core.state import State

MAX_VALUE = 9999


def adjust(
    state: State[CardT], rules: Rules[CardT], line: MoveLine, refer: WriteReference, *, live: bool
) -> str:
    """Apply a line such as `adjust Ben -> life 30` or `adjust Ben/Oak Bulwark -> damage +2`.

    Only `live` play is kept from a count below 0, since stored records may hold one.
    """
    in_play = {p.id: p for seat in state.seats for p in rules.in_play(state, seat.id)}
    holder, *others = find_targets(state, line.subject, in_play.values())
    if others:
        raise _ambiguity_error(state, line.subject, [holder, *others])
    keys = rules.totals if isinstance(holder, SeatState) else rules.piece_values
    key, _, text = normalize_name(line.target).partition(" ")
    amount = parse_integer(text.removeprefix("="))
    if key not in keys or amount is None:
        raise UnreadableMove(
            f'Say what to adjust, one of {", ".join(keys)}, then a value such as "3", "+3" or "-3".'
        )
    before = rules.value_of(state, holder, key)
    after = before + amount if text[0] in "+-" else amount
    if abs(after) > MAX_VALUE:
        raise UnreadableMove(f"A value cannot go beyond {MAX_VALUE:,}.")
    if live and after < min(before, 0) and key not in rules.signed_values:
        raise UnreadableMove(f"{holder.name} has {before} {key}, which cannot go below 0.")
    written = f"adjust {write_move_part(state, holder, refer)} -> {key} {text}"
    state.log(log.ADJUSTED, None, holder.mention, after, (key, before))
    rules.set_value(state, holder, key, after)
    rules.recheck(state)
    return written


def move(state: State[CardT], rules: Rules[CardT], line: MoveLine, refer: WriteReference) -> str:
    """Apply `move Spark from Ana/graveyard -> Ana/hand`. A `?` is a card that stays unseen."""
    *words, zone = split_outside_quotes(line.subject, r"\sfrom\s")
    if not words or not line.target:
        raise UnreadableMove('Write "move CARD from ZONE -> ZONE", with ? for an unseen card.')
    subject = " from ".join(words)
    source, to = find_zone(state, zone, line.seat), find_zone(state, line.target, line.seat)
    if subject == UNLISTED:
        piece, written = _unseen_piece(state, source, to), UNLISTED
    else:
        piece, written = _named_piece(state, subject, source, refer)
    public = EVERYONE in (piece.audience, to.audience) and piece.named
    places = zone_reference(state, source), zone_reference(state, to)
    (giver, taken_from), (taker, put_in) = _zone_for_log(source), _zone_for_log(to)
    what = piece.card.name if public else "A card"
    state.log(log.MOVED, giver, taker, None, (what, taken_from, put_in))
    rules.move_for_judge(state, piece, to)
    return f"move {written} from {' -> '.join(places)}"


def define(state: State[CardT], schema: CardSchema[CardT], line: MoveLine) -> str:
    """Apply `define Mystery Ox -> type=creature, cost=2`, so an unknown card never stops a game."""
    card = read_definition(schema, line.subject, line.target, state.names.known_words)
    if known := known_card(state, card.name):
        raise IllegalMove(
            f"{known.name} is known already. Play it, and adjust its values if they differ.",
            "defined",
            RuleSource.RULING,
        )
    listed = (name for zone in state.zones for name in zone.pool or ())
    spellings = (name for name in listed if normalize_name(name) == normalize_name(card.name))
    card = replace(card, name=next(spellings, card.name))
    state.define(card)
    state.log(log.DEFINED, line.seat, card.name)
    return f"define {write_definition(schema, card)}"


def _zone_for_log(zone: Zone[CardT]) -> tuple[int | None, str]:
    """Return the zone's seat, and the text that follows the seat's name in the log."""
    return (None, zone.name) if zone.seat == SHARED else (zone.seat, f"/{zone.name}")


def _unseen_piece(state: State[CardT], source: Zone[CardT], to: Zone[CardT]) -> Piece[CardT]:
    if to.audience == EVERYONE and not state.dice:
        raise UnreadableMove(f"A card in {to.name} is face up, so say which card it is.")
    if source.stock != 0:
        return top_cards(state, source, 1)[0]
    unseen = [piece for piece in source.pieces if piece.audience != EVERYONE]
    if not unseen:
        raise IllegalMove(f"There is no unseen card in {source.name}.", "not-held")
    return unseen[state.roll(len(unseen)) if state.dice else -1]


def _named_piece(
    state: State[CardT], text: str, source: Zone[CardT], refer: WriteReference
) -> tuple[Piece[CardT], str]:
    if source.audience == EVERYONE:
        piece, *others = find_pieces(state, text, source.pieces, f"in {source.name}")
        if any(other.values != piece.values for other in others):
            raise _ambiguity_error(state, text, [piece, *others])
        return piece, refer(state, piece)
    card = find_card(state, text)
    held = [p for p in source.pieces if p.card.name == card.name]
    held += [p for p in source.pieces if not p.named]
    if held:
        piece = held[0]
    elif source.stock != 0 and (not state.dice or card.name in (source.pool or ())):
        piece = state.take(source, source, "", NOBODY)
    else:
        raise IllegalMove(f"There is no {card.name} in {source.name}.", "not-held")
    state.show(piece, card, piece.audience if state.dice else EVERYONE)
    return piece, quote(card.name)


def _ambiguity_error(
    state: State[CardT], text: str, meanings: list[Piece[CardT] | SeatState[CardT]]
) -> AmbiguousMove:
    return AmbiguousMove(
        f"{text} could be {' or '.join(write_move_part(state, each) for each in meanings)}."
    )
