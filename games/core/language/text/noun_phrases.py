"""Turns a noun phrase into a selector, according to its role in the sentence."""

from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from games.core.language import phrases
from games.core.language.phrases import PLAYER, Filter, Location, PickMode, Ref, Selector, Stat, Who
from games.core.language.program import Choose
from games.core.language.text.antecedents import Referent
from games.core.language.text.nodes import HIDDEN_PLACES, remembered_as
from games.core.language.text.scope import Scope
from games.core.language.text.unread import NotUnderstood, impossible, unclear
from games.core.language.traversal import walk

UNREACHABLE = (Location.DIED, Location.DIED_THIS_TURN, Location.COLLECTION)
_FILTER_ORDER = (
    phrases.InState,
    phrases.OfType,
    phrases.OfKind,
    phrases.HasName,
    phrases.HasKeyword,
    phrases.HasCounter,
    phrases.WieldedBy,
)


class NounPhrase(Struct, frozen=True):
    """What some words say about cards or players. A field is None if the words do not say."""

    types: tuple[str, ...] | None = None
    whose: Who | None = None
    place: Location | None = None
    pick: PickMode | None = None
    count: phrases.Amount | None = None
    ranked_by: Stat | None = None
    filters: tuple[Filter, ...] = ()
    plural: bool = False
    up_to: bool = False
    other: bool = False
    per_player: bool = False
    ladder: bool = False
    #: The only noun is a kind, which may be its own plural.
    only_kind: bool = False
    #: "An entity card" is never in play, unless the phrase says so.
    says_card: bool = False

    def __add__(self, more: "NounPhrase") -> "NounPhrase":
        said = {}
        for name in self.__struct_fields__:
            value = getattr(more, name)
            if value is None or value is False or (name == "filters" and not value):
                continue
            earlier = getattr(self, name)
            if name == "filters":
                value = earlier + value
            elif earlier is not None and earlier is not False and earlier != value:
                raise NotUnderstood("The phrase says two things that cannot both hold.")
            said[name] = value
        return replace(self, **said)


#: A noun phrase whose role is not known yet. A tuple is several joined by "and".
Mention: TypeAlias = NounPhrase | Who | tuple["Mention", ...]


def as_object(scope: Scope, mention: Mention, *, copied: bool = False) -> Who:
    """Return the phrase as an effect's subject or object, which the ability then remembers."""
    if isinstance(mention, tuple):
        return _both(scope, mention)
    if not isinstance(mention, NounPhrase):
        return mention
    if mention.place in UNREACHABLE and not copied:
        raise impossible("Those cards can only be counted or copied.")
    who = _picked(scope, mention)
    if not isinstance(who, Selector):
        if not scope.counting and who is not Ref.YOU:
            several = scope.words.are_several(who)
            scope.note(player=Referent(frozenset([PLAYER]), several=several, who=who))
        return who
    if who.pick is PickMode.TARGET and (scope.hoisting or scope.counting):
        return hoist(scope, who)
    if not scope.static and not scope.counting:
        scope.remember(who)
    return who


def hoist(scope: Scope, selector: Selector) -> Who:
    """Move the pick ahead of the clause, and return the reference to what was picked."""
    ref = remembered_as(selector)
    if ref in scope.recalled or any(Choose(selector) == each for each in scope.hoisted):
        raise unclear("The sentence speaks of two cards at once. Write it as two.")
    scope.remember(selector)
    scope.recalled.add(ref)
    scope.hoisted.append(Choose(selector))
    scope.after_hoisting = scope.memory
    scope.picks -= 1
    return ref


def as_group(scope: Scope, mention: Mention) -> Who:
    """Return the phrase as everything that fits, for a count, a trigger or a static rule."""
    if isinstance(mention, tuple):
        return phrases.Both(tuple(as_group(scope, part) for part in mention))
    if not isinstance(mention, NounPhrase):
        return mention
    if mention.pick is PickMode.TARGET:
        return scope.within(lambda: as_object(scope, mention), hoisting=True)
    if mention.pick not in (None, PickMode.ALL) or mention.count not in (None, 1) or mention.up_to:
        raise NotUnderstood("Nothing can be picked here: speak of all that fit.")
    return _selector(scope, replace(mention, count=None), PickMode.ALL)


