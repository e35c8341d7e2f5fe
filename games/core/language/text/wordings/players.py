"""Wordings for what players do: draw, discard, sacrifice, gain, lose, pay and win."""

from collections.abc import Callable

from msgspec.structs import replace

from games.core.language import phrases, program
from games.core.language.phrases import PLAYER, Amount, Location, PickMode, Ref, Selector, Who
from games.core.language.program import Effects, Gain, Lose
from games.core.language.text.antecedents import Referent
from games.core.language.text.matcher import Later
from games.core.language.text.nodes import remembered_as
from games.core.language.text.noun_phrases import Mention, NounPhrase, as_object
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import Scope
from games.core.language.text.unread import NotUnderstood, impossible, unclear
from games.core.language.text.wordings.amounts import Operator, measure, scaled

wording = Wordings()

Sums = tuple[tuple[Later[Amount] | None, str], ...]


@wording("clause", "{player} [each|also] {deed!}")
@wording("clause", "you and {player:other_side} each {deed!}")
def player_does(scope: Scope, player: Mention, deed: Later[Effects]) -> Effects:
    actor = as_object(scope, player)
    scope.require_type(actor, [PLAYER], "do that")
    scope.subject, scope.subject_is_changed = remembered_as(actor), False
    scope.subject_is_plural = not scope.sentence.keys[deed.start].endswith("s")
    return done_by(scope, actor, deed)


wording.table("other_side", {"(each opponent|your opponents)": Ref.PLAYERS})


@wording("clause", "[also] {deed!}")
def someone_does(scope: Scope, deed: Later[Effects]) -> Effects:
    """Read a verb with no subject: "gains 3 life" keeps the last one, and "gain 3 life" is you."""
    third_person = scope.sentence.keys[deed.start].endswith("s")
    spoken_of = scope.memory.player or scope.memory.that or not scope.words.implies_targets
    if third_person and scope.subject is None and (spoken_of or scope.draft.after_manual):
        raise unclear("The sentence does not say who or what it speaks of.")
    actor = scope.subject if third_person or scope.subject_is_plural else None
    scope.require_type(actor or Ref.YOU, [PLAYER], "do that")
    scope.recalled.add(actor or Ref.YOU)
    return done_by(scope, actor or Ref.YOU, deed)


def done_by(scope: Scope, actor: Who, deed: Callable[[], Effects]) -> Effects:
    def build() -> Effects:
        effects = deed()
        if isinstance(scope.actor, Selector):
            raise impossible("Another player can act only on their own cards.")
        return effects

    if scope.static:
        raise NotUnderstood("Say when this happens.")
    return scope.within(build, actor=actor)


def only_you(scope: Scope) -> None:
    if scope.actor is not Ref.YOU:
        raise impossible("Only the card's controller can do that.")


@wording("deed", "draw|draws [{size!}] card|cards")
def draw(scope: Scope, size: Later[Amount] | None = None) -> Effects:
    who = scope.take_actor()
    return _drawn(scope, who, measure(scope, size, who))


@wording("deed", "draw|draws another", count=1)
@wording("deed", "draw|draws {count:digits} [of them]")
def draw_some(scope: Scope, count: Amount) -> Effects:
    """Read "draw one". After looking at cards in the deck, it takes a chosen one of those."""
    if scope.memory.looked is Location.DECK:
        only_you(scope)
        chosen = as_object(scope, NounPhrase((), place=Location.LOOKED_AT, count=count))
        scope.moved(chosen, Location.HAND)
        return (program.MoveCards(chosen, Location.HAND, Ref.YOU),)
    if "them" in scope.sentence.keys:
        raise scope.no_antecedent("them")
    return _drawn(scope, scope.take_actor(), count)


@wording("deed", "draw|draws [cards] until you have {size:number} [cards] in [your] hand")
@wording("deed", "draw|draws [cards] until they have {size:number} cards [in [their] hand]")
@wording("deed", "draw cards until you have as many [cards] in [your] hand as {rival:player}")
def draw_up_to(scope: Scope, size: Amount = 0, rival: Mention | None = None) -> Effects:
    who = scope.take_actor()
    if rival:
        size = _cards_in_hand(scope.within(lambda: as_object(scope, rival), counting=True))
    held = _cards_in_hand(scope.each_of(who))
    return _drawn(scope, who, phrases.Arithmetic("-", size, held))


