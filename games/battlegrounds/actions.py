"""How Battlegrounds carries out the card language's actions."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from games.battlegrounds import log, resources
from games.battlegrounds.activated import CANCEL_ATTACK, CANCEL_RESPONSE, REVIVE
from games.battlegrounds.cards import BattleCard
from games.battlegrounds.cost_words import write_cost
from games.battlegrounds.decks import BattlegroundsDeckRules
from games.battlegrounds.ladder import legal_targets
from games.battlegrounds.position import (
    ANNIHILATED,
    CHAIN,
    CRYPT,
    DECK,
    FIELD,
    HAND,
    ChainLink,
    Piece,
    PieceValues,
    Player,
    State,
    Target,
    action_of,
    armaments_of,
    field,
    find_in_play,
    wielder_of,
)
from games.battlegrounds.terms import AIRBORNE, ARMAMENT, BODIES, EFFECT, ENTITY, STAMINA, STEALTH
from games.battlegrounds.words import LANGUAGE
from games.core import pieces
from games.core.effect_state import THIS_TURN, Frame, LastingChange
from games.core.language.board import Amounts, BoardActions, CardStats, DamageSource
from games.core.language.context import MAX_NUMBER, Execution
from games.core.language.phrases import Location, Occurrence, Stat
from games.core.language.program import AbilityCost, TokenSpec
from games.core.language.triggers import fire, pending_work

IN_AN_ATTACK = frozenset({"attacking", "defending"})
ANNIHILATING = ("lightning", "fire", "chaos")
#: No effect puts a card into play on a side that has so many.
MAX_CARDS_A_SIDE = 60


class BattleActions(BoardActions):
    """Every action but the check for deaths, which `defeats.py` adds since reviving uses these."""

    language = LANGUAGE
    zones = {
        Location.PLAY: FIELD, Location.HAND: HAND, Location.DECK: DECK, Location.GRAVEYARD: CRYPT,
        Location.EXILE: ANNIHILATED,
    }  # fmt: skip
    life = STAMINA
    starting_life = resources.CEILING
    spell_types = (EFFECT,)
    deck_rules = BattlegroundsDeckRules()
    destroyed = log.ELIMINATED
    least_number = -MAX_NUMBER

    def number(self, piece: Piece, stat: Stat, worked: CardStats | None) -> int:
        card, values = piece.card, piece.values
        if stat is Stat.ATTACK:
            bonus = worked.attack - card.own_attack if worked else values.get("bonus", 0)
            weapons = [armament.card.own_attack for armament in armaments_of(piece)]
            return max(0, max([card.own_attack, *weapons]) + bonus)
        if stat is Stat.DEFENSE:
            return max(0, worked.defense if worked else values.get("health", card.health or 0))
        return card.total_cost if stat is Stat.COST else values.get("damage", 0)

    def in_state(self, state: State, piece: Piece, word: str) -> bool:
        if word in IN_AN_ATTACK:
            links = (*state.values["chain"], state.values.get("landing"))
            attacks = (link for link in links if link and link.attack)
            ends = [link.actor if word == "attacking" else link.target for link in attacks]
            return piece.reference in ends
        if word == "ready":
            return not piece.values.get("exhausted")
        return super().in_state(state, piece, "arms" if word == "armed" else word)

    def is_out(self, player: Player) -> bool:
        return bool(player.values["out"])

    def is_dying(self, piece: Piece) -> bool:
        return has_lethal_damage(piece)

    def is_active(self, piece: Piece) -> bool:
        return piece.values.get("wielder", 0) is not None

    def wielder(self, state: State, piece: Piece) -> Piece | None:
        return wielder_of(state, piece)

    def ladder(self, run: Execution[Any], players: Sequence[Player]) -> list[Target]:
        frame = run.frame
        attacker = find_in_play(run.state, frame.wielder or frame.this) if frame.combat else None
        return [target for player in players for target in legal_targets(player, attacker)]

    def room(self, player: Player, card: BattleCard | None) -> int:
        return 0 if card and card.type == EFFECT else MAX_CARDS_A_SIDE - len(field(player))

    def printed_stats(self, piece: Piece) -> CardStats | None:
        card = piece.card
        if card.type not in BODIES:
            return None
        return CardStats(card.own_attack, card.health or 0, card.printed_keywords)

    def store_stats(self, state: State, piece: Piece, numbers: CardStats) -> None:
        held: Any = piece.values
        new: Any = {}
        for key, number in (
            ("health", numbers.defense),
            ("bonus", numbers.attack - piece.card.own_attack),
            (AIRBORNE, 1 if AIRBORNE in numbers.keywords else 0),
            (STEALTH, 1 if STEALTH in numbers.keywords else 0),
        ):
            if held.get(key, 0) != number:
                new[key] = number
        if numbers.limits != held.get("limits", ()):
            new["limits"] = numbers.limits
        if new:
            state.set(piece, new)
            state.harmed = True

    def on_changed(self, state: State, piece: Piece, changes: Sequence[LastingChange]) -> None:
        for change in changes:
            until = " until the turn ends" if change.expiry == THIS_TURN else ""
            stat = "damage" if change.name == Stat.ATTACK else "health"
            if change.kind == "keyword":
                kind = log.GAINS_KEYWORD if change.amount else log.LOSES_KEYWORD
                state.log(kind, None, piece.mention, None, (change.name.title(), until))
            elif change.kind == "set" or (change.kind == "add" and change.amount):
                kind = log.IS_SET if change.kind == "set" else log.GETS
                state.log(kind, None, piece.mention, change.amount, (stat, until))

    def on_enter(self, state: State, piece: Piece) -> None:
        card = piece.card
        if card.type == ARMAMENT and "wielder" not in piece.values:
            state.set(piece, {"wielder": None})
        elif card.type in BODIES:
            state.set(piece, _on_arrival(card.health or 0, card.printed_keywords))
            state.harmed |= not card.health

    def on_leave(self, state: State, piece: Piece) -> None:
        """Unequip the card's armaments, which stay in play."""
        for armament in [piece] if wielder_of(state, piece) else armaments_of(piece):
            set_wielder(state, armament, None)
        super().on_leave(state, piece)

    def on_transformed(self, state: State, piece: Piece, before: Mapping[str, Any]) -> None:
        if before.get("exhausted"):
            state.set(piece, {"exhausted": 1})

    def token(self, token: TokenSpec) -> BattleCard:
        return _token_card(token)

    def take_damage(self, state: State, target: Target, amount: int, hit: DamageSource) -> int:
        dealer, kind = hit.dealer, f" {hit.kind}" if hit.kind else ""
        source = dealer.mention if dealer else None
        if isinstance(target, pieces.SeatState):
            state.set(target, {"stamina": max(0, target.values["stamina"] - amount)})
            state.log(log.HURTS, source, target.id, amount, (kind, target.values["stamina"]))
            resources.take_overflow(state, target)
            return amount
        values = target.values
        changes: PieceValues = {"damage": values["damage"] + amount}
        state.harmed = True
        if hit.kind in ANNIHILATING and target.card.type == ENTITY:
            changes["scorched"] = 1
        if changes["damage"] >= values["health"]:
            changes["felled_by"] = dealer.reference if dealer else None
        state.set(target, changes)
        state.log(log.INFLICTS, source, target.mention, amount, (kind,))
        return amount

    def damage_bonus(self, dealer: Piece) -> int:
        return dealer.values.get("bonus", 0)

    def heal(self, state: State, piece: Piece, amount: int) -> None:
        state.log(log.HEALED, None, piece.mention, amount)
        remove_damage(state, piece, amount)

    def change_total(
        self, state: State, player: Player, resource: str, by: int, source: str
    ) -> int:
        return resources.gain(state, player, resource, by, source)

    def can_pay(self, player: Player, amounts: Amounts) -> bool:
        return resources.can_afford(player, amounts)

    def pay(self, state: State, player: Player, amounts: Amounts) -> None:
        state.log(log.PAYS, player.id, details=(write_cost(AbilityCost(tuple(amounts))),))
        resources.pay(state, player, amounts)

    def on_deck_empty(self, state: State, player: Player, fell_short: bool) -> None:
        if fell_short:
            state.set(player, {"decked": 1})

    def do_game_verb(self, run: Execution[BoardActions], verb: str, thing: Target) -> None:
        state = run.state
        if verb in (CANCEL_ATTACK, CANCEL_RESPONSE):
            _cancel(state, attack=verb == CANCEL_ATTACK)
        elif not (isinstance(thing, pieces.Piece) and run.in_play(thing)):
            return
        elif verb == REVIVE:
            state.set(thing, {"reprieve": 1})
            state.log(log.REPRIEVED, None, thing.mention)
        else:
            state.log(log.EXHAUSTED if verb == "exhaust" else log.READIED, None, thing.mention)
            self.set_exhausted(state, thing, verb == "exhaust")

    def set_exhausted(self, state: State, piece: Piece, exhausted: bool) -> None:
        if bool(piece.values.get("exhausted")) != exhausted:
            state.set(piece, {"exhausted": int(exhausted)})
            fire(self, state, Occurrence.EXHAUSTED if exhausted else Occurrence.READIED, piece)

    def on_announced(self, state: State, frame: Frame) -> None:
        *below, link = state.values["chain"]
        first = action_of(state, link).body.first
        picks = first.slot.read(frame).picks if first else ()
        target = next((each for each in picks if not isinstance(each, str)), link.target)
        state.set(state, {"chain": (*below, replace(link, announced=frame, target=target))})


