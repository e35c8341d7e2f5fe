"""How Battlegrounds words its hints."""

from files.names import join_names
from games.battlegrounds import moves as m
from games.battlegrounds.cards import BattleCard
from games.battlegrounds.implied_moves import has_open_question, implied_pass
from games.battlegrounds.position import State, field, next_task
from games.battlegrounds.questions import describe_question
from games.battlegrounds.terms import ARMAMENT, BATTLE, DEPLOYMENT, ENTITY, FORTIFICATION, UPKEEP
from games.core.advice import Advice, Trial
from games.core.moves import GameMove, SimpleMove
from games.core.pieces import Piece
from games.core.rules import Rules
from games.core.snapshots import copy_state

_NOTHING_MORE = {
    UPKEEP: "nothing more is worth doing in upkeep, and cards are deployed in the next phase",
    DEPLOYMENT: "nothing more is worth deploying now, and attacks are made in the next phase",
    BATTLE: "you have no attack left that is worth making",
}


class BattlegroundsAdvice(Advice[BattleCard]):
    proviso = "If nobody answers,"

    def rule_of_thumb(self, rules: Rules[BattleCard], state: State, seat: int) -> GameMove | None:
        paying = SimpleMove(seat, m.PAY_ALL)
        return paying if paying in rules.legal_moves(state, seat) else None

    def pending_move(self, state: State, seat: int) -> GameMove | None:
        """Return the next pass on the chain, but leave the seat its own decisions."""
        move = implied_pass(state) if state.values["chain"] or state.values["tasks"] else None
        return None if move and move.seat == seat and has_open_question(state) else move

    def title(self, rules: Rules[BattleCard], state: State, move: GameMove) -> str:
        title = super().title(rules, state, move)
        if title.startswith(("Respond ", "Defend ")):
            return title.replace(" ", " with ", 1).replace(" from hand", "")
        return title

    def reasons(self, trial: Trial[BattleCard]) -> list[str]:
        state: State = trial.before
        move, verb = trial.move, trial.move.phrase().verb
        if verb == m.NEXT and state.values["phase"] in _NOTHING_MORE:
            return [_NOTHING_MORE[state.values["phase"]]]
        if verb == m.PAY_ALL or isinstance(move, m.PayUpkeep):
            return ["a card whose upkeep is not paid is lost"]
        if verb == m.PASS:
            return [_why_pass(trial)]
        if isinstance(move, m.Revive):
            return [f"it keeps {move.entity.name} in play, with its damage gone"]
        if isinstance(move, m.Play | m.UseAbility) and move.responds and (saved := _saved(trial)):
            return saved
        if isinstance(move, m.Play) and move.card.type != ENTITY and not move.card.timing:
            return _why_deploy(trial, move)
        if isinstance(move, m.Attack) and isinstance(move.target, Piece):
            # Whether the attacker survives is up to a defender who can still hit back.
            target = move.target
            may_hit_back = target.card.type == ENTITY and not target.values.get("exhausted")
            return [e for e in trial.effects if not (may_hit_back and e.endswith(" survives"))]
        return super().reasons(trial)


def _saved(trial: Trial[BattleCard]) -> list[str]:
    """Return what the seat has after its response, and would lose by passing."""
    passed: State = copy_state(trial.before)
    while passed.values["chain"] and not passed.outcome and (move := implied_pass(passed)):
        trial.rules.apply(passed, move)
    kept, left = (state.seats[trial.move.seat] for state in (trial.after, passed))
    lost = {p.id for p in field(trial.before.seats[kept.id])} - {p.id for p in field(left)}
    saved = [f"your {piece.name}" for piece in field(kept) if piece.id in lost]
    if (stamina := kept.values["stamina"] - left.values["stamina"]) > 0:
        saved.append(f"{stamina} of your stamina")
    return [f"it saves {join_names(saved, most=3)}"] * bool(saved)


def _why_pass(trial: Trial[BattleCard]) -> str:
    if trial.has_no_choice:
        return "you have nothing to respond with"
    if task := next_task(trial.before):
        choice = describe_question(trial.before, task).removesuffix(", or pass")
        return f"to {choice} would cost more than it gains"
    return "no response of yours would gain anything now, so save them"


def _why_deploy(trial: Trial[BattleCard], move: m.Play) -> list[str]:
    """What a fortification, an item or an avatar is for is in its text, and not on the board."""
    card, standing = move.card, field(trial.before.seats[move.seat])
    first = card.type == FORTIFICATION and all(p.card.type != FORTIFICATION for p in standing)
    if first:
        return ["you need a fortification before you can deploy entities"]
    if move.target is not None:
        return [effect for effect in trial.effects if not effect.endswith(" on the board")]
    if card.type == ARMAMENT:
        return ["it waits in play until you have an entity that can wield it"]
    return ["it is one more wall between you and their attacks"] * (card.type == FORTIFICATION)
