"""How Mythrel carries out the card language's actions."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from games.core import pieces
from games.core.effect_state import LastingChange
from games.core.language.board import Amounts, BoardActions, CardStats, DamageSource
from games.core.language.context import Execution
from games.core.language.movement import die
from games.core.language.phrases import Location, Occurrence, Stat
from games.core.language.program import TokenSpec
from games.core.language.stats import add_changes
from games.mythrel import log
from games.mythrel.cards import CREATURE, KEYWORDS, SPELL, MythrelCard
from games.mythrel.decks import MythrelDeckRules
from games.mythrel.position import (
    MAX_CREATURES,
    MAX_MANA,
    STARTING_LIFE,
    Creature,
    CreatureValues,
    Player,
    State,
    Target,
    creatures,
)
from games.mythrel.words import LANGUAGE

_KEYWORDS = LANGUAGE.words.keywords
_DEFEATED = Occurrence.DEFEATED
_NO_WARD = LastingChange("keyword", "ward", 0)


class MythrelActions(BoardActions):
    language = LANGUAGE
    zones = {
        Location.PLAY: "field", Location.HAND: "hand", Location.DECK: "deck",
        Location.GRAVEYARD: "graveyard",
    }  # fmt: skip
    life = "life"
    starting_life = STARTING_LIFE
    spell_types = (SPELL,)
    deck_rules = MythrelDeckRules()
    destroyed = log.DESTROYED
    least_number = 0

    def number(self, piece: Creature, stat: Stat, worked: CardStats | None) -> int:
        card, values = piece.card, piece.values
        if stat is Stat.ATTACK:
            return max(0, worked.attack) if worked else values.get("attack", card.attack or 0)
        if stat is Stat.DEFENSE:
            whole = worked.defense if worked else values.get("defense", card.defense or 0)
            return max(0, whole - values.get("damage", 0))
        return card.cost if stat is Stat.COST else values.get("damage", 0)

    def total(self, player: Player, resource: str) -> int:
        return super().total(player, "max_mana" if resource == "lasting_mana" else resource)

    def in_state(self, state: State, piece: Creature, word: str) -> bool:
        thawing = word == "frozen" and piece.values.get("thawing")
        return bool(thawing) or super().in_state(state, piece, word)

    def is_dying(self, piece: Creature) -> bool:
        return piece.values["damage"] >= piece.values["defense"]

    def room(self, player: Player, card: MythrelCard | None) -> int:
        return MAX_CREATURES - len(creatures(player)) if not card or card.type == CREATURE else 0

    def printed_stats(self, piece: Creature) -> CardStats:
        card = piece.card
        return CardStats(card.attack or 0, card.defense or 1, card.printed_keywords)

    def store_stats(self, state: State, piece: Creature, numbers: CardStats) -> None:
        held: Any = piece.values
        attack, defense = max(0, numbers.attack), max(0, numbers.defense)
        new: Any = {}
        if held["attack"] != attack:
            new["attack"] = attack
        if held["defense"] != defense:
            new["defense"] = defense
        for word in _KEYWORDS:
            if (word in numbers.keywords) != held.get(word, 0):
                new[word] = int(word in numbers.keywords)
        if new.get("swift") and held["asleep"]:
            new |= {"asleep": 0, "roused": 1}
        elif new.get("swift") == 0 and held.get("roused"):
            new |= {"asleep": 1, "roused": 0}
        if numbers.limits != held.get("limits", ()):
            new["limits"] = numbers.limits
        if new:
            state.set(piece, new)
            state.harmed = True

    def on_changed(self, state: State, piece: Creature, changes: Sequence[LastingChange]) -> None:
        values, kinds = piece.values, {change.kind for change in changes}
        if values["damage"] and any(c.kind == "set" and c.name == Stat.DEFENSE for c in changes):
            state.set(piece, {"damage": 0})
        if "silence" in kinds:
            state.set(piece, {"poisoned": 0, "frozen": 0, "thawing": 0, "shield": 0})
        if "set" in kinds or "add" in kinds:
            numbers = values["attack"], values["defense"]
            kind = log.IS_SET if "set" in kinds else log.IS_NOW
            state.log(kind, None, piece.mention, None, numbers)
        for change in changes if "keyword" in kinds else ():
            if change.kind == "keyword":
                kind = log.GAINS_KEYWORD if change.amount else log.LOSES_KEYWORD
                state.log(kind, None, piece.mention, None, (change.name.title(),))

    def on_enter(self, state: State, piece: Creature) -> None:
        card = piece.card
        state.set(
            piece, values_on_arrival(card.attack or 0, card.defense or 1, card.printed_keywords)
        )

    def on_control_change(self, state: State, piece: Creature, for_the_turn: bool) -> None:
        """Put the creature to sleep, unless it has Swift or is only borrowed for this turn."""
        awake = for_the_turn or piece.values.get("swift")
        state.set(piece, {"asleep": int(not awake), "attacked": 0})

    def on_transformed(self, state: State, piece: Creature, before: Mapping[str, Any]) -> None:
        is_new, swift = before["asleep"] or before.get("roused", 0), piece.values.get("swift", 0)
        asleep, roused = (0, is_new) if swift else (is_new, 0)
        state.set(
            piece, {"asleep": asleep, "roused": roused, "attacked": before.get("attacked", 0)}
        )

    def token(self, token: TokenSpec) -> MythrelCard:
        return _token_card(token)

    def take_damage(self, state: State, target: Target, amount: int, hit: DamageSource) -> int:
        dealer = hit.dealer
        source = (dealer.id, dealer.card.name) if dealer else None
        if isinstance(target, pieces.SeatState):
            life = max(0, target.values["life"] - amount)
            state.set(target, {"life": life})
            state.log(log.HURT, source, target.id, amount, (life,))
        elif target.values.get("ward") and not (dealer and dealer.card.type == SPELL):
            add_changes(state, target, [_NO_WARD])
            state.set(target, {"ward": 0})
            state.log(log.WARDED, source, target.mention, amount)
            return 0
        else:
            state.set(target, {"damage": target.values["damage"] + amount})
            state.harmed = True
            state.log(log.DAMAGED, source, (target.id, target.card.name), amount)
        return amount

    def is_defeated_by(self, piece: Creature, by: int) -> bool:
        return 0 <= piece.values["damage"] - piece.values["defense"] < by

    def heal(self, state: State, piece: Creature, amount: int) -> None:
        state.set(piece, {"damage": piece.values["damage"] - amount})
        state.log(log.HEALED, None, piece.mention, amount)

    def change_total(
        self, state: State, player: Player, resource: str, by: int, source: str
    ) -> int:
        values, had = player.values, self.total(player, resource)
        has = max(0, had + by if resource == "life" else min(max(had, MAX_MANA), had + by))
        if resource == "life":
            state.set(player, {"life": has})
        elif resource == "mana":
            state.set(player, {"mana": has})
        else:
            mana = values["mana"] + (has - had if resource == "lasting_mana" and by > 0 else 0)
            state.set(player, {"max_mana": has, "mana": min(mana, MAX_MANA if by > 0 else has)})
        what = resource if resource in ("life", "mana") else "mana a turn"
        if has != had:
            kind = log.GAINS if has > had else log.LOSES
            state.log(kind, source, player.id, abs(has - had), (what, has))
        return has - had

    def can_pay(self, player: Player, amounts: Amounts) -> bool:
        values = player.values
        return all(n <= values["life" if name == "life" else "mana"] for name, n in amounts)

    def pay(self, state: State, player: Player, amounts: Amounts) -> None:
        for resource, amount in amounts:
            if resource == "life":
                state.set(player, {"life": max(0, player.values["life"] - amount)})
                state.log(log.PAYS_LIFE, player.id, None, amount, (player.values["life"],))
            else:
                state.set(player, {"mana": max(0, player.values["mana"] - amount)})
                state.log(log.PAYS_MANA, player.id, None, amount)

    def may_draw(self, player: Player) -> bool:
        return not player.values.get("out")

    def on_deck_empty(self, state: State, player: Player, fell_short: bool) -> None:
        empty = player.zones["deck"].count == 0 and state.options["deck_out"] == "last_card"
        if (fell_short or empty) and not player.values["decked_out"]:
            state.set(player, {"decked_out": 1})

    def do_game_verb(self, run: Execution[BoardActions], verb: str, thing: Target) -> None:
        if isinstance(thing, pieces.Piece) and run.in_play(thing):
            (freeze if verb == "freeze" else poison)(run.state, thing)

    def check_deaths(self, state: State) -> bool:
        if not state.harmed:
            return True
        state.harmed, dead = False, []
        for seat in state.seats:
            for piece in seat.zones["field"].pieces:
                if piece.values["damage"] >= piece.values["defense"]:
                    state.log(log.DESTROYED, None, (piece.id, piece.card.name))
                    dead.append(piece)
        if dead:
            die(self, state, dead, _DEFEATED)
            self.check_deaths(state)
        return True


ACTIONS = MythrelActions()


@lru_cache(maxsize=1024)
def values_on_arrival(attack: int, defense: int, keywords: frozenset[str]) -> CreatureValues:
    flags: Any = dict.fromkeys(sorted(keywords), 1)
    asleep = int("swift" not in keywords)
    return {"attack": attack, "defense": defense, "damage": 0, "asleep": asleep, **flags}  # type: ignore[typeddict-item]


@lru_cache(maxsize=256)
def _token_card(token: TokenSpec) -> MythrelCard:
    keywords = tuple(word for word in KEYWORDS if word.lower() in token.keywords)
    return MythrelCard(
        name=token.name or "Creature",
        type=CREATURE,
        token=" ".join([f"{token.attack}/{token.defense}", *keywords, *token.kinds]),
        attack=token.attack,
        defense=token.defense,
        keywords=keywords,
        species=" ".join(token.kinds).title(),
    )


def poison(state: State, creature: Creature) -> None:
    if not creature.values.get("poisoned"):
        state.set(creature, {"poisoned": 1})
        state.log(log.POISONED, None, creature.mention)


def freeze(state: State, creature: Creature) -> None:
    state.set(creature, {"frozen": 1})
    state.log(log.FROZEN, None, creature.mention)
