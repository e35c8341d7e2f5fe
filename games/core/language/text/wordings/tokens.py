"""Wordings for tokens, copies and transformations."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from games.core.language import program
from games.core.language.phrases import Amount, FreeRoom, Location, PickMode, Ref, Selector, Who
from games.core.language.program import Blueprint, CopyOf, Effects, TokenSpec
from games.core.language.text.antecedents import Referent
from games.core.language.text.known_words import singular
from games.core.language.text.matcher import Later
from games.core.language.text.nodes import HIDDEN_PLACES
from games.core.language.text.noun_phrases import UNREACHABLE, Mention, NounPhrase, as_object
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import Scope
from games.core.language.text.sentences import keys_of
from games.core.language.text.unread import NotUnderstood, impossible
from games.core.language.text.wordings.amounts import scaled
from games.core.language.text.wordings.moves import Destination, move_to
from games.core.language.text.wordings.pronouns import it
from games.core.language.traversal import walk

wording = Wordings()


class NewCards(NamedTuple):
    what: Blueprint
    number: Amount = 1
    exhausted: bool = False


wording.same("token_noun", "(<creature> [token|tokens]|token|tokens)")
wording.table("noun_follows", {"<token_noun>": True})
wording.same("token_keywords", "with {meaning:keywords}")
wording.same("called", "named {meaning:name}")


_TOKEN = "{attack:number} / {defense:number} [{words:token_name}]"


@wording("token", _TOKEN + " [{noun_follows}] [{called}] [{token_keywords}]")
@wording("token", _TOKEN + " <token_noun> {token_keywords} {called}")
def token(
    scope: Scope,
    attack: int,
    defense: int,
    words: str = "",
    noun_follows: bool = False,
    called: str = "",
    token_keywords: tuple[str, ...] = (),
) -> TokenSpec:
    if not defense:
        raise impossible("A token needs a defense of 1 or more.")
    if scope.making_several and not noun_follows and not called:
        words = _singular_name(scope, words)
    if scope.sentence.context.known is None:
        kinds = list(keys_of(words))
    else:
        keys = keys_of(f"{words} {called}")
        kinds = [kind for key in keys if (kind := scope.sentence.kind_of(key))]
    return TokenSpec(called or words, attack, defense, token_keywords, tuple(dict.fromkeys(kinds)))


def _singular_name(scope: Scope, name: str) -> str:
    start, space, last = name.rpartition(" ")
    kind = scope.sentence.kind_of(last.lower()) if last else None
    one = kind if kind and len(kind) <= len(last) else singular(last.lower())
    return start + space + (last[: len(one)] if last.lower().startswith(one) else one.capitalize())


wording.same(
    "card_name",
    "{meaning:quoted_name}",
    "{meaning:known_name} [card|cards]",
    # A single quotation mark has the key of an apostrophe.
    "'s {meaning:known_name} 's [card|cards|spell|spells]",
)
wording.same("blueprint", "{meaning:token}")
wording.same(
    "copy", "[exact] copy|copies", "token|tokens (that 's|that is|that are) [<a>] copy|copies"
)


@wording("blueprint", "{card_name}", "<copy> of {card_name}", "card|cards named {card_name:name}")
def card_named(scope: Scope, card_name: str) -> Blueprint:
    return program.CardNamed(card_name)


@wording("blueprint", "<copy> [of {original:one_mention!}]")
def copy_of(scope: Scope, original: Later[Mention] | None = None) -> Blueprint:
    if original and original.start in scope.sentence.own_names:
        return program.CardNamed(scope.sentence.context.name)
    return _copies(scope, original() if original else it(scope))


def _copies(scope: Scope, original: Mention) -> CopyOf:
    if isinstance(original, NounPhrase) and original.pick is None and original.count is not None:
        unseen = original.place in HIDDEN_PLACES and original.whose is not Ref.YOU
        original = replace(original, pick=PickMode.RANDOM if unseen else None)
    who = scope.within(lambda: as_object(scope, original, copied=True), actor=Ref.YOU)
    scope.require_type(who, scope.words.types[:-1], "be copied", in_play=False)
    if (
        isinstance(who, Selector)
        and who.place is Location.COLLECTION
        and who.pick is not PickMode.RANDOM
    ):
        raise impossible("A card of the collection can only be picked at random.")
    return CopyOf(who)


@wording("batch", "{count:size} [{exhausted}] {blueprint!}")
@wording("batch", "{blueprint:lone_name!}", count=1)
def batch(
    scope: Scope, count: Amount, blueprint: Later[Blueprint], exhausted: bool = False
) -> NewCards:
    return NewCards(scope.within(blueprint, making_several=count != 1), count, exhausted)


wording("lone_name", "{card_name}")(card_named)


@wording("batch", "{phrase}")
def from_outside_game(scope: Scope, phrase: NounPhrase) -> NewCards:
    """Read "a random Beast" as any in the hall, and "a creature that died" as a copy of one."""
    if phrase.place is None and phrase.whose is None and phrase.pick is PickMode.RANDOM:
        phrase = replace(phrase, place=Location.COLLECTION)
    if phrase.place not in UNREACHABLE:
        raise NotUnderstood('Say "a random ...", "a copy of ..." or where the card comes from.')
    if phrase.count is None and phrase.plural and scope.transforming:
        phrase = replace(phrase, plural=False)
    if phrase.count is not None:
        phrase = replace(phrase, count=scaled(scope, phrase.count))
    return NewCards(_copies(scope, phrase))


wording.several("batches", "batch", "(,|[,] and)")
wording.same("summons", "summon|summons|create|creates|resummon|resurrect")


@wording("deed", "resummon|resurrect {cards:reference}")
def resummon(scope: Scope, cards: Who) -> Effects:
    return (move_to(scope, cards, Destination(Location.PLAY)),)


@wording("deed", "<summons> {batches!} [for {player}]")
def summon(
    scope: Scope, batches: Later[tuple[NewCards, ...]], player: Mention | None = None
) -> Effects:
    whose = as_object(scope, player) if player else scope.take_actor()
    return _create(scope, batches(), Destination(Location.PLAY, whose))


@wording("order", "summon|create {count:number} [of them]")
def summon_instead(scope: Scope, count: int) -> Effects:
    if not isinstance(scope.replaced, program.Create) or scope.replaced.to is not Location.PLAY:
        raise NotUnderstood("Say what is summoned.")
    return (replace(scope.replaced, count=count),)


@wording("deed", "summon {blueprint!} until your side [of <field>] is full")
@wording("deed", "fill your (side [of <field>]|board) with {blueprint!}")
def fill(scope: Scope, blueprint: Later[Blueprint]) -> Effects:
    if not scope.words.one_opponent:
        raise impossible("A side holds any number of cards in this game.")
    return _create(scope, (batch(scope, FreeRoom(), blueprint),), Destination(Location.PLAY))


@wording("deed", "summon|summons {phrase}")
def summon_from_pile(scope: Scope, phrase: NounPhrase) -> Effects:
    if phrase.place not in (*HIDDEN_PLACES, Location.GRAVEYARD):
        raise NotUnderstood('Say "a random ...", "a copy of ..." or where the card comes from.')
    return (move_to(scope, as_object(scope, phrase), Destination(Location.PLAY, scope.actor)),)


@wording("deed", "put|puts|add|adds {batches} {destination}")
@wording("deed", "shuffle|shuffles {batches} {destination:deck_destination}")
def put_new(scope: Scope, batches: tuple[NewCards, ...], destination: Destination) -> Effects:
    return _create(scope, batches, destination)


@wording("order", "give {player} {batches!}")
def give_new(scope: Scope, player: Mention, batches: Later[tuple[NewCards, ...]]) -> Effects:
    """Read "give a player a card", which goes to that player's hand."""
    to = Destination(Location.HAND, as_object(scope, player))
    return _create(scope, batches(), to)


