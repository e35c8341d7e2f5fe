"""What the placed cards are worth: types change, bonuses add up, 0 is the floor, Odin doubles."""

from files.names import fold
from games.myth.abilities import ATTACK, DEFENSE, HYBRID, Ability, Cards
from games.myth.position import Character, PieceValues, State, cards_at_work

#: A kind is the totals that a card adds to, as bits. So a hybrid is of both other kinds too.
KINDS = {"": 0, ATTACK: 1, DEFENSE: 2, HYBRID: 3}
SWAPPED_KINDS = {**KINDS, ATTACK: 2, DEFENSE: 1}
BOTH = KINDS[HYBRID]

Kinds = dict[Character, int]

#: For each scope and each seat, the seats whose holders it takes in. Partners sit two apart.
_REACH: dict[str, tuple[tuple[int, ...], ...]] = {
    "holder": ((0,), (1,), (2,), (3,)),
    "team": ((0, 2), (1, 3)) * 2,
    "other team": ((1, 3), (0, 2)) * 2,
    "play": ((0, 1, 2, 3),) * 4,
}


def score_placed_card(state: State, piece: Character) -> None:
    """As `rescore`, but most cards change no other, and then only this one is worked out."""
    kind = (SWAPPED_KINDS if state.values["swapped"] else KINDS).get(piece.card.type, 0)
    modifier = None if piece.card.abilities else _plain_bonus(state, piece, kind)
    if modifier is None:
        rescore(state)
        return
    attack, defense = _score(state, piece, kind, modifier)
    player = state.seats[piece.zone.seat]
    attack += player.values["attack"]
    defense += player.values["defense"]
    state.set_team(player.team, {"attack": attack, "defense": defense})


def _plain_bonus(state: State, piece: Character, kind: int) -> int | None:
    """What the cards in play add to this one; None if a type or a condition comes into it."""
    bonus, alone = 0, {piece: kind}
    for source, ability in _abilities(state):
        if _covered(ability.cards, source, alone):
            if ability.condition or ability.makes_hybrid:
                return None
            bonus += ability.bonus
        elif ability.condition and _covered(ability.condition, source, alone):
            return None
    return bonus


def rescore(state: State) -> None:
    """Brings every placed card's values, and both teams' totals, up to date."""
    printed, kinds = SWAPPED_KINDS if state.values["swapped"] else KINDS, {}
    for player in state.seats:
        for piece in player.zones["holder"].pieces:
            kinds[piece] = BOTH if piece.values.get("hybrid") else printed.get(piece.card.type, 0)
    abilities, before, modifiers = _abilities(state), kinds, dict.fromkeys(kinds, 0)
    for source, ability in abilities:
        if ability.makes_hybrid:
            kinds = kinds | dict.fromkeys(_affected(ability, source, before), BOTH)
    for source, ability in abilities:
        if ability.bonus:
            for piece in _affected(ability, source, kinds):
                modifiers[piece] += ability.bonus
    for team in (0, 1):
        partners = state.seats[team::2]
        totals = partners[0].values
        attack, defense = totals["extra_attack"], totals["extra_defense"]
        for player in partners:
            for piece in player.zones["holder"].pieces:
                more_attack, more_defense = _score(state, piece, kinds[piece], modifiers[piece])
                attack += more_attack
                defense += more_defense
        if attack != totals["attack"] or defense != totals["defense"]:
            state.set_team(team, {"attack": attack, "defense": defense})


def _abilities(state: State) -> list[tuple[Character, Ability]]:
    """Those at work, each with the card that has it."""
    found = []
    for source in cards_at_work(state):
        if source.card.abilities:
            for ability in source.card.abilities:
                found.append((source, ability))
    return found


def _score(state: State, piece: Character, kind: int, modifier: int) -> tuple[int, int]:
    """Its attack and defense. A card that counts as printed keeps no values."""
    card, values = piece.card, piece.values
    score = card.score or 0
    if not (values or modifier) and kind == KINDS.get(card.type):
        return score if kind & 1 else 0, score if kind & 2 else 0
    modifier += values.get("extra", 0)
    score = score + modifier if score > -modifier else 0
    attack = score if kind & 1 else 0
    defense = (2 * score if values.get("doubled") else score) if kind & 2 else 0
    changed: PieceValues = {
        "kind": kind,
        "modifier": modifier,
        "attack": attack,
        "defense": defense,
    }
    if not changed.items() <= values.items():
        state.set(piece, changed)
    return attack, defense


def _affected(ability: Ability, source: Character, kinds: Kinds) -> list[Character]:
    if ability.condition and not _covered(ability.condition, source, kinds):
        return []
    return _covered(ability.cards, source, kinds)


def _covered(cards: Cards, source: Character, kinds: Kinds) -> list[Character]:
    """Those of `kinds` that a phrase on the `source` speaks of."""
    if cards.scope == "this":
        return [source] if source in kinds else []
    seats, kind = _REACH[cards.scope][source.zone.seat], KINDS[cards.type]
    of_class, found = cards.character_class, []
    for piece in kinds:
        if (
            piece.zone.seat in seats
            and (not of_class or of_class == piece.card.character_class)
            and not (kind and kind & ~kinds[piece])
            and not (cards.others and piece is source)
            and not (cards.name and cards.name != fold(piece.card.name))
        ):
            found.append(piece)
    return found
