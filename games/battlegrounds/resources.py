"""Stamina, gold, honor, the magic cache, and the cards in hand."""

from games.battlegrounds.costs import ANY_MAGIC, MAGIC, MAGIC_KINDS, Cost
from games.battlegrounds.position import DECK, HAND, Player, State, has_mage

#: Stamina, gold and honor stop here.
CEILING = 20


def can_afford(player: Player, cost: Cost) -> bool:
    values, magic, short = player.values, 0, 0
    for name, count in cost.amounts:
        if name in MAGIC:
            magic += count
            if name != ANY_MAGIC and count > values[name]:
                short += count - values[name]
        elif count > values[name]:
            return False
    return not magic or (short <= values[ANY_MAGIC] and magic <= sum([values[k] for k in MAGIC]))


def pay(state: State, player: Player, cost: Cost) -> None:
    """Magic that counts as any kind is spent last. A forced move pays what it can."""
    if not cost.amounts:
        return
    left = dict(player.values)
    for name, count in cost.amounts:
        purses = [name, ANY_MAGIC] if name in MAGIC else [name]
        if name == ANY_MAGIC:
            purses = [*sorted(MAGIC_KINDS, key=lambda kind: -left[kind]), ANY_MAGIC]
        for purse in purses:
            taken = max(0, min(count, left[purse]))
            left[purse] -= taken
            count -= taken
    state.set(player, **{key: n for key, n in left.items() if n != player.values[key]})


def holdings(player: Player, cost: Cost) -> str:
    """What the player has of the resources that a cost asks for."""
    values = player.values
    held = [f"{values[name]} {name}" for name, _ in cost.amounts if name not in MAGIC]
    if cost.magic:
        held += [f"{values[kind]} {kind}" for kind in MAGIC if values[kind]] or ["no magic"]
    return ", ".join(held)


def gain(state: State, player: Player, resource: str, amount: int, source: str) -> None:
    had = player.values[resource]
    if amount < 0:
        has = max(0, had + amount)
    elif resource not in MAGIC:
        has = max(had, min(CEILING, had + amount))
    elif has_mage(player):
        has = had + amount
    else:
        state.say(f"{source}: {player.name} controls no mage, and adds no magic.")
        return
    if has != had:
        state.set(player, **{resource: has})
        verb = "gains" if has > had else "loses"
        state.say(f"{source}: {player.name} {verb} {abs(has - had)} {resource} and has {has}.")


def draw(state: State, player: Player, count: int = 1) -> None:
    deck, hand = player.zones[DECK], player.zones[HAND]
    drawn = count if deck.stock is None else min(count, deck.stock)
    pieces = [state.draw(deck, hand) for _ in range(drawn)]
    if pieces:
        state.say(f"{player.name} draws {'a card' if drawn == 1 else f'{drawn} cards'}.")
    if pieces and state.dice:
        names = ", ".join([piece.card.name for piece in pieces])
        state.say(f"{player.name} drew {names}.", hand.audience)
    if drawn < count:
        state.set(player, decked=1)
