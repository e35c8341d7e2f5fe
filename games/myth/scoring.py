"""What the placed cards are worth: types change, bonuses add up, 0 is the floor, Odin doubles."""

from collections.abc import Iterator

from files.names import fold
from games.myth.abilities import ATTACK, DEFENSE, HYBRID, Ability, Cards
from games.myth.position import Character, State, placed

#: A kind is the totals that a card adds to, as bits. So a hybrid is of both other kinds too.
KINDS = {"": 0, ATTACK: 1, DEFENSE: 2, HYBRID: 3}
SWAPPED_KINDS = {**KINDS, ATTACK: 2, DEFENSE: 1}


def rescore(state: State) -> None:
    """Brings every placed card's values, and both teams' totals, up to date."""
    teams = placed(state)
    printed = SWAPPED_KINDS if state.values["swapped"] else KINDS
    kinds = {
        piece: KINDS[HYBRID] if piece.values.get("hybrid") else printed.get(piece.card.type, 0)
        for piece in teams[0] + teams[1]
    }
    abilities = [
        (source, each) for source in _sources(state, kinds) for each in source.card.abilities
    ]
    before = dict(kinds)
    for source, ability in abilities:
        if ability.makes_hybrid:
            kinds |= dict.fromkeys(_affected(ability, source, teams, before), KINDS[HYBRID])
    modifiers = {piece: piece.values.get("extra", 0) for piece in kinds}
    for source, ability in abilities:
        if ability.bonus:
            for piece in _affected(ability, source, teams, kinds):
                modifiers[piece] += ability.bonus
    for team, pieces in enumerate(teams):
        totals = state.seats[team].values
        attack, defense = totals["extra_attack"], totals["extra_defense"]
        for piece in pieces:
            _score(state, piece, kinds[piece], modifiers[piece])
            attack += piece.values["attack"]
            defense += piece.values["defense"]
        if attack != totals["attack"] or defense != totals["defense"]:
            state.set_team(team, attack=attack, defense=defense)


def _score(state: State, piece: Character, kind: int, modifier: int) -> None:
    score = max(0, (piece.card.score or 0) + modifier)
    attack = score if kind & 1 else 0
    defense = score * (2 if piece.values.get("doubled") else 1) if kind & 2 else 0
    values = {"kind": kind, "modifier": modifier, "attack": attack, "defense": defense}
    if not values.items() <= piece.values.items():
        state.set(piece, **values)


def _sources(state: State, kinds: dict[Character, int]) -> Iterator[Character]:
    yield from kinds
    for seat in state.values["invoked"]:
        yield from state.seats[seat].zones["leader"].pieces


def _affected(
    ability: Ability,
    source: Character,
    teams: tuple[list[Character], list[Character]],
    kinds: dict[Character, int],
) -> list[Character]:
    if ability.condition and not _fitting(ability.condition, source, teams, kinds):
        return []
    return _fitting(ability.cards, source, teams, kinds)


def _fitting(
    cards: Cards,
    source: Character,
    teams: tuple[list[Character], list[Character]],
    kinds: dict[Character, int],
) -> list[Character]:
    team = source.zone.seat % 2
    match cards.scope:
        case "this":
            return [source]
        case "holder":
            pieces = [piece for piece in teams[team] if piece.zone.seat == source.zone.seat]
        case "team":
            pieces = teams[team]
        case "other team":
            pieces = teams[1 - team]
        case _:
            pieces = teams[0] + teams[1]
    kind = KINDS[cards.type]
    return [
        piece
        for piece in pieces
        if kinds[piece] & kind == kind
        and cards.character_class in ("", piece.card.character_class)
        and (not cards.name or cards.name == fold(piece.card.name))
        and not (cards.others and piece is source)
    ]
