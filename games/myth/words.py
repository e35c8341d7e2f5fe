"""MYTH's part of the card language."""

from collections.abc import Iterator

from msgspec.structs import replace

from games.core.language import phrases
from games.core.language import program as g
from games.core.language.phrases import Condition, Location, PickMode, Ref, Selector, Stat, Who
from games.core.language.program import Ability, Effects, GameVerb, MoveCards, OnPlay
from games.core.language.text import Language, NotUnderstood, singular
from games.core.language.text.matcher import Later
from games.core.language.text.noun_phrases import Mention, NounPhrase, as_group
from games.core.language.text.patterns import Wordings
from games.core.language.text.printing.abilities import AbilityWriter
from games.core.language.text.scope import CardDraft, Scope
from games.core.language.text.sentences import CAPITAL, Sentence
from games.core.language.text.unread import impossible
from games.core.language.text.vocabulary import GameVocabulary
from games.core.language.text.wordings.abilities import plain_sentence, with_ability
from games.core.language.text.wordings.amounts import Bound
from games.core.language.text.wordings.changes import Changes, Predicate, add, is_changed
from games.core.language.text.wordings.conditions import SOME, there_are
from games.core.language.text.wordings.steps import Build, conditional
from games.core.language.text.wordings.terms import Signed, capitals_end, known_name
from games.core.language.traversal import walk

CHARACTERS = ("attack", "defense", "hybrid")
LEADER = "leader"
_QUANTIFIERS = ("a", "an", "each", "every", "all", "another", "other", "no", "any")
_SIDES = {
    Ref.YOU: "in your holder",
    Ref.TEAM: "on your team",
    Ref.OPPONENTS: "on the other team",
    Ref.PLAYERS: "in play",
}
_POWERS = {
    "sacrifice": "Remove one card of your team and one card of the other team.",
    "double": "Double the defense of one card in play.",
    "swap": "Attack cards count as defense, and the reverse.",
}
_SUPPORTED_NODES = (
    g.Aura, g.Add, g.GiveKeyword, Selector, phrases.Compare, phrases.Count, phrases.RoundNumber,
    phrases.Except, phrases.HasName, phrases.OfType, phrases.OfKind, phrases.NotFilter,
    phrases.AnyFilter, phrases.Compared, phrases.Arithmetic, phrases.And, phrases.Or,
    phrases.Unless, phrases.Both,
)  # fmt: skip

wording = Wordings()
wording.table("quality", {kind: phrases.OfType(kind) for kind in CHARACTERS})
wording.table("head", {"hybrids": NounPhrase((), filters=(phrases.OfType("hybrid"),), plural=True)})
wording.table("head", {"hybrid": NounPhrase((), filters=(phrases.OfType("hybrid"),))})
wording.table("head", {"allies": NounPhrase((), Ref.TEAM, plural=True, other=True)})
wording.table("head", {"ally": NounPhrase((), Ref.TEAM, other=True)})
wording.table(
    "detail",
    {
        "in your [card] holder": NounPhrase(whose=Ref.YOU),
        "on|of your team": NounPhrase(whose=Ref.TEAM),
        "on|of the other|opposing|enemy team": NounPhrase(whose=Ref.OPPONENTS),
        "on (both teams|either team)": NounPhrase(whose=Ref.PLAYERS),
    },
)
wording.table("term", {"the (round number|number of the round)": phrases.RoundNumber()})
wording.table("round", {"first": 1, "second": 2, "third": 3, "fourth|final|last": 4})


@wording.scanner("character", CAPITAL)
def character(sentence: Sentence, start: int) -> Iterator[tuple[str, int]]:
    """Match a card that the hall knows, or words that can only be a name."""
    if sentence.context.known is None:
        return
    for name, end in known_name(sentence, start):
        if end - start > 1 or start not in sentence.kinds:
            yield name, end
            return
    end, keys = capitals_end(sentence, start), sentence.keys
    words = range(start, end)
    if not words or sentence.opens(start) or any(at in sentence.kinds for at in words):
        return
    described = any(sentence.is_listed(at) and keys[at] not in ("of", "the") for at in words)
    counted = keys[start - 1] in _QUANTIFIERS
    looks_plural = singular(keys[end - 1]) != keys[end - 1] and keys[end] != "is"
    if not described and not looks_plural and not (counted and len(words) == 1):
        yield sentence.printed(start, end), end


wording.same("character_name", "{meaning:character}", "{meaning:quoted_name}")


