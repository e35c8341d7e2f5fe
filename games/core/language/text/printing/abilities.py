"""Prints sentences, triggers and whole abilities."""

import re
from functools import cache

from msgspec.structs import replace

from games.core.language import phrases
from games.core.language import program as g
from games.core.language.phrases import PLAYER, Occurrence, PickMode, Ref, Selector, Who
from games.core.language.text.printing.changes import ChangeWriter
from games.core.language.text.printing.clauses import DURATIONS, third_person
from games.core.language.text.printing.nouns import Pronoun, capitalize

On = Occurrence

#: The verb for each occurrence, and the word that comes before its second party.
_HAPPENINGS = {
    On.ENTERS: ("enter play", ""),
    On.LEAVES: ("leave play", ""),
    On.DIES: ("die", ""),
    On.DEFEATED: ("are defeated", ""),
    On.DEFEATS: ("defeat", ""),
    On.SACRIFICED: ("are sacrificed", ""),
    On.ATTACKS: ("attack", ""),
    On.ATTACKED: ("are attacked", "by "),
    On.DEFENDS: ("defend", "against "),
    On.DAMAGED: ("take {combat}damage", "from "),
    On.DEALS_DAMAGE: ("deal {combat}damage", "to "),
    On.HEALED: ("are healed", ""),
    On.GAINS_LIFE: ("gain {life}", ""),
    On.LOSES_LIFE: ("lose {life}", ""),
    On.BURIED: ("are put into a {graveyard} from anywhere", ""),
    On.TARGETED: ("are targeted", "by "),
    On.EXHAUSTED: ("become exhausted", ""),
    On.READIED: ("become ready", ""),
}
_HANDLINGS = {On.DRAWN: "draw", On.DISCARDED: "discard", On.PLAYED: "play"}
_TIMES = {
    On.TURN_STARTS: "at the start of {} turn",
    On.BATTLE_STARTS: "at the start of {} battle phase",
    On.TURN_ENDS: "at the end of {} turn",
}
_NEXT_TIMES = {**_TIMES, On.TURN_ENDS: "at the start of {} end step"}


