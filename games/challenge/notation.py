"""Reads a line of Mythic Challenge: `play Imp 5D`, `play JH -> 8S`."""

from collections.abc import Sequence

from files.names import normalize_name
from games.challenge.cards import ChallengeCard, read_code
from games.challenge.legality import in_resolution_order
from games.challenge.position import NameChallenge, Piece, Play, State, first_members
from games.core.errors import UnreadableMove
from games.core.moves import GameMove, SimpleMove
from games.core.notation import MoveLine, quote, split_outside_quotes, unquote
from games.core.references import find_card, find_pieces, find_seat, known_card

MAX_TITLE_LENGTH = 80
#: Well above any real play, which is five cards at the most.
MAX_WORDS = 40
_WORDS = ("draw", "end", "concede")


def read_moves(state: State, line: MoveLine) -> Sequence[GameMove]:
    if line.verb == "play":
        cards = in_resolution_order(_cards(state, line.subject))
        return [Play(line.seat, cards, target) for target in _targets(state, line.target)]
    if line.verb == "name" and not line.target:
        if not 0 < len(title := unquote(line.subject)) <= MAX_TITLE_LENGTH:
            raise UnreadableMove(f"A challenge's name has 1 to {MAX_TITLE_LENGTH} characters.")
        return [NameChallenge(line.seat, title)]
    words = normalize_name(f"{line.verb} {line.subject}")
    words = words.removesuffix(" turn").removesuffix(" a card")
    if words not in _WORDS or line.target:
        raise UnreadableMove(
            f'"{words}" is not a move of Mythic Challenge. '
            "The moves are play, draw, end, name and concede."
        )
    return [SimpleMove(line.seat, words)]


def _cards(state: State, text: str) -> list[ChallengeCard]:
    """Return the cards that the text names. Names may have spaces, so the longest wins."""
    words = [word for word in split_outside_quotes(text, r"\s+", limit=MAX_WORDS) if word]
    if not words or len(words) > MAX_WORDS:
        raise UnreadableMove('Say which card is played, or which few: "play 10H", "play 4S 7S".')
    names = {normalize_name(card.name): card for card in state.cards.values()}
    cards = []
    while words:
        runs = ((n, normalize_name(unquote(" ".join(words[:n])))) for n in range(len(words), 0, -1))
        if found := next(((n, names[key]) for n, key in runs if key in names), None):
            cards.append(found[1])
            words = words[found[0] :]
        else:
            parts = split_outside_quotes(words.pop(0), "[,+&]")
            cards += [
                _card(state, part) for part in parts if normalize_name(part) not in ("", "and")
            ]
    return cards or [find_card(state, text)]


def _card(state: State, word: str) -> ChallengeCard:
    """Return the card that a word means. A code means the deck's card of that rank and suit."""
    code = read_code(unquote(word))
    in_deck = next((card for card in state.cards.values() if card.code == code), None)
    return in_deck or find_card(state, code or word)


def _targets(state: State, text: str) -> Sequence[Piece | None]:
    if not text:
        return [None]
    fields = [piece for member in first_members(state) for piece in member.zones["field"].pieces]
    if not known_card(state, unquote(text)) or read_code(text):
        *owner, rest = split_outside_quotes(text, "/", limit=1)
        name, *ordinal = split_outside_quotes(rest, "#", limit=1)
        if read_code(name):
            rest = "#".join([quote(_card(state, name).name), *ordinal])
        if owner and (seat := find_seat(state, owner[0])):  # Either partner names the team's field.
            owner = [quote(state.seats[seat.team].name)]
        text = "/".join([*owner, rest])
    return find_pieces(state, text, fields, "in a field")