def without_players(scope: Scope, mention: Mention) -> Mention:
    """Remove players from the phrase, in a game where players never fight."""
    if not scope.words.idle_players or not isinstance(mention, NounPhrase):
        return mention
    cards = tuple(kind for kind in mention.types or () if kind != PLAYER)
    return replace(mention, types=cards) if cards else mention


def chooser_among(scope: Scope, whose: Who) -> Ref:
    """Return who picks, when players pick among their own cards."""
    ref = remembered_as(whose)
    return ref if ref is Ref.YOU or ref is Ref.THAT_PLAYER else Ref.EACH


def _both(scope: Scope, mentions: tuple[Mention, ...]) -> Who:
    if scope.hoisting and any(isinstance(part, NounPhrase) for part in mentions):
        raise unclear("The sentence speaks of two cards at once. Write it as two.")
    both = phrases.Both(tuple(as_object(scope, part) for part in mentions))
    if not scope.static and any(isinstance(part, Selector) for part in both.parts):
        scope.remember(both)
    return both


def _picked(scope: Scope, phrase: NounPhrase) -> Who:
    if scope.paying and phrase.count is not None:
        phrase = replace(phrase, whose=phrase.whose or Ref.YOU, pick=phrase.pick or PickMode.CHOSEN)
    if phrase.says_card and phrase.place is None and not scope.static:
        raise unclear('Say where the card is, as in "in play" or "in your hand".')
    pick = phrase.pick or _usual_pick(scope, phrase)
    if pick is PickMode.TARGET:
        if phrase.types == (PLAYER,) and phrase.whose is Ref.OPPONENTS and scope.words.one_opponent:
            return Ref.OPPONENTS
        if phrase.place in (*HIDDEN_PLACES, Location.LOOKED_AT):
            raise impossible("A hidden card cannot be a target.")
        if scope.looping or phrase.per_player:
            raise impossible("A target cannot be chosen over again for each of several.")
    if pick is not PickMode.ALL and scope.static:
        raise NotUnderstood("Say when this happens: a standing rule picks nothing.")
    if pick is not PickMode.ALL and phrase.plural and phrase.count is None:
        raise unclear("The phrase does not say how many.")
    unseen = pick is PickMode.CHOSEN and phrase.pick is None and phrase.place in HIDDEN_PLACES
    if unseen and remembered_as(phrase.whose or Ref.PLAYERS) != remembered_as(scope.actor):
        raise unclear('Say who picks a hidden card: "a random card" or "of your choice".')
    who = _selector(scope, phrase, pick)
    if isinstance(who, Selector) and pick is PickMode.CHOSEN and scope.actor is not Ref.YOU:
        if remembered_as(who.whose) != remembered_as(scope.actor):
            raise impossible("Another player can choose only among their own cards.")
        return replace(who, chooser=chooser_among(scope, who.whose))
    return who


def _usual_pick(scope: Scope, phrase: NounPhrase) -> PickMode:
    if phrase.count is None:
        never_one = scope.static and not scope.words.creature
        if phrase.plural or never_one or (phrase.only_kind and not scope.words.implies_targets):
            return PickMode.ALL
        if not scope.words.implies_targets:
            raise unclear('Say which: "this", "target" or "each".')
    if phrase.place in UNREACHABLE:
        return PickMode.CHOSEN
    if phrase.place in (*HIDDEN_PLACES, Location.LOOKED_AT) or scope.actor is not Ref.YOU:
        return PickMode.CHOSEN
    just_filled = _has_just_filled(scope, phrase.place or Location.PLAY)
    return PickMode.CHOSEN if just_filled else PickMode.TARGET


def _has_just_filled(scope: Scope, place: Location) -> bool:
    """Return whether the ability puts cards there. A target is chosen too early to be one."""
    origin = "made" if place is Location.PLAY else "picked"
    things = (scope.memory.that, scope.memory.that_card)
    return any(thing and (thing.place, thing.origin) == (place, origin) for thing in things)


