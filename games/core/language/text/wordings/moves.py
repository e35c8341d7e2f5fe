"""Wordings for moving cards between zones, and for looking at them."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from games.core.language import phrases
from games.core.language.phrases import PLAYER, Amount, Location, PickMode, Ref, Selector, Who
from games.core.language.program import Effects, Look, MoveCards, RevealUntil, Scry, ShuffleDeck
from games.core.language.text.antecedents import Referent
from games.core.language.text.matcher import Later
from games.core.language.text.nodes import HIDDEN_PLACES, remembered_as
from games.core.language.text.noun_phrases import Mention, NounPhrase, as_group, as_object
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import Scope
from games.core.language.text.unread import NotUnderstood, impossible
from games.core.language.text.wordings.players import only_you
from games.core.language.traversal import walk

wording = Wordings()


class Destination(NamedTuple):
    place: Literal[Location.PLAY, Location.HAND, Location.DECK, Location.GRAVEYARD, Location.EXILE]
    #: None means each card's owner.
    whose: Who | None = None
    position: Literal["shuffled", "top", "bottom"] = "shuffled"
    random_order: bool = False
    exhausted: bool = False


wording.same("into", "to|into|in|onto")
wording.same("owners", "its|their owner|owners 's")
wording.table("receiver", {"<owners>": None})
wording.table("in_order", {"in any order": False, "in [a] random order": True})
wording.table("end_of_deck", {"on [the] top of": "top", "on|at the bottom of": "bottom"})
wording.table("exhausted", {"exhausted|tapped": True})


@wording("receiver", "{owner:zone_owner}")
def receiver(scope: Scope, owner: NounPhrase) -> Who | None:
    if isinstance(owner.whose, phrases.Owner):
        if owner.whose != scope.actor:
            raise NotUnderstood("""Write "its owner's".""")
        return None
    return owner.whose or Ref.PLAYERS


@wording("destination", "[back] <into> {receiver} <hand>", place=Location.HAND)
@wording("destination", "<into> {receiver} <graveyard>", place=Location.GRAVEYARD)
@wording("destination", "<into> the <graveyard>", place=Location.GRAVEYARD, receiver=None)
@wording("deck_destination", "[back] into {receiver} <deck>", place=Location.DECK)
def pile(
    scope: Scope,
    place: Literal[Location.HAND, Location.DECK, Location.GRAVEYARD],
    receiver: Who | None,
) -> Destination:
    return Destination(place, receiver)


@wording("destination", "[back] {end_of_deck} {receiver} <deck> [{in_order}]")
@wording("destination", "back [on top] {in_order}", "[back] on top", end_of_deck="top")
@wording("destination", "on the bottom [{in_order}]", end_of_deck="bottom")
def deck_end(
    scope: Scope,
    end_of_deck: Literal["top", "bottom"],
    receiver: Who | None = None,
    in_order: bool = False,
) -> Destination:
    return Destination(Location.DECK, receiver, end_of_deck, in_order)


@wording(
    "into_play", "[directly|back] (<into>|on) <field> [{exhausted}] [under {receiver} control]"
)
@wording("into_play", "<into> <field> under {receiver} control {exhausted}")
@wording("into_play", "to life [with full (health|<defense>)]")
def into_play(scope: Scope, receiver: Who | None = None, exhausted: bool = False) -> Destination:
    if exhausted and "exhausted" not in scope.words.states:
        raise impossible("Nothing is exhausted in this game.")
    return Destination(Location.PLAY, receiver, exhausted=exhausted)


wording.same("destination", "{meaning:into_play}")


@wording("deed", "put|puts|return|returns|move|moves {moves!}")
def put(scope: Scope, moves: Later[Effects]) -> Effects:
    returning = scope.sentence.keys[moves.start - 1].startswith("return")
    return scope.within(moves, returning=returning)


@wording("moves", "{cards:mention!} {destination!} [(,|[,] and) {more:moves!}]")
@wording("deed", "shuffle|shuffles {cards:mention!} {destination:deck_destination!}")
def move(
    scope: Scope,
    cards: Later[Mention],
    destination: Later[Destination],
    more: Later[Effects] | None = None,
) -> Effects:
    moving = cards()
    if isinstance(moving, NounPhrase) and moving.types == () and not (moving.place or moving.pick):
        raise NotUnderstood("Say where the card comes from.")
    who = as_object(scope, moving)
    return (move_to(scope, who, destination()), *(more() if more else ()))


@wording("moves", "{cards:reference} from {owner} <graveyard> {destination!}")
def move_from_graveyard(
    scope: Scope, cards: Who, owner: NounPhrase, destination: Later[Destination]
) -> Effects:
    if scope.referent(cards).place is not Location.GRAVEYARD:
        raise impossible(f"A card's abilities do not work from the {scope.words.graveyard}.")
    return (move_to(scope, cards, destination()),)


def move_to(scope: Scope, who: Who, to: Destination, *, revealed: bool = False) -> MoveCards:
    if to.place is Location.PLAY and isinstance(who, Selector) and _has_no_type(who):
        no_spell = (phrases.NotFilter(phrases.OfType(each)) for each in scope.words.spells)
        who = replace(who, filters=(*no_spell, *who.filters))
    thing = scope.referent(who)
    types = scope.words.permanents if to.place is Location.PLAY else scope.words.types[:-1]
    scope.require_type(who, types, "be put there", in_play=False)
    if thing.place is to.place and to.place is not Location.DECK:
        whence = f' Say "from your {scope.words.graveyard}".' if to.place is Location.PLAY else ""
        raise impossible(f"The card is there already.{whence}")
    if who is Ref.THIS and scope.is_spell:
        raise impossible("This card goes to the graveyard when it has taken effect.")
    whose = _new_holder(scope, who, thing, to)
    scope.moved(who, to.place)
    if to.place is Location.PLAY:
        scope.memory = scope.memory.holding(Ref.THAT, replace(thing, place=Location.PLAY))
        scope.note(focus=(Ref.THIS if who is Ref.THIS else Ref.THAT,))
    scope.did_cards(who)
    if whose is None and remembered_as(who) is Ref.THAT and not thing.several:
        _remember_owner(scope)
    return MoveCards(who, to.place, whose, to.position, to.random_order, revealed, to.exhausted)


def _remember_owner(scope: Scope) -> None:
    """After "to its owner's hand", make the owner "that player" unless another already is."""
    if scope.memory.player is None and "owner" in scope.sentence.keys:
        scope.note(player=Referent(frozenset([PLAYER]), who=phrases.Owner(Ref.THAT)))


def _has_no_type(cards: Selector) -> bool:
    """Return whether the card is given only by name or kind, and so could be of any type."""
    names = [f for f in walk(cards.filters) if isinstance(f, phrases.HasName | phrases.OfKind)]
    return bool(names) and not cards.types and len(cards.filters) == 1


def _new_holder(scope: Scope, who: Who, thing: Referent, to: Destination) -> Who | None:
    """Return who gets the cards, or None if they go to their owners anyway."""
    if to.whose is None:
        yours = who is Ref.THAT_CARD and thing.whose is Ref.YOU
        stays_yours = yours and to.place in (Location.PLAY, Location.HAND, Location.DECK)
        return Ref.YOU if stays_yours else None
    parts = who.parts if isinstance(who, phrases.Both) else (who,)
    from_own_pile = all(
        isinstance(part, Selector)
        and part.place is not Location.PLAY
        and remembered_as(part.whose) == to.whose
        for part in parts
    )
    if from_own_pile:
        return None
    if to.place is Location.GRAVEYARD:
        if remembered_as(thing.whose) not in (Ref.PLAYERS, to.whose):
            raise impossible(f"A card goes to its owner's {scope.words.graveyard}.")
        return None
    if scope.referent(to.whose).several:
        raise impossible("A card cannot go to several players.")
    to_your_hand = scope.returning and (to.place, to.whose) == (Location.HAND, Ref.YOU)
    may_be_yours = who is not Ref.THAT_CARD and thing.whose is not Ref.OPPONENTS
    if to_your_hand and may_be_yours and not scope.words.one_opponent:
        return None
    return to.whose


@wording("deed", "mill|mills {count} [card|cards]")
def mill(scope: Scope, count: Amount) -> Effects:
    top = NounPhrase((), scope.take_actor(), Location.DECK, PickMode.TOP, count)
    return (move_to(scope, as_object(scope, top), Destination(Location.GRAVEYARD)),)


wording.same("shuffle", "[,] [and|then|and then] shuffle [your <deck>|it]")
wording.same("found", "(it|them|that card|those cards)")


_SEARCH = "search your <deck> for {phrase} [{revealed:shown}]"


@wording("deed", _SEARCH + " [<then>] put|add <found> {destination!} [<shuffle>]")
@wording("deed", _SEARCH + " <then> {destination:summoned!} [<shuffle>]")
@wording("deed", _SEARCH + " <shuffle> <then> put <found> {destination:on_top!}")
def search(
    scope: Scope, phrase: NounPhrase, destination: Later[Destination], revealed: bool = False
) -> Effects:
    only_you(scope)
    who = as_object(scope, phrase + NounPhrase(whose=Ref.YOU, place=Location.DECK))
    scope.note(searched=True)
    return (move_to(scope, who, destination(), revealed=revealed),)


wording.table("summoned", {"summon <found>": Destination(Location.PLAY)})
wording.table("shown", {"(,|[,] and) reveal <found>": True})
wording.table(
    "on_top", {"on top [of it|of your <deck>]": Destination(Location.DECK, position="top")}
)


@wording("deed", "shuffle|shuffles [{owner:zone_owner} <deck>]")
def shuffle(scope: Scope, owner: NounPhrase | None = None) -> Effects:
    who = (owner.whose or Ref.PLAYERS) if owner else scope.take_actor()
    return () if who is Ref.YOU and scope.memory.searched else (ShuffleDeck(who),)


@wording("deed", "look at {cards:mention!}", revealed=False)
@wording("deed", "reveal|reveals {cards:mention!}", revealed=True)
def look(scope: Scope, cards: Later[Mention], revealed: bool) -> Effects:
    if not revealed:
        only_you(scope)
    who = as_object(scope, cards())
    if (place := scope.referent(who).place) not in (*HIDDEN_PLACES, Location.LOOKED_AT):
        raise impossible("Those cards are in plain sight.")
    if place is not Location.LOOKED_AT and isinstance(who, Selector):
        scope.note(looked=place)
    return (Look(who, revealed),)


@wording("deed", "reveal cards from the top of your <deck> until you reveal <a> {description}")
def reveal_until(scope: Scope, description: NounPhrase) -> Effects:
    only_you(scope)
    like = as_group(scope, description)
    if not isinstance(like, Selector) or description.place or description.whose:
        raise NotUnderstood("Say what kind of card it is.")
    scope.remember(replace(like, pick=PickMode.CHOSEN, place=Location.DECK, whose=Ref.YOU))
    scope.note(looked=Location.DECK)
    return (RevealUntil(like),)


@wording("deed", "scry {size}")
def scry(scope: Scope, size: Amount) -> Effects:
    only_you(scope)
    return (Scry(size),)
