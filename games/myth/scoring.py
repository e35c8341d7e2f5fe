"""What the placed cards are worth: types change, bonuses add up, 0 is the floor, Odin doubles."""

from games.core.language import program as g
from games.core.language.index import Index, Source
from games.core.language.run import run_for
from games.myth.board import BOTH, KINDS, SWAPPED_KINDS, MythBoard
from games.myth.position import Character, PieceValues, State, cards_at_work


class Auras(Index):
    """Those at work. Whoever moves a card out of a holder, or invokes a leader, must `rescore`."""

    __slots__ = ("board",)

    def __init__(self) -> None:
        super().__init__()
        self.board = MythBoard()

    def add(self, state: State, piece: Character) -> None:
        if rules := piece.card.code.standing:
            source = Source(run_for(self.board, state, piece), piece)
            for rule in rules:
                rule.enter(self, source)


def score_placed_card(state: State, piece: Character) -> None:
    """As `rescore`, but most cards change no other, and then only this one is worked out."""
    auras = state.index
    if type(auras) is not Auras:
        rescore(state)
        return
    if piece.card.program:
        auras.add(state, piece)
    if auras.volatile or piece.card.program:
        _score_all(state, auras)
        return
    kind = (SWAPPED_KINDS if state.values["swapped"] else KINDS).get(piece.card.type, 0)
    modifier = 0
    if auras.auras:
        auras.board.kinds = kinds = {piece: kind}
        kind = kinds[piece] = BOTH if _made_hybrids(auras, kinds) else kind
        modifier = _modifiers(auras, kinds)[piece]
    attack, defense = _score(state, piece, kind, modifier)
    player = state.seats[piece.zone.seat]
    attack += player.values["attack"]
    defense += player.values["defense"]
    state.set_team(player.team, {"attack": attack, "defense": defense})


def rescore(state: State) -> None:
    """Brings every placed card's values, and both teams' totals, up to date."""
    auras = state.index = Auras()
    for piece in cards_at_work(state):
        if piece.card.program:
            auras.add(state, piece)
    _score_all(state, auras)


def _score_all(state: State, auras: Auras) -> None:
    printed, kinds = SWAPPED_KINDS if state.values["swapped"] else KINDS, {}
    for player in state.seats:
        for piece in player.zones["holder"].pieces:
            kinds[piece] = BOTH if piece.values.get("hybrid") else printed.get(piece.card.type, 0)
    auras.board.kinds = kinds
    for piece in _made_hybrids(auras, kinds):
        kinds[piece] = BOTH
    modifiers = _modifiers(auras, kinds)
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


def _made_hybrids(auras: Auras, among: dict[Character, int]) -> list[Character]:
    found = []
    for source, aura in auras.auras:
        if aura.keywords and (aura.holds is None or aura.holds(source.run)):
            found += [piece for piece in among if aura.fits(source.run, piece)]
    return found


def _modifiers(auras: Auras, among: dict[Character, int]) -> dict[Character, int]:
    modifiers = dict.fromkeys(among, 0)
    for source, aura in auras.auras:
        run = source.run
        if aura.numbers and (aura.holds is None or aura.holds(run)):
            for piece in among:
                if aura.fits(run, piece):
                    run.each = piece
                    for change, amount in aura.numbers:
                        assert isinstance(change, g.Add)
                        modifiers[piece] += change.sign * amount(run)
    return modifiers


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
