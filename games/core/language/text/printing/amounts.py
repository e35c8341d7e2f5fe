"""Prints amounts and conditions."""

from collections.abc import Mapping

from msgspec.structs import replace

from games.core.language.phrases import (
    Amount,
    And,
    Arithmetic,
    Between,
    Chance,
    Compare,
    Condition,
    Count,
    Counters,
    Dead,
    Did,
    FreeRoom,
    Is,
    Location,
    Occurrence,
    Or,
    Ref,
    RoundNumber,
    Selector,
    StatValue,
    ThatMuch,
    TimesThisTurn,
    Total,
    TurnOf,
    Unless,
    Who,
)
from games.core.language.text.printing.nouns import BOUNDS, COMPARISONS, NounWriter

_OPERATIONS = {
    "+": "{} plus {}",
    "-": "{} minus {}",
    "*": "{} times {}",
    "min": "the lesser of {} and {}",
    "max": "the greater of {} and {}",
}
_TALLIES = {
    Occurrence.ATTACKS: "attacked",
    Occurrence.DAMAGED: "been dealt damage",
    Occurrence.GAINS_LIFE: "gained {life}",
}


def printed_word(meaning: str, spellings: Mapping[str, str]) -> str:
    return next((word for word, meant in spellings.items() if meant == meaning), meaning)


def as_multiple(amount: Amount) -> tuple[int, Amount] | None:
    """Split an amount into a factor and a count, as in "2 for each ...", or return None."""
    match amount:
        case Count(Selector()) | Counters() | TimesThisTurn(Occurrence.PLAYED):
            return 1, amount
        case Arithmetic(
            "*", int(times), Count(Selector()) | Counters() | TimesThisTurn(Occurrence.PLAYED)
        ):
            return times, amount.right
    return None


class AmountWriter(NounWriter):
    #: The word for the player who was last given a "may".
    decider = "you"

    def amount(self, amount: Amount) -> str:
        match amount:
            case int():
                return str(amount)
            case StatValue():
                return self._value(amount)
            case Total(of, resource):
                return (
                    f"{self.possessive(of, 'plural')} {printed_word(resource, self.words.totals)}"
                )
            case Arithmetic("/" | "/up" as operator, left, _):
                return f"half {self.amount(left)}, rounded {'up' if 'up' in operator else 'down'}"
            case Arithmetic(operator, left, right):
                return _OPERATIONS[operator].format(self.amount(left), self.amount(right))
            case Between(least, most):
                return f"{least}-{most}"
            case ThatMuch():
                return "that amount"
            case FreeRoom():
                return "the number of free places on your side"
            case RoundNumber():
                return "the round number"
        return f"the number of {self.counted(amount, many=True)}"

    def counted(self, amount: Amount, *, many: bool) -> str:
        match amount:
            case Count(of):
                return self.who(of, "plural" if many else "bare")
            case Counters(of, name):
                return f"{name} counter{'s' * many} on {self.who(of)}"
            case TimesThisTurn(Occurrence.PLAYED, Selector() as cards):
                what = self.placeless(
                    replace(cards, whose=Ref.PLAYERS), "plural" if many else "bare"
                )
                return f"{what} {self._has(cards.whose)} played this turn"
        assert isinstance(amount, TimesThisTurn)
        return f"times {self._has(amount.subject)} {self._tallied(amount)} this turn"

    def _has(self, players: Who) -> str:
        return f"{self.who(players, 'a')} {'have' if players is Ref.YOU else 'has'}"

    def _tallied(self, tally: TimesThisTurn) -> str:
        return _TALLIES[tally.of].format(life=self.words.life)

    def _value(self, value: StatValue) -> str:
        stat = self.stat(value.stat)
        if value.over_several != "sum":
            extreme = "highest" if value.over_several == "max" else "lowest"
            return f"the {extreme} {stat} among {self.who(value.of, 'plural')}"
        if stat == "damage":
            return f"the damage on {self.who(value.of)}"
        if isinstance(value.of, Ref):
            return f"{self.possessive(value.of)} {stat}"
        return f"the total {stat} of {self.who(value.of, 'plural')}"

    def test(self, condition: Condition, word: str = "if") -> str:
        """Write a condition with the word that introduces it."""
        if isinstance(condition, Chance):
            return f"with a {condition.percent}% chance"
        return f"{word} {self.condition(condition)}"

    def condition(self, condition: Condition) -> str:
        match condition:
            case Compare():
                return self.own_words(condition) or self._comparison(condition)
            case And(parts) | Or(parts):
                return f" {type(condition).__name__.lower()} ".join(map(self.condition, parts))
            case Unless(Is() | Dead() | Did() | TurnOf() as inner):
                return self._state(inner, holds=False)
            case Unless(inner):
                return f"it is not true that {self.condition(inner)}"
            case Chance(percent):
                return f"a {percent}% chance comes up"
        return self._state(condition, holds=True)

    def _state(self, condition: Is | Dead | Did | TurnOf, *, holds: bool) -> str:
        no = "" if holds else " not"
        match condition:
            case Did():
                return f"{self.decider} {'do' if holds else 'do not'}"
            case TurnOf(who):
                return f"it is{no} {self.possessive(who)} turn"
            case Dead(who):
                verb = "die" if holds else "survive"
                return f"{self.who(who)} {verb}{'s' * (not self.is_plural(who))}"
        like = condition.like
        alone = not like.types and like.whose is Ref.PLAYERS and len(like.filters) == 1
        adjective = self.adjective(like.filters[0]) if alone else None
        what = adjective if adjective and adjective.islower() else self.placeless(like, "a")
        verb = "are" if self.is_plural(condition.who) else "is"
        return f"{self.who(condition.who)} {verb}{no} {what}"

    def _comparison(self, compare: Compare) -> str:
        left, right = compare.left, compare.right
        if not isinstance(right, int):
            return f"{self.amount(left)} is {COMPARISONS[compare.comparison]} {self.amount(right)}"
        bound = BOUNDS[compare.comparison].format(right)
        some, none = bound == "1 or more", bound == "exactly 0"
        match left:
            case Count(Selector() as cards):
                yours = (
                    cards.whose is Ref.YOU and cards.place is Location.PLAY and not self.words.sides
                )
                cards = replace(cards, whose=Ref.PLAYERS) if yours else cards
                bound = "no" if none else bound.replace("less", "fewer")
                what = (
                    self.who(cards, "a")
                    if some
                    else f"{bound} {self.who(cards, 'bare' if bound == 'exactly 1' else 'plural')}"
                )
                return f"you control {what}" if yours else f"there {'is' if some else 'are'} {what}"
            case Total(Ref.YOU, resource):
                return f"you have {bound} {printed_word(resource, self.words.totals)}"
            case TimesThisTurn(Occurrence.PLAYED, Selector() as cards) if some:
                what = self.placeless(replace(cards, whose=Ref.PLAYERS), "a")
                what = what if cards.whose is Ref.OPPONENTS else f"another {what.partition(' ')[2]}"
                return f"{self._has(cards.whose)} played {what} this turn"
            case TimesThisTurn(of, players) if of in _TALLIES and (some or none):
                several = none and self.words.are_several(players)
                has = f"{self.who(players, 'plural')} have" if several else self._has(players)
                return f"{has}{' not' * none} {self._tallied(left)} this turn"
        return f"{self.amount(left)} is {bound}"
