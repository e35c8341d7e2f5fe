"""Does what an ability says."""

from collections.abc import Sequence

from games.battlegrounds.abilities import numbered, trigger
from games.battlegrounds.armaments import give
from games.battlegrounds.battleground import arrive, leave, refresh
from games.battlegrounds.defeats import heal, inflict
from games.battlegrounds.effects import (
    AIMED,
    EFFECT,
    KEYWORDS,
    RETURNS,
    THIS_CARD,
    Change,
    Damage,
    Deed,
    Effect,
    Gain,
    Pick,
    Verb,
    When,
)
from games.battlegrounds.position import (
    ANNIHILATED,
    CHAIN,
    CONTINUE,
    CRYPT,
    DISCARD,
    FIELD,
    HAND,
    Link,
    Piece,
    Player,
    State,
    Target,
    Task,
    ability_of,
    add_task,
    fielded,
    links,
    name_of,
    pointed_at,
)
from games.battlegrounds.resources import draw, gain
from games.battlegrounds.targets import meant_by
from games.core import pieces

_DEPARTURES = {
    Verb.ELIMINATE: (CRYPT, "is eliminated"),
    Verb.ANNIHILATE: (ANNIHILATED, "is annihilated"),
    Verb.TO_HAND: (HAND, "returns to its owner's hand"),
}


def carry_out(state: State, link: Link, start: int = 0) -> None:
    """Its effects in order. Those after a discard wait until the cards are chosen."""
    effects = ability_of(state, link).effects
    if not effects:
        state.say(f"The players apply the text of {link.name} themselves.")
    for step in range(start, len(effects)):
        effect = effects[step]
        for reached in _reach(state, link, effect):
            _affect(state, link, effect, reached)
        if isinstance(effect, Deed) and effect.verb == Verb.DISCARD.name and effects[step + 1 :]:
            add_task(state, Task(CONTINUE, link.seat, step + 1, link))
            return


def enter_play(state: State, piece: Piece, player: Player, wielder: Target | None = None) -> None:
    state.move(piece, player.zones[FIELD])
    arrive(state, piece)
    if wielder:
        give(state, piece, wielder)
    for number in numbered(piece, When.PLAYED):
        trigger(state, piece, number)


def drop_link(state: State, index: int = -1) -> None:
    """Takes a link off the chain. An effect's card goes to the crypt."""
    chain = links(state)
    link = chain.pop(index)
    state.set(state, chain=tuple(chain))
    piece = state.pieces.get(link.holder)
    if piece and piece.zone.name == CHAIN:
        state.move(piece, state.seats[piece.owner].zones[CRYPT])


def _reach(state: State, link: Link, effect: Effect) -> Sequence[Target]:
    whom, player = effect.whom, state.seats[link.seat]
    if whom.pick is Pick.YOU:
        return [player]
    if whom.pick is Pick.EACH:
        return meant_by(state, whom, player, link.actor)
    itself = link.holder if whom == THIS_CARD else link.actor
    reached = pointed_at(state, link.target if whom.pick in AIMED else itself)
    if isinstance(reached, pieces.Piece) and reached.zone.name != FIELD:
        returning = isinstance(effect, Deed) and Verb[effect.verb] in RETURNS
        return [reached] if returning and reached.zone.name == CRYPT else []
    return [reached] if reached else []


def _affect(state: State, link: Link, effect: Effect, reached: Target) -> None:
    is_card = isinstance(reached, pieces.Piece)
    # A judge can force any target, even one to which the effect means nothing.
    has_body = "damage" in reached.values
    match effect:
        case Damage() if has_body or not is_card:
            actor = fielded(state, link.actor)
            amount = effect.amount + (actor.values.get("bonus", 0) if actor else 0)
            source = actor.card.name if actor else link.name
            inflict(state, reached, max(0, amount), effect.kind, source, link.actor)
        case Gain() if isinstance(reached, pieces.Seat):
            gain(state, reached, effect.resource, effect.amount, link.name)
        case Change() if has_body and isinstance(reached, pieces.Piece):
            _change(state, effect, reached)
        case Deed(verb=Verb.PREVENT.name):
            state.set(reached, shield=reached.values.get("shield", 0) + effect.amount)
            state.say(f"{link.name} shields {name_of(reached)} for this turn.")
        case Deed() if isinstance(reached, pieces.Piece):
            _do_to_card(state, Verb[effect.verb], effect.amount, reached)
        case Deed() if isinstance(reached, pieces.Seat):
            _do_to_player(state, Verb[effect.verb], effect.amount, reached)


def _change(state: State, change: Change, piece: Piece) -> None:
    """Of a keyword gained and lost, the later counts."""
    value, amount = change.value, change.amount
    key = f"turn_{value}" if change.this_turn else f"extra_{value}"
    if value in KEYWORDS:
        state.set(piece, **{f"turn_{value}": 0, key: amount})
        told = f"{'gains' if amount > 0 else 'loses'} {value.title()}"
    else:
        state.set(piece, **{key: piece.values.get(key, 0) + amount})
        told = f"gets {amount:+} {'damage' if value == 'bonus' else value}"
    refresh(state, [piece])
    state.say(f"{name_of(piece)} {told}{' until the turn ends' * change.this_turn}.")


def _do_to_card(state: State, verb: Verb, amount: int, piece: Piece) -> None:
    name = piece.card.name
    if verb in _DEPARTURES:
        zone, told = _DEPARTURES[verb]
        state.say(f"{name} {told}.")
        leave(state, piece, zone)
    elif verb is Verb.TO_PLAY and piece.zone.name == CRYPT and piece.card.type != EFFECT:
        state.say(f"{name} returns to the battleground.")
        enter_play(state, piece, state.seats[piece.owner])
    elif verb in (Verb.EXHAUST, Verb.READY):
        state.set(piece, exhausted=int(verb is Verb.EXHAUST))
        state.say(f"{name} is {'exhausted' if verb is Verb.EXHAUST else 'readied'}.")
    elif verb is Verb.HEAL and piece.values.get("damage"):
        state.say(f"{min(amount, piece.values['damage'])} damage is removed from {name}.")
        heal(state, piece, amount)
    elif verb is Verb.REVIVE:
        state.set(piece, reprieve=1)
        state.say(f"{name} will be revived if it is defeated this turn.")


def _do_to_player(state: State, verb: Verb, amount: int, player: Player) -> None:
    if verb is Verb.DRAW:
        draw(state, player, amount)
    elif verb is Verb.DISCARD and amount:
        add_task(state, Task(DISCARD, player.id, amount))
    elif verb in (Verb.CANCEL_ATTACK, Verb.CANCEL_RESPONSE):
        chain = links(state)
        wanted = verb is Verb.CANCEL_ATTACK
        if found := [index for index, link in enumerate(chain) if link.attack == wanted]:
            what = "The attack" if wanted else chain[found[-1]].name
            state.say(f"{what} is cancelled.")
            drop_link(state, found[-1])