def _selector(scope: Scope, phrase: NounPhrase, pick: PickMode) -> Who:
    types, whose = phrase.types or (), phrase.whose or Ref.PLAYERS
    place, filters = phrase.place or Location.PLAY, phrase.filters
    if phrase.other and types == (PLAYER,):
        whose = Ref.NOT_YOU
    elif phrase.other:
        filters += (phrases.Except(_other_than(scope, phrase)),)
    if PLAYER in types:
        if place is not Location.PLAY or not all(map(_fits_players, filters)):
            raise impossible("A player cannot be described in that way.")
        if types == (PLAYER,) and pick is PickMode.ALL and not filters:
            return whose
    mixed = len(types) > 1 and not {*types} <= {*scope.words.damageable}
    if mixed and any(map(_is_for_fighters, filters)):
        raise unclear("The description fits only some of those types of card.")
    if len(filters) > 1:
        filters = tuple(sorted(dict.fromkeys(filters), key=_filter_rank))
    several = pick not in (PickMode.ALL, PickMode.TOP) and scope.words.are_several(whose)
    count = 1 if phrase.count is None else phrase.count
    if count == 0 or (pick is PickMode.ALL and count != 1):
        raise unclear("The phrase does not say how many.")
    return Selector(
        pick, types, whose, filters, place, count, phrase.up_to, phrase.per_player and several,
        ranked_by=phrase.ranked_by, ladder=phrase.ladder,
    )  # fmt: skip


def _other_than(scope: Scope, phrase: NounPhrase) -> Ref:
    """Return what "other" leaves out: this card or the last one named, whichever could fit."""
    if scope.memory.after_manual and not scope.memory.that:
        raise scope.no_antecedent("other")

    def could_take(thing: Referent) -> bool:
        enemies = (Ref.OPPONENTS, Ref.NOT_YOU)
        apart = (thing.whose is Ref.YOU and phrase.whose in enemies) or (
            thing.whose in enemies and phrase.whose is Ref.YOU
        )
        return not apart and not (phrase.types and thing.types.isdisjoint(phrase.types))

    itself = scope.itself if scope.words.wielded not in (phrase.types or ()) else Ref.THIS
    that, party = scope.memory.that, scope.memory.other_party
    if that is None and party and could_take(party) and phrase.place in (None, Location.PLAY):
        if not could_take(scope.referent(itself)) and phrase.whose is Ref.OPPONENTS:
            return Ref.OTHER_PARTY
        if party.origin != "implied" and phrase.whose is not Ref.YOU:
            raise unclear('"Other" could leave out either card. Write "other than this card".')
    if that is None and phrase.whose is Ref.OPPONENTS and scope.words.creature:
        raise scope.no_antecedent("other")
    if that is None or (phrase.place or Location.PLAY) is not that.place or not could_take(that):
        return itself
    if not scope.is_spell and could_take(scope.referent(itself)):
        raise unclear('"Other" could leave out either card. Write "other than this card".')
    scope.needs_branch |= Ref.THAT in scope.memory.conditional
    return Ref.THAT


def _is_for_fighters(test: Filter) -> bool:
    """Return whether the filter asks for something that an item or a spell never has."""
    return any(
        isinstance(part, phrases.HasKeyword)
        or (isinstance(part, phrases.Compared) and part.stat is not Stat.COST)
        or (isinstance(part, phrases.InState) and part.state not in ("exhausted", "ready", "token"))
        for part in walk(test)
    )


def _fits_players(test: Filter) -> bool:
    if isinstance(test, phrases.NotFilter):
        test = test.filter
    return isinstance(test, phrases.Except) or test == phrases.InState("damaged")


def _filter_rank(test: Filter) -> int:
    if isinstance(test, phrases.Except):
        return len(_FILTER_ORDER) + 2 * isinstance(test.who, Selector)
    while isinstance(test, phrases.NotFilter | phrases.AnyFilter):
        test = test.filter if isinstance(test, phrases.NotFilter) else test.filters[0]
    kind = type(test)
    return _FILTER_ORDER.index(kind) if kind in _FILTER_ORDER else len(_FILTER_ORDER) + 1
