"""How MYTH words its hints: by the damage that the round would do."""

from games.core.advice import Advice, Trial
from games.core.moves import GameMove
from games.core.rules import Rules
from games.myth.cards import MythCard
from games.myth.position import Invoke, PlaceCard, State


class MythAdvice(Advice[MythCard]):
    #: A card is worth what it does once the round is full.
    foresight = 5

    def title(self, rules: Rules[MythCard], state: State, move: GameMove) -> str:
        if isinstance(move, PlaceCard) and move.drawn_back:
            return f"Place {move.card.name}, and take back {move.drawn_back.name}"
        if isinstance(move, Invoke) and move.sacrifice and move.target:
            return (
                f"Invoke {move.leader.name}: give up {move.sacrifice.name} for {move.target.name}"
            )
        return super().title(rules, state, move)

    def reasons(self, trial: Trial[MythCard]) -> list[str]:
        move, now = trial.move, trial.before.values["turn"]
        if not isinstance(move, PlaceCard | Invoke):
            if trial.has_no_choice:
                return ["you have nothing else to do in this round"]
            return ["your leader acts only once, and would gain little now"]
        if isinstance(move, Invoke) and move.leader.power == "swap":
            return ["every attack in this round will count as defense, and the reverse"]
        team = trial.before.seats[move.seat].team
        (was, _), (ours, theirs) = (_totals(s, team, now) for s in (trial.before, trial.after))
        pairs = zip(("attack", "defense"), was, ours, strict=True)
        raised = " and ".join(f"your {name} to {new}" for name, old, new in pairs if new > old)
        dealt, taken = max(0, ours[0] - theirs[1]), max(0, theirs[0] - ours[1])
        if raised:
            return [f"it raises {raised}", f"so far you deal {dealt} damage and take {taken}"]
        return [f"with it you deal {dealt} damage, and take {taken}"]


def _totals(state: State, team: int, round: int) -> list[tuple[int, int]]:
    """Return the round's attack and defense of this team and then the other, also once scored."""
    if scored := state.values["rounds"][round - 1 :]:
        return [scored[0][each][:2] for each in (team, 1 - team)]
    teams = (state.seats[each].values for each in (team, 1 - team))
    return [(values["attack"], values["defense"]) for values in teams]
