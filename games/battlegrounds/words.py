"""Battlegrounds' part of the card language."""

from collections.abc import Iterator

from msgspec.structs import replace

from games.battlegrounds import ability_words
from games.battlegrounds.attack_words import LEGAL_TARGET, apply_defaults
from games.battlegrounds.terms import (
    ANY_MAGIC,
    ARMAMENT,
    BODIES,
    EFFECT,
    ENTITY,
    GOLD,
    HONOR,
    ITEM,
    MAGIC_KINDS,
    RESOURCES,
    STAMINA,
)
from games.core.language import phrases, program
from games.core.language.phrases import PLAYER, Location, Occurrence, PickMode, Ref, Stat, Who
from games.core.language.program import Duration, Effects
from games.core.language.text import Language
from games.core.language.text.matcher import Later
from games.core.language.text.noun_phrases import Mention, NounPhrase, as_object
from games.core.language.text.patterns import Wordings
from games.core.language.text.printing.abilities import AbilityWriter
from games.core.language.text.scope import CardDraft, Scope
from games.core.language.text.sentences import SIGNED, Sentence
from games.core.language.text.unread import WrongSentenceKind, impossible
from games.core.language.text.vocabulary import GameVocabulary
from games.core.language.text.wordings.abilities import plain_sentence
from games.core.language.text.wordings.cards import game_verb
from games.core.language.text.wordings.changes import Changes, Predicate, add, give
from games.core.language.text.wordings.moves import Destination, move_to
from games.core.language.text.wordings.players import Sums, gain
from games.core.language.text.wordings.pronouns import itself
from games.core.language.text.wordings.terms import Signed

PERMANENTS = (*BODIES, ARMAMENT, ITEM)

_RESOURCES = {name: name for name in RESOURCES} | {
    "honour": HONOR,
    "lighting [magic]": "lightning",
    "magic of any kind|type": ANY_MAGIC,
    "lightning|lighting , fire , chaos [,] or nature [magic]": ANY_MAGIC,
    **{f"{kind} magic": kind for kind in MAGIC_KINDS},
}
_STATES = ("exhausted", "ready", "damaged", "attacking", "defending", "armed", "token")
_STATE_SYNONYMS = {
    "tapped": "exhausted",
    "untapped": "ready",
    "wounded": "damaged",
    "blocking": "defending",
}
_FACTIONS = ("legion", "coalition", "factionless")
_CLASSES = (
    "magic",
    "mage",
    "minion",
    "soldier",
    "archer",
    "mercenary",
    "vampire",
    "succubus",
    "undead",
)
_CANCELS = {"cancel attack": "the attack", "cancel response": "the last effect or ability"}

wording = Wordings(ability_words.wording)
wording.table(
    "damage_kind", {kind: kind for kind in MAGIC_KINDS} | {"lighting": "lightning", "battle": ""}
)
wording.table("price_resource", {GOLD: GOLD, "honor|honour": HONOR})
wording.table("one_noun", {"permanent": NounPhrase(()), "permanents": NounPhrase((), plural=True)})
wording.table(
    "detail",
    {"(that wields|wielding) <a> armament": NounPhrase(filters=(phrases.InState("armed"),))},
)
wording.table("likeness", {"equipped": NounPhrase(filters=(phrases.InState("armed"),))})
wording.same(
    "wielder", "[the|its] (wielder|(equipped|wielding) entity|entity wielding <this_card>)"
)


@wording("this", "<wielder>")
def wielder(scope: Scope) -> Ref:
    """Read "the wielder". On any card but an armament, that is the card itself."""
    if scope.is_spell:
        raise impossible("Only an armament has a wielder.")
    return itself(scope, scope.itself)


wording.same("this_armament", "this weapon|armor|armour|helm|shield")
wording.same("this_card", "<this_armament>")


@wording("this", "<this_armament>")
def this_armament(scope: Scope) -> Ref:
    return itself(scope, Ref.THIS)


@wording("detail", "(attached to|wielded by|equipped to) {reference!}")
def wielded_by(scope: Scope, reference: Later[Who]) -> NounPhrase:
    who = scope.within(reference, counting=True)
    scope.require_type(who, [ENTITY], "wield anything", in_play=False)
    assert isinstance(who, Ref)
    return NounPhrase(filters=(phrases.WieldedBy(who),), plural=True)


@wording("phrase", "(a|any|target) legal target [that is <a> {description}]")
@wording("phrase", "[{quantifier}] legal targets [that are {description}]")
@wording("phrase", "another legal target", quantifier=NounPhrase(other=True))
def legal_target(
    scope: Scope, description: NounPhrase | None = None, quantifier: NounPhrase | None = None
) -> NounPhrase:
    what = description or NounPhrase(LEGAL_TARGET.types)
    on_ladder = NounPhrase(whose=Ref.OPPONENTS, pick=PickMode.TARGET, ladder=True)
    return what + on_ladder + (quantifier or NounPhrase())


