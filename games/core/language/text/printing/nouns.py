"""Prints cards and players."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from games.core.language import phrases
from games.core.language.phrases import PLAYER, Location, Occurrence, PickMode, Ref, Selector, Who
from games.core.language.text.known_words import plural
from games.core.language.text.nodes import remembered_as, takes_several
from games.core.language.text.vocabulary import GameVocabulary

#: The form for a selector with the pick ALL: "each creature", "a creature", "creatures",
#: "creature".
Form = Literal["each", "a", "plural", "bare"]

COMPARISONS = {
    "<": "less than",
    "<=": "less than or equal to",
    "=": "equal to",
    ">=": "greater than or equal to",
    ">": "greater than",
}
BOUNDS = {
    "<": "less than {}",
    "<=": "{} or less",
    "=": "exactly {}",
    ">=": "{} or more",
    ">": "more than {}",
}
_NUMBER_WORDS = ("", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PLAYERS = {
    Ref.YOU: "you",
    Ref.TEAM: "your team",
    Ref.ACTIVE: "the active player",
    Ref.THAT_PLAYER: "that player",
    Ref.OTHER_PLAYERS: "each player other than that player",
    Ref.THE_REST: "the rest",
    Ref.TAKEN: "the annihilated card",
    Ref.WIELDER: "the wielder",
    Ref.DEALER: "it",
}
_GROUPS = {
    Ref.PLAYERS: {"each": "each player", "a": "a player", "plural": "all players"},
    Ref.OPPONENTS: {"each": "each opponent", "a": "an opponent", "plural": "your opponents"},
    Ref.NOT_YOU: {"each": "each other player", "a": "another player", "plural": "other players"},
}
_SECOND_PARTIES = {
    Occurrence.ATTACKS: "the attack's target",
    Occurrence.ATTACKED: "the attacker",
    Occurrence.DEFENDS: "the attacker",
    Occurrence.DAMAGED: "that source",
    Occurrence.TARGETED: "that source",
}
_PLACES = {
    Location.LOOKED_AT: "from among them",
    Location.DIED: "that died this game",
    Location.DIED_THIS_TURN: "that died this turn",
    Location.COLLECTION: "from the collection",
}


class Pronoun(NamedTuple):
    """The words for a reference, such as "it", "that creature" or "those cards"."""

    noun: str
    several: bool = False

    def __str__(self) -> str:
        if not self.noun:
            return "it"
        head, _, rest = self.noun.partition(" ")
        return f"those {plural(head)} {rest}".strip() if self.several else f"that {self.noun}"


def with_article(words: str) -> str:
    return f"{'an' if words[0].lower() in 'aeiou8' or words[:3] in ('11/', '18/') else 'a'} {words}"


def join_words(items: list[str], joint: str = "and") -> str:
    *first, last = items
    return f"{', '.join(first)} {joint} {last}" if first else last


def capitalize(words: str) -> str:
    return words[:1].upper() + words[1:]


class NounWriter:
    """Writes nouns. It tracks what the ability remembers, to give each reference its noun."""

    def __init__(self, words: GameVocabulary, card_type: str) -> None:
        self.words = words
        self.card_type = card_type
        self.that = Pronoun("")
        self.that_card = Pronoun("card")
        self.each = Pronoun("")
        self.other_party = "the other party"
        #: What the X in the clause being written stands for.
        self.x: list[phrases.Amount] = []
        #: The selector being written without its place, and the word before a pile.
        self._placeless: Selector | None = None
        self.preposition = "in"

    def amount(self, amount: phrases.Amount) -> str:
        raise NotImplementedError

    def own_words(self, node: phrases.ProgramNode) -> str | None:
        phrasing = self.words.phrasings.get(type(node))
        return phrasing(self, node) if phrasing else None

    def stat(self, stat: phrases.Stat) -> str:
        return next((word for word, meant in self.words.stats.items() if meant is stat), stat)

    def count(self, amount: phrases.Amount) -> str:
        if isinstance(amount, int):
            return _NUMBER_WORDS[amount] if 0 < amount <= 10 else str(amount)
        self.x.append(amount)
        return "X"

    def described(self, who: Who) -> str:
        if not isinstance(who, Selector):
            return self.who(who)
        if who.ladder and PLAYER in who.types:
            return "a legal target"
        if PLAYER in who.types and len(who.types) > 1 and who.pick is not PickMode.ALL:
            who = replace(who, pick=PickMode.TARGET)
        return self._all(who, "each" if who.pick is PickMode.ALL else "a")

    def subject(self, who: Who) -> str:
        """Write an effect's subject or object, and remember it for later references."""
        words = self.who(who)
        if isinstance(who, Selector | phrases.Both):
            self.remember(who)
        return words

    def remember(self, who: Selector | phrases.Both) -> None:
        ref = remembered_as(who)
        if isinstance(who, phrases.Both):
            self.that = self.each = Pronoun("target", several=True)
        elif ref is Ref.THAT:
            self.that = Pronoun(self.noun_for(who.types), takes_several(who))
            self.each = Pronoun(self.that.noun)
        elif ref is Ref.THAT_CARD:
            self.that_card, self.each = Pronoun("card", takes_several(who)), Pronoun("card")
        else:
            self.each = Pronoun(PLAYER)

    def noun_for(self, types: tuple[str, ...]) -> str:
        if len(types) == 1:
            return types[0]
        named = [noun for noun, meant in self.words.nouns.items() if meant == types]
        return named[0] if named else "target" if PLAYER in types else "card in play"

    def second_party(self, on: Occurrence, party: Who | None) -> str:
        noun = self.noun_for(party.types) if isinstance(party, Selector) else "target"
        noun = PLAYER if party in _GROUPS or party is Ref.YOU else noun.removesuffix(" in play")
        named = {Occurrence.DEALS_DAMAGE: f"the damaged {noun}"}
        named[Occurrence.DEFEATS] = f"the defeated {self.words.creature}"
        return (_SECOND_PARTIES | named).get(on, "the other party")

    def is_plural(self, who: Who) -> bool:
        if isinstance(who, Selector):
            return who.pick is not PickMode.ALL and who.count != 1
        if who in (Ref.THAT, Ref.THAT_CARD):
            return (self.that if who is Ref.THAT else self.that_card).several
        return isinstance(who, phrases.Both) or who in (Ref.YOU, Ref.THE_REST)

    def who(self, who: Who, form: Form = "each") -> str:
        match who:
            case Selector():
                return self._selector(who, form)
            case phrases.Both(parts):
                return " and ".join(self.who(part, form) for part in parts)
            case phrases.Controller(Ref.OTHER_PARTY) if (
                self.other_party == _SECOND_PARTIES[Occurrence.ATTACKS]
            ):
                return "the defending player"
            case phrases.Controller(of) | phrases.Owner(of):
                role = type(who).__name__.lower()
                if isinstance(of, Ref):
                    return f"{self.possessive(of)} {role}"
                return f"the {role} of {self.who(of)}"
        return self._reference(who, form)

    def possessive(self, who: Who, form: Form = "a") -> str:
        words = self.who(who, form)
        irregular = {"you": "your", "it": "its"}.get(words)
        return irregular or (f"{words}'" if words.endswith("s") else f"{words}'s")

    def _reference(self, ref: Ref, form: Form) -> str:
        if ref is Ref.THIS:
            stays = self.card_type in self.words.permanents and self.words.creature
            return f"this {self.card_type if stays else 'card'}"
        if ref is Ref.OPPONENTS and self.words.one_opponent:
            return "your opponent"
        if ref is Ref.OTHER_PLAYERS and self.words.one_opponent:
            return "the other player"
        if ref in _GROUPS:
            return _GROUPS[ref].get(form, _GROUPS[ref]["a"])
        if ref is Ref.OTHER_PARTY:
            return self.other_party
        spoken = {Ref.THAT: self.that, Ref.THAT_CARD: self.that_card, Ref.EACH: self.each}
        return str(spoken[ref]) if ref in spoken else _PLAYERS[ref]

    def _selector(self, selector: Selector, form: Form) -> str:
        pick, many = selector.pick, selector.count != 1
        if own := self.own_words(selector):
            return own
        if pick is PickMode.ALL:
            return self._all(selector, form)
        count = self.count(selector.count)
        if pick is PickMode.TOP:
            cards = f"{count} cards" if many else "card"
            return f"the top {cards} of {self.possessive(selector.whose, 'each')} deck"
        noun = self.description(selector, many)
        if pick in (PickMode.HIGHEST, PickMode.LOWEST) and selector.ranked_by:
            return f"the {noun} with the {pick} {self.stat(selector.ranked_by)}"
        how_many = f"up to {count}" if selector.up_to else count if many else ""
        if selector.up_to and selector.count == phrases.ANY_NUMBER:
            how_many = "any number of"
        if pick is PickMode.TARGET:
            return f"{how_many} target {noun}".strip().replace(
                "target other ", "other target " if how_many else "another target ", 1
            )
        if pick is PickMode.RANDOM:
            noun = f"random {noun}"
        elif selector.chooser is Ref.YOU and not self._is_plainly_your_choice(selector):
            noun = self.description(selector, many, "of your choice")
        return f"{how_many} {noun}" if how_many else self.one(noun)

    def _is_plainly_your_choice(self, selector: Selector) -> bool:
        if selector.place in (Location.HAND, Location.DECK):
            return selector.whose is Ref.YOU or selector is self._placeless
        return selector.place not in (Location.PLAY, Location.GRAVEYARD)

    def placeless(self, selector: Selector, form: Form = "each", *more: str) -> str:
        """Write a selector without its zone, where the zone is obvious or ignored."""
        self._placeless = selector
        return self.description(selector, False, *more) if more else self.who(selector, form)

    def one(self, noun: str) -> str:
        if noun.startswith(("other ", "random other ")):
            return f"another {noun.replace('other ', '', 1)}"
        return with_article(noun)

    def _all(self, selector: Selector, form: Form) -> str:
        noun = self.description(selector, form == "plural")
        return f"each {noun}" if form == "each" else self.one(noun) if form == "a" else noun

    def description(self, selector: Selector, many: bool, *more: str) -> str:
        """Write a selector without its count: "other enemy Soldier creatures with Swift"."""
        other = phrases.Except(self.itself) if not self.that.noun else None
        side, place = self._whereabouts(selector)
        head = self._head(selector, many)
        if selector.types == (PLAYER,) and selector.whose is Ref.OPPONENTS:
            side, head = "", "opponents" if many else "opponent"
        first, before = ["other"] * (other in selector.filters), [side]
        names: list[str] = []
        after: list[str] = []
        last: list[str] = []
        for test in selector.filters:
            if (
                isinstance(test, phrases.OfKind)
                and test.kind in self.words.noun_kinds
                and "card" in head
            ):
                head = plural(test.kind) if many else test.kind
            elif adjective := self.adjective(test):
                (first if isinstance(test, phrases.InState) else before).append(adjective)
            elif isinstance(test, phrases.HasName):
                names.append(self._detail(test))
            elif test != other:
                (last if _is_open_ended(test) else after).append(self._detail(test))
        return " ".join(filter(None, [*first, *before, head, *names, place, *after, *more, *last]))

    @property
    def itself(self) -> Ref:
        return Ref.WIELDER if self.card_type and self.card_type == self.words.wielded else Ref.THIS

    def _head(self, selector: Selector, many: bool) -> str:
        types = selector.types
        if selector.place in (Location.PLAY, Location.DIED, Location.DIED_THIS_TURN) and types:
            plain_target = selector.pick is PickMode.TARGET and selector.whose is Ref.PLAYERS
            if self.noun_for(types) in self.words.nouns and not plain_target:
                types = (self.noun_for(types),)
            return join_words([plural(kind) if many else kind for kind in types], "or")
        card = "cards" if many else "card"
        return f"{join_words(list(types), 'or')} {card}" if types else card

    def _whereabouts(self, selector: Selector) -> tuple[str, str]:
        """Return the words for whose and where: those before the noun, and those after it."""
        whose, place = selector.whose, selector.place
        if selector is self._placeless and whose is Ref.PLAYERS:
            return "", ""
        form: Form = "each" if selector.per_player else "a"
        if place in (Location.HAND, Location.DECK, Location.GRAVEYARD):
            pile = self.words.graveyard if place is Location.GRAVEYARD else place
            form = "each" if selector.pick is PickMode.ALL else form
            if whose is Ref.PLAYERS and form == "a":
                return "", f"{self.preposition} any {pile}"
            hidden = place is not Location.GRAVEYARD and form == "a"
            owner = self.possessive(whose, "plural" if hidden else form)
            return "", f"{self.preposition} {owner} {pile}"
        is_obvious = selector.types or selector is self._placeless
        where = _PLACES.get(place, "" if is_obvious else "in play")
        if isinstance(whose, Ref) and whose in self.words.sides:
            return "", self.words.sides[whose]
        if selector.per_player or whose not in (Ref.PLAYERS, Ref.OPPONENTS, Ref.YOU, Ref.NOT_YOU):
            return "", f"{self.who(whose, form)} controls {where}".strip()
        is_friendly = whose is Ref.YOU and (place in _PLACES or PLAYER in selector.types)
        if whose is Ref.OPPONENTS or is_friendly:
            return "friendly" if whose is Ref.YOU else "enemy", where
        if whose is Ref.NOT_YOU and selector.types == (PLAYER,):
            return "other", ""
        sides: dict[Who, str] = {Ref.YOU: "you control", Ref.NOT_YOU: "you don't control"}
        return "", f"{where} {sides.get(whose, '')}".strip()

    def adjective(self, test: phrases.Filter) -> str | None:
        match test:
            case phrases.OfKind(kind):
                return capitalize(kind)
            case phrases.InState(word) | phrases.OfType(word):
                return word
            case phrases.NotFilter(inner) if words := self.adjective(inner):
                return f"non-{words}"
            case phrases.AnyFilter(options) if self.adjective(options[0]):
                return " or ".join(self.adjective(option) or "" for option in options)
        return None

    def _detail(self, test: phrases.Filter) -> str:
        match test:
            case phrases.HasKeyword(keyword):
                return f"with {capitalize(keyword)}"
            case phrases.NotFilter(phrases.HasKeyword(keyword)):
                return f"without {capitalize(keyword)}"
            case phrases.HasName(name):
                return f'named "{name}"'
            case phrases.AnyFilter((first, *others)):
                ends = [self._detail(other).partition(" ")[2] for other in others]
                return " or ".join([self._detail(first), *ends])
            case phrases.Compared(stat, comparison, int(number)):
                bound = BOUNDS[comparison].format(number).replace("exactly ", "")
                return f"with {self.stat(stat)} {bound}"
            case phrases.Compared(stat, comparison, amount):
                return f"with {self.stat(stat)} {COMPARISONS[comparison]} {self.amount(amount)}"
            case phrases.Except(who):
                return f"other than {self.who(who)}"
            case phrases.WieldedBy(who):
                return f"wielded by {self.who(who)}"
            case phrases.HasCounter(name):
                return f"with {with_article(name)} counter"
        assert isinstance(test, phrases.NotFilter)
        return f"that is not one {self._detail(test.filter)}"


def _is_open_ended(test: phrases.Filter) -> bool:
    if isinstance(test, phrases.Except):
        return not isinstance(test.who, Ref)
    return isinstance(test, phrases.Compared) and not isinstance(test.amount, int)
