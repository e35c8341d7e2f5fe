"""Effects that deal, heal or prevent damage."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from games.core import pieces
from games.core.effect_state import RepeatStep
from games.core.language import log, questions
from games.core.language import program as g
from games.core.language.board import FIELD, CardOrPlayer, DamageSource, Piece
from games.core.language.context import MAX_NUMBER, cards_among, references, stand_in
from games.core.language.damage import deal_damage, heal
from games.core.language.effects.steps import (
    EffectRun,
    Step,
    amount_for_each,
    cards_in_play,
    compiles,
    record_result,
)
from games.core.language.phrases import Ref, Stat, Who
from games.core.language.questions import AnswerSlot, Candidates, PickRequest, pick

if TYPE_CHECKING:
    from games.core.language.compiler import Compiler

#: Split damage stops after so many points.
MAX_POINTS = 99


def _dealers(c: "Compiler", who: Who) -> Callable[[EffectRun], list[Piece]]:
    """Compile the dealers. The ability's own card deals its damage wherever it is now."""
    things = c.who(who, past=True)

    def dealers(run: EffectRun) -> list[Piece]:
        found = cards_among(things(run))
        if found or who not in (Ref.THIS, Ref.WIELDER):
            return found
        return [stand_in(run.state, run.card, run.player.zones["hand"])]

    return dealers


def _can_be_hurt(thing: CardOrPlayer) -> bool:
    return isinstance(thing, pieces.SeatState) or (
        thing.zone.name == FIELD and "damage" in thing.values
    )


@compiles(g.Damage)
def damage(c: "Compiler", node: g.Damage) -> Step:
    if node.split:
        return _split_damage(c, node)
    dealers, to, amounts = _dealers(c, node.dealer), c.who(node.to), amount_for_each(c, node.amount)
    printed = isinstance(node.amount, int)

    def step(run: EffectRun) -> None:
        board, state, hits, total = run.board, run.state, [], 0
        sources = dealers(run)
        targets = [thing for thing in to(run) if _can_be_hurt(thing)]
        for run.dealer in sources:
            bonus = board.damage_bonus(run.dealer) if printed else 0
            hit = DamageSource(run.dealer, run.frame.combat, node.kind)
            hits.append((hit, bonus, amounts(run, targets)))
        for hit, bonus, numbers in hits:
            for target, number in zip(targets, numbers, strict=True):
                total += deal_damage(board, state, target, number + bonus, hit)
        record_result(run, total)

    return step


def _split_damage(c: "Compiler", node: g.Damage) -> Step:
    dealers, among, amount = _dealers(c, node.dealer), c.unbound(node.to), c.amount(node.amount)
    slot = AnswerSlot(c.new_choice())
    verb = questions.ROLL if node.split == "random" else questions.CHOOSE

    def one_point(run: EffectRun, again: RepeatStep) -> None:
        frame, board = run.frame, run.board
        pool = [thing for thing in among(run) if _can_be_hurt(thing)]
        if verb == questions.ROLL:
            pool = [t for t in pool if isinstance(t, pieces.SeatState) or not board.is_dying(t)]
        elif node.most_targets and len(frame.that) >= node.most_targets:
            pool = run.things(frame.that)

        def words() -> str:
            what = "choose" if verb == questions.CHOOSE else "pick at random"
            return f"{what} where a point of {run.card.name}'s damage goes, with {again.left} left"

        for target in pick(run, slot, Candidates(pool), PickRequest(run.player, verb, words)):
            for dealer in dealers(run)[:1]:
                hit = DamageSource(dealer, frame.combat, node.kind)
                record_result(run, frame.that_much + deal_damage(board, run.state, target, 1, hit))
            frame.that = tuple(dict.fromkeys((*frame.that, *references([target]))))
            if again.left > 1:
                frame.steps += (RepeatStep(again.step, None, again.left - 1),)

    number = c.add_round(one_point)

    def step(run: EffectRun) -> None:
        points = min(MAX_POINTS, amount(run))
        record_result(run, 0)
        run.frame.that = ()
        run.frame.steps += (RepeatStep(number, None, points),) if points > 0 else ()

    return step


@compiles(g.Fight)
def fight(c: "Compiler", node: g.Fight) -> Step:
    first, second = c.who(node.first), c.who(node.second)

    def step(run: EffectRun) -> None:
        ours, theirs = cards_in_play(run, first(run)), cards_in_play(run, second(run))
        run.frame.did = bool(ours and theirs)
        for one, other in ((one, other) for one in ours for other in theirs):
            run.state.log(log.FIGHTS, one.mention, other.mention)
            blows = [(a, b, run.number(a, Stat.ATTACK)) for a, b in ((one, other), (other, one))]
            for dealer, target, attack in blows:
                if _can_be_hurt(target):
                    deal_damage(run.board, run.state, target, attack, DamageSource(dealer))

    return step


@compiles(g.Heal)
def restore(c: "Compiler", node: g.Heal) -> Step:
    who = c.who(node.who)
    amounts = amount_for_each(c, MAX_NUMBER if node.amount is None else node.amount)

    def step(run: EffectRun) -> None:
        targets = [thing for thing in who(run) if _can_be_hurt(thing)]
        pairs = list(zip(targets, amounts(run, targets), strict=True))
        record_result(run, sum(heal(run.board, run.state, t, n, run.card.name) for t, n in pairs))

    return step


@compiles(g.Shield)
def shield(c: "Compiler", node: g.Shield) -> Step:
    who, amounts = c.who(node.who), amount_for_each(c, node.amount)

    def step(run: EffectRun) -> None:
        targets = [thing for thing in who(run) if _can_be_hurt(thing)]
        for target, number in zip(targets, amounts(run, targets), strict=True):
            run.state.set(target, {"shield": target.values.get("shield", 0) + number})
            run.state.log(log.SHIELDS, run.card.name, target.mention)
        run.frame.did = bool(targets)

    return step