def has_lethal_damage(piece: Piece) -> bool:
    values = piece.values
    return "damage" in values and values["damage"] >= values["health"]


def remove_damage(state: State, piece: Piece, amount: int) -> None:
    left = max(0, piece.values["damage"] - amount)
    if left or not piece.values.get("scorched"):
        state.set(piece, {"damage": left})
    else:
        state.set(piece, {"damage": 0, "scorched": 0})


def set_wielder(state: State, armament: Piece, entity: Piece | None) -> None:
    """Set or clear an armament's wielder. The next `resolve` updates the stats."""
    if former := wielder_of(state, armament):
        state.set(former, {"arms": tuple(id for id in former.values["arms"] if id != armament.id)})
    state.set(armament, {"wielder": entity.id if entity else None})
    if entity:
        state.set(entity, {"arms": (*entity.values.get("arms", ()), armament.id)})
    if armament.card.code.static_rules:
        state.index = None
        pending_work(state).numbers_stale |= armament.card.code.has_aura


def drop_link(state: State, index: int = -1) -> ChainLink:
    """Take a link off the chain, and move an effect's card to the crypt."""
    chain = list(state.values["chain"])
    link = chain.pop(index)
    state.set(state, {"chain": tuple(chain)})
    if link.number is None and (piece := state.find(link.holder)) and piece.zone.name == CHAIN:
        state.move(piece, state.seats[piece.owner].zones[CRYPT])
        return replace(link, holder=piece.reference)
    return link


def name_in_the_log(state: State, link: ChainLink) -> str:
    return "The attack" if link.attack else state.cards[link.card].name


def _cancel(state: State, *, attack: bool) -> None:
    if found := [n for n, link in enumerate(state.values["chain"]) if link.attack == attack]:
        state.log(log.CANCELLED, name_in_the_log(state, drop_link(state, found[-1])))


@lru_cache(maxsize=256)
def _on_arrival(health: int, keywords: frozenset[str]) -> Any:
    return {"damage": 0, "health": health} | dict.fromkeys(sorted(keywords), 1)


@lru_cache(maxsize=256)
def _token_card(token: TokenSpec) -> BattleCard:
    keywords = tuple(word.title() for word in token.keywords)
    return BattleCard(
        name=token.name or "Entity",
        type=ENTITY,
        token=" ".join([f"{token.attack}/{token.defense}", *keywords, *token.kinds]),
        attack=token.attack,
        health=token.defense,
        keywords=keywords,
        classes=" ".join(token.kinds).title(),
    )
