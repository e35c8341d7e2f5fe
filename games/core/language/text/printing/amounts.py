"""Prints amounts and conditions."""

from collections.abc import Mapping

from msgspec.structs import replace

from games.core.language import phrases
from games.core.language.phrases import Amount, Condition, Location, Occurrence, Ref, Selector, Who
from games.core.language.text.printing.nouns import BOUNDS, COMPARISONS, Form, NounWriter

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
        case (
            phrases.Count(Selector())
            | phrases.Counters()
            | phrases.TimesThisTurn(Occurrence.PLAYED)
        ):
            return 1, amount
        case phrases.Arithmetic(
            "*",
            int(times),
            phrases.Count(Selector())
            | phrases.Counters()
            | phrases.TimesThisTurn(Occurrence.PLAYED),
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
            case phrases.StatValue():
                return self._value(amount)
            case phrases.Total(of, resource):
                total = printed_word(resource, self.words.totals)
                return f"{self.possessive(of, 'plural')} {total}"
            case phrases.Arithmetic("/" | "/up" as operator, left, _):
                return f"half {self.amount(left)}, rounded {'up' if 'up' in operator else 'down'}"
            case phrases.Arithmetic(operator, left, right):
                return _OPERATIONS[operator].format(self.amount(left), self.amount(right))
            case phrases.Between(least, most):
                return f"{least}-{most}"
            case phrases.ThatMuch():
                return "that amount"
            case phrases.FreeRoom():
                return "the number of free places on your side"
            case phrases.RoundNumber():
                return "the round number"
        return f"the number of {self.counted(amount, many=True)}"

    def counted(self, amount: Amount, *, many: bool) -> str:
        match amount:
            case phrases.Count(of):
                return self.who(of, "plural" if many else "bare")
            case phrases.Counters(of, name):
                return f"{name} counter{'s' * many} on {self.who(of)}"
            case phrases.TimesThisTurn(Occurrence.PLAYED, Selector() as cards):
                form: Form = "plural" if many else "bare"
                what = self.placeless(replace(cards, whose=Ref.PLAYERS), form)
                return f"{what} {self._has(cards.whose)} played this turn"
        assert isinstance(amount, phrases.TimesThisTurn)
        return f"times {self._has(amount.subject)} {self._tallied(amount)} this turn"

    def _has(self, players: Who) -> str:
        return f"{self.who(players, 'a')} {'have' if players is Ref.YOU else 'has'}"

    def _tallied(self, tally: phrases.TimesThisTurn) -> str:
        return _TALLIES[tally.of].format(life=self.words.life)

    def _value(self, value: phrases.StatValue) -> str:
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
        if isinstance(condition, phrases.Chance):
            return f"with a {condition.percent}% chance"
        return f"{word} {self.condition(condition)}"

    def condition(self, condition: Condition) -> str:
        match condition:
            case phrases.Compare():
                return self.own_words(condition) or self._comparison(condition)
            case phrases.And(parts) | phrases.Or(parts):
                return f" {type(condition).__name__.lower()} ".join(map(self.condition, parts))
            case phrases.Unless(
                phrases.Is() | phrases.Dead() | phrases.Did() | phrases.TurnOf() as inner
            ):
                return self._state(inner, holds=False)
            case phrases.Unless(inner):
                return f"it is not true that {self.condition(inner)}"
            case phrases.Chance(percent):
                return f"a {percent}% chance comes up"
        return self._state(condition, holds=True)

    def _state(
        self, condition: phrases.Is | phrases.Dead | phrases.Did | phrases.TurnOf, *, holds: bool
    ) -> str:
        no = "" if holds else " not"
        match condition:
            case phrases.Did():
                return f"{self.decider} {'do' if holds else 'do not'}"
            case phrases.TurnOf(who):
                return f"it is{no} {self.possessive(who)} turn"
            case phrases.Dead(who):
                verb = "die" if holds else "survive"
                return f"{self.who(who)} {verb}{'s' * (not self.is_plural(who))}"
        like = condition.like
        alone = not like.types and like.whose is Ref.PLAYERS and len(like.filters) == 1
        adjective = self.adjective(like.filters[0]) if alone else None
        what = adjective if adjective and adjective.islower() else self.placeless(like, "a")
        verb = "are" if self.is_plural(condition.who) else "is"
        return f"{self.who(condition.who)} {verb}{no} {what}"

    def _comparison(self, compare: phrases.Compare) -> str:
        left, right = compare.left, compare.right
        if not isinstance(right, int):
            return f"{self.amount(left)} is {COMPARISONS[compare.comparison]} {self.amount(right)}"
        bound = BOUNDS[compare.comparison].format(right)
        some, none = bound == "1 or more", bound == "exactly 0"
        match left:
            case phrases.Count(Selector() as cards):
                yours = cards.whose is Ref.YOU and cards.place is Location.PLAY
                yours &= not self.words.sides
                cards = replace(cards, whose=Ref.PLAYERS) if yours else cards
                bound = "no" if none else bound.replace("less", "fewer")
                what = (
                    self.who(cards, "a")
                    if some
                    else f"{bound} {self.who(cards, 'bare' if bound == 'exactly 1' else 'plural')}"
                )
                return f"you control {what}" if yours else f"there {'is' if some else 'are'} {what}"
            case phrases.Total(Ref.YOU, resource):
                return f"you have {bound} {printed_word(resource, self.words.totals)}"
            case phrases.TimesThisTurn(Occurrence.PLAYED, Selector() as cards) if some:
                what = self.placeless(replace(cards, whose=Ref.PLAYERS), "a")
                what = what if cards.whose is Ref.OPPONENTS else f"another {what.partition(' ')[2]}"
                return f"{self._has(cards.whose)} played {what} this turn"
            case phrases.TimesThisTurn(of, players) if of in _TALLIES and (some or none):
                several = none and self.words.are_several(players)
                has = f"{self.who(players, 'plural')} have" if several else self._has(players)
                return f"{has}{' not' * none} {self._tallied(left)} this turn"
        return f"{self.amount(left)} is {bound}"
