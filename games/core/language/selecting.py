"""Compiles selectors: which cards or players there are to pick from, and which are picked."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from games.core import pieces
from games.core.deck_order import top_cards
from games.core.effect_state import Decision
from games.core.events import NOBODY
from games.core.language import asking
from games.core.language.asking import Pool, Spot, Wanted, pick
from games.core.language.board import Piece, Player, Thing, Zone
from games.core.language.filters import compile_looks
from games.core.language.index import index_of
from games.core.language.phrases import PLAYER, Location, Occurrence, Pick, Ref, Selector, Stat
from games.core.language.program import Limit
from games.core.language.run import Run, cards_among, players_among, references, stand_in
from games.core.language.triggers import signal

if TYPE_CHECKING:
    from games.core.language.compiler import Compiler

_HIDDEN = (Location.HAND, Location.DECK, Location.LOOKED_AT)
_DIED = (Location.DIED, Location.DIED_THIS_TURN)
#: More than any pile holds.
ANY_NUMBER = 99


class Selection:
    """A compiled selector. Calling it picks, and makes what it picked "it" or "that player"."""

    def __init__(self, c: "Compiler", selector: Selector, *, faces: bool, verb: str) -> None:
        self.selector = selector
        self.faces = faces
        self.verb = verb
        self.whose = c.who(selector.whose)
        self.looks = compile_looks(c, selector)
        self.count = c.amount(selector.count)
        self.choice = c.new_choice()
        self.spot = Spot(self.choice, 0, lasting=True)
        self._takes_players = PLAYER in selector.types
        self._only_players = selector.types == (PLAYER,)
        self._filtered = bool(selector.types or selector.filters)
        self._in_play = selector.place is Location.PLAY
        self._is_target = selector.pick is Pick.TARGET
        self._is_all = selector.pick is Pick.ALL and selector.place not in _HIDDEN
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

    def __call__(self, run: Run[Any]) -> Sequence[Thing]:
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

    def find(self, run: Run[Any]) -> Sequence[Thing]:
        selector = self.selector
        if self._is_target:
            return self._targets(run)
        players = players_among(self.whose(run))
        if self._is_all:
            return self.fitting(run, players)
        if selector.pick is Pick.TOP:
            count, state = min(ANY_NUMBER, self.count(run)), run.state
            return [p for each in players for p in top_cards(state, each.zones["deck"], count)]
        if not (selector.per_player or selector.pick is Pick.ALL):
            return self._pick(run, players, 0)
        return [thing for each in players for thing in self._pick(run, [each], each.id)]

    def fitting(self, run: Run[Any], players: Sequence[Player]) -> list[Thing]:
        """All that are known to fit, on these players' sides."""
        selector, looks = self.selector, self.looks
        among: Sequence[Thing]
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
        return [thing for thing in among if looks(run, thing)]

    def cards(self, run: Run[Any], players: Sequence[Player]) -> list[Piece]:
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
                # A spell is not there yet as it resolves.
                return [piece for piece in cards if piece.id != run.frame.this.id]
            return cards
        graveyard, turn = run.board.zones[Location.GRAVEYARD], state.values["turn"]
        return [
            stand_in(state, state.cards[death.face], each.zones[graveyard])
            for each in players
            for death in state.deaths
            if death.seat == each.id and (place is Location.DIED or death.turn == turn)
        ]

    def pool(self, run: Run[Any], players: Sequence[Player]) -> Pool:
        place = self.selector.place
        known = self.fitting(run, players)
        if place not in _HIDDEN:
            return Pool(known)

        def fits(card: Any, zone: Zone) -> bool:
            return self.looks(run, stand_in(run.state, card, zone))

        return Pool(
            [piece for piece in cards_among(known) if piece.named],
            [piece for piece in self.cards(run, players) if not piece.named],
            [each.zones["deck"] for each in players if place is Location.DECK],
            fits if self._filtered else None,
            hidden=True,
        )

    def candidates(self, run: Run[Any]) -> list[Thing]:
        """What may be targeted now."""
        found = self.fitting(run, players_among(self.whose(run)))
        for thing in found:
            if thing.values.get("limits") and not run.frame.combat:
                return [each for each in found if _may_target(run, each)]
        return found

    def _targets(self, run: Run[Any]) -> Sequence[Thing]:
        frame = run.frame
        decision = self.spot.read(frame)
        chosen = run.things(decision.picks)
        if decision.closed and frame.forced:
            return chosen
        if not decision.closed:
            if len(decision.picks) < (count := self.count(run)):
                wanted = self._wanted(run, run.player, count)
                chosen = pick(run, self.spot, Pool(self.candidates(run)), wanted)
            self.spot.add(frame, closed=True)
            announce_targets(run, chosen)
        if frame.forced or not chosen:
            return chosen
        allowed = self.candidates(run)
        return [each for each in chosen if each in allowed]

    def named_ahead(self, target: Thing | None, closed: bool = False) -> tuple[Decision, ...]:
        """For a frame's `targets`, when the move that plays a card names its first one."""
        return (Decision(self.choice, 0, (target.reference,) if target else (), closed),)

    def _pick(self, run: Run[Any], players: Sequence[Player], part: int) -> Sequence[Thing]:
        selector, pool, spot = self.selector, self.pool(run, players), Spot(self.choice, part)
        if selector.pick is Pick.ALL:
            return self._all_hidden(run, pool, spot, players[0])
        chooser = run.player
        if selector.pick is Pick.CHOSEN and selector.chooser is not Ref.YOU:
            choosers = (
                players if selector.chooser is Ref.EACH else run.things(run.frame.that_player)
            )
            chooser = next(iter(players_among(choosers)), chooser)
        elif selector.pick is Pick.RANDOM and pool.hidden and len(players) == 1:
            chooser = players[0]
        if selector.pick is not Pick.CHOSEN:
            pool.known = self._contenders(run, pool.known, spot)
        return pick(run, spot, pool, self._wanted(run, chooser, self.count(run)))

    def _contenders(self, run: Run[Any], known: list[Thing], spot: Spot) -> list[Thing]:
        """Those between which chance decides. It passes by a card that is as good as dead."""
        selector = self.selector
        living = [t for t in known if not (run.in_play(t) and run.board.is_dying(t))]
        if selector.pick is Pick.RANDOM:
            return living
        stat = selector.ranked_by or Stat.ATTACK
        numbers = {piece: run.number(piece, stat) for piece in cards_among(living)}
        ranked = sorted(numbers.values(), reverse=selector.pick is Pick.HIGHEST)
        best = ranked[: max(1, self.count(run))]
        return [piece for piece, number in numbers.items() if number in best]

    def _all_hidden(self, run: Run[Any], pool: Pool, spot: Spot, owner: Player) -> list[Thing]:
        state = run.state
        if state.dice:
            taken = [state.take(deck, deck, card.name, NOBODY) for deck, card in pool.listed(run)]
            return [*pool.known, *taken]
        if pool.fits is None and not pool.decks:
            return list(self.cards(run, [owner]))
        known, pool.known = pool.known, []
        if not (pool.unnamed or pool.decks):
            return known
        wanted = self._wanted(run, owner, ANY_NUMBER)._replace(verb=asking.SHOW, optional=True)
        return list(dict.fromkeys([*known, *pick(run, spot, pool, wanted._replace(faces=True))]))

    def _wanted(self, run: Run[Any], chooser: Player, count: int) -> Wanted:
        selector = self.selector
        chosen = selector.pick in (Pick.TARGET, Pick.CHOSEN)

        def words() -> str:
            what = f"{run.board.language.describe(selector)} for {run.card.name}"
            if selector.pick is Pick.ALL:
                return f"show {what}"
            if self.verb == asking.DISCARD and chosen and not self._filtered:
                return f"discard {'a card' if count == 1 else f'{count} cards'}"
            return f"{self.verb} {what}" if chosen else f"pick at random {what}"

        verb = self.verb if chosen else asking.ROLL
        return Wanted(chooser, verb, words, count, selector.up_to and chosen, self.faces)


def announce_targets(run: Run[Any], targets: Sequence[Thing]) -> None:
    if run.frame.combat or not index_of(run.board, run.state).triggers:
        return
    source = run.state.find(run.frame.this)
    for target in targets:
        signal(run.board, run.state, Occurrence.TARGETED, target, source)


def _may_target(run: Run[Any], thing: Thing) -> bool:
    if isinstance(thing, pieces.Piece) and not run.in_play(thing):
        return True
    limits = thing.values.get("limits", ())
    return not (
        Limit.NO_TARGET in limits
        or (Limit.NO_ENEMY_TARGET in limits and run.controller(thing).team != run.player.team)
        or (Limit.NO_SPELL_TARGET in limits and run.card.type in run.board.spell_types)
    )
