"""How Mythic Challenge words its hints: by the fields, and the cards at stake."""

from games.challenge import log
from games.challenge.cards import ChallengeCard
from games.challenge.position import Play, State, first_members
from games.core.advice import Advice, Trial, counted
from games.core.messages import Message
from games.core.moves import GameMove
from games.core.rules import Rules


class ChallengeAdvice(Advice[ChallengeCard]):
    def title(self, rules: Rules[ChallengeCard], state: State, move: GameMove) -> str:
        if not isinstance(move, Play):
            return super().title(rules, state, move)
        taking = f", and take {_short_name(move.target.card)}" if move.target else ""
        return f"Play {' and '.join(map(_short_name, move.cards))}{taking}"

    def reasons(self, trial: Trial[ChallengeCard]) -> list[str]:
        move = trial.move
        if isinstance(move, Play):
            return _reasons_to_play(trial, move)
        if move.phrase().verb == "draw":
            if trial.has_no_choice:
                return ["no card in your hand may be played now", "the one that you draw may be"]
            ours, theirs = _fields(trial.before, move.seat)
            if ours > theirs:
                return [f"you already lead by {ours} to {theirs}, so you can save your cards"]
            if not theirs:
                return ["little is at stake yet, so this is a good moment to fill your hand"]
            return [f"you have {ours} against {theirs}, and your cards will do more later"]
        if trial.has_no_choice:
            return ["you have no card that may be played now"]
        return ["the card that you drew is worth more in a later challenge"]


def _short_name(card: ChallengeCard) -> str:
    return f"{card.rank}{card.sign}" if card.suit and card.name == card.code else card.name


def _reasons_to_play(trial: Trial[ChallengeCard], move: Play) -> list[str]:
    after: State = trial.after
    reasons = ["the Jack’s capture goes straight to your points"] * bool(move.target)
    if any(isinstance(e, Message) and e.kind == log.SOLDIERS_FLEE for e in after.events):
        reasons.append("the Ace sends their soldiers back to hand")
    stake = sum(len(member.zones["field"].pieces) for member in first_members(after))
    ours, theirs = _fields(after, move.seat)
    if not stake:
        kept = "you keep your better cards for the next one"
        return [*reasons, "this challenge ends with this turn", *[kept] * (not after.outcome)]
    if ours > theirs:
        lead = f"you lead by {ours} to {theirs}"
        return [*reasons, f"{lead}, which wins {counted(stake, 'card')} if it lasts to your turn"]
    if ours == theirs:
        return [*reasons, f"you draw level at {ours}, so nobody wins the challenge yet"]
    return [*reasons, f"your field comes to {ours}, against {theirs}"]


def _fields(state: State, seat: int) -> tuple[int, int]:
    """Return the seat's field, and the best of the others."""
    player = state.seats[seat]
    others = (each.values["field"] for each in state.seats if each.team != player.team)
    return player.values["field"], max(others)
