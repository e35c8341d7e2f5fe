"""Mythrel's part of the card language."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from games.core.language import phrases
from games.core.language import program as g
from games.core.language.phrases import PLAYER, Amount, Location, Occurrence, PickMode, Ref, Stat
from games.core.language.program import Ability, Duration, Effects, Restriction
from games.core.language.text import Language
from games.core.language.text.matcher import Later
from games.core.language.text.nodes import rewrite, targets
from games.core.language.text.noun_phrases import Mention, NounPhrase, as_object
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import CardDraft, Scope
from games.core.language.text.sentences import ANY_WORD, Sentence
from games.core.language.text.unread import impossible
from games.core.language.text.vocabulary import GameVocabulary
from games.core.language.text.wordings.abilities import plain_sentence
from games.core.language.text.wordings.cards import game_verb
from games.core.language.text.wordings.changes import Predicate, give
from games.core.language.text.wordings.moves import Destination, move_to
from games.core.language.text.wordings.triggers import EventPhrase, Triggers, event

CREATURE, SPELL, EQUIPMENT = "creature", "spell", "equipment"
_OPENINGS = {Occurrence.ENTERS: "On summon:", Occurrence.DIES: "On death:"}

wording = Wordings()
for _verb in ("freeze", "poison"):
    _build = partial(game_verb, verb=_verb, types=(CREATURE,))
    wording("order", f"{_verb} {{cards:mention}}")(_build)
    wording.table("card_verb", {_verb: _build})
wording.table("price_resource", {"mana": ""})
wording.table(
    "doubled",
    {
        "(on death (abilities|effects)|deathrattles)": Restriction.DEATHS_TWICE,
        "(on summon (abilities|effects)|battlecries)": Restriction.ARRIVALS_TWICE,
    },
)


@wording("trigger", "on summon :|,", on=Occurrence.ENTERS)
@wording("trigger", "on death :|,", on=Occurrence.DIES)
@wording("trigger", "on attack :|,", on=Occurrence.ATTACKS)
def on_its_own(scope: Scope, on: Occurrence) -> Triggers:
    return event(scope, (Ref.THIS,), (EventPhrase(on),))


@wording("trigger", "on summon and|or [on] death :|,")
def on_summon_and_death(scope: Scope) -> Triggers:
    return event(scope, (Ref.THIS,), (EventPhrase(Occurrence.ENTERS), EventPhrase(Occurrence.DIES)))


@wording("clause", "your creatures trigger their {doubled} twice", "your {doubled} trigger twice")
def triggers_twice(scope: Scope, doubled: Restriction) -> Effects:
    scope.describes_state = True
    return (g.Modify(Ref.YOU, (g.Restrict(doubled),), Duration.FOR_GOOD),)


@wording("one_mention", "[the] equipped creature")
def equipped(scope: Scope) -> Mention:
    if scope.card_type != EQUIPMENT:
        raise impossible("Only equipment has an equipped creature.")
    if not scope.so_far and not scope.memory.that:
        return NounPhrase((CREATURE,), pick=PickMode.TARGET)
    if scope.picks or len(targets(scope.so_far)) != 1 or not isinstance(scope.so_far[-1], g.Modify):
        raise scope.no_antecedent("equipped creature")
    return Ref.THAT


@wording.scanner("on_equipment", ANY_WORD)
def on_equipment(sentence: Sentence, start: int) -> Iterator[tuple[None, int]]:
    """Match no words, and only on equipment."""
    if sentence.context.card_type == EQUIPMENT:
        yield None, start


@wording("sentence", "<on_equipment> {given:all_given!}")
def plain_bonus(scope: Scope, given: Later[tuple[Predicate, ...]]) -> CardDraft:
    """Read equipment whose text is only "+2 Attack"."""
    return plain_sentence(scope, lambda: scope.so_far + give(scope, equipped(scope), given))


@wording("order", "remove {phrase}")
def remove_from_deck(scope: Scope, phrase: NounPhrase) -> Effects:
    if phrase.place is not Location.DECK:
        raise impossible("Only cards of a deck are removed, to the graveyard.")
    return (move_to(scope, as_object(scope, phrase), Destination(Location.GRAVEYARD)),)


@wording("order", "destroy {size:number} of {owner} mana [crystals]")
def destroy_mana(scope: Scope, size: Amount, owner: NounPhrase) -> Effects:
    return (g.Lose(owner.whose or Ref.PLAYERS, "lasting_mana", size),)


def _apply_defaults(ability: Ability, card_type: str) -> Ability:
    """Make equipment target one of your own creatures."""
    if card_type != EQUIPMENT or not isinstance(ability, g.OnPlay):
        return ability
    first = next(iter(targets(ability)), None)
    narrowed = [replace(first, whose=Ref.YOU)] if first and first.whose is Ref.PLAYERS else []
    return rewrite(ability, lambda node: narrowed.pop() if narrowed and node == first else node)


def _ensure_playable(program: g.Program, card_type: str) -> None:
    if card_type == EQUIPMENT:
        match targets(program):
            case [phrases.Selector(_, types, Ref.YOU, _, Location.PLAY, 1), *_] if types == (
                CREATURE,
            ):
                return
        raise impossible('Equipment acts on "target creature".')


def _opening(writer: object, trigger: g.Trigger) -> str | None:
    return _OPENINGS.get(trigger.on) if trigger.subject is Ref.THIS else None


LANGUAGE = Language(
    GameVocabulary(
        permanents=(CREATURE,),
        spells=(SPELL, EQUIPMENT),
        bodies=(CREATURE,),
        creature=CREATURE,
        nouns={"character": (CREATURE, PLAYER)},
        keywords=("blocker", "swift", "ward", "toxic", "frost"),
        states={word: word for word in ("damaged", "frozen", "poisoned", "asleep", "token")}
        | {"sleeping": "asleep", "injured": "damaged"},
        stats={
            "attack": Stat.ATTACK,
            "defense": Stat.DEFENSE,
            "health": Stat.DEFENSE,
            "cost": Stat.COST,
        },
        short_kinds={"mech": "mechanical"},
        field_name="battlerealm",
        resources={
            "life": "life",
            "mana": "lasting_mana",
            "mana this turn": "mana",
            "empty mana": "max_mana",
            "mana crystal|crystals": "lasting_mana",
            "mana [crystal|crystals] this turn only": "mana",
            "mana crystal|crystals this turn": "mana",
            "empty mana crystal|crystals": "max_mana",
        },
        totals={
            "life": "life",
            "unspent mana": "mana",
            "maximum mana": "max_mana",
            "(max mana|mana crystals)": "max_mana",
        },
        payments={"mana": "mana", "life": "life"},
        limits=frozenset(Restriction)
        - {
            Restriction.CANT_READY,
            Restriction.CANT_ACTIVATE,
            Restriction.ENTERS_EXHAUSTED,
            Restriction.MUST_ATTACK,
        },
        occurrences=frozenset(Occurrence)
        - {Occurrence.EXHAUSTED, Occurrence.READIED, Occurrence.BATTLE_STARTS},
        one_opponent=True,
        idle_players=True,
        implies_targets=True,
        lines_end_abilities=False,
        reminders={
            "blocker": "enemy enemies must attack attacked first blockers",
            "swift": "attack immediately once sleep turn summoned played arrives",
            "ward": "first damage ignore ignores prevent cancelled cancels lose",
            "toxic": "poison poisons poisoned damages damage 1",
            "frost": "freeze freezes frozen damages attack next",
            "freeze": "frozen attack next lose turn",
            "poison": "poisoned takes damage turn 1",
            "silence": "remove removes text keywords abilities lose",
            "scry": "look top bottom deck",
            "fight": "deals damage other",
            "any target": "creature player",
        },
        wordings=wording,
        finish=_apply_defaults,
        ensure_playable=_ensure_playable,
        phrasings={g.Trigger: _opening},
        examples=(
            "Deal 2 damage to target creature.",
            "Deal 1 damage to each enemy creature.",
            "Deal 3 damage randomly split among all enemies.",
            "Restore 4 health to target creature.",
            "Destroy target creature with 2 or less attack.",
            "Give a friendly creature +1/+2 until end of turn.",
            "Set the attack and defense of target creature to 2/2.",
            "Freeze target enemy creature.",
            "Return target creature to its owner's hand.",
            "Transform target creature into a 1/1 Toad.",
            "Gain control of target enemy creature.",
            "Summon two 1/1 Rats with Swift.",
            "Add a copy of target creature to your hand.",
            "Draw a card for each creature you control.",
            "Your opponent discards a random card.",
            "If you control a damaged creature, draw a card.",
            "Choose one - Draw a card; or gain 3 life.",
            "Costs 1 less for each card in your hand.",
            "Your spells cost 2 less.",
            "Your other creatures have +1 attack.",
            "This creature can't attack.",
            "On summon: Gain 2 life.",
            "On death: Summon a 1/1 Rat.",
            "Whenever you cast a spell, gain +1 attack.",
            "Whenever a friendly creature dies, gain 1 life.",
            "At the end of your turn, gain 1 life.",
        ),
    )
)
