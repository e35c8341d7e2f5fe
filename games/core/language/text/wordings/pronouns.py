"""Wordings for pronouns and other references to something already named, or to the card itself."""

from collections.abc import Iterator, Sequence

from games.core.language.phrases import PLAYER, Controller, Location, Occurrence, Owner, Ref, Who
from games.core.language.text.antecedents import Referent
from games.core.language.text.nodes import remembered_as
from games.core.language.text.noun_phrases import Mention, as_object
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import Scope
from games.core.language.text.sentences import Sentence
from games.core.language.text.unread import impossible, unclear
from games.core.language.text.vocabulary import GameVocabulary
from games.core.language.text.wordings.terms import Noun

wording = Wordings()

#: The second party of a trigger, by a name that fits no other card.
_SECOND_PARTIES = {
    "the attack 's target": (Occurrence.ATTACKS,),
    "the (attacker|attacking <creature>)": (Occurrence.ATTACKED, Occurrence.DEFENDS),
    "that source": (Occurrence.DAMAGED, Occurrence.TARGETED),
    "the damaged (<noun>|card|target)": (Occurrence.DEALS_DAMAGE,),
    "the defeated <noun>": (Occurrence.DEFEATS,),
    "the other party": tuple(Occurrence),
}

wording.same("reference", "{meaning:this}", "{meaning:recalled}")
wording.same("that", "that", "the (chosen|sacrificed|destroyed|discarded|revealed|returned)")


wording.same("this_card", "(this [card]|~|<own_name>|<this_type>)")


@wording.scanner("this_type", "this")
def this_type(sentence: Sentence, start: int) -> Iterator[tuple[None, int]]:
    """Match "this creature" on a creature."""
    noun, words = sentence.keys[start + 1], sentence.context.words
    if _can_be_called(words, sentence.context.card_type, words.nouns.get(noun, (noun,))):
        yield None, start + 2


def _can_be_called(words: GameVocabulary, card_type: str, types: tuple[str, ...]) -> bool:
    """Return whether the noun fits: "this item" does on an armament, "this spell" does not."""
    alike = words.permanents if card_type in words.permanents else words.spells
    return not types or not {*types}.isdisjoint(alike)


@wording("this", "(this [card|one]|~|<own_name>)")
@wording("this", "this {noun}")
def this(scope: Scope, noun: Noun | None = None) -> Ref:
    if noun is None:
        return itself(scope, Ref.THIS)
    if noun.plural or PLAYER in noun.types:
        raise scope.no_antecedent("this")
    if noun.types == (scope.words.creature,) and scope.itself is Ref.WIELDER:
        return itself(scope, Ref.WIELDER)
    if not _can_be_called(scope.words, scope.card_type, noun.types):
        raise unclear(f'This card is no {noun.types[0]}. Write "this card".')
    return itself(scope, Ref.THIS)


def itself(scope: Scope, ref: Ref) -> Ref:
    if not (scope.counting and scope.memory.focus):
        scope.mention(ref)
    return ref


def implied_subject(scope: Scope, verb_at: int) -> Who:
    """Return the subject of a verb that has none: the last subject, or else this card."""
    carries_over = scope.sentence.keys[verb_at].endswith(("s", "'t")) or scope.subject_is_plural
    if scope.subject and carries_over:
        return _recall(scope, [scope.subject], "it")
    if scope.is_spell or (scope.static and scope.sentence.keys[verb_at - 1] == "and"):
        raise unclear("The sentence does not say who or what it speaks of.")
    return itself(scope, scope.itself)


@wording("recalled", "himself|herself")
def himself(scope: Scope) -> Ref:
    if scope.is_spell or scope.dealer_is_named or scope.actor is not Ref.YOU:
        raise scope.no_antecedent("himself")
    return itself(scope, Ref.THIS)


@wording("recalled", "it")
def it(scope: Scope) -> Who:
    in_amount: list[Who] = [scope.dealing] if scope.dealing else []
    if scope.each and PLAYER not in scope.each.types:
        in_amount.append(_each(scope))
    if in_amount:
        return scope.choose(in_amount)
    who = _last_card(scope)
    if who in (Ref.THIS, Ref.WIELDER) and _could_be_what_was_asked_for(scope):
        raise unclear('"It" could be this card, or the one that the condition asks for.')
    return who


def _could_be_what_was_asked_for(scope: Scope) -> bool:
    """Return whether "it" could be the condition's card: "if they have a Demon, destroy it"."""
    if (asked := scope.counted) is None or not scope.words.creature:
        return False
    sentence = scope.sentence
    named = sentence.own_names or {"this", "~", "wielder", "equipped"} & {*sentence.keys}
    return not named or (asked.place is Location.PLAY and asked.whose is not Ref.YOU)


def _last_card(scope: Scope) -> Who:
    memory = scope.memory
    options = [ref for ref in memory.focus if not scope.referent(ref).several]
    untouched = not (memory.focus or memory.that or memory.that_card or memory.after_manual)
    alone = scope.continuing or scope.draft.open is None
    if untouched and alone and scope.words.implies_this and not scope.is_spell:
        return scope.itself
    return _recall(scope, options, "it")


@wording("recalled", "(them|they|each of them|both of them)")
def them(scope: Scope) -> Who:
    if scope.each and PLAYER not in scope.each.types:
        return _each(scope)
    options: list[Who] = [ref for ref in scope.memory.focus if scope.referent(ref).several]
    if not options and scope.memory.player:
        return that_player(scope)
    return _recall(scope, options, "them")