@wording("change", "<deals> {signed} damage")
def inflicts_more(scope: Scope, signed: Signed) -> Changes:
    return add(scope, signed, (Stat.ATTACK,))


@wording("order", "exhaust|tap {cards:mention}", verb="exhaust")
@wording("order", "ready|untap {cards:mention}", verb="ready")
def exhaust(scope: Scope, cards: Mention, verb: str) -> Effects:
    return game_verb(scope, cards, verb, PERMANENTS)


@wording("order", "(exhaust or ready|ready or exhaust) {cards:mention}")
def exhaust_or_ready(scope: Scope, cards: Mention) -> Effects:
    who = scope.within(lambda: as_object(scope, cards), hoisting=True)
    if not isinstance(who, Ref):
        raise impossible("Only a target can be exhausted or readied, as you choose.")
    return (program.ChooseMode((exhaust(scope, who, "exhaust"), exhaust(scope, who, "ready"))),)


@wording("sentence", '<wielder> has " {sentence!} [.] "')
def wielder_has(scope: Scope, sentence: Later[CardDraft]) -> CardDraft:
    """Read `Wielder has "..."` as the ability itself, since an armament acts for its wielder."""
    if scope.card_type != ARMAMENT:
        raise impossible("Only an armament has a wielder.")
    return CardDraft(sentence().abilities)


@wording.scanner("on_armament", SIGNED)
def on_armament(sentence: Sentence, start: int) -> Iterator[tuple[None, int]]:
    """Match no words, and only before a bonus on an armament."""
    if sentence.context.card_type == ARMAMENT:
        yield None, start


@wording("sentence", "<on_armament> {given:all_given!}")
def plain_bonus(scope: Scope, given: Later[tuple[Predicate, ...]]) -> CardDraft:
    """Read an armament whose text is only "+2/+0"."""
    if scope.draft.open is not None:
        raise WrongSentenceKind("Say what gets this.")
    return plain_sentence(scope, lambda: give(scope, Ref.WIELDER, given))


@wording("order", "revive {cards:mention}")
def revive(scope: Scope, cards: Mention) -> Effects:
    who = as_object(scope, cards)
    if isinstance(who, phrases.Selector) and who.place is Location.GRAVEYARD:
        return (move_to(scope, who, Destination(Location.PLAY)),)
    if scope.referent(who).place is not Location.PLAY:
        raise impossible('Reviving takes the place of a defeat: "2 honor: Revive this entity".')
    return game_verb(scope, who, "revive", (ENTITY,))


# What is cancelled may be an ability, so "target card" alone would be misread.
wording.same("response", "(effect [card] or ability|card or ability|response)")


@wording("order", "cancel|counter the|that|an|target attack", verb="cancel attack")
@wording("order", "cancel|counter (the last|target) <response>", verb="cancel response")
def cancel(scope: Scope, verb: str) -> Effects:
    scope.forget(Ref.THAT, Ref.THAT_CARD, Ref.THAT_PLAYER)
    return (program.GameVerb(verb),)


@wording("deed", "annihilate|annihilates|exile|exiles {who}")
def annihilate(scope: Scope, who: Who) -> Effects:
    return (move_to(scope, who, Destination(Location.EXILE)),)


@wording("deed", "annihilate|exile {who} until <this_card> leaves <field>")
def annihilate_for_now(scope: Scope, who: Who) -> Effects:
    if scope.is_spell or scope.referent(who).place is not Location.PLAY:
        raise impossible("Only a card in play can hold another out of the game.")
    leaves = program.Trigger(Occurrence.LEAVES, Ref.THIS)
    comes_back = program.Triggered((leaves,), (program.MoveCards(Ref.TAKEN, Location.PLAY),))
    return (*annihilate(scope, who), program.Lasting(comes_back, Duration.FOR_GOOD, once=True))


@wording("recalled", "the annihilated|exiled card|cards")
@wording("recalled", "(all|each) card|cards annihilated|exiled with|by <this_card>")
def taken(scope: Scope) -> Who:
    return Ref.TAKEN


@wording("deed", "add|adds {sums} [to {own:actors} [magic] cache]")
def add_to_cache(scope: Scope, sums: Sums, own: None = None) -> Effects:
    return gain(scope, sums)


