"""Compiles selectors, which list the candidate cards or players and pick among them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from games.core import pieces
from games.core.deck_order import top_cards
from games.core.effect_state import Decision
from games.core.events import NOBODY
from games.core.language import phrases, questions
from games.core.language.board import CardOrPlayer, Piece, Player, Zone
from games.core.language.context import Execution, cards_among, players_among, references, stand_in
from games.core.language.filters import compile_traits
from games.core.language.index import index_of
from games.core.language.phrases import PLAYER, Location, Occurrence, PickMode, Ref, Selector, Stat
from games.core.language.program import Restriction
from games.core.language.questions import AnswerSlot, Candidates, PickRequest, pick
from games.core.language.triggers import fire

if TYPE_CHECKING:
    from games.core.language.compiler import Compiler

_HIDDEN = (Location.HAND, Location.DECK, Location.LOOKED_AT)
_DIED = (Location.DIED, Location.DIED_THIS_TURN)


class Selection:
    """A compiled selector. Calling it picks, and makes the picks "it" or "that player"."""

    def __init__(self, c: "Compiler", selector: Selector, *, faces: bool, verb: str) -> None:
        self.selector = selector
        self.faces = faces
        self.verb = verb
        self.whose = c.who(selector.whose)
        self.has_traits = compile_traits(c, selector)
        self.count = c.amount(selector.count)
        self.choice = c.new_choice()
        self.slot = AnswerSlot(self.choice, 0, lasting=True)
        self._takes_players = PLAYER in selector.types
        self._only_players = selector.types == (PLAYER,)
        self._filtered = bool(selector.types or selector.filters)
        self._in_play = selector.place is Location.PLAY
        self._is_target = selector.pick is PickMode.TARGET
        self._is_all = selector.pick is PickMode.ALL and selector.place not in _HIDDEN
        #: Only a card's type and side decide whether it fits, as in "an enemy creature".
        self.is_plain = (
            self._in_play
            and selector.whose in (Ref.YOU, Ref.OPPONENTS, Ref.PLAYERS)
            and not (selector.filters or selector.ladder)
        )
        #: The same for "a legal target".
        self.is_plain_ladder = (
            selector.ladder and selector.whose is Ref.OPPONENTS and not selector.filters
        )

    def __call__(self, run: Execution[Any]) -> Sequence[CardOrPlayer]:
        found, frame, selector = self.find(run), run.frame, self.selector
        picked = references(found)
        if self._only_players:
            frame.that_player = picked
        elif self._in_play:
            frame.that = picked
            if selector.ladder or (self._takes_players and len(found) == 1):
                frame.that_player = references([run.controller(each) for each in found])
        else:
            frame.that_card = picked
            if selector.place is Location.LOOKED_AT:
                frame.the_rest = tuple(each for each in frame.the_rest if each not in picked)
        return found

    def find(self, run: Execution[Any]) -> Sequence[CardOrPlayer]:
        selector = self.selector
        if self._is_target:
            return self._targets(run)
        players = players_among(self.whose(run))
        if self._is_all:
            return self.fitting(run, players)
        if selector.pick is PickMode.TOP:
            count, state = min(phrases.ANY_NUMBER, self.count(run)), run.state
            return [p for each in players for p in top_cards(state, each.zones["deck"], count)]
        if not (selector.per_player or selector.pick is PickMode.ALL):
            return self._pick(run, players, 0)
        return [thing for each in players for thing in self._pick(run, [each], each.id)]

    def fitting(self, run: Execution[Any], players: Sequence[Player]) -> list[CardOrPlayer]:
        """Return everything on these players' sides that is known to fit."""
        selector, has_traits = self.selector, self.has_traits
        among: Sequence[CardOrPlayer]
        if selector.ladder:
            among = run.board.ladder(run, players)
        elif self._only_players:
            among = players
        else:
            among = self.cards(run, players)
            if self._takes_players:
                among = [*among, *players]
        if not self._filtered:
            return list(among)
        if not selector.filters and selector.types:
            types = selector.types
            return [
                thing
                for thing in among
                if (PLAYER if isinstance(thing, pieces.SeatState) else thing.card.type) in types
            ]
        return [thing for thing in among if has_traits(run, thing)]

    def cards(self, run: Execution[Any], players: Sequence[Player]) -> list[Piece]:
        if self._in_play:
            cards: list[Piece] = []
            for each in players:
                cards += each.zones[run.board.play_zone].pieces
            return cards
        place, state = self.selector.place, run.state
        if place is Location.LOOKED_AT:
            return cards_among(run.things(run.frame.the_rest))
        if place not in _DIED:
            zone = run.board.zones[place]
            cards = [piece for each in players for piece in each.zones[zone].pieces]
            if place is Location.GRAVEYARD and run.card.type in run.board.spell_types:
                # A spell that is resolving does not count as in the graveyard yet.
                return [piece for piece in cards if piece.id != run.frame.this.id]
            return cards
        graveyard, turn = run.board.zones[Location.GRAVEYARD], state.values["turn"]
        return [
            stand_in(state, state.cards[death.face], each.zones[graveyard])
            for each in players
            for death in state.deaths
            if death.seat == each.id and (place is Location.DIED or death.turn == turn)
        ]

    def pool(self, run: Execution[Any], players: Sequence[Player]) -> Candidates:
        place = self.selector.place
        known = self.fitting(run, players)
        if place not in _HIDDEN:
            return Candidates(known)

        def fits(card: Any, zone: Zone) -> bool:
            return self.has_traits(run, stand_in(run.state, card, zone))

        return Candidates(
            [piece for piece in cards_among(known) if piece.named],
            [piece for piece in self.cards(run, players) if not piece.named],
            [each.zones["deck"] for each in players if place is Location.DECK],
            fits if self._filtered else None,
            hidden=True,
        )

    def candidates(self, run: Execution[Any]) -> list[CardOrPlayer]:
        """Return the cards and players that may be targeted now."""
        found = self.fitting(run, players_among(self.whose(run)))
        for thing in found:
            if thing.values.get("limits") and not run.frame.combat:
                return [each for each in found if _may_target(run, each)]
        return found

    def _targets(self, run: Execution[Any]) -> Sequence[CardOrPlayer]:
        frame = run.frame
        decision = self.slot.read(frame)
        chosen = run.things(decision.picks)
        if not decision.closed:
            if len(decision.picks) < (count := self.count(run)):
                wanted = self._wanted(run, run.player, count)
                chosen = pick(run, self.slot, Candidates(self.candidates(run)), wanted)
            self.slot.add(frame, closed=True)
            announce_targets(run, chosen)
        if frame.forced or not chosen:
            return chosen
        allowed = self.candidates(run)
        return [each for each in chosen if each in allowed]

    def preset_target(
        self, target: CardOrPlayer | None, closed: bool = False
    ) -> tuple[Decision, ...]:
        """Return a frame's `targets` for a move that already names the card's first target."""
        return (Decision(self.choice, 0, (target.reference,) if target else (), closed),)

    def _pick(
        self, run: Execution[Any], players: Sequence[Player], part: int
    ) -> Sequence[CardOrPlayer]:
        selector, pool, slot = self.selector, self.pool(run, players), AnswerSlot(self.choice, part)
        if selector.pick is PickMode.ALL:
            return self._all_hidden(run, pool, slot, players[0])
        chooser = run.player
        if selector.pick is PickMode.CHOSEN and selector.chooser is not Ref.YOU:
            picks_own = selector.chooser is Ref.EACH
            choosers = players if picks_own else run.things(run.frame.that_player)
            chooser = next(iter(players_among(choosers)), chooser)
        elif selector.pick is PickMode.RANDOM and pool.hidden and len(players) == 1:
            chooser = players[0]
        if selector.pick is not PickMode.CHOSEN:
            pool.known = self._contenders(run, pool.known, slot)
        return pick(run, slot, pool, self._wanted(run, chooser, self.count(run)))

    def _contenders(
        self, run: Execution[Any], known: list[CardOrPlayer], slot: AnswerSlot
    ) -> list[CardOrPlayer]:
        """Return the candidates that chance decides between, skipping cards about to die."""
        selector = self.selector
        living = [t for t in known if not (run.in_play(t) and run.board.is_dying(t))]
        if selector.pick is PickMode.RANDOM:
            return living
        stat = selector.ranked_by or Stat.ATTACK
        numbers = {piece: run.number(piece, stat) for piece in cards_among(living)}
        ranked = sorted(numbers.values(), reverse=selector.pick is PickMode.HIGHEST)
        best = ranked[: max(1, self.count(run))]
        return [piece for piece, number in numbers.items() if number in best]

    def _all_hidden(
        self, run: Execution[Any], pool: Candidates, slot: AnswerSlot, owner: Player
    ) -> list[CardOrPlayer]:
        state = run.state
        if state.dice:
            taken = [state.take(deck, deck, card.name, NOBODY) for deck, card in pool.listed(run)]
            return [*pool.known, *taken]
        if pool.fits is None and not pool.decks:
            return list(self.cards(run, [owner]))
        known, pool.known = pool.known, []
        if not (pool.unnamed or pool.decks):
            return known
        wanted = self._wanted(run, owner, phrases.ANY_NUMBER)
        wanted = wanted._replace(verb=questions.SHOW, optional=True, faces=True)
        return list(dict.fromkeys([*known, *pick(run, slot, pool, wanted)]))

    def _wanted(self, run: Execution[Any], chooser: Player, count: int) -> PickRequest:
        selector = self.selector
        chosen = selector.pick in (PickMode.TARGET, PickMode.CHOSEN)

        def words() -> str:
            what = f"{run.board.language.describe(selector)} for {run.card.name}"
            if selector.pick is PickMode.ALL:
                return f"show {what}"
            if self.verb == questions.DISCARD and chosen and not self._filtered:
                return f"discard {'a card' if count == 1 else f'{count} cards'}"
            return f"{self.verb} {what}" if chosen else f"pick at random {what}"

        verb = self.verb if chosen else questions.ROLL
        return PickRequest(chooser, verb, words, count, selector.up_to and chosen, self.faces)


def announce_targets(run: Execution[Any], targets: Sequence[CardOrPlayer]) -> None:
    if run.frame.combat or not index_of(run.board, run.state).triggers:
        return
    source = run.state.find(run.frame.this)
    for target in targets:
        fire(run.board, run.state, Occurrence.TARGETED, target, source)


def _may_target(run: Execution[Any], thing: CardOrPlayer) -> bool:
    if isinstance(thing, pieces.Piece) and not run.in_play(thing):
        return True
    limits = thing.values.get("limits", ())
    return not (
        Restriction.NO_TARGET in limits
        or (Restriction.NO_ENEMY_TARGET in limits and run.controller(thing).team != run.player.team)
        or (Restriction.NO_SPELL_TARGET in limits and run.card.type in run.board.spell_types)
    )