@wording("deed", "gain|gains|get|gets <a> <copy> of {original:recalled}")
def gain_copy(scope: Scope, original: Who) -> Effects:
    if original is not Ref.THAT_CARD:
        raise NotUnderstood('Say where the copy goes: "summon" or "add to your hand".')
    to = Destination(Location.HAND, scope.take_actor())
    return _create(scope, (NewCards(_copies(scope, original)),), to)


@wording("deed", "copy {original:one_mention} and put|add <found> {destination}")
def copy_and_put(scope: Scope, original: Mention, destination: Destination) -> Effects:
    return _create(scope, (NewCards(_copies(scope, original)),), destination)


def _create(scope: Scope, batches: tuple[NewCards, ...], to: Destination) -> Effects:
    place: Literal[Location.PLAY, Location.HAND, Location.DECK]
    if to.place is Location.GRAVEYARD or to.place is Location.EXILE or to.position != "shuffled":
        raise impossible("A new card goes into play, into a hand, or is shuffled into a deck.")
    place, whose = to.place, to.whose or scope.take_actor()
    if to.whose is None and place is not Location.PLAY:
        raise NotUnderstood("Say whose hand or deck it goes to.")
    if len(batches) > 1 and isinstance(whose, Selector):
        raise NotUnderstood("Choose the player first, in a sentence of its own.")
    for what, count, _ in batches:
        if isinstance(what, TokenSpec) and place is not Location.PLAY:
            raise impossible("A token can only be made in play.")
        thing = _made_from(scope, what, place)
        several = thing.several or count != 1 or scope.referent(whose).several
    if isinstance(what, CopyOf) and isinstance(what.who, Selector):
        scope.forget(Ref.THAT, Ref.THAT_CARD)
    scope.note(focus=())
    scope.did_amount("")
    scope.made(replace(thing, several=several, whose=whose))
    if len(batches) > 1:
        scope.forget(Ref.THAT, Ref.THAT_CARD)
    apart = scope.referent(whose).several and any(_is_left_to_chance(each.what) for each in batches)
    effects = tuple(
        program.Create(
            what, count, place, Ref.THAT_PLAYER if apart else whose, exhausted or to.exhausted
        )
        for what, count, exhausted in batches
    )
    if not apart:
        return effects
    scope.forget(Ref.THAT, Ref.THAT_CARD, Ref.THAT_PLAYER)
    return (program.ForEach(whose, effects),)