def _write_selector(writer: AbilityWriter, selector: phrases.Selector) -> str | None:
    if not selector.ladder:
        return None
    many = selector.count != 1 or selector.up_to or selector.pick is PickMode.ALL
    plain = replace(selector, whose=Ref.PLAYERS, ladder=False)
    count = f"{'up to ' * selector.up_to}{writer.count(selector.count)} " * (
        selector.pick is not PickMode.ALL
    )
    words = f"{count}legal targets" if many else "a legal target"
    if PLAYER in selector.types:
        return "another legal target" if selector.filters and not many else words
    what = writer.description(plain, many)
    return f"{words} that are {what}" if many else f"{words} that is {writer.one(what)}"


def _write_upkeep_time(writer: AbilityWriter, trigger: program.Trigger) -> str | None:
    if trigger.on is not Occurrence.TURN_STARTS:
        return None
    return f"at the start of {writer.possessive(trigger.subject, 'each')} upkeep,"


def _write_verb(writer: AbilityWriter, effect: program.GameVerb) -> str | None:
    what = _CANCELS.get(effect.verb)
    return f"{writer.command('cancel')} {what}" if what else None


def _write_annihilation(writer: AbilityWriter, effect: program.MoveCards) -> str | None:
    if effect.to is not Location.EXILE:
        return None
    return writer.verb_and_object("annihilate", effect.cards)


def _write_healing(writer: AbilityWriter, effect: program.Heal) -> str | None:
    who = effect.who
    if who not in (Ref.THIS, Ref.WIELDER) and PLAYER in getattr(who, "types", [PLAYER]):
        return None
    start, healed = writer.command("remove"), writer.subject(who)
    damage = "all damage" if effect.amount is None else writer.size(effect.amount, "damage")
    return f"{start} {damage} from {healed}"


LANGUAGE = Language(
    GameVocabulary(
        permanents=PERMANENTS,
        spells=(EFFECT,),
        bodies=BODIES,
        creature=ENTITY,
        wielded=ARMAMENT,
        keywords=("airborne", "stealth"),
        states={word: word for word in _STATES} | _STATE_SYNONYMS,
        stats={
            "attack": Stat.ATTACK,
            "damage": Stat.ATTACK,
            "health": Stat.DEFENSE,
            "cost": Stat.COST,
            "(converted|total) cost": Stat.COST,
        },
        kinds=frozenset(_FACTIONS + _CLASSES),
        field_name="battleground",
        graveyard="crypt",
        life=STAMINA,
        resources=_RESOURCES,
        totals=_RESOURCES,
        payments=_RESOURCES,
        limits=frozenset(program.Restriction),
        occurrences=frozenset(Occurrence),
        legal_target=LEGAL_TARGET,
        implies_this=True,
        reminders={
            "airborne": "only blocked defended except entities fly flies over attack way",
            "stealth": "attack player directly guards defended defend past cannot",
            "scry": "look top bottom deck",
            "fight": "deals damage other",
            "mill": "top deck crypt",
            "annihilate": "removed game crypt never",
            "revive": "defeat defeated instead damage place",
            "exhaust": "turn sideways card",
            "target": "entities first fortifications ladder",
        },
        wordings=wording,
        finish=apply_defaults,
        phrasings={
            phrases.Selector: _write_selector,
            program.Trigger: _write_upkeep_time,
            program.GameVerb: _write_verb,
            program.MoveCards: _write_annihilation,
            program.Heal: _write_healing,
            program.Activated: ability_words.write_activated,
            program.PlayRule: ability_words.write_play_rule,
            program.Upkeep: ability_words.write_upkeep,
        },
        examples=(
            "Inflict 3 damage upon a legal target.",
            "Inflict 1 damage upon each enemy entity.",
            "Target entity gets +2/+1 until end of turn.",
            "Target entity gains Stealth until end of turn.",
            "Eliminate target armament or item.",
            "Exhaust target enemy entity.",
            "Return target entity card from your crypt to the battleground.",
            "Search your deck for an armament card and put it into your hand.",
            "Look at the top two cards of your deck.",
            "Create two 1/1 Soldier entity tokens.",
            "Put a +1/+1 counter on each entity you control.",
            "Prevent the next 3 damage to target entity this turn.",
            "Gain control of target entity until end of turn.",
            "Each opponent discards a card.",
            "You gain 1 stamina for each entity you control.",
            "Cancel the last effect or ability.",
            "Play only during the battle phase.",
            "Other Soldiers you control get +1 health.",
            "This entity can't attack.",
            "Wielder gets +1/+2.",
            "Upkeep: 1 gold.",
            "During your upkeep, gain 1 honor.",
            "When this card enters the battleground, gain 2 gold.",
            "Whenever an entity you control dies, draw a card.",
            "2 honor, Exhaust: Draw a card.",
            "2 honor: Revive this entity.",
        ),
    )
)
