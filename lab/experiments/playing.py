"""Bots play some of a plan's deals."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import permutations
from random import Random
from typing import Any, Generic

from games.bots.players import BOTS
from games.core.cards import CardT, MemoryCatalog
from games.core.game import Game
from lab.experiments.plans import BotDeck, RunPlan, matchup_problem
from lab.experiments.set_decks import SetDeckBuilder
from lab.experiments.shuffling import ShuffledState
from lab.experiments.totals import BASELINE, DECK, DeckTotals, RunTotals, WinCount

BOT = "greedy"
#: Far above a real game. Two decks that cannot hurt each other must not hold a worker.
MAX_MOVES = 2_000
_SEATS = ("First", "Second")


def play(game: Game[CardT], plan: RunPlan[CardT], deals: Iterable[int]) -> RunTotals:
    simulator = _Simulator(game, plan)
    if plan.deck:
        simulator.play_deck(plan.deck, deals)
    else:
        simulator.play_set(deals)
    return simulator.tally


class _Simulator(Generic[CardT]):
    def __init__(self, game: Game[CardT], plan: RunPlan[CardT]) -> None:
        self._game, self._plan, self._catalog = game, plan, MemoryCatalog(plan.cards)
        self.tally = RunTotals()

    def play_deck(self, deck: BotDeck, deals: Iterable[int]) -> None:
        """Play the deck against each opponent in turn, once going first and once going second."""
        plan = self._plan
        lists = {DECK: deck} | ({BASELINE: plan.baseline} if plan.baseline else {})
        for deal in deals:
            seat, place, wins = deal % 2, deal // 2 % len(plan.opponents), {}
            opponent = plan.opponents[place]
            for key, own in lists.items():
                state = self._play(deal, (opponent, own) if seat else (own, opponent))
                record = _record(state, seat, own.cards)
                record.opponents = {place: record.overall}
                self.tally.record(key).add(record)
                wins[key] = record.overall.wins
            if plan.baseline:
                self.tally.gained += wins[DECK] > wins[BASELINE]
                self.tally.lost += wins[DECK] < wins[BASELINE]

    def play_set(self, deals: Iterable[int]) -> None:
        game, plan = self._game, self._plan
        assert game.deck_rules is not None
        mixer = SetDeckBuilder(
            game.deck_rules, {card.name: card for card in plan.cards}, plan.guests
        )
        pairs = [two for two in permutations(plan.opponents, 2) if not matchup_problem(game, *two)]
        for deal in deals:
            random = Random(f"{plan.seed}/{deal}/decks")
            mixed = [mixer.mix(host, random) for host in random.choice(pairs)]
            state = self._play(deal, [lineup for lineup, _ in mixed])
            for seat, (lineup, guests) in enumerate(mixed):
                self.tally.record(lineup.side).add(_record(state, seat, guests))

    def _play(self, deal: int, lineups: Sequence[BotDeck]) -> ShuffledState[CardT]:
        game, rules, seed = self._game, self._game.rules, f"{self._plan.seed}/{deal}"
        lists = [lineup.cards for lineup in lineups]
        setup = game.set_up(_SEATS, self._catalog, seed=seed, decks=lists)
        state = ShuffledState(setup, self._catalog, lists)
        rules.begin(state)
        # Each turn has its own seed, so that one extra move does not change all later ones.
        luck = cache(lambda seat, turn: Random(f"{seed}/{seat}/{turn}"))
        for _ in range(MAX_MOVES):
            if state.outcome:
                break
            seat = rules.seats_to_act(state)[0]
            random = luck(seat, state.values["turn"])
            rules.apply(state, BOTS[BOT].move(game, state, seat, random))
        self.tally.abandoned += state.outcome is None
        return state


def _record(state: ShuffledState[Any], seat: int, watched: Collection[str]) -> DeckTotals:
    winners = state.outcome.winners if state.outcome else ()
    score, drawn = WinCount(1, int(seat in winners), int(not winners)), state.drawn(seat)
    return DeckTotals(
        seats={seat: score},
        turns={state.values["turn"]: score},
        cards=dict.fromkeys(drawn.intersection(watched), score),
        any_card=score * len(drawn),
    )
