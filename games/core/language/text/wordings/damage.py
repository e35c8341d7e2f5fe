"""Wordings for damage and fights."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from games.core.language.phrases import PLAYER, Amount, Both, PickMode, Ref, Selector, Who
from games.core.language.program import Choose, Damage, Effects, Fight, GameVerb
from games.core.language.text.matcher import Later
from games.core.language.text.nodes import remembered_as
from games.core.language.text.noun_phrases import Mention, NounPhrase, as_object
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import Scope
from games.core.language.text.unread import NotUnderstood, impossible, unclear
from games.core.language.text.wordings.amounts import ensure_still_remembered, measure
from games.core.language.text.wordings.pronouns import implied_subject

wording = Wordings()

wording.same("deals", "deal|deals|inflict|inflicts")
wording.same("upon", "to|upon|on")
wording.same("damage", "[{meaning:damage_kind}] damage")
wording.same("split", "split|divided")
wording.same("among", "among|between")


@wording("clause", "[also] <deals> {blow!}")
def deal(scope: Scope, blow: Later[Effects]) -> Effects:
    dealer: Who = scope.itself
    if scope.subject and scope.sentence.keys[blow.start - 1].endswith("s"):
        dealer = implied_subject(scope, blow.start - 1)
    scope.dealer, scope.dealer_is_named = dealer, False
    return blow()


@wording("clause", "{dealer:one_mention!} [also|each] <deals> {blow!}")
def deals(scope: Scope, dealer: Later[Mention], blow: Later[Effects]) -> Effects:
    focus, earlier = scope.memory.focus, scope.draft.memory.dealt if scope.continuing else False
    who = as_object(scope, dealer())
    if who is Ref.YOU:
        return deal(scope, blow)
    if (earlier or scope.dealer_is_named) and scope.sentence.keys[dealer.start] == "it":
        raise unclear('"It" could be the card that dealt the damage, or the one that took it.')
    if who in (Ref.THIS, Ref.WIELDER):
        scope.note(focus=focus or (who,))
    else:
        scope.require_type(who, scope.words.types[:-1], "deal damage", in_play=False)
    scope.dealer, scope.dealer_is_named = who, True
    scope.subject, scope.subject_is_changed = remembered_as(who), False
    return blow()


@wording("clause", "it deals {size:digits!} {kind:damage}")
def deals_instead(scope: Scope, size: Later[Amount], kind: str | None) -> Effects:
    """Read a spell's "it deals 4 damage instead", which keeps the earlier dealer and target."""
    if not scope.is_spell or not isinstance(scope.replaced, Damage):
        raise scope.no_antecedent("it")
    scope.dealer = scope.replaced.dealer
    return blow(scope, None, size, kind)


@wording("clause", "{blow!}")
def deals_more(scope: Scope, blow: Later[Effects]) -> Effects:
    """Read the end of "deal 2 damage to a creature and 1 damage to you"."""
    if scope.dealer is None:
        raise NotUnderstood('Say "deal".')
    return blow()


@wording("clause", "{to:mention} take|takes {size!} {kind:damage}")
def takes(scope: Scope, to: Mention, size: Later[Amount], kind: str | None) -> Effects:
    scope.dealer, scope.dealer_is_named = scope.itself, False
    effects = blow(scope, lambda: to, size, kind)
    scope.subject = remembered_as(effects[0].to)
    return effects


@wording("order", "take {size!} {kind:damage}")
def you_take(scope: Scope, size: Later[Amount], kind: str | None) -> Effects:
    if not scope.is_spell or scope.subject not in (None, Ref.YOU):
        raise unclear("Say what takes the damage.")
    return takes(scope, Ref.YOU, size, kind)


@wording("blow", "[{size!}] {kind:damage} [<upon> {to:mention!}]")
@wording("blow", "{size:that_amount!} [of damage] <upon> {to:mention!}", "{size:digits!}")
@wording("blow", "{size:digits!} <upon> {to:mention!}")
def blow(
    scope: Scope,
    to: Callable[[], Mention] | None = None,
    size: Later[Amount] | None = None,
    kind: str | None = None,
) -> tuple[Damage]:
    victim = _victim(scope, to)
    dealer = _take_dealer(scope, victim)
    amount = measure(scope, size, victim, _owner_of_its(scope, dealer))
    return (_damage(scope, Damage(victim, amount, kind or "", dealer)),)


@wording("blow", "{amount:its_attack!} [{kind:damage}] <upon> {to:mention!}")
@wording("blow", "{kind:damage} equal to {amount:counted_amount!} [<upon> {to:mention!}]")
def blow_equal_to(
    scope: Scope, amount: Later[Amount], kind: str | None = None, to: Later[Mention] | None = None
) -> Effects:
    size = scope.within(amount, dealing=_owner_of_its(scope, scope.dealer or Ref.THIS))
    victim = _victim(scope, to)
    ensure_still_remembered(size, victim)
    return (_damage(scope, Damage(victim, size, kind or "", _take_dealer(scope, victim))),)


@wording("blow", "{size!} {kind:damage} <upon> itself|himself|herself")
@wording("blow", "{kind:damage} <upon> itself|himself|herself")
def self_inflicted(scope: Scope, kind: str | None, size: Later[Amount] | None = None) -> Effects:
    dealer = scope.dealer or Ref.THIS
    if scope.referent(dealer).several:
        raise impossible("Several cards cannot each be their own dealer.")
    scope.dealer = remembered_as(dealer)
    picked = (Choose(dealer),) if isinstance(dealer, Selector) else ()
    return (*picked, *blow(scope, lambda: remembered_as(dealer), size, kind))


