"""Wordings for "Choose one" and its modes."""

from collections.abc import Callable

from games.core.language.phrases import Ref, Selector
from games.core.language.program import ChooseMode, Effects, Modify
from games.core.language.text.matcher import Later
from games.core.language.text.patterns import Wordings
from games.core.language.text.scope import Scope
from games.core.language.text.unread import NotUnderstood
from games.core.language.text.wordings.changes import Predicate, give
from games.core.language.text.wordings.steps import Build
from games.core.language.traversal import walk

wording = Wordings()

wording.same("mode", "{meaning:steps}")
wording.table("at_random", {"at random": True})


@wording("mode", "{given:all_given!}")
def gift_mode(scope: Scope, given: Later[tuple[Predicate, ...]]) -> Effects:
    """Read a mode such as "Swift; or +2 Defense", for the last mode's object or the card itself."""
    match scope.last_mode:
        case (Modify(who),):
            if isinstance(who, Selector):
                scope.remember(who)
            return give(scope, who, given)
        case ():
            return give(scope, Ref.THIS, given)
    raise NotUnderstood("The mode does not say what is done.")


@wording("modes", "{mode!} ; [or] {modes!}", "{mode!} ; or {modes:last_mode!}")
@wording("modes", "{mode:step!} , or {modes:last_mode!}")
@wording("last_mode", "{mode!}")
@wording("bullets", "• {mode:passage!} [.] [{modes:bullets!}]")
def modes(
    scope: Scope, mode: Build, modes: Callable[[], tuple[Effects, ...]] | None = None
) -> tuple[Effects, ...]:
    before = scope.memory
    scope.subject, scope.subject_is_plural, scope.subject_is_changed = None, False, False
    effects = scope.last_mode = mode()
    changed = scope.memory.changed_since(before)
    scope.memory = before
    others = modes() if modes else ()
    scope.forget(*changed)
    return (effects, *others)


@wording("choice", "choose {count:number} [{at_random}] [-|:] ({modes!}|{modes:bullets!})")
def choose_modes(
    scope: Scope, count: int, modes: Later[tuple[Effects, ...]], at_random: bool = False
) -> Effects:
    offered = scope.within(modes, static=False, follows_and=False)
    if not 0 < count < len(offered):
        raise NotUnderstood("There must be more modes than are chosen.")
    return (ChooseMode(offered, count, at_random),)


@wording("choice", "choose one or both [-|:] ({modes!}|{modes:bullets!})")
def one_or_both(scope: Scope, modes: Later[tuple[Effects, ...]]) -> Effects:
    offered = scope.within(modes, static=False, follows_and=False)
    if len(offered) != 2 or not {Ref.THAT, Ref.THAT_CARD}.isdisjoint(walk(offered)):
        raise NotUnderstood('"One or both" needs two plain modes.')
    return (ChooseMode((*offered, offered[0] + offered[1])),)


wording.same("last_step", "{meaning:choice}")
