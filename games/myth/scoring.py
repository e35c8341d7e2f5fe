"""What the placed cards are worth: types change, bonuses add up, 0 is the floor, Odin doubles."""

from files.names import fold
from games.myth.abilities import ATTACK, DEFENSE, HYBRID, Ability, Cards
from games.myth.position import Character, State

#: A kind is the totals that a card adds to, as bits. So a hybrid is of both other kinds too.
KINDS = {"": 0, ATTACK: 1, DEFENSE: 2, HYBRID: 3}
SWAPPED_KINDS = {**KINDS, ATTACK: 2, DEFENSE: 1}
BOTH = KINDS[HYBRID]

Kinds = dict[Character, int]
#: Each with the card that has it.
Abilities = list[tuple[Character, Ability]]


def score_newcomer(state: State, piece: Character) -> None:
    """As `rescore`, but most cards change no other, and then only this one is worked out."""
    abilities = _abilities(state)
    for source, ability in abilities:
        if source is piece or ability.condition or ability.makes_hybrid:
            rescore(state)
            return
    kind = (SWAPPED_KINDS if state.values["swapped"] else KINDS).get(piece.card.type, 0)
    attack, defense = _score(state, piece, kind, abilities)
    player = state.seats[piece.zone.seat]
    totals = player.values
    state.set_team(
        player.team, attack=totals["attack"] + attack, defense=totals["defense"] + defense
    )


def rescore(state: State) -> None:
    """Brings every placed card's values, and both teams' totals, up to date."""
    printed = SWAPPED_KINDS if state.values["swapped"] else KINDS
    before = {
        piece: BOTH if piece.values.get("hybrid") else printed.get(piece.card.type, 0)
        for player in state.seats
        for piece in player.zones["holder"].pieces
    }
    kinds, abilities, bonuses = before, _abilities(state), []
    for source, ability in abilities:
        if ability.makes_hybrid and _holds(ability, source, before):
            cards = ability.cards
            kinds = kinds | {p: BOTH for p in before if _fits(cards, source, p, before[p])}
    for source, ability in abilities:
        if ability.bonus and _holds(ability, source, kinds):
            bonuses.append((source, ability))
    for team in (0, 1):
        totals = state.seats[team].values
        attack, defense = totals["extra_attack"], totals["extra_defense"]
        for piece, kind in kinds.items():
            if piece.zone.seat % 2 == team:
                more_attack, more_defense = _score(state, piece, kind, bonuses)
                attack, defense = attack + more_attack, defense + more_defense
        if attack != totals["attack"] or defense != totals["defense"]:
            state.set_team(team, attack=attack, defense=defense)


def _abilities(state: State) -> Abilities:
    found, invoked = [], state.values["invoked"]
    for player in state.seats:
        sources = player.zones["holder"].pieces
        if player.id in invoked:
            sources = sources + player.zones["leader"].pieces
        for source in sources:
            for ability in source.card.abilities:
                found.append((source, ability))
    return found


def _score(state: State, piece: Character, kind: int, bonuses: Abilities) -> tuple[int, int]:
    """Its attack and defense. A card that counts as printed keeps no values."""
    card, values = piece.card, piece.values
    modifier = values.get("extra", 0)
    for source, ability in bonuses:
        if _fits(ability.cards, source, piece, kind):
            modifier += ability.bonus
    score = (card.score or 0) + modifier
    if score < 0:
        score = 0
    attack = score if kind & 1 else 0
    defense = (2 * score if values.get("doubled") else score) if kind & 2 else 0
    if values or modifier or kind != KINDS.get(card.type, 0):
        changed = {"kind": kind, "modifier": modifier, "attack": attack, "defense": defense}
        if not changed.items() <= values.items():
            state.set(piece, **changed)
    return attack, defense


def _holds(ability: Ability, source: Character, kinds: Kinds) -> bool:
    wanted = ability.condition
    return not wanted or any(_fits(wanted, source, piece, kinds[piece]) for piece in kinds)


def _fits(cards: Cards, source: Character, piece: Character, kind: int) -> bool:
    scope = cards.scope
    if scope == "this":
        return piece is source
    if scope != "play":
        apart = piece.zone.seat - source.zone.seat  # Partners sit two apart.
        if apart if scope == "holder" else apart % 2 != (scope == "other team"):
            return False
    return (
        cards.character_class in ("", piece.card.character_class)
        and not KINDS[cards.type] & ~kind
        and (not cards.name or cards.name == fold(piece.card.name))
        and not (cards.others and piece is source)
    )
