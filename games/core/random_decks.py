"""Decks drawn at random from a set of cards, for trying the set out."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from random import Random

from games.core.cards import CardT, Catalog, PrintingData
from games.core.decks import CASUAL, DeckRules, ResolvedLine
from games.core.game import BadSetup, Game
from games.core.setup import Setup
from games.core.simulation import SEAT_NAMES


def random_deck_setups(
    game: Game[CardT],
    cards: Sequence[CardT],
    catalog: Catalog[CardT],
    random: Random,
    seats: int,
    options: Mapping[str, str],
) -> Iterator[Setup]:
    """Yield dealt games forever. `catalog` must hold `cards`, and the samples as a fallback."""
    rules = game.deck_rules
    if rules is None:
        raise BadSetup(f"In {game.name} nobody brings a deck, so no set can be drawn from.", "set")
    if not cards:
        raise BadSetup("That set has no automatic cards.", "set")
    teams = game.seating(seats, game.read_options(options)).teams
    lineups = product(game.sides or [""], repeat=seats)
    tables = [sides for sides in lineups if not game.sides_problem(sides, teams)]
    sides = {side for table in tables for side in table}
    pools = {side: [card for card in cards if _is_usable(rules, card, side)] for side in sides}
    samples = [card for card in game.samples.catalog.all() if catalog.find(card.name) == card]
    spares = {side: [card for card in samples if _is_usable(rules, card, side)] for side in sides}
    while True:
        decks = [_random_deck(rules, pools[s], spares[s], s, random) for s in random.choice(tables)]
        seed = f"{random.getrandbits(64):016x}"
        yield game.set_up(SEAT_NAMES[:seats], catalog, options=options, seed=seed, decks=decks)


def _is_usable(rules: DeckRules[CardT], card: CardT, side: str) -> bool:
    return not card.manual and rules.goes_with(card, side)


def _random_deck(
    rules: DeckRules[CardT],
    cards: Sequence[CardT],
    samples: Sequence[CardT],
    side: str,
    random: Random,
) -> list[str]:
    """Return a random deck. Samples fill in only essentials that the set lacks."""
    deck: list[CardT] = []
    for count, wanted in rules.essentials(side):
        among = [card for card in cards if wanted(card)] or [c for c in samples if wanted(c)]
        _add_random_cards(rules, deck, among, count, random)
    drawn = [card for card in cards if rules.is_drawn(card)]
    _add_random_cards(rules, deck, drawn, rules.most_cards - len(deck), random)
    # A small set cannot fill a legal deck, and is tried all the same.
    fillers = drawn or [card for card in samples if rules.is_drawn(card)]
    deck += random.choices(fillers, k=max(0, rules.least_cards - len(deck)))
    return [card.name for card in deck]


def _add_random_cards(
    rules: DeckRules[CardT], deck: list[CardT], among: Sequence[CardT], count: int, random: Random
) -> None:
    held, goal = Counter(card.name for card in deck), len(deck) + count
    for card in random.choices(among, k=4 * count) if among else ():
        limit = rules.copy_limit(card, PrintingData())
        has_room = len(deck) < goal and held[card.name] < limit
        if has_room and (limit > 1 or _stays_legal(rules, deck, card)):
            deck.append(card)
            held[card.name] += 1


def _stays_legal(rules: DeckRules[CardT], deck: Sequence[CardT], card: CardT) -> bool:
    """Return whether the card can be added. Some cards share a limit of one with other cards."""
    lines = [ResolvedLine(each.name, 1, card=each) for each in (*deck, card)]
    problems = rules.problems(rules.count_copies(lines, CASUAL), CASUAL)
    return not any(card.name in problem.cards for problem in problems)
