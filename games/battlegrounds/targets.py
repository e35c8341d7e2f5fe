"""Whom a phrase means, and the ladder of legal targets."""

from collections.abc import Mapping, Sequence

from games.battlegrounds import refusals as no
from games.battlegrounds.cards import BattleCard
from games.battlegrounds.effects import (
    AIRBORNE,
    AVATAR,
    ENTITY,
    FORTIFICATION,
    KEYWORDS,
    PLAYER,
    STEALTH,
    Side,
    Whom,
)
from games.battlegrounds.position import (
    CRYPT,
    FIELD,
    Piece,
    Player,
    State,
    Target,
    controller,
    field,
    links,
    name_of,
    opponents,
    standing,
)
from games.core import pieces
from games.core.errors import IllegalMove


def guards(opponent: Player, *, in_the_air: bool = False) -> list[Piece]:
    """The highest rung that is not empty: entities, then fortifications."""
    cards = field(opponent)
    if in_the_air:
        cards = [piece for piece in cards if piece.values.get(AIRBORNE)]
    entities = [piece for piece in cards if piece.card.type == ENTITY]
    return entities or [piece for piece in cards if piece.card.type == FORTIFICATION]


def legal_targets(opponent: Player, attacker: Piece | None = None) -> Sequence[Target]:
    """What damage may reach of this opponent's. Only an attack has an `attacker`."""
    ordinary = guards(opponent)
    if not ordinary:
        return _last_rung(opponent)
    reached: list[Target] = [*ordinary]
    if attacker and attacker.values.get(AIRBORNE):
        flown_to = guards(opponent, in_the_air=True) or _last_rung(opponent)
        reached += [target for target in flown_to if target not in reached]
    if attacker and attacker.values.get(STEALTH) and opponent not in reached:
        reached.append(opponent)
    return reached


def _last_rung(opponent: Player) -> list[Target]:
    return [opponent, *[piece for piece in field(opponent) if piece.card.type == AVATAR]]


def sides(state: State, whom: Whom, player: Player) -> list[Player]:
    if whom.side is Side.OWN:
        return [player]
    return opponents(state, player) if whom.side is Side.ENEMY else standing(state)


def meant_by(
    state: State, whom: Whom, player: Player, actor: int, attacker: Piece | None = None
) -> list[Target]:
    """Everything that fits a phrase on a card of this player's. `actor` is what "other" omits."""
    seats = sides(state, whom, player)
    found: list[Target]
    if whom.ladder:
        found = [target for seat in seats for target in legal_targets(seat, attacker)]
        if PLAYER in whom.types:
            return found
        cards = [target for target in found if isinstance(target, pieces.Piece)]
    else:
        zone = CRYPT if whom.crypt else FIELD
        cards = [piece for seat in seats for piece in seat.zones[zone].pieces]
    types = whom.types
    found = [
        piece
        for piece in cards
        if piece.card.type in types
        and (not whom.traits or fits(state, piece, whom.traits, actor, piece.values))
    ]
    return [*found, *seats] if PLAYER in types else found


def fits(
    state: State, piece: Piece, traits: Sequence[str], actor: int, values: Mapping[str, int]
) -> bool:
    for trait in traits:
        wanted = trait.removeprefix("non-")
        if _has(state, piece, wanted, actor, values) != (wanted == trait):
            return False
    return True


def _has(state: State, piece: Piece, trait: str, actor: int, values: Mapping[str, int]) -> bool:
    match trait:
        case "other":
            return piece.id != actor
        case "exhausted" | "ready":
            return bool(values.get("exhausted")) == (trait == "exhausted")
        case "damaged":
            return bool(values.get("damage"))
        case "attacking":
            return any(link.attack and link.actor == piece.id for link in links(state))
        case "defending":
            return any(link.attack and link.target == piece.id for link in links(state))
    if trait in KEYWORDS and "health" in values:
        return bool(values.get(trait))
    return trait in piece.card.traits


def ensure_aimed(
    state: State,
    card: BattleCard,
    aim: Whom | None,
    target: Target | None,
    allowed: Sequence[Target | None],
    player: Player,
    attacker: Piece | None = None,
) -> None:
    """Refuses a target that is not `allowed`, and says what stands in its way."""
    if target in allowed:
        return
    if aim is None:
        raise no.NO_TARGET.refusal(card)
    if target is None:
        raise no.NEEDS_TARGET.refusal(card, aim=aim if allowed else f"{aim}, and there is none")
    owner = controller(state, target)
    kind = target.card.type if isinstance(target, pieces.Piece) else PLAYER
    on_the_ladder = aim.ladder and kind in aim.types and owner in opponents(state, player)
    if on_the_ladder and target not in legal_targets(owner, attacker):
        raise _guarded(owner, target, kind, attacker)
    raise no.WRONG_TARGET.refusal(card, aim=aim, target=name_of(target))


def _guarded(owner: Player, target: Target, kind: str, attacker: Piece | None) -> IllegalMove:
    why, in_the_way = no.GUARDED, guards(owner)
    if attacker and attacker.values.get(AIRBORNE):
        flying = guards(owner, in_the_air=True)
        grounded = kind == FORTIFICATION and not target.values.get(AIRBORNE)
        why, in_the_way = (no.GROUNDED, in_the_way) if grounded else (no.GUARDED_IN_AIR, flying)
    elif attacker and attacker.values.get(STEALTH):
        why = no.UNSTEALTHY
    refusal = why.refusal(
        attacker.card if attacker else None,
        target=name_of(target),
        owner=owner.name,
        rung="entities" if in_the_way[0].card.type == ENTITY else "fortifications",
        guards=names(in_the_way),
    )
    refusal.sample |= any(piece.card.sample for piece in in_the_way)
    return refusal


def names(targets: Sequence[Target], joint: str = "and") -> str:
    *first, last = dict.fromkeys(map(name_of, targets))
    return f"{', '.join(first)} {joint} {last}" if first else last
