"""Wordings for preventing damage."""

from collections.abc import Callable

from msgspec.structs import replace

from games.core.language.phrases import Amount, Who
from games.core.language.program import Duration, Effects, Lasting, Prevention, Shield
from games.core.language.text.matcher import Later
from games.core.language.text.noun_phrases import Mention, as_group
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import Scope
from games.core.language.text.unread import impossible, unclear
from games.core.language.text.wordings.amounts import measure

wording = Wordings()

wording.same("would_be_dealt", "that would be dealt|inflicted")
wording.table("in_combat", {"combat|battle": True, "(noncombat|non- combat)": False})


@wording("order", "prevent [the next] {size!} damage [<would_be_dealt>] <upon> {who} [{duration}]")
@wording("order", "prevent the next {size!} damage {who} would take [{duration}]")
def shield(
    scope: Scope, size: Later[Amount], who: Who, duration: Duration | None = None
) -> Effects:
    if duration not in (None, Duration.THIS_TURN) or (scope.static and not duration):
        raise impossible("So much damage can be prevented only for this turn.")
    scope.require_type(who, scope.words.damageable, "take damage")
    return (Shield(who, measure(scope, size, who)),)


_SO_MUCH = "prevent (all|{amount:number} of each hit 's) [{combat:in_combat}] damage"
_TO, _BY = "<upon> {to:mention!}", "by {by:mention!}"
_FROM = "from {by:mention!}"
wording.same("takes", "take|takes")
wording.same("from_all", "from (all sources|each source|any source)")
_THAT_DAMAGE = "prevent (that damage|it|{amount:number} of that damage)"


@wording("rule", f"{_SO_MUCH} [<would_be_dealt>] [{_TO}] [{_BY}] [{{duration}}]")
@wording("rule", f"{_SO_MUCH} <would_be_dealt> {{duration}} ({_TO}|{_BY})")
@wording("rule", f"{_SO_MUCH} [that] {{by:mention!}} would <deals> [{_TO}] [{{duration}}]")
@wording(
    "rule", f"if <a> source would <deals> [{{combat:in_combat}}] damage {_TO} , {_THAT_DAMAGE}"
)
@wording("rule", f"if [{{combat:in_combat}}] damage would be dealt {_TO} , {_THAT_DAMAGE}")
@wording(
    "rule", "{to:mention!} (can't (be damaged|take damage)|(take|takes) no damage) [{duration}]"
)
@wording(
    "rule", f"{{to:mention!}} (can't be damaged {_BY}|<takes> no damage {_FROM}) [{{duration}}]"
)
@wording("rule", "{to:mention!} <takes> {amount:number} less damage [<from_all>] [{duration}]")
def prevent(
    scope: Scope,
    to: Callable[[], Mention] | None = None,
    by: Later[Mention] | None = None,
    combat: bool | None = None,
    amount: int | None = None,
    duration: Duration | None = None,
) -> Effects:
    spared, source = (as_group(scope, each()) if each else None for each in (to, by))
    if spared:
        scope.require_type(spared, scope.words.damageable, "take damage")
    if source:
        scope.require_type(source, scope.words.types[:-1], "deal damage", in_play=False)
    scope.describes_state = True
    usual = Duration.FOR_GOOD if scope.static else Duration.THIS_TURN
    if not duration and scope.duration is not Duration.FOR_GOOD:
        usual = scope.duration
    return (Lasting(Prevention(spared, source, combat, amount), duration or usual),)


@wording("rule", f"(can't be damaged [{_BY}]|takes no damage [{_FROM}])")
@wording("rule", "takes {amount:number} less damage [<from_all>]")
def is_spared(scope: Scope, by: Later[Mention] | None = None, amount: int | None = None) -> Effects:
    if not scope.static or scope.subject:
        raise unclear("The sentence does not say who or what it speaks of.")
    return prevent(scope, lambda: scope.itself, by, amount=amount)


@wording("rule", f"{_SO_MUCH} <would_be_dealt> to and dealt by {{who:mention!}} [{{duration}}]")
def prevent_both_ways(
    scope: Scope,
    who: Later[Mention],
    combat: bool | None = None,
    amount: int | None = None,
    duration: Duration | None = None,
) -> Effects:
    (first,) = prevent(scope, who, None, combat, amount, duration)
    assert isinstance(first, Lasting)
    assert isinstance(first.rule, Prevention)
    return first, replace(first, rule=replace(first.rule, to=None, by=first.rule.to))