def _is_left_to_chance(what: Blueprint) -> bool:
    """Return whether the card is random, and so is picked anew for each player or card."""
    source = what.who if isinstance(what, CopyOf) else None
    return isinstance(source, Selector) and source.pick is PickMode.RANDOM


def _made_from(scope: Scope, what: Blueprint, place: Location) -> Referent:
    words = scope.words
    if not isinstance(what, CopyOf):
        in_play = isinstance(what, TokenSpec) or place is Location.PLAY
        types = [words.creature] if in_play else words.types[:-1]
        return Referent(frozenset(types), place, origin="made")
    if place is Location.PLAY:
        scope.require_type(what.who, words.permanents, "be put into play", in_play=False)
    return replace(scope.referent(what.who), place=place, origin="made")


@wording("order", "transform|turn [{cards:mention}] into {batch!}")
@wording("order", "replace {cards:mention} with {batch!}")
@wording("clause", "[{cards:mention}] become|becomes {batch:one_copy!}")
def transform(scope: Scope, batch: Later[NewCards], cards: Mention = Ref.THIS) -> Effects:
    who = as_object(scope, cards)
    has_died = who is Ref.THIS and scope.memory.own_place is Location.GRAVEYARD
    if has_died and "replace" in scope.sentence.keys:
        return _create(scope, (batch(),), Destination(Location.PLAY))
    scope.require_type(who, [scope.words.creature], "be transformed")
    before, several = scope.memory, scope.referent(who).several
    if several and before.that:
        scope.note(that=replace(before.that, several=False))
    into = scope.within(batch, transforming=True)
    if into.number != 1 or into.exhausted or _made_from(scope, into.what, Location.PLAY).several:
        raise impossible("A card is transformed into one other.")
    scope.memory = before
    if isinstance(into.what, CopyOf) and isinstance(into.what.who, Selector):
        scope.memory = before.forgetting(frozenset([Ref.THAT, Ref.THAT_CARD]))
    one_by_one = Ref.THAT in walk(into.what) or (several and _is_left_to_chance(into.what))
    if not one_by_one or not (several or isinstance(who, Selector)):
        return (program.Transform(who, into.what),)
    each = program.Transform(Ref.THAT, into.what)
    return (program.ForEach(who, (each,)),) if several else (program.Choose(who), each)


@wording("one_copy", "<a> <copy> of {original:one_mention!}")
def one_copy(scope: Scope, original: Later[Mention]) -> NewCards:
    return NewCards(copy_of(scope, original))


@wording("batch", "{blueprint:token!}")
def plural_tokens(scope: Scope, blueprint: Later[Blueprint]) -> NewCards:
    """Read the end of "Transform all creatures into 1/1 Toads"."""
    if scope.sentence.keys[blueprint.start - 1] != "into":
        raise NotUnderstood("Say how many.")
    return NewCards(scope.within(blueprint, making_several=True))


@wording("mode", "{batch!}")
def another_form(scope: Scope, batch: Later[NewCards]) -> Effects:
    """Read the end of "transform into a 4/1; or a 1/4"."""
    match scope.last_mode:
        case (program.Transform(Ref.THIS),):
            return transform(scope, batch)
        case (program.Create(to=Location.PLAY, whose=Ref.YOU),):
            return _create(scope, (batch(),), Destination(Location.PLAY))
    raise NotUnderstood("The mode does not say what is done.")