@wording("head", "{name:character_name!} [card|cards]")
def by_name(scope: Scope, name: Later[str]) -> NounPhrase:
    alone = name.start == 0 or scope.sentence.keys[name.start - 1] in (",", "to", "of", ":", "and")
    if alone and name.start in scope.sentence.own_names:
        raise NotUnderstood("The card's own name means the card itself.")
    return NounPhrase((), filters=(phrases.HasName(name()),), only_kind=True)


@wording("reference", "<a> {name:character_name} [card] [{detail}]")
def any_by_name(scope: Scope, name: str, detail: NounPhrase | None = None) -> Who:
    named = NounPhrase((), filters=(phrases.HasName(name),))
    return as_group(scope, named + (detail or NounPhrase()))


@wording("some", "{name:character_name}")
def someone(scope: Scope, name: str) -> tuple[Bound, NounPhrase]:
    return SOME, NounPhrase((), filters=(phrases.HasName(name),))


wording.same("played", "[(it|<this_card>) <is>] played")


@wording("fact", "<played> with|alongside {some}", whose=Ref.TEAM)
@wording("fact", "<played> in the same round as {some}", whose=Ref.PLAYERS)
@wording("fact", "<this_card> and {some} are [both] played in the same round", whose=Ref.PLAYERS)
@wording("fact", "<played> against {some}", whose=Ref.OPPONENTS)
def played_with(scope: Scope, some: tuple[Bound, NounPhrase], whose: Ref) -> Condition:
    bound, cards = some
    scope.mention(Ref.THIS)
    others = NounPhrase(whose=cards.whose or whose, other=whose is not Ref.OPPONENTS)
    return there_are(scope, (bound, cards + others))


@wording("fact", "(it <is>|this is|<played> in) (the {round} round|round {round:number})")
@wording("test", "in|during (the {round} round|round {round:number})")
@wording("round_title", "({round} round|round {round:number}) :|-")
def in_round(scope: Scope, round: int) -> Condition:
    if not 1 <= round <= 4:
        raise impossible("A game has four rounds.")
    return phrases.Compare(phrases.RoundNumber(), "=", round)


@wording("sentence", "{test:round_title!} {steps!}")
def only_in_round(scope: Scope, test: Later[Condition], steps: Build) -> CardDraft:
    return plain_sentence(scope, lambda: conditional(scope, test, steps))


@wording("sentence", "{title} : {sentence!}")
def titled(scope: Scope, title: str, sentence: Later[CardDraft]) -> CardDraft:
    words = range(sentence.start - 1)
    capitals = all(word[0].isupper() or word in ("of", "the", "and") for word in title.split())
    all_known = all(at in scope.sentence.kinds or scope.sentence.is_listed(at) for at in words)
    if not capitals or all_known:
        raise NotUnderstood(f'"{title}" may be a rule, and not a title.', word=title.split()[0])
    return sentence()


@wording("gift", "{signed} [point|points|to (its|their) (score|scores)]")
def points(scope: Scope, signed: Signed) -> Changes:
    return add(scope, signed, (Stat.SCORE,))


wording.table(
    "change",
    {
        "(become|becomes|<is>) ([<a>] (hybrid|hybrids) [card|cards]|hybridized|hybrdized)": (
            g.GiveKeyword("hybrid"),
        )
    },
)
wording.same("clause", "{meaning:plain_bonus}")
wording.same("scored", "[the (score|scores) of] {meaning:mention}", "{meaning:holder} score|scores")


@wording("plain_bonus", "[add] {signed} [<is> added] to {scored}")
def added_to(scope: Scope, signed: Signed, scored: Mention) -> Effects:
    """Read "+1 is added to ...". Partners both print "each card's", so each adds its own."""
    partner = scope.counted and any(
        isinstance(test, phrases.HasName) for test in scope.counted.filters
    )
    if partner and scored == NounPhrase((), pick=PickMode.ALL) and "'s" in scope.sentence.keys[-4:]:
        scored = Ref.THIS
    return is_changed(scope, scored, lambda: (Predicate(points(scope, signed), None),))


@wording("clause", "{clause:plain_bonus} , meaning {mention}")
def restated(scope: Scope, clause: Effects, mention: Mention) -> Effects:
    if not isinstance(clause[0], g.Modify) or as_group(scope, mention) != clause[0].who:
        raise NotUnderstood("The two halves of the sentence mean different cards.")
    return clause


@wording("reference", "that {description}")
def that_one(scope: Scope, description: NounPhrase) -> Who:
    """Read "that ..." as the card that the condition asked for."""
    if not scope.counted or not {*description.filters} <= {*scope.counted.filters}:
        raise scope.no_antecedent("that")
    return scope.counted