class AbilityWriter(ChangeWriter):
    def ability(self, ability: g.Ability) -> str:
        if own := self.own_words(ability):
            return own
        match ability:
            case g.Keywords(keywords):
                return ", ".join(map(capitalize, keywords)) + "."
            case g.OnPlay(effects):
                return self.sentences(effects)
            case g.Triggered():
                return self.triggered(ability)
            case g.PlayRule():
                return " ".join(self.play_rule(ability))
            case g.Aura() | g.CostRule() | g.Prevention():
                return self._static_rule(ability)
        return "You have no maximum hand size."

    def _static_rule(self, rule: g.Aura | g.CostRule | g.Prevention) -> str:
        def write() -> str:
            if isinstance(rule, g.Aura):
                return self.write_changes(rule.who, rule.changes, static=True)
            return self.cost_rule(rule) if isinstance(rule, g.CostRule) else self.prevention(rule)

        word = "if" if isinstance(rule, g.CostRule) else "as long as"
        start = f"{self.test(rule.condition, word)}, " if rule.condition else ""
        return f"{capitalize(start + self.finished(write))}."

    def play_rule(self, rule: g.PlayRule) -> list[str]:
        sentences = [f"Play only if {self.condition(rule.condition)}."] if rule.condition else []
        if rule.extra_cost:
            sentences.append(f"As an additional cost, {self.steps(rule.extra_cost)}.")
        return sentences

    def triggered(self, ability: g.Triggered) -> str:
        opening = self.trigger(ability.triggers)
        words = self.sentences(ability.effects, opening)
        return words + " This ability triggers only once each turn." * ability.once_a_turn

    def quoted(self, ability: g.Triggered) -> str:
        return AbilityWriter(self.words, self.words.creature).triggered(ability).removesuffix(".")

    def sentences(self, effects: g.Effects, opening: str = "") -> str:
        """Write effects as sentences. An opening that ends in a comma joins the first one."""
        written = []
        for effect in effects:
            self.spell_out_you = False
            if isinstance(effect, g.If) and effect.otherwise:
                written += self._branches(effect)
            else:
                written.append(self.effect(effect))
        if opening.endswith(",") and written:
            written[0] = f"{opening} {written[0]}"
        text = " ".join(f"{capitalize(sentence)}." for sentence in written)
        return text if not opening or opening.endswith(",") else f"{capitalize(opening)} {text}"

    def steps(self, effects: g.Effects) -> str:
        return ", then ".join(map(self.effect, effects))

    def effect(self, effect: g.Effect) -> str:
        write = getattr(self, _method_for(type(effect)))
        return self.finished(lambda: self.own_words(effect) or write(effect))

    def _branches(self, effect: g.If) -> list[str]:
        before = self.that, self.that_card
        then = f"{self.test(effect.condition)}, {self.steps(effect.then)}"
        if not effect.otherwise:
            return [then]
        self.that, self.that_card = before
        self.spell_out_you = False
        return [then, f"otherwise, {self.steps(effect.otherwise)}"]

    def if_(self, effect: g.If) -> str:
        if effect.condition == phrases.Unless(phrases.Did()):
            self.that, self.that_card = self._before_offer
        return "; ".join(self._branches(effect))

    _before_offer = (Pronoun(""), Pronoun("card"))

    def may(self, effect: g.May) -> str:
        who = self.subject(effect.who)
        self._before_offer = self.that, self.that_card
        self.offered_to, self.decider = effect.who, "you" if effect.who is Ref.YOU else "they"
        self.spell_out_you |= effect.who is not Ref.YOU
        words = f"{who} may {self.steps(effect.effects)}"
        self.offered_to = None
        return words

    def choose_mode(self, effect: g.ChooseMode) -> str:
        count = {1: "one", 2: "two", 3: "three"}.get(effect.count, str(effect.count))
        before, modes = (self.that, self.that_card), []
        for mode in effect.modes:
            self.that, self.that_card = before
            modes.append(f"• {self.sentences(mode)}")
        return f"choose {count}{' at random' * effect.at_random}: {' '.join(modes)}"[:-1]

    def for_each(self, effect: g.ForEach) -> str:
        who = effect.who
        if isinstance(who, Selector) and who.pick is PickMode.ALL:
            looped = self.who(who, "bare")
        elif who in (Ref.PLAYERS, Ref.OPPONENTS):
            looped = PLAYER if who is Ref.PLAYERS else "opponent"
        else:
            looped = f"of {self.who(who)}"
        if isinstance(who, Selector):
            self.remember(who)
        self.that, self.that_card = Pronoun(self.that.noun), Pronoun("card")
        return f"for each {looped}, {self.steps(effect.effects)}"

    def repeat(self, effect: g.Repeat) -> str:
        steps = self.steps(effect.effects)
        if effect.times is None:
            return f"until {self.one(self.words.creature)} dies, {steps}"
        return f"{self.count(effect.times)} times, {steps}"

    def lasting(self, effect: g.Lasting) -> str:
        rule, lasts = effect.rule, DURATIONS[effect.duration]
        lasts = {" until end of turn": " this turn", " during their next turn": " next turn"}.get(
            lasts, lasts
        )
        if isinstance(rule, g.CostRule):
            return self.cost_rule(rule, lasts, effect.once)
        if isinstance(rule, g.Prevention):
            return self.prevention(rule, lasts)
        first = rule.triggers[0]
        if first.on in _TIMES and effect.once:
            whose = self._whose_turn(first, "the")
            opening = _NEXT_TIMES[first.on].format(f"{whose} next")
            opening = opening.replace("at the start of the next end step", "at end of turn")
        else:
            opening = self._trigger(rule.triggers, "the next time" if effect.once else "whenever")
            opening += lasts or " for the rest of the game" * (not effect.once)
        return f"{opening}, {self.steps(rule.effects)}"

    def trigger(self, triggers: tuple[g.Trigger, ...]) -> str:
        if len(triggers) == 1 and (own := self.own_words(triggers[0])):
            return own
        only_once = all(
            each.subject is Ref.THIS
            and each.on in (On.ENTERS, On.LEAVES, On.DIES, On.DEFEATED, On.PLAYED, On.DISCARDED)
            for each in triggers
        )
        return f"{self._trigger(triggers, 'when' if only_once else 'whenever')},"

    def _trigger(self, triggers: tuple[g.Trigger, ...], when: str) -> str:
        first = triggers[0]
        if first.on in _TIMES:
            whose = self._whose_turn(first, "each")
            return _TIMES[first.on].format(whose)
        words = f"{when} {f' or {when} '.join(map(self._event, triggers))}".replace(
            " or the next time ", " or "
        )
        self.other_party = self.second_party(first.on, first.other_party)
        picked = [each.subject for each in triggers if isinstance(each.subject, Selector)]
        if picked and first.on not in (*_HANDLINGS, On.BURIED):
            self.that = Pronoun(self.noun_for(picked[0].types))
        elif first.subject is Ref.WIELDER:
            self.that = (
                Pronoun(self.words.creature) if first.on in (On.DIES, On.DEFEATED) else Pronoun("")
            )
        self.that_card = Pronoun("card")
        return words

    def _whose_turn(self, trigger: g.Trigger, anyone: str) -> str:
        subject = trigger.subject
        return anyone if subject is Ref.PLAYERS else self.possessive(subject, "each")

    def _any_such(self, who: Who) -> str:
        return self.placeless(who, "a") if isinstance(who, Selector) else self.who(who, "a")

    def _event(self, trigger: g.Trigger) -> str:
        subject = trigger.subject
        if trigger.on in _HANDLINGS:
            player: Who = subject.whose if isinstance(subject, Selector) else Ref.YOU
            cards = (
                replace(subject, whose=Ref.PLAYERS) if isinstance(subject, Selector) else subject
            )
            verb = _HANDLINGS[trigger.on] + "s" * (player is not Ref.YOU)
            return f"{self.who(player, 'a')} {verb} {self._any_such(cards)}"
        verb, link = _HAPPENINGS[trigger.on]
        verb = verb.format(
            combat="combat " * trigger.in_combat,
            life=self.words.life,
            graveyard=self.words.graveyard,
        )
        party = f" {link}{self._any_such(trigger.other_party)}" if trigger.other_party else ""
        plain = self.is_plural(subject)
        named = self._any_such(subject) if trigger.on is On.BURIED else self.who(subject, "a")
        return f"{named} {verb if plain else third_person(verb)}{party}"


@cache
def _method_for(effect: type[g.Effect]) -> str:
    """Return the name of the method that writes an effect: `move_cards` for `MoveCards`."""
    return "if_" if effect is g.If else re.sub(r"(?<=.)(?=[A-Z])", "_", effect.__name__).lower()