def _cards_in_hand(whose: Who) -> phrases.Count:
    return phrases.Count(Selector(PickMode.ALL, whose=whose, place=Location.HAND))


def _drawn(scope: Scope, who: Who, amount: Amount) -> Effects:
    several = amount != 1 or scope.referent(who).several
    scope.made(Referent(frozenset(scope.words.types[:-1]), Location.HAND, several, who, "made"))
    scope.note(looked=None if scope.memory.looked is Location.DECK else Location.HAND)
    scope.did_amount("cards")
    return (program.Draw(who, amount),)


@wording("deed", "discard|discards {cards:mention!}")
def discard(scope: Scope, cards: Later[Mention]) -> Effects:
    mention = cards()
    if isinstance(mention, NounPhrase) and mention.pick is PickMode.TOP:
        top = as_object(scope, mention)
        scope.moved(top, Location.GRAVEYARD)
        scope.did_cards(top)
        return (program.MoveCards(top, Location.GRAVEYARD),)
    who = _own_cards(scope, mention, Location.HAND)
    place = scope.referent(who).place
    if place is Location.LOOKED_AT and scope.memory.looked is Location.DECK:
        return (program.MoveCards(who, Location.GRAVEYARD),)
    if place not in (Location.HAND, Location.LOOKED_AT):
        raise impossible("Only a card in a hand can be discarded.")
    scope.moved(who, Location.GRAVEYARD)
    scope.did_cards(who)
    return (program.Discard(who),)


@wording("deed", "sacrifice|sacrifices {cards:mention!}")
def sacrifice(scope: Scope, cards: Later[Mention]) -> Effects:
    who = _own_cards(scope, cards(), Location.PLAY)
    scope.require_type(who, scope.words.permanents, "be sacrificed")
    scope.moved(who, Location.GRAVEYARD)
    scope.did_cards(who)
    return (program.Sacrifice(who),)


def _own_cards(scope: Scope, cards: Mention, place: Location) -> Who:
    """Return the phrase as cards that the actor owns and picks."""
    if isinstance(cards, tuple):
        both = phrases.Both(tuple(_own_cards(scope, part, place) for part in cards))
        scope.remember(both)
        return both
    if not isinstance(cards, NounPhrase):
        holders = [Ref.YOU, Ref.THAT_PLAYER, scope.referent(cards).whose, phrases.Controller(cards)]
        if scope.words.one_opponent and scope.referent(cards).place is Location.LOOKED_AT:
            holders.append(Ref.OPPONENTS)
        if scope.actor not in holders:
            raise impossible("A player can give up only their own cards.")
        return cards
    if cards.place is Location.LOOKED_AT:
        only_you(scope)
        return as_object(scope, cards)
    whose = cards.whose or scope.take_actor()
    if remembered_as(whose) != scope.actor:
        raise impossible("A player can give up only their own cards.")
    cards += NounPhrase(whose=whose, place=place, per_player=True)
    if cards.count is None and cards.pick is None and scope.formula:
        cards += NounPhrase(count=measure(scope, None, Ref.YOU))
    elif cards.count is not None:
        cards = replace(cards, count=scaled(scope, cards.count))
    if cards.pick is None:
        cards = replace(cards, pick=PickMode.CHOSEN)
    return as_object(scope, cards)


@wording("sum", "[{size!}] {resource}")
def one_sum(
    scope: Scope, resource: str, size: Later[Amount] | None = None
) -> tuple[Later[Amount] | None, str]:
    return size, resource


wording.several("sums", "sum", "(,|[,] and)")


