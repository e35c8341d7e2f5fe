"""The opening hands, and the turn: poison, mana, draw, main phase, end."""

from games.core.events import only
from games.core.hidden import open_deck
from games.mythrel.damage import bury_the_dead, deal_damage
from games.mythrel.position import MAX_MANA, STARTING_LIFE, Player, State, creatures, opponent_of

OPENING_HAND = 5


def deal(state: State) -> None:
    state.set(state, turn=0, active=0)
    for player in state.seats:
        open_deck(state, player.id, state.setup.decks[player.id])
        state.open("hand", player.id, only(player.id))
        state.open("field", player.id)
        state.open("graveyard", player.id)
        state.set(player, life=STARTING_LIFE, mana=0, max_mana=0, decided=0, decked_out=0)
        draw(state, player, OPENING_HAND)


def draw(state: State, player: Player, count: int = 1) -> None:
    if player.values.get("out"):
        return
    deck, hand = player.zones["deck"], player.zones["hand"]
    drawn = count if deck.stock is None else min(count, deck.stock)
    names = []
    for _ in range(drawn):
        names.append(state.draw(deck, hand).card.name)
    if names:
        state.say(f"{player.name} draws {'a card' if drawn == 1 else f'{drawn} cards'}.")
    if names and state.dice:
        state.say(f"{player.name} drew {', '.join(names)}.", hand.audience)
    if drawn < count or (deck.stock == 0 and state.options["deck_out"] == "last_card"):
        state.set(player, decked_out=1)


def decide_on_hand(state: State, player: Player, *, mulligan: bool) -> None:
    if mulligan:
        state.say(f"{player.name} takes a mulligan.")
        for piece in list(player.zones["hand"].pieces):
            state.shuffle_into(piece, player.zones["deck"])
        draw(state, player, OPENING_HAND)
    else:
        state.say(f"{player.name} keeps the hand.")
    state.set(player, decided=1)
    first, second = state.seats
    if state.values["turn"] == 0 and first.values["decided"] and second.values["decided"]:
        draw(state, second)
        begin_turn(state, first)


def concede(state: State, player: Player) -> None:
    other = opponent_of(state, player)
    if other.values.get("out"):
        state.end(f"{player.name} concedes too: both lose.")
    elif state.options.get("concede") != "idles":
        state.end(f"{player.name} concedes: {other.name} wins.", winners=(other.id,))
    else:
        state.say(f"{player.name} concedes, and sits idle. {other.name} must finish the game.")
        state.set(player, out=1)
        if not player.values["decided"]:
            decide_on_hand(state, player, mulligan=False)
        elif state.values["turn"] and state.values["active"] == player.id:
            end_turn(state)


def begin_turn(state: State, player: Player) -> None:
    turn = state.values["turn"] + 1
    state.set(state, turn=turn, active=player.id, quiet=1)
    state.say(f"Turn {turn}: {player.name}.")
    for creature in creatures(player):
        if creature.values.get("asleep"):
            state.set(creature, asleep=0)
        if creature.values.get("frozen"):
            state.set(creature, frozen=0, thawing=1)
        if creature.values.get("poisoned"):
            state.say(f"Poison works on {creature.card.name}.")
            deal_damage(state, creature, 1)
    bury_the_dead(state)
    before = player.values["max_mana"]
    mana = min(MAX_MANA, before + 1) if before else int(state.options["first_turn_mana"])
    state.set(player, mana=mana, max_mana=mana)
    draw(state, player)
    # With both seats idle, as only a judge can leave them, the turn would pass for ever.
    if player.values.get("out") and not opponent_of(state, player).values.get("out"):
        end_turn(state)


def end_turn(state: State) -> None:
    player = state.seats[state.values["active"]]
    state.say(f"{player.name} ends the turn.")
    for creature in creatures(player):
        if creature.values.get("attacked"):
            state.set(creature, attacked=0)
        if creature.values.get("thawing"):
            state.set(creature, thawing=0)
            state.say(f"{creature.card.name} thaws.")
    begin_turn(state, state.seats[1 - player.id])