@wording("recalled", "<that> {noun} [card]", "[each of] those {noun} [cards]")
@wording("recalled", "<that> {kind}", "[each of] those {kind}")
@wording("recalled", "that target", "<that> card in play", "the target", noun=Noun((), False))
@wording("recalled", "[each of] those (targets|cards in play)", noun=Noun((), True))
def that_noun(scope: Scope, noun: Noun | None = None, kind: tuple[str, bool] = ("", False)) -> Who:
    noun = noun or Noun((scope.words.creature,), kind[1])
    if noun.types == (PLAYER,):
        return that_player(scope)

    def fits(thing: Referent | None) -> bool:
        if thing is None or (thing.several and not noun.plural):
            return False
        return not noun.types or thing.types.issubset(noun.types)

    memory = scope.memory
    if scope.each and scope.each.types != {PLAYER} and fits(Referent(scope.each.types)):
        return _each(scope)
    options = [Ref.THAT] * fits(memory.that)
    if not (options and memory.that and memory.that.origin != "trigger"):
        party = memory.other_party
        options += [Ref.OTHER_PARTY] * bool(party and party.origin != "implied" and fits(party))
    if not options and noun.types and fits(memory.that_card):
        options = [Ref.THAT_CARD]
    return _recall(scope, options, f"that {' or '.join(noun.types) or 'target'}")


@wording("recalled", "(<that> card|the card)", several=False)
@wording("recalled", "([each of] those|the revealed) cards", several=True)
def that_card(scope: Scope, several: bool) -> Who:
    memory = scope.memory
    if scope.each and PLAYER not in scope.each.types:
        return _each(scope)
    options = [Ref.THAT_CARD] * bool(memory.that_card)
    has_left = memory.that and memory.that.place is not Location.PLAY
    if memory.that and (not options or (memory.focus == (Ref.THAT,) and has_left)):
        options.append(Ref.THAT)
    fitting = [ref for ref in options if several or not scope.referent(ref).several]
    return _recall(scope, fitting, "that card")


@wording("recalled", "the (rest [of the cards|of the revealed cards|of them]|other|others)")
def the_rest(scope: Scope) -> Ref:
    if not scope.memory.looked:
        raise scope.no_antecedent("the rest")
    return Ref.THE_REST


def second_party(scope: Scope, after: tuple[Occurrence, ...]) -> Ref:
    if scope.memory.occurrence not in after or scope.memory.other_party is None:
        raise unclear("The trigger has no such second party.")
    return Ref.OTHER_PARTY


@wording("known_player", "the damaged player")
def damaged_player(scope: Scope) -> Ref:
    party = second_party(scope, (Occurrence.DEALS_DAMAGE,))
    scope.require_type(party, [PLAYER], "be the damaged player")
    return party


for _pattern, _after in _SECOND_PARTIES.items():
    wording("recalled", _pattern, after=_after)(second_party)


@wording("known_player", "that opponent", "(he or she|him or her)")
def that_player(scope: Scope) -> Who:
    memory = scope.memory
    if scope.each and scope.each.types == {PLAYER}:
        return Ref.EACH
    if scope.each and PLAYER in scope.each.types and scope.words.legal_target:
        return Controller(Ref.EACH)
    if memory.player is None or memory.player.several:
        raise scope.no_antecedent("that player")
    return _recall(scope, [memory.player.who], "that player")


def they(scope: Scope) -> Who:
    """Return the player who acts, or else the last player named."""
    if scope.actor is not Ref.YOU and not (scope.each and PLAYER in scope.each.types):
        if scope.counting and scope.words.are_several(scope.actor):
            raise impossible("That cannot be counted for each player apart.")
        return remembered_as(scope.actor) if scope.counting else scope.take_actor()
    return that_player(scope)


@wording("known_player", "the other player|players")
@wording("known_player", "each player other than that player")
def other_players(scope: Scope) -> Ref:
    if scope.memory.player is None or scope.memory.player.who is not Ref.THAT_PLAYER:
        raise scope.no_antecedent("the other player")
    return Ref.OTHER_PLAYERS


@wording("known_player", "[the] defending player")
def defending_player(scope: Scope) -> Who:
    return Controller(second_party(scope, (Occurrence.ATTACKS,)))


@wording("known_player", "{cards:plain_holder} controller|controllers", role=Controller)
@wording("known_player", "{cards:plain_holder} owner|owners", role=Owner)
@wording("known_player", "the controller of {cards:mention}", role=Controller)
@wording("known_player", "the owner of {cards:mention}", role=Owner)
def player_of(scope: Scope, cards: Mention, role: type[Controller | Owner]) -> Who:
    of = scope.within(lambda: as_object(scope, cards), counting=True)
    thing = scope.referent(of)
    if thing.types == {PLAYER} or (of is Ref.THAT and thing.origin == "made"):
        raise scope.no_antecedent(f"its {role.__name__.lower()}")
    if not scope.counting:
        scope.note(player=Referent(frozenset([PLAYER]), several=thing.several, who=role(of)))
    return role(of)


wording.same("holder", "{meaning:reference} 's", "{meaning:phrase} 's", "{meaning:possessive}")
wording.same(
    "plain_holder", "{meaning:reference} 's", "{meaning:targeted} 's", "{meaning:possessive}"
)
wording("possessive", "its")(it)
wording("possessive", "their")(them)


def _each(scope: Scope) -> Ref:
    if scope.its_is_unclear:
        raise unclear('"Its" could mean either card.')
    return Ref.EACH


def _recall(scope: Scope, options: Sequence[Who], word: str) -> Who:
    if not options:
        raise scope.no_antecedent(word)
    who = scope.choose(options)
    if isinstance(who, Controller | Owner) and isinstance(who.of, Ref):
        scope.recalled.add(who.of)
    if who not in (Ref.THIS, Ref.WIELDER):
        scope.recalled.add(who)
    scope.needs_branch |= who in scope.memory.conditional
    return who
