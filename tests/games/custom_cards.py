"""Tables at which a test tries out cards that it words itself."""

from games.core.language.text import KnownWords
from games.core.references import find_pieces
from games.registry import get_game
from tests.games.scripted_game import ScriptedGame

KINDS = frozenset({"beast", "dragon", "soldier", "goblin", "elf"})


def make_cards(key, rows):
    """Each row is the cells of a card, by its name. Their texts may speak of each other."""
    schema = get_game(key).schema
    known = KnownWords(KINDS, {name.lower(): name for name in rows}.get)
    known = KnownWords(KINDS, lambda phrase, find=known.name_of: find(phrase.lower()))
    cards = [schema.read({"name": name, **cells}, known) for name, cells in rows.items()]
    assert {card.name: card.manual for card in cards if card.manual} == {}
    return cards


class Trying(ScriptedGame):
    def put(self, seat, *names, zone="field"):
        for name in names:
            self.play(f"{seat}: move {name} from deck -> {zone}")
        return self

    def piece(self, ref):
        state = self.referee.state_after_passes()
        in_play = [piece for seat in state.seats for piece in seat.zones["field"].pieces]
        return find_pieces(state, ref, in_play)[0]

    def question(self):
        question = self.state.paused and self.state.paused.question
        return question and (self.state.seats[question.seat].name, question.verb)


def creature(text="", body="2/2", **cells):
    attack, defense = body.split("/")
    return {"type": "creature", "attack": attack, "defense": defense, "text": text, **cells}


def spell(text, **cells):
    return {"type": "spell", "text": text, **cells}


class Mythrel(Trying):
    """Ana's first turn, with plenty of mana. The creatures that are put in play are awake."""

    def __init__(self, ana=(), ben=(), *, seed=None, decks=(), **rows):
        rows = {"Newt": creature(), "Ox": creature(body="3/5", species="Beast"), **rows}
        super().__init__("mythrel", seed=seed, decks=decks, cards=make_cards("mythrel", rows))
        self.play("Ana: keep", "Ben: keep", "Ana: adjust Ana -> mana 10")
        for seat, names in (("Ana", ana), ("Ben", ben)):
            for number, name in enumerate(names, start=1):
                self.put(seat, name)
                self.play(f"{seat}: adjust {seat}/{name}#{names[:number].count(name)} -> asleep 0")

    def body(self, ref):
        values = self.piece(ref).values
        return f"{values['attack']}/{values['defense'] - values['damage']}"


def entity(text="", body="2/2", **cells):
    attack, health = body.split("/")
    return {"type": "entity", "attack": attack, "health": health, "text": text, **cells}


def effect(text, **cells):
    return {"type": "effect", "text": text, **cells}


def item(text, **cells):
    return {"type": "item", "text": text, **cells}


class Battlegrounds(Trying):
    """Ana's first upkeep. Each side has a fortification, and 10 honor."""

    def __init__(self, ana=(), ben=(), *, seed=None, decks=(), **rows):
        fort = {"type": "fortification", "health": "9"}
        rows = {"Fort": fort, "Newt": entity(), "Ox": entity(body="3/5", classes="Beast"), **rows}
        cards = make_cards("battlegrounds", rows)
        super().__init__("battlegrounds", seed=seed, decks=decks, cards=cards)
        for seat, names in (("Ana", ana), ("Ben", ben)):
            self.put(seat, "Fort", *names).play(f"{seat}: adjust {seat} -> honor 10")

    def settle(self):
        """Everyone passes."""
        while move := self.referee.rules.implied_move(self.state, None):
            self.referee.make(move)
        return self

    def body(self, ref):
        piece = self.piece(ref)
        values = piece.values
        attack = piece.card.own_attack + values.get("bonus", 0)
        return f"{attack}/{values['health'] - values['damage']}"
