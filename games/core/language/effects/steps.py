"""What the compilers of effects have in common."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from games.core.effect_state import THIS_TURN, Expiry, Until
from games.core.language.board import Thing, Verbs
from games.core.language.phrases import Amount, Node
from games.core.language.program import Duration
from games.core.language.run import Run, cards_among

if TYPE_CHECKING:
    from games.core.language.compiler import Compiler

Acting: TypeAlias = Run[Verbs]
Step: TypeAlias = Callable[[Acting], None]
CompilerT = TypeVar("CompilerT", bound=Callable[["Compiler", Any], Step])

COMPILERS: dict[type, Callable[["Compiler", Any], Step]] = {}


def compiles(*kinds: type[Node]) -> Callable[[CompilerT], CompilerT]:
    """Registers a function as the compiler of these kinds of effect."""

    def register(compiler: CompilerT) -> CompilerT:
        COMPILERS.update(dict.fromkeys(kinds, compiler))
        return compiler

    return register


def amount_for_each(
    c: "Compiler", amount: Amount
) -> Callable[[Acting, Sequence[Thing]], list[int]]:
    """In an effect's amount, "it" is what it was before the effect picked its own object."""
    if isinstance(amount, int):
        return lambda run, things: [amount] * len(things)
    number = c.amount(amount)

    def amounts(run: Acting, things: Sequence[Thing]) -> list[int]:
        frame, found = run.frame, []
        now = frame.that, frame.that_card
        frame.that, frame.that_card = run.before[0] or now[0], run.before[1] or now[1]
        for run.each in things:
            found.append(max(0, number(run)))
        frame.that, frame.that_card = now
        return found

    return amounts


def finish(run: Acting, how_much: int) -> None:
    """For a later "that much", or "if you do"."""
    run.frame.that_much, run.frame.did = how_much, how_much > 0


def cards_in_play(run: Acting, things: Sequence[Thing]) -> list[Any]:
    return [piece for piece in cards_among(things) if run.in_play(piece)]


def expiry_of(run: Acting, duration: Duration, affected: Thing | None) -> Expiry | None:
    match duration:
        case Duration.THIS_TURN:
            return THIS_TURN
        case Duration.UNTIL_YOUR_TURN:
            return Expiry(Until.TURN_STARTS, run.frame.seat)
        case Duration.THEIR_NEXT_TURN:
            return Expiry(Until.NEXT_TURN_ENDS, run.controller(affected).id if affected else None)
        case Duration.WHILE_IN_PLAY:
            return Expiry(Until.SOURCE_LEAVES, source=run.frame.this)
    return None


def is_over_already(run: Acting, duration: Duration) -> bool:
    return duration is Duration.WHILE_IN_PLAY and not cards_in_play(
        run, run.things([run.frame.this])
    )