@wording("blow", "{size} {kind:damage} randomly <split> <among> {among:mention}", how="random")
@wording(
    "blow",
    "{size} {kind:damage} <split> (randomly|at random) <among> {among:mention}",
    how="random",
)
@wording("blow", "{size} {kind:damage} <split> as you choose <among> {among:spread}", how="chosen")
def split(
    scope: Scope, size: Amount, kind: str | None, among: Mention, how: Literal["random", "chosen"]
) -> Effects:
    if not isinstance(among, NounPhrase) or (
        how == "random" and among.pick not in (None, PickMode.ALL)
    ):
        raise NotUnderstood("Damage is split among all that fit one phrase.")
    most = among.count if isinstance(among.count, int) and among.count < 99 else 0
    aimed = _on_the_ladder(scope, among)
    assert isinstance(aimed, NounPhrase)
    everyone = replace(aimed, pick=PickMode.ALL, count=None, up_to=False)
    victims = as_object(scope, everyone)
    dealer = _take_dealer(scope, victims)
    scope.forget(Ref.THAT)
    return (_damage(scope, Damage(victims, size, kind or "", dealer, how, most)),)


wording.table("one_to", {"one or two": 2, "one , two [,] or three": 3})


@wording("spread", "{most:one_to} targets", "{most:one_to} target {description}")
def spread(scope: Scope, most: int, description: NounPhrase | None = None) -> NounPhrase:
    return (description or NounPhrase(scope.words.damageable)) + NounPhrase(
        pick=PickMode.TARGET, count=most
    )


@wording("spread", "{phrase}")
def spread_up_to(scope: Scope, phrase: NounPhrase) -> NounPhrase:
    if not phrase.up_to and (phrase.count or phrase.pick not in (None, PickMode.ALL)):
        raise NotUnderstood('Write "among any number of" or "among up to".')
    return phrase


def _victim(scope: Scope, to: Callable[[], Mention] | None) -> Who:
    if to is None:
        if isinstance(scope.replaced, Damage):
            return scope.replaced.to
        if isinstance(scope.replaced, GameVerb) and scope.replaced.who is Ref.THAT:
            return Ref.THAT
        if scope.last_mode and isinstance(first := scope.last_mode[0], Damage):
            if isinstance(first.to, Selector):
                scope.remember(first.to)
            return first.to
        if scope.replaced or scope.static:
            raise NotUnderstood("Say what takes the damage.")
    mention = to() if to else NounPhrase(scope.words.damageable, pick=PickMode.TARGET)
    player, that = scope.memory.player, scope.memory.that
    if mention is Ref.THAT_PLAYER and player and player.origin == "implied" and that:
        return Ref.THAT
    return as_object(scope, _on_the_ladder(scope, mention))


def _on_the_ladder(scope: Scope, mention: Mention) -> Mention:
    """Redirect damage aimed at a player to a legal target, in a game that has a ladder."""
    if isinstance(mention, tuple):
        return tuple(_on_the_ladder(scope, part) for part in mention)
    legal = scope.words.legal_target
    if not legal or not isinstance(mention, NounPhrase) or PLAYER not in (mention.types or ()):
        return mention
    if mention.pick is not PickMode.TARGET and (mention.pick or mention.count is None):
        return mention
    off_the_ladder = not {*(mention.types or ())} <= {*legal.types}
    if off_the_ladder or mention.filters or mention.whose not in (None, Ref.OPPONENTS):
        raise impossible('Damage that may reach a player goes to "a legal target".')
    return replace(mention, types=legal.types, whose=legal.whose, ladder=True)


def _take_dealer(scope: Scope, victim: Who) -> Who:
    """Return the dealer. A picked dealer is forgotten once its victim is remembered."""
    dealer = scope.dealer or scope.itself
    overwritten = isinstance(victim, Selector | Both) and remembered_as(victim) is Ref.THAT
    if remembered_as(dealer) is Ref.THAT and overwritten:
        scope.dealer = scope.subject = None
        scope.note(focus=())
    else:
        scope.dealer = remembered_as(dealer)
    return dealer


def _owner_of_its(scope: Scope, dealer: Who) -> Who | None:
    if not scope.dealer_is_named:
        return None
    if dealer in (Ref.THIS, Ref.WIELDER):
        return dealer if scope.referent(dealer).types.issubset(scope.words.bodies) else None
    return Ref.DEALER


def _damage(scope: Scope, damage: Damage) -> Damage:
    scope.require_type(damage.to, scope.words.damageable, "take damage")
    scope.did_amount("damage")
    scope.note(dealt=scope.dealer_is_named)
    return damage


@wording("clause", "[{first:one_mention}] fight|fights {second:one_mention!}")
def fight(scope: Scope, second: Later[Mention], first: Mention | None = None) -> Effects:
    one = as_object(scope, first) if first else implied_subject(scope, second.start - 1)
    scope.require_type(one, [scope.words.creature], "fight")
    several = scope.referent(one).several
    other = as_object(scope, second())
    scope.require_type(other, [scope.words.creature], "fight")
    if several or scope.referent(other).several or (one == other and isinstance(one, Ref)):
        raise impossible("A fight is between one card and another.")
    scope.doubt_after(one, other)
    return (Fight(one, other),)
