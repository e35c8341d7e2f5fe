"""Compiles tests of whether a cost can be paid or an optional effect can be done."""

from typing import TYPE_CHECKING, Any

from games.core.language import program as g
from games.core.language.amounts import Test
from games.core.language.context import Execution, cards_among, players_among
from games.core.language.filters import counters_on
from games.core.language.phrases import Location, PickMode, Ref, Selector, Who

if TYPE_CHECKING:
    from games.core.language.compiler import Compiler


def compile_possible(c: "Compiler", effects: g.Effects, *, openly: bool = False) -> Test:
    """Compile the test. With `openly` it uses only public facts, as it decides who is asked."""
    tests = [test for effect in effects if (test := _possible(c, effect, openly))]
    return lambda run: all(test(run) for test in tests)


def _possible(c: "Compiler", effect: g.Effect, openly: bool) -> Test | None:
    match effect:
        case g.Pay(Ref() as who, amounts):
            players = c.unbound(who)
            return lambda run: any(
                run.board.can_pay(p, amounts) for p in players_among(players(run))
            )
        case g.RemoveCounters(Ref() as who, name, int(count)):
            cards = c.unbound(who)
            return lambda run: any(counters_on(p, name) >= count for p in cards_among(cards(run)))
        case g.Sacrifice(who) | g.Discard(who) | g.Destroy(who) | g.MoveCards(who):
            return _enough_cards(c, who, openly)
        case g.GameVerb(_, who) | g.Damage(who) | g.Modify(who) | g.PutCounters(who):
            return _enough_cards(c, who, openly)
    return None


def _enough_cards(c: "Compiler", who: Who, openly: bool) -> Test | None:
    if isinstance(who, Ref):
        things = c.unbound(who)
        return lambda run: bool(things(run))
    if not isinstance(who, Selector) or not isinstance(who.whose, Ref) or who.pick is PickMode.ALL:
        return None
    selection = c.selection(who)

    def enough(run: Execution[Any]) -> bool:
        players = players_among(selection.whose(run))
        needed = 1 if who.up_to or who.pick is PickMode.TARGET else selection.count(run)
        if who.place is Location.DECK:
            counts = [player.zones["deck"].count for player in players]
            return None in counts or sum(filter(None, counts)) >= needed
        pool = selection.pool(run, players)
        cards = [*pool.known, *pool.unnamed]
        if openly and pool.hidden:
            cards = list(selection.cards(run, players))
        # The card that is being played cannot pay for itself.
        itself = run.frame.this.id if who.place is Location.HAND else None
        return sum(each.id != itself for each in cards) >= needed

    return enough
