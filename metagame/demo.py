"""The decks of the demo's league: players tune their lists, and a fashion spreads."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from accounts.actors import Actor
from accounts.models import Player
from cards.selectors import catalog, get_format
from decks.judging import judge_lines, list_vocabulary
from decks.lists.lines import DeckLine, DeckList, merge_lines
from decks.lists.writing import write_text
from decks.models import Deck, DeckVersion
from decks.services.decks import create_deck, update_deck
from games.core.game import AnyGame

Decks = Mapping[Player, DeckVersion]


def weekly_decks(game: AnyGame, first: Decks, weeks: int, random: Random) -> list[Decks]:
    """Return each week's decks. Every week one more player takes up the first player's deck."""
    (_, fashion), *others = first.items()
    pool = [line for version in first.values() for line in version.entries]
    followers = [player for player, version in others[::-1] if version.entries != fashion.entries]
    found = [first]
    for follower in followers[: weeks - 1]:
        lines = _tuned(game, fashion.entries, pool, 2, random)
        found.append({**found[-1], follower: _publish(game, follower, fashion.deck.name, lines)})
    # One player ends the season with a deck that is like no other.
    brewer, own = others[1]
    brew = _tuned(game, own.entries, pool, 3 * len(own.entries) // 4, random)
    found[-1] = {**found[-1], brewer: _publish(game, brewer, "Kitchen Table Brew", brew)}
    return found


def _tuned(
    game: AnyGame, lines: Sequence[DeckLine], pool: Sequence[DeckLine], swaps: int, random: Random
) -> Sequence[DeckLine]:
    """Swap some of the list's cards for others of the pool, keeping it legal."""
    format, cards = get_format(game), catalog(game)
    for old in random.sample(list(lines), swaps):
        rest = [line for line in lines if line.key != old.key]
        absent = [new for new in pool if new.key not in {line.key for line in lines}]
        tries = (
            merge_lines([*rest, replace(new, count=old.count)])
            for new in random.sample(absent, len(absent))
        )
        lines = next((t for t in tries if not judge_lines(game, t, format, cards).problems), lines)
    return lines


def _publish(game: AnyGame, player: Player, name: str, lines: Sequence[DeckLine]) -> DeckVersion:
    text, by = write_text(DeckList(name, tuple(lines)), list_vocabulary(game)), Actor.of(player)
    version = create_deck(game, name, text, by=by)
    deck = version.deck
    update_deck(deck.pk, deck.revision, visibility=Deck.Visibility.PUBLIC, by=by)
    return version
