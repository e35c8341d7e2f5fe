"""Types and helpers that all the effect compilers share."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from games.core.effect_state import THIS_TURN, Expiry, Until
from games.core.language.board import BoardActions, CardOrPlayer
from games.core.language.context import Execution, cards_among
from games.core.language.phrases import Amount, ProgramNode
from games.core.language.program import Duration

if TYPE_CHECKING:
    from games.core.language.compiler import Compiler

EffectRun: TypeAlias = Execution[BoardActions]
Step: TypeAlias = Callable[[EffectRun], object]
CompilerT = TypeVar("CompilerT", bound=Callable[["Compiler", Any], Step])

COMPILERS: dict[type, Callable[["Compiler", Any], Step]] = {}


def compiles(*kinds: type[ProgramNode]) -> Callable[[CompilerT], CompilerT]:
    """Register a function as the compiler of these kinds of effect."""

    def register(compiler: CompilerT) -> CompilerT:
        COMPILERS.update(dict.fromkeys(kinds, compiler))
        return compiler

    return register


def amount_for_each(
    c: "Compiler", amount: Amount
) -> Callable[[EffectRun, Sequence[CardOrPlayer]], list[int]]:
    """Compile an effect's amount, in which "it" means what it did before the effect's own pick."""
    if isinstance(amount, int):
        return lambda run, things: [amount] * len(things)
    number = c.amount(amount)

    def amounts(run: EffectRun, things: Sequence[CardOrPlayer]) -> list[int]:
        frame, found = run.frame, []
        now = frame.that, frame.that_card
        frame.that, frame.that_card = run.before[0] or now[0], run.before[1] or now[1]
        for run.each in things:
            found.append(max(0, number(run)))
        frame.that, frame.that_card = now
        return found

    return amounts


def record_result(run: EffectRun, how_much: int) -> None:
    """Record how much an effect did, for a later "that much" or "if you do"."""
    run.frame.that_much, run.frame.did = how_much, how_much > 0


def cards_in_play(run: EffectRun, things: Sequence[CardOrPlayer]) -> list[Any]:
    return [piece for piece in cards_among(things) if run.in_play(piece)]


def expiry_of(run: EffectRun, duration: Duration, affected: CardOrPlayer | None) -> Expiry | None:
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


def is_over_already(run: EffectRun, duration: Duration) -> bool:
    lasts_in_play = duration is Duration.WHILE_IN_PLAY
    return lasts_in_play and not cards_in_play(run, run.things([run.frame.this]))
