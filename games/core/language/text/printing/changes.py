"""Prints changes to cards, and the rules about costs and damage."""

import re
from itertools import groupby

from msgspec.structs import replace

from games.core.language import program
from games.core.language.phrases import Amount, Location, Ref, Selector, Stat, StatValue, Who
from games.core.language.program import Add, Change, Duration, Set
from games.core.language.text.nodes import remembered_as
from games.core.language.text.printing.amounts import as_multiple
from games.core.language.text.printing.clauses import DURATIONS, ClauseWriter, third_person
from games.core.language.text.printing.nouns import capitalize, join_words
from games.core.language.text.wordings.restrictions import PRINTED


class ChangeWriter(ClauseWriter):
    def quoted(self, ability: program.Triggered) -> str:
        raise NotImplementedError

    def modify(self, effect: program.Modify) -> str:
        who, lasts = effect.who, self._lasts(effect)
        itself = (Ref.EACH, who)
        match effect.changes:
            case Set(Stat.ATTACK, StatValue(one, Stat.DEFENSE)), Set(
                _, StatValue(two, Stat.ATTACK)
            ) if one == two and one in itself:
                return f"{self.command('swap')} {self._both_stats()} of {self.subject(who)}{lasts}"
            case Set(Stat.ATTACK, int(attack)), Set(Stat.DEFENSE, int(defense)):
                start = f"{self.command('set')} {self._both_stats()} of {self.subject(who)}"
                return f"{start} to {attack}/{defense}{lasts}"
            case (Set(stat, amount),) if stat is not Stat.COST:
                start = f"{self.command('set')} the {self.stat(stat)} of {self.subject(who)}"
                return f"{start} to {self.amount(amount)}{lasts}"
            case (Add(stat, StatValue(of, same), 1),) if stat is same and of in itself:
                start = f"{self.command('double')} the {self.stat(stat)}"
                return f"{start} of {self.subject(who)}{lasts}"
        if not lasts and any(isinstance(each, program.Restrict | Set) for each in effect.changes):
            lasts = " for good"
        words = self.write_changes(who, effect.changes, static=False) + lasts
        return re.sub(r"in upkeep during (.*) turn$", r"during \1 upkeep", words)

    def _lasts(self, effect: program.Modify) -> str:
        if effect.duration is Duration.THEIR_NEXT_TURN and not _is_players(effect.who):
            whose = "their controllers'" if self.is_plural(effect.who) else "its controller's"
            return f" during {whose} next turn"
        only_limits = all(isinstance(change, program.Restrict) for change in effect.changes)
        if effect.duration is Duration.THIS_TURN and only_limits:
            return " this turn"
        return DURATIONS[effect.duration]

    def _both_stats(self) -> str:
        return f"the {self.stat(Stat.ATTACK)} and {self.stat(Stat.DEFENSE)}"

    def write_changes(self, who: Who, changes: tuple[Change, ...], *, static: bool) -> str:
        plain = self.is_plural(who) or bool(self.offered_to)
        subject = self.does(who, "be", say_you=True).removesuffix("s").removesuffix(" be")
        predicates = [
            predicate if plain else third_person(predicate)
            for _, alike in groupby(changes, _group)
            for predicate in self._predicates(list(alike), static)
        ]
        return f"{subject} {' and '.join(predicates)}"

    def _predicates(self, changes: list[Change], static: bool) -> list[str]:
        """Write changes of one kind, each with its verb in the plain form."""
        if own := self.own_words(changes[0]):
            return [own, *self._predicates(changes[1:], static)] if changes[1:] else [own]
        gets = "have" if static and not self.words.lines_end_abilities else "get"
        match changes:
            case [Add(Stat.ATTACK) as first, Add(Stat.DEFENSE) as second] if pair := self._bonus(
                first, second
            ):
                return [f"{gets} {pair}"]
            case [Add(Stat.ATTACK) | Set(Stat.ATTACK) as first, second] if second == replace(
                first, stat=Stat.DEFENSE
            ):
                attack = self.stat(Stat.ATTACK)
                both = f"{attack} and {self.stat(Stat.DEFENSE)}"
                return [self._predicate(first, gets).replace(attack, both, 1)]
            case [program.GiveKeyword(lost=lost), *_]:
                keywords = [
                    capitalize(each.keyword)
                    for each in changes
                    if isinstance(each, program.GiveKeyword)
                ]
                verb = "lose" if lost else "have" if static else "gain"
                return [f"{verb} {join_words(keywords)}"]
        return [self._predicate(change, gets) for change in changes]

    def _predicate(self, change: Change, gets: str) -> str:
        match change:
            case Add(Stat.COST) | Set(Stat.COST):
                return f"cost {self._price(change)}"
            case Add(stat, amount, sign):
                if bonus := self._bonus(change):
                    return f"{gets} {bonus}"
                verb = "lose" if sign < 0 else "have extra" if gets == "have" else "gain"
                return f"{verb} {self.stat(stat)} equal to {self.amount(amount)}"
            case Set(stat, amount):
                return f"have {self.stat(stat)} equal to {self.amount(amount)}"
            case program.GiveAbility(ability):
                return f'gain "{self.quoted(ability)}"'
        assert isinstance(change, program.Restrict)
        spell = self.words.spells[0] if self.words.spells else ""
        return PRINTED[change.limit].format(spell=spell, life=self.words.life)

    def _bonus(self, *adds: Add) -> str | None:
        """Write "+1/+2" or "+1 attack" with any "for each", or None if the multipliers differ."""
        parts = [_times(add.amount) for add in adds]
        counted = {part[1] for part in parts if part}
        if len(counted) != 1 or None in parts:
            return None
        signed = [f"{add.sign * part[0]:+}" for add, part in zip(adds, parts, strict=True) if part]
        words = "/".join(signed)
        if len(adds) == 1 and adds[0].stat is not Stat.SCORE:
            words += f" {self.stat(adds[0].stat)}"
        each = counted.pop()
        return words if each is None else f"{words} for each {self.counted(each, many=False)}"

    def _price(self, change: Add | Set, resource: str = "") -> str:
        size = self.size(change.amount, resource)
        return (
            size if isinstance(change, Set) else f"{size} {'less' if change.sign < 0 else 'more'}"
        )

    def cost_rule(self, rule: program.CostRule, lasts: str = "", once: bool = False) -> str:
        cards = rule.cards
        if isinstance(cards, Selector):
            player = self.who(cards.whose, "a")
            plays = f"{player} play{'s' * (cards.whose is not Ref.YOU)}"
            anywhere = replace(cards, whose=Ref.PLAYERS, place=Location.PLAY)
            noun = self.placeless(anywhere, "bare", *[plays] * (cards.whose is not Ref.PLAYERS))
            subject = f"the next {noun}{lasts}" if once else f"each {noun}"
            subject = f"the first {noun} each turn" if rule.first_each_turn else subject
        else:
            subject = "this card"
        floor = f", but not less than {rule.least}" * bool(rule.least)
        price = self._price(rule.change, rule.resource)
        return f"{subject} costs {price}{floor}{lasts * (not once)}"

    def prevention(self, rule: program.Prevention, lasts: str = "") -> str:
        how_much = "all" if rule.amount is None else f"{rule.amount} of each hit's"
        kind = {None: "", True: "combat ", False: "noncombat "}[rule.combat]
        to = f" to {self.who(rule.to)}" if rule.to else ""
        by = f" by {self.who(rule.by)}" if rule.by else ""
        dealt = " that would be dealt" * bool(by)
        return f"{self.command('prevent')} {how_much} {kind}damage{dealt}{to}{by}{lasts}"


def _group(change: Change) -> tuple[type[Change], bool]:
    return type(change), isinstance(change, program.GiveKeyword) and change.lost


def _times(amount: Amount) -> tuple[int, Amount | None] | None:
    return (amount, None) if isinstance(amount, int) else as_multiple(amount)


def _is_players(who: Who) -> bool:
    return remembered_as(who) not in (Ref.THAT, Ref.THIS, Ref.WIELDER, Ref.OTHER_PARTY)