@wording("deed", "gain|gains|get|gets {sums}", effect=Gain)
@wording("deed", "lose|loses {sums}", effect=Lose)
def gain(scope: Scope, sums: Sums, effect: type[Gain | Lose] = Gain) -> Effects:
    effects: list[Gain | Lose] = []
    for size, resource in sums:
        who = scope.take_actor()
        effects.append(effect(who, resource, measure(scope, size, who)))
    scope.did_amount("life")
    return tuple(effects)


@wording("actors", "your", yours=True)
@wording("actors", "<their>", yours=False)
def actors(scope: Scope, yours: bool) -> None:
    """Check that "your" or "their" agrees with the player who acts."""
    if yours != ((scope.subject if scope.subject_is_changed else scope.actor) is Ref.YOU):
        raise unclear("It is not clear whose that is.")


@wording("limits", "play|plays with {own:actors} <hand> revealed")
def hand_revealed(scope: Scope, own: None) -> tuple[program.Restrict, ...]:
    return (program.Restrict(program.Restriction.HAND_REVEALED),)


@wording("deed", "lose|loses half {own:actors} {total} [,] rounded {operator:rounding}")
def lose_half(scope: Scope, own: None, total: str, operator: Operator) -> Effects:
    who = scope.take_actor()
    held = phrases.Total(scope.each_of(who), total)
    scope.did_amount("life")
    return (Lose(who, total, phrases.Arithmetic(operator, held, 2)),)


wording.table("rounding", {"up": "/up", "down": "/"})


@wording("order", "give {player} {sums!}")
def give_sums(scope: Scope, player: Mention, sums: Later[Sums]) -> Effects:
    return done_by(scope, as_object(scope, player), lambda: gain(scope, sums()))


@wording("totals", "{owner:zone_owner} [remaining] {total} [total|totals]")
def totals(scope: Scope, owner: NounPhrase, total: str) -> tuple[Who, str]:
    return owner.whose or Ref.PLAYERS, total


@wording("order", "increase {totals} by {size:any_size!}", effect=Gain)
@wording("order", "reduce|decrease {totals} by {size:any_size!}", effect=Lose)
@wording("order", "set {totals} to {size:any_size!}", effect=program.SetTotal)
@wording("clause", "{totals} become|becomes [equal to] {size:any_size!}", effect=program.SetTotal)
def change_total(
    scope: Scope,
    totals: tuple[Who, str],
    size: Later[Amount],
    effect: type[Gain | Lose | program.SetTotal],
) -> Effects:
    who, resource = totals
    amount = measure(scope, size, who)
    scope.did_amount("")
    return (effect(who, resource, amount),)


@wording("order", "double {totals}")
def double_total(scope: Scope, totals: tuple[Who, str]) -> Effects:
    who, resource = totals
    scope.did_amount("")
    return (Gain(who, resource, phrases.Total(scope.each_of(who), resource)),)


@wording("payment", "{number} {payable}")
def payment(scope: Scope, number: int, payable: str) -> tuple[str, int]:
    return payable, number


wording.several("payments", "payment", "(,|[,] and)")


@wording("deed", "pay|pays|spend|spends {payments}")
def pay(scope: Scope, payments: tuple[tuple[str, int], ...]) -> Effects:
    if not scope.optional:
        raise NotUnderstood('Say what happens if it is not paid, with "may" or "unless".')
    if len(dict(payments)) < len(payments):
        raise NotUnderstood("Name each resource once.")
    order = list(scope.words.payments.values())
    amounts = tuple(sorted(payments, key=lambda each: order.index(each[0])))
    return (program.Pay(scope.take_actor(), amounts),)


@wording("deed", "win the game")
def win(scope: Scope) -> Effects:
    only_you(scope)
    return (program.Win(),)


@wording("deed", "lose|loses the game")
def lose_game(scope: Scope) -> Effects:
    return (program.LoseGame(scope.take_actor()),)


@wording("deed", "choose|chooses {cards:mention!}")
def choose(scope: Scope, cards: Later[Mention]) -> Effects:
    who = as_object(scope, cards())
    if not isinstance(who, Selector | phrases.Both):
        raise NotUnderstood("Say what is chosen.")
    return (program.Choose(who),)
