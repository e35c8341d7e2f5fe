"""Prints the effects that are one clause each."""

from collections.abc import Callable

from msgspec.structs import replace

from games.core.language import phrases
from games.core.language import program as g
from games.core.language.phrases import PLAYER, Amount, Location, PickMode, Ref, Selector, Who
from games.core.language.text.nodes import remembered_as
from games.core.language.text.printing.amounts import AmountWriter, as_multiple, printed_word
from games.core.language.text.printing.nouns import Pronoun, capitalize, join_words, with_article
from games.core.language.traversal import walk

DURATIONS = {
    g.Duration.FOR_GOOD: "",
    g.Duration.THIS_TURN: " until end of turn",
    g.Duration.UNTIL_YOUR_TURN: " until your next turn",
    g.Duration.THEIR_NEXT_TURN: " during their next turn",
    g.Duration.WHILE_IN_PLAY: " for as long as this card stays in play",
}


class ClauseWriter(AmountWriter):
    #: After "may", the player whose verb comes next.
    offered_to: Who | None = None
    #: A verb without a subject would be another player's, so "you" must be said.
    spell_out_you = False
    #: The "for each ..." that ends the clause being written.
    ending = ""

    def size(self, amount: Amount, noun: str = "", many: str = "much") -> str:
        """Write an amount with its noun. Any "for each ..." is saved for the clause's end."""
        counted = as_multiple(amount)
        if counted:
            self.ending = f" for each {self.counted(counted[1], many=False)}"
            amount = counted[0]
        if amount == 1 and many == "many":
            return with_article(noun)
        noun += "s" * (many == "many")
        if isinstance(amount, phrases.ThatMuch):
            return f"that {many} {noun}".strip()
        in_digits = isinstance(amount, phrases.Between) or (
            isinstance(amount, int) and many == "much"
        )
        number = self.amount(amount) if in_digits else self.count(amount)
        return f"{number} {noun}".strip()

    def size_or_equal(self, amount: Amount, noun: str, many: str = "much") -> str:
        """Write an amount like `size`, in a clause that can end in "equal to ..."."""
        per_card = as_multiple(amount) and (
            noun.split()[-1] != "damage" or isinstance(amount, phrases.Arithmetic)
        )
        if per_card or isinstance(amount, int | phrases.Between | phrases.ThatMuch):
            return self.size(amount, noun, many)
        self.ending = f" equal to {self.amount(amount)}"
        return noun + "s" * (many == "many")

    def finished(self, write: Callable[[], str]) -> str:
        outer = self.x, self.ending
        self.x, self.ending = [], ""
        words = write() + self.ending
        words += "".join(f", where X is {self.amount(amount)}" for amount in self.x[:1])
        self.x, self.ending = outer
        return words

    def command(self, verb: str) -> str:
        """Write a verb that is carried out by you, or by the card."""
        offered_to, self.offered_to = self.offered_to, None
        if offered_to not in (None, Ref.YOU):
            return f"have you {verb}"
        return f"you {verb}" if self.spell_out_you and not offered_to else verb

    def does(self, who: Who, verb: str, *, say_you: bool = False) -> str:
        """Write a subject and its verb, which is given in its plain form."""
        offered_to, self.offered_to = self.offered_to, None
        if who is Ref.YOU and not offered_to:
            return f"you {verb}" if say_you or self.spell_out_you else verb
        if offered_to and who == remembered_as(offered_to):
            return verb
        plain = self.is_plural(who)
        subject = self.subject(who)
        if isinstance(who, Ref) and who not in (Ref.THAT, Ref.THAT_CARD):
            self.each = Pronoun(PLAYER)
        elif isinstance(who, Ref):
            self.each = Pronoun((self.that if who is Ref.THAT else self.that_card).noun)
        self.spell_out_you |= plain or bool(offered_to)
        if offered_to:
            return f"have {subject} {verb}"
        return f"{subject} {verb if plain else third_person(verb)}"

    def damage(self, effect: g.Damage) -> str:
        own = effect.dealer is self.itself
        start = self.command("deal") if own else self.does(effect.dealer, "deal")
        noun = f"{effect.kind} damage".strip()
        if Ref.DEALER in walk(effect.amount):
            amount = self.amount(effect.amount)
            return f"{start} {noun} equal to {amount} to {self.subject(effect.to)}"
        if not effect.split:
            victim = self.subject(effect.to)
            if isinstance(effect.to, Ref):
                self.each = Pronoun(self.that.noun if effect.to is Ref.THAT else PLAYER)
            return f"{start} {self.size_or_equal(effect.amount, noun)} to {victim}"
        among = self.who(effect.to, "plural")
        if effect.split == "random":
            return f"{start} {self.size(effect.amount, noun)} randomly split among all {among}"
        most = f"up to {effect.most_targets}" if effect.most_targets else "any number of"
        size = self.size(effect.amount, noun)
        return f"{start} {size} divided as you choose among {most} {among}"

    def fight(self, effect: g.Fight) -> str:
        return f"{self.does(effect.first, 'fight')} {self.subject(effect.second)}"

    def heal(self, effect: g.Heal) -> str:
        start, who = self.command("restore"), self.subject(effect.who)
        if effect.amount is None:
            return f"{start} {who} to full health"
        return f"{start} {self.size(effect.amount, 'health')} to {who}"

    def shield(self, effect: g.Shield) -> str:
        start, who = self.command("prevent"), self.subject(effect.who)
        return f"{start} the next {self.size(effect.amount, 'damage')} to {who} this turn"

    def gain(self, effect: g.Gain | g.Lose) -> str:
        start = self.does(effect.who, type(effect).__name__.lower(), say_you=True)
        resource = printed_word(effect.resource, self.words.resources)
        return f"{start} {self.size_or_equal(effect.amount, resource)}"

    lose = gain

    def set_total(self, effect: g.SetTotal) -> str:
        resource = printed_word(effect.resource, self.words.totals)
        total = f"{self.possessive(effect.who, 'each')} {resource}"
        self.each = Pronoun(PLAYER)
        return f"{self.command('set')} {total} to {self.amount(effect.amount)}"

    def pay(self, effect: g.Pay) -> str:
        sums = [f"{n} {printed_word(name, self.words.payments)}" for name, n in effect.amounts]
        return f"{self.does(effect.who, 'pay')} {join_words(sums)}"

    def draw(self, effect: g.Draw) -> str:
        start = self.does(effect.who, "draw")
        words = f"{start} {self.size_or_equal(effect.amount, 'card', 'many')}"
        self.that_card = Pronoun("card", effect.amount != 1 or self.words.are_several(effect.who))
        return words

    def discard(self, effect: g.Discard | g.Sacrifice) -> str:
        verb, cards = type(effect).__name__.lower(), effect.cards
        if not isinstance(cards, Selector) or cards.place is Location.LOOKED_AT:
            return f"{self.command(verb)} {self.subject(cards)}"
        start = self.does(cards.whose, verb)
        whose = "your" if cards.whose is Ref.YOU else "their"
        if cards == Selector(PickMode.ALL, whose=cards.whose, place=Location.HAND):
            words = f"{whose} hand"
        else:
            bare = replace(cards, whose=Ref.PLAYERS, per_player=False, chooser=Ref.EACH)
            words = self.placeless(bare)
        self.remember(cards)
        return f"{start} {words}"

    sacrifice = discard

    def choose(self, effect: g.Choose) -> str:
        return self.verb_and_object("choose", effect.who)

    def destroy(self, effect: g.Destroy | g.Silence) -> str:
        return f"{self.command(type(effect).__name__.lower())} {self.subject(effect.cards)}"

    silence = destroy

    def game_verb(self, effect: g.GameVerb) -> str:
        return f"{self.command(effect.verb)} {self.subject(effect.who)}"

    def verb_and_object(self, verb: str, cards: Who) -> str:
        """Write a verb and its object. If another player picks the cards, that player acts."""
        if not isinstance(cards, Selector) or cards.chooser is Ref.YOU:
            return f"{self.command(verb)} {self.subject(cards)}"
        start = self.does(cards.whose, verb)
        words = self.who(replace(cards, whose=Ref.THAT_PLAYER, per_player=False))
        self.remember(cards)
        words = words.replace("that player's", "their")
        return f"{start} {words.replace('that player controls', 'they control')}"

    def move_cards(self, effect: g.MoveCards) -> str:
        cards, to = effect.cards, effect.to
        if isinstance(cards, Selector) and (cards.pick, to) == (PickMode.TOP, Location.GRAVEYARD):
            return self._mill(cards)
        self.preposition = "from"
        searched = (Location.DECK, PickMode.CHOSEN, Ref.YOU)
        if isinstance(cards, Selector) and (cards.place, cards.pick, cards.whose) == searched:
            found = self.placeless(replace(cards, whose=Ref.PLAYERS))
            self.remember(cards)
            them = "them" if self.that_card.several else "it"
            shown = f", reveal {them}," if effect.revealed else ""
            start = f"{self.command('search')} your deck for {found}{shown} and put {them}"
        else:
            verb = "shuffle" if (to, effect.position) == (Location.DECK, "shuffled") else "put"
            returns = to is Location.HAND and effect.whose is None and _comes_back(cards)
            start = self.verb_and_object("return" if returns else verb, cards)
        self.preposition = "in"
        words = f"{start} {self._destination(effect)}"
        if to is Location.PLAY and remembered_as(cards) is not Ref.THAT:
            types = cards.types if isinstance(cards, Selector) else ()
            several = remembered_as(cards) is Ref.THAT_CARD and self.that_card.several
            self.that = Pronoun(self.noun_for(types), several)
        return words

    def _mill(self, cards: Selector) -> str:
        start, own = self.does(cards.whose, "put"), "your" if cards.whose is Ref.YOU else "their"
        top = "card" if cards.count == 1 else f"{self.count(cards.count)} cards"
        self.remember(cards)
        return f"{start} the top {top} of {own} deck into {own} {self.words.graveyard}"

    def _destination(self, effect: g.MoveCards) -> str:
        cards = effect.cards
        pile = cards if isinstance(cards, Selector) and cards.place is not Location.PLAY else None
        yours = pile is not None and pile.whose is Ref.YOU
        several = self.is_plural(remembered_as(cards)) and self.is_plural(cards)
        whose = "your" if yours else "their owners'" if several else "its owner's"
        whose = self.possessive(effect.whose) if effect.whose else whose
        piles = "s" * whose.endswith("owners'")
        if effect.to is Location.PLAY:
            control = "" if yours and not effect.whose else f" under {whose} control"
            return f"into play{' exhausted' * effect.exhausted}{control}"
        if effect.to is Location.HAND:
            into = "to" if not effect.whose and _comes_back(cards) else "into"
            return f"{into} {whose} hand{piles}"
        if effect.to is not Location.DECK:
            return f"into {whose} {self.words.graveyard}{piles}"
        order = " in any order" * (several and effect.position != "shuffled")
        order = " in a random order" if effect.random_order else order
        ends = {"shuffled": "into", "top": "on top of", "bottom": "on the bottom of"}
        end = ends[effect.position]
        return f"{end} {whose} deck{piles}{order}"

    def look(self, effect: g.Look) -> str:
        verb, cards = "reveal" if effect.revealed else "look at", effect.cards
        if isinstance(cards, Selector) and cards == Selector(
            PickMode.ALL, (), cards.whose, (), Location.HAND
        ):
            hand = f"{self.possessive(cards.whose, 'each')} hand"
            self.remember(cards)
            return f"{self.command(verb)} {hand}"
        return self.verb_and_object(verb, cards)

    def reveal_until(self, effect: g.RevealUntil) -> str:
        like = self.placeless(replace(effect.like, place=Location.DECK), "a")
        self.that_card = Pronoun("card")
        return f"{self.command('reveal')} cards from the top of your deck until you reveal {like}"

    def scry(self, effect: g.Scry) -> str:
        return f"{self.command('scry')} {self.size(effect.amount)}"

    def shuffle_deck(self, effect: g.ShuffleDeck) -> str:
        return f"{self.command('shuffle')} {self.possessive(effect.who, 'each')} deck"

    def exchange(self, effect: g.Exchange) -> str:
        first, second = self.subject(effect.first), self.subject(effect.second)
        return f"{self.command('swap')} the {self.stat(effect.stat)} of {first} with {second}"

    def put_counters(self, effect: g.PutCounters | g.RemoveCounters) -> str:
        verb, on = ("put", "on") if isinstance(effect, g.PutCounters) else ("remove", "from")
        counters = self.size(effect.amount, f"{effect.name} counter", "many")
        return f"{self.command(verb)} {counters} {on} {self.subject(effect.who)}"

    remove_counters = put_counters

    def create(self, effect: g.Create) -> str:
        to, whose, what = effect.to, effect.whose, effect.what
        if to is Location.PLAY:
            start = self.does(whose, "summon" if self.words.one_opponent else "create")
            words = f"{start} {self._batch(what, effect.count, effect.exhausted)}"
        else:
            verb, into = ("add", "to") if to is Location.HAND else ("shuffle", "into")
            start = f"{self.command(verb)} {self._batch(what, effect.count)}"
            words = f"{start} {into} {self.possessive(whose, 'each')} {to}"
        copies = isinstance(what, g.CopyOf) and self.is_plural(remembered_as(what.who))
        several = effect.count != 1 or copies or self.words.are_several(whose)
        if to is Location.PLAY:
            only_creatures = self.words.permanents == (self.words.creature,)
            plain = only_creatures or not isinstance(what, g.CopyOf)
            self.that = Pronoun(self.words.creature if plain else "card in play", several)
        else:
            self.that_card = Pronoun("card", several)
        return words

    def _batch(self, what: g.Blueprint, count: Amount, exhausted: bool = False) -> str:
        state = "exhausted " * exhausted
        if isinstance(what, g.TokenSpec):
            kinds = " ".join(map(capitalize, what.kinds))
            parts = [f"{state}{what.attack}/{what.defense}", kinds, self.words.creature, "token"]
            noun = " ".join(filter(None, parts))
            name = f' named "{what.name}"' * (what.name != kinds)
            listed = [*map(capitalize, what.keywords)]
            keywords = f" with {join_words(listed)}" if listed else ""
            return self.size(count, noun, "many") + name + keywords
        copies = self.size(count, f"{state}copy", "many").replace("copys", "copies")
        original = f'"{what.name}"' if isinstance(what, g.CardNamed) else self.subject(what.who)
        source = what.who if isinstance(what, g.CopyOf) else None
        several = isinstance(source, Selector) and source.count != 1
        return f"{copies} of {'each of ' * several}{original}"

    def transform(self, effect: g.Transform) -> str:
        start = f"{self.command('transform')} {self.subject(effect.cards)}"
        return f"{start} into {self._batch(effect.into, 1)}"

    def take_control(self, effect: g.TakeControl) -> str:
        start = self.does(effect.by, "gain")
        return f"{start} control of {self.subject(effect.cards)}{DURATIONS[effect.duration]}"

    def win(self, effect: g.Win) -> str:
        return f"{self.does(Ref.YOU, 'win', say_you=True)} the game"

    def lose_game(self, effect: g.LoseGame) -> str:
        return f"{self.does(effect.who, 'lose', say_you=True)} the game"


def third_person(verb: str) -> str:
    """Return the phrase with its first word in the third person."""
    first, space, rest = verb.partition(" ")
    irregular = {"have": "has", "can't": "can't", "must": "must", "are": "is"}
    return irregular.get(first, f"{first}s") + space + rest


def _comes_back(cards: Who) -> bool:
    if isinstance(cards, phrases.Both):
        return True
    if isinstance(cards, Selector):
        return cards.place in (Location.PLAY, Location.GRAVEYARD)
    return cards not in (Ref.THAT_CARD, Ref.THE_REST)