@wording(
    "sentence",
    "[you may] draw|return|take [back] (<a>|one|1) {description} [back] from your discard pile"
    " [(to|into) your hand]",
)
def draw_back(scope: Scope, description: NounPhrase) -> CardDraft:
    if any(isinstance(ability, OnPlay) for ability in scope.draft.abilities):
        raise impossible("A card can draw back one card, and no more.")
    cards = as_group(scope, description + NounPhrase(whose=Ref.YOU, place=Location.GRAVEYARD))
    assert isinstance(cards, Selector)
    chosen = replace(cards, pick=PickMode.TARGET, up_to=True)
    return with_ability(scope, OnPlay((MoveCards(chosen, Location.HAND),)))


wording.same("one", "a|one|1")


@wording(
    "sentence",
    "remove|sacrifice <one> (card (of|on) your team|of your team 's cards) and"
    " [remove|destroy] <one> [card] of|on the other|opposing team",
    verb="sacrifice",
)
@wording("sentence", "double the defense of (<one>|any [one]) card in play", verb="double")
@wording(
    "sentence",
    "[all|every|each] attack and defense cards [in play] (swap types|switch to the opposite type)",
    verb="swap",
)
@wording(
    "sentence",
    "[all|every|each] attack card|cards count|counts as defense [,] and the reverse",
    verb="swap",
)
def power(scope: Scope, verb: str) -> CardDraft:
    if scope.card_type != LEADER:
        raise impossible("Only a leader can remove cards, double a defense or swap types.")
    return with_ability(scope, OnPlay((GameVerb(verb),)))


def _ensure_supported(ability: Ability, card_type: str) -> Ability:
    parts = list(walk(ability))
    match ability:
        case OnPlay((GameVerb(),)):
            return ability
        case OnPlay((MoveCards(Selector(place=Location.GRAVEYARD) as cards),)) if (
            card_type != LEADER
        ):
            parts = list(walk(cards))
    for part in parts:
        if not isinstance(part, (*_SUPPORTED_NODES, Ref)) or getattr(
            part, "place", Location.PLAY
        ) not in (Location.PLAY, Location.GRAVEYARD):
            raise impossible("A MYTH card changes scores and types, or draws a card back.")
    if card_type == LEADER and isinstance(ability, g.Aura) and ability.who is Ref.THIS:
        raise impossible("A leader is never placed, so it has no score.")
    return ability


def _ensure_playable(program: g.Program, card_type: str) -> None:
    if card_type == LEADER and len(program) > 1:
        raise impossible("A leader that removes, doubles or swaps does nothing else.")


def _write_power(writer: AbilityWriter, effect: GameVerb) -> str:
    return _POWERS[effect.verb].removesuffix(".")


def _write_draw_back(writer: AbilityWriter, effect: MoveCards) -> str | None:
    if not isinstance(effect.cards, Selector):
        return None
    writer.preposition = "from"
    return f"you may draw back {writer.described(effect.cards)}"


def _write_round(writer: AbilityWriter, compare: phrases.Compare) -> str | None:
    is_round = compare.left == phrases.RoundNumber() and compare.comparison == "="
    return f"it is round {compare.right}" if is_round and isinstance(compare.right, int) else None


LANGUAGE = Language(
    GameVocabulary(
        permanents=(*CHARACTERS, LEADER),
        bodies=(*CHARACTERS, LEADER),
        nouns={"character": ()},
        stats={"score": Stat.SCORE},
        kinds=frozenset(["human", "monster", "god", "greek", "norse", "egyptian", "biblical"]),
        noun_kinds=("human", "monster", "god"),
        graveyard="discard pile",
        sides=_SIDES,
        implies_this=True,
        reminders={"hybrid": "both attack defense counts adds", "holder": "your teammate only"},
        wordings=wording,
        finish=_ensure_supported,
        ensure_playable=_ensure_playable,
        phrasings={
            GameVerb: _write_power,
            MoveCards: _write_draw_back,
            phrases.Compare: _write_round,
            g.GiveKeyword: lambda writer, change: "become a hybrid",
        },
        examples=(
            "Each human in play gets +2.",
            "Other monsters in your holder get +1.",
            "Each defense card on the other team gets -1.",
            "This card gets +1 for each god on your team.",
            "If a monster is on the other team, this card gets +2.",
            "If played with another god, this card becomes a hybrid.",
            "Final round: This card gets +3.",
            "Draw back a human from your discard pile.",
            *_POWERS.values(),
        ),
    )
)
