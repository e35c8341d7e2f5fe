"""Wordings for healing cards and players."""

from games.core.language.phrases import Amount, PickMode, Who
from games.core.language.program import Effects, Heal
from games.core.language.text.matcher import Later
from games.core.language.text.noun_phrases import Mention, NounPhrase, as_object
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import Scope
from games.core.language.text.unread import NotUnderstood
from games.core.language.text.wordings.amounts import measure

wording = Wordings()


@wording("order", "restore [{size!}] (health|<life>|<defense>) [to {who:mention}]")
@wording("order", "heal {who:mention} for {size!} [health|<life>]")
def restore(scope: Scope, size: Later[Amount] | None = None, who: Mention | None = None) -> Effects:
    if who is None and isinstance(scope.replaced, Heal):
        who = scope.replaced.who
    if who is None and (not scope.words.implies_targets or "life" in scope.sentence.keys):
        raise NotUnderstood("Say what is healed.")
    healed = as_object(scope, who or NounPhrase(scope.words.damageable, pick=PickMode.TARGET))
    return _heal(scope, healed, measure(scope, size, healed))


@wording("order", "restore {size:digits!}")
def restore_instead(scope: Scope, size: Later[Amount]) -> Effects:
    if not isinstance(scope.replaced, Heal):
        raise NotUnderstood("Say what is restored.")
    return restore(scope, size)


@wording("order", "restore|heal {who} to full [health|<life>|<defense>]", "fully heal {who}")
def restore_fully(scope: Scope, who: Who) -> Effects:
    return _heal(scope, who, None)


@wording("order", "remove|heal (all|{size!}) damage from {who}")
def remove_damage(scope: Scope, who: Who, size: Later[Amount] | None = None) -> Effects:
    scope.require_type(who, scope.words.bodies, "have damage removed")
    return _heal(scope, who, measure(scope, size, who) if size else None)


def _heal(scope: Scope, who: Who, amount: Amount | None) -> Effects:
    scope.require_type(who, scope.words.damageable, "be healed")
    scope.did_amount("life")
    return (Heal(who, amount),)
