"""Wordings for changes to a card's stats, keywords and restrictions, and how long they last."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from games.core.language import program
from games.core.language.phrases import PLAYER, Amount, Location, Ref, Stat, StatValue, Who
from games.core.language.program import Add, Change, Duration, Effects, Restrict, Restriction, Set
from games.core.language.text.antecedents import Antecedents
from games.core.language.text.matcher import Later
from games.core.language.text.nodes import remembered_as
from games.core.language.text.noun_phrases import Mention, as_object, without_players
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import Scope
from games.core.language.text.unread import NotUnderstood, impossible, unclear
from games.core.language.text.wordings.amounts import (
    measure,
    size_of,
    value,
    with_formula,
    with_its_meaning,
)
from games.core.language.text.wordings.pronouns import implied_subject
from games.core.language.text.wordings.restrictions import OF_PLAYERS, UNTARGETABLE
from games.core.language.text.wordings.terms import Signed

wording = Wordings()

Changes = tuple[Change, ...]
BOTH_STATS = (Stat.ATTACK, Stat.DEFENSE)
_ORDER = (Set, Add, program.GiveKeyword, program.GiveAbility, Restrict)


class Predicate(NamedTuple):
    changes: Changes
    duration: Duration | None


wording.table(
    "duration",
    {
        "(until [the] end of [the|this] turn|until the turn ends)": Duration.THIS_TURN,
        "(this turn [only]|for the rest of (the|this) turn)": Duration.THIS_TURN,
        "until [the (start|beginning) of] your next turn|upkeep": Duration.UNTIL_YOUR_TURN,
        "(next turn|during <own_next> turn)": Duration.THEIR_NEXT_TURN,
        "[for] as long as <this_card> (remains|stays|is) on|in <field>": Duration.WHILE_IN_PLAY,
        "for as long as you control <this_card>": Duration.WHILE_IN_PLAY,
        "(for good|permanently|for the rest of the game)": Duration.FOR_GOOD,
    },
)
wording.same(
    "own_next", "(its controller 's|that player 's|their [controller 's|controllers 's]) next"
)
wording.table("stats", {"<both_stats>": BOTH_STATS})
wording.same("gets", "get|gets|gain|gains")


@wording("stats", "{stat}")
def one_stat(scope: Scope, stat: Stat) -> tuple[Stat, ...]:
    return (stat,)


@wording("gift", "{attack:signed} / {defense:signed}")
def two_numbers(scope: Scope, attack: Signed, defense: Signed) -> Changes:
    return (*add(scope, attack, (Stat.ATTACK,)), *add(scope, defense, (Stat.DEFENSE,)))


@wording("gift", "{signed} {stats}")
def add(scope: Scope, signed: Signed, stats: tuple[Stat, ...]) -> Changes:
    amount = size_of(scope, signed)
    return tuple(Add(stat, amount, signed.sign) for stat in stats if amount != 0)


@wording("gift", "{keyword}")
def keyword(scope: Scope, keyword: str) -> Changes:
    return (program.GiveKeyword(keyword),)


@wording("gift", '" {ability:triggered!} [.] "')
def quoted_ability(scope: Scope, ability: Later[program.Triggered]) -> Changes:
    if scope.static:
        raise impossible("A standing rule cannot give an ability.")
    inner = scope.within(
        ability, card_type=scope.words.creature, memory=Antecedents(), hoisted=[], recalled=set(),
        formula=None, each=None, subject=None, dealer=None, counting=False, looping=False,
        hoisting=False, actor=Ref.YOU, needs_branch=False, continuing=True,
    )  # fmt: skip
    return (program.GiveAbility(inner),)


wording.same("gift", '" {meaning:limits} [.] "')


@wording("gifts", "{gift} [(,|[,] and) {gifts}]")
def gifts(scope: Scope, gift: Changes, gifts: Changes = ()) -> Changes:
    return gift + gifts


wording.same("change", "<gets> [an additional] {meaning:gifts}")


@wording("change", "has|have {changes:gifts}", "{changes:limits}")
def has_changes(scope: Scope, changes: Changes) -> Changes:
    scope.describes_state = True
    return changes


@wording("change", "lose|loses {keywords}")
def loses(scope: Scope, keywords: tuple[str, ...]) -> Changes:
    return tuple(program.GiveKeyword(each, lost=True) for each in keywords)


@wording("change", "gain|gains {stats} equal to {amount:counted_amount}", sign=1)
@wording("change", "lose|loses {stats} equal to {amount:counted_amount}", sign=-1)
@wording("change", "gain|gains {amount:size} {stats}", sign=1)
@wording("change", "lose|loses {amount:size} {stats}", sign=-1)
def add_amount(
    scope: Scope, stats: tuple[Stat, ...], amount: Amount, sign: Literal[1, -1]
) -> Changes:
    return tuple(Add(stat, amount, sign) for stat in stats if amount != 0)


@wording("change", "has|have [base] {stats} equal to {amount:counted_amount}")
@wording("change", "has|have base {stats} {amount:digits}")
def has_number(scope: Scope, stats: tuple[Stat, ...], amount: Amount) -> Changes:
    scope.describes_state = True
    return set_to(scope, stats, (amount,))


@wording("change", "has|have base <both_stats> {values:pair}", stats=BOTH_STATS)
@wording("change", "become|becomes [<a>] {values:pair}", stats=BOTH_STATS)
def set_to(scope: Scope, stats: tuple[Stat, ...], values: tuple[Amount, ...]) -> Changes:
    if len(values) > len(stats):
        raise NotUnderstood("There are two numbers for one value.")
    return tuple(Set(stat, values[index % len(values)]) for index, stat in enumerate(stats))


@wording("pair", "{first:digits} / {second:digits}")
@wording("values", "{first:digits} / {second:digits}")
@wording("values", "x", first=None)
@wording("values", "[be] [equal to] {first:counted_amount}")
def values(scope: Scope, first: Amount | None, second: Amount | None = None) -> tuple[Amount, ...]:
    first = size_of(scope, Signed(1, None)) if first is None else first
    return (first,) if second is None else (first, second)


@wording("change", "cost|costs {amount:size} {sign:less_or_more} [to play]")
def costs_less(scope: Scope, amount: Amount, sign: Literal[1, -1]) -> Changes:
    return (Add(Stat.COST, amount, sign),)


@wording("change", "cost|costs {amount:digits}")
def costs(scope: Scope, amount: Amount) -> Changes:
    return (Set(Stat.COST, amount),)


@wording("change", "has|have extra {stats} equal to {amount:counted_amount}")
def has_extra(scope: Scope, stats: tuple[Stat, ...], amount: Amount) -> Changes:
    return has_changes(scope, add_amount(scope, stats, amount, 1))


wording.table("less_or_more", {"less": -1, "more": 1})


@wording("predicate", "{change} [{duration}]")
@wording("given", "{change:gifts} [{duration}]")
def predicate(scope: Scope, change: Changes, duration: Duration | None = None) -> Predicate:
    return Predicate(change, duration)


@wording("predicate", "{change!} (for each|per) {amount:each_one!} [{duration}]")
@wording("given", "{change:gifts!} (for each|per) {amount:each_one!} [{duration}]")
def counted_predicate(
    scope: Scope, change: Later[Changes], amount: Later[Amount], duration: Duration | None = None
) -> Predicate:
    return Predicate(with_formula(scope, change, "for each", amount), duration)


wording.table(
    "predicate",
    {
        "(<not>|can't) <readies> during (your next|<own_next>) <readying>": Predicate(
            (Restrict(Restriction.CANT_READY),), Duration.THEIR_NEXT_TURN
        ),
        "(attack|attacks|must attack) this turn if able": Predicate(
            (Restrict(Restriction.MUST_ATTACK),), Duration.THIS_TURN
        ),
    },
)
wording.several("predicates", "predicate", "(,|[,] and)")
wording.several("all_given", "given", "(,|[,] and)")


@wording("clause", "{mention} [each|also] {predicates!}")
def is_changed(
    scope: Scope, mention: Mention, predicates: Callable[[], tuple[Predicate, ...]]
) -> Effects:
    who = as_object(scope, mention)
    scope.subject, scope.subject_is_changed = remembered_as(who), True
    return modify(scope, who, with_its_meaning(scope, predicates, who))


@wording("clause", "{predicates!}")
def subject_is_changed(scope: Scope, predicates: Later[tuple[Predicate, ...]]) -> Effects:
    """Read a change with no subject: "Gain +1/+1", "Can't attack"."""
    if scope.subject_is_changed:
        raise NotUnderstood("The sentence does not say who or what it speaks of.")
    if scope.static and scope.sentence.keys[predicates.start] in ("gain", "get"):
        raise NotUnderstood("Say when this happens.")
    return is_changed(scope, implied_subject(scope, predicates.start), predicates)


@wording("order", "give {mention} {given:all_given!}", "give {given:all_given!} to {mention}")
def give(scope: Scope, mention: Mention, given: Later[tuple[Predicate, ...]]) -> Effects:
    who = as_object(scope, without_players(scope, mention))
    return modify(scope, who, with_its_meaning(scope, given, who))


@wording("order", "remove {keywords} from {who} [{duration}]")
def take_keywords(
    scope: Scope, keywords: tuple[str, ...], who: Who, duration: Duration | None = None
) -> Effects:
    return modify(scope, who, [Predicate(loses(scope, keywords), duration)])


@wording("clause", "gain {cards:recalled_holder!} {stats} [{duration}]")
def gain_numbers(
    scope: Scope, cards: Later[Who], stats: tuple[Stat, ...], duration: Duration | None = None
) -> Effects:
    """Read the end of "Destroy a creature and gain its attack and defense"."""
    source = cards()
    if source in (Ref.THIS, Ref.WIELDER) or scope.is_spell:
        raise scope.no_antecedent("its")
    changes = tuple(Add(stat, value(scope, source, stat)) for stat in stats)
    return modify(scope, scope.itself, [Predicate(changes, duration)])


wording.same("recalled_holder", "{meaning:possessive}", "{meaning:recalled} 's")


class StatsOf(NamedTuple):
    """A phrase such as "the attack and defense of a creature"."""

    of: Mention
    stats: tuple[Stat, ...]


@wording("numbers", "{of:holder} {stats}", "[the] {stats} of {of:mention}")
def numbers(scope: Scope, of: Mention, stats: tuple[Stat, ...]) -> StatsOf:
    return StatsOf(of, stats)


@wording("order", "set|change {numbers} to {values!} [{duration}]")
@wording("clause", "{numbers} become|becomes {values!} [{duration}]")
def set_numbers(
    scope: Scope,
    numbers: StatsOf,
    values: Later[tuple[Amount, ...]],
    duration: Duration | None = None,
) -> Effects:
    who = as_object(scope, numbers.of)
    changes = with_its_meaning(scope, lambda: set_to(scope, numbers.stats, values()), who)
    return modify(scope, who, [Predicate(changes, duration)])


@wording("clause", "{numbers} is|are [each|always] {values!}")
def numbers_are(scope: Scope, numbers: StatsOf, values: Later[tuple[Amount, ...]]) -> Effects:
    scope.describes_state = True
    return set_numbers(scope, numbers, values)


@wording("order", "(set {mention} to|make {mention}) {values:pair!} [{duration}]")
def set_both(
    scope: Scope,
    mention: Mention,
    values: Later[tuple[Amount, ...]],
    duration: Duration | None = None,
) -> Effects:
    return set_numbers(scope, StatsOf(mention, BOTH_STATS), values, duration)


@wording("order", "reduce|lower {numbers} by {size:any_size!} [{duration}]", sign=-1)
@wording("order", "increase|raise {numbers} by {size:any_size!} [{duration}]", sign=1)
def shift(
    scope: Scope,
    numbers: StatsOf,
    size: Later[Amount],
    sign: Literal[1, -1],
    duration: Duration | None = None,
) -> Effects:
    who = as_object(scope, numbers.of)
    changes = add_amount(scope, numbers.stats, measure(scope, size, who), sign)
    return modify(scope, who, [Predicate(changes, duration)])


@wording("order", "double {numbers} [{duration}]")
def double(scope: Scope, numbers: StatsOf, duration: Duration | None = None) -> Effects:
    who = as_object(scope, numbers.of)
    changes = tuple(Add(stat, StatValue(scope.each_of(who), stat)) for stat in numbers.stats)
    return modify(scope, who, [Predicate(changes, duration)])


@wording("order", "swap|switch {numbers} [{duration}]")
def swap(scope: Scope, numbers: StatsOf, duration: Duration | None = None) -> Effects:
    if numbers.stats != BOTH_STATS:
        raise NotUnderstood("Say which two numbers are swapped.")
    who = as_object(scope, numbers.of)
    each = scope.each_of(who)
    swapped = StatValue(each, Stat.DEFENSE), StatValue(each, Stat.ATTACK)
    changes = set_to(scope, BOTH_STATS, swapped)
    return modify(scope, who, [Predicate(changes, duration)])


@wording("order", "copy {numbers}")
def copy_numbers(scope: Scope, numbers: StatsOf) -> Effects:
    original = scope.within(lambda: as_object(scope, numbers.of), counting=True)
    if not isinstance(original, Ref) or scope.referent(original).several:
        raise NotUnderstood("Numbers are copied from one target.")
    scope.require_type(original, scope.words.bodies, "have its numbers copied")
    changes = tuple(Set(stat, StatValue(original, stat)) for stat in numbers.stats)
    return modify(scope, Ref.THIS, [Predicate(changes, None)])


@wording("order", "swap|exchange {stat} with {second:one_mention}")
@wording("order", "swap|exchange the {stat} of {first:one_mention} and|with {second:one_mention}")
def exchange(scope: Scope, stat: Stat, second: Mention, first: Mention = Ref.THIS) -> Effects:
    pair = as_object(scope, first), as_object(scope, second)
    for who in pair:
        scope.require_type(who, scope.words.bodies, "swap its numbers")
        if scope.referent(who).several or stat is Stat.COST:
            raise impossible("Two cards in play can swap their attack, or their defense.")
    scope.doubt_after(*pair)
    return (program.Exchange(*pair, stat),)


@wording("clause", "damage can't be prevented [{duration}]")
def no_prevention(scope: Scope, duration: Duration | None = None) -> Effects:
    scope.describes_state = True
    return modify(scope, Ref.PLAYERS, [Predicate((Restrict(Restriction.NO_PREVENTION),), duration)])


@wording("clause", "{holder} activated abilities can't be activated|used [{duration}]")
def no_abilities(scope: Scope, holder: Mention, duration: Duration | None = None) -> Effects:
    scope.describes_state = True
    limit = Predicate((Restrict(Restriction.CANT_ACTIVATE),), duration)
    return modify(scope, as_object(scope, holder), [limit])


def modify(scope: Scope, who: Who, predicates: Iterable[Predicate]) -> Effects:
    """Build one effect for each duration. A change with no duration shares that of the next."""
    by_duration: dict[Duration, list[Change]] = {}
    waiting: list[Change] = []
    for changes, duration in predicates:
        waiting += changes
        if duration:
            shared = duration is not Duration.THEIR_NEXT_TURN
            by_duration.setdefault(duration, []).extend(waiting if shared else changes)
            waiting = [] if shared else waiting[: -len(changes)]
    if waiting:
        if by_duration.keys() - {Duration.THEIR_NEXT_TURN, scope.duration}:
            raise unclear("It is not clear how long the last change lasts.")
        by_duration.setdefault(scope.duration, []).extend(waiting)
    if not by_duration or not all(by_duration.values()):
        raise NotUnderstood("The sentence changes nothing.")
    yours = " your next " in " ".join(scope.sentence.keys).replace("until your", "")
    next_turn = Duration.THEIR_NEXT_TURN in by_duration
    if yours and next_turn and scope.referent(who).whose is not Ref.YOU:
        raise impossible("""Write "its controller's next" for a card that may not be yours.""")
    effects = []
    for duration, listed in by_duration.items():
        for change in listed:
            _ensure_fits(scope, who, change)
        ensure_can_last(scope, duration)
        effects.append(program.Modify(who, tuple(sorted(listed, key=_rank)), duration))
        who = remembered_as(who)
    return tuple(effects)


def ensure_can_last(scope: Scope, duration: Duration) -> None:
    if duration is Duration.WHILE_IN_PLAY and scope.is_spell:
        raise impossible("This card does not stay in play.")


def _rank(change: Change) -> tuple[int, str]:
    return _ORDER.index(type(change)), change.stat if isinstance(change, Add | Set) else ""


def _ensure_fits(scope: Scope, who: Who, change: Change) -> None:
    words = scope.words
    if isinstance(change, Restrict):
        if change.limit not in words.limits:
            raise impossible("This game has no such limit.")
        scope.require_type(who, _limited_types(scope, change.limit), "be limited in that way")
    elif isinstance(change, Add | Set) and change.stat is Stat.COST:
        scope.require_type(who, words.types[:-1], "have a cost", in_play=False)
        if scope.referent(who).place not in (Location.HAND, Location.LOOKED_AT) or scope.static:
            raise impossible("Only a card in a hand has a cost to change.")
    elif scope.referent(who).place is Location.HAND and isinstance(
        change, Add | program.GiveKeyword
    ):
        scope.require_type(who, words.bodies, "be changed in that way", in_play=False)
        if scope.static:
            raise impossible("A standing rule changes only cards in play.")
    else:
        passes_by = words.idle_players and not scope.referent(who).types.isdisjoint(words.bodies)
        types = words.damageable if passes_by else words.bodies
        scope.require_type(who, types, "be changed in that way")


def _limited_types(scope: Scope, limit: Restriction) -> tuple[str, ...]:
    words = scope.words
    if limit in OF_PLAYERS:
        return (PLAYER,)
    if limit in UNTARGETABLE:
        return (*words.permanents, PLAYER)
    fights = "attack" in limit or "defend" in limit
    return words.bodies if fights else words.permanents
