"""Names the archetypes that nobody has named. The caller holds the metagame's lock."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain

from cards.batches import batches
from cards.selectors import catalog
from decks.judging import rules_of
from decks.services.players import DELETED_DECK
from games.core.game import AnyGame
from hall.bulk import update_rows
from metagame import naming
from metagame.models import Archetype, Play, Variant
from metagame.selectors.variants import MainDeck, remembered_lists
from tournaments.results.labels import label_key


def name_archetypes(game: AnyGame, archetype_ids: Collection[int]) -> None:
    """Name these after what is public of them now. One with nothing public loses its name."""
    archetypes = list(Archetype.objects.filter(game=game.key).order_by("pk"))
    unnamed = [each for each in archetypes if each.pk in archetype_ids and not each.named]
    if not unnamed:
        return
    namer, changed = _Namer(game, [each.pk for each in unnamed]), {}
    taken = {each.key: each.pk for each in archetypes}
    for archetype in unnamed:
        pk, offered = archetype.pk, filter(label_key, namer.suggest(archetype))
        name = next((name for name in offered if taken.get(label_key(name), pk) == pk), "")
        taken[label_key(name)] = pk
        if name != archetype.name:
            changed[pk] = (name, label_key(name))
    update_rows(Archetype, ["name", "key"], changed)


class _Namer:
    """Most names stay, which their own lists show. The others' are read only for a new name."""

    def __init__(self, game: AnyGame, archetype_ids: Collection[int]) -> None:
        self._game, self._lists = game, remembered_lists(game.key, archetype_ids)
        self._typed = _typed_names(game, chain(*self._lists.values()))

    def suggest(self, archetype: Archetype) -> Iterator[str]:
        yield naming.players_name(self._typed[archetype.pk])
        if decks := self._lists.get(archetype.pk):
            own = _copies(decks)
            names = {key: name for deck in decks.values() for key, name in deck.names.items()}
            if naming.still_fits(archetype.name, own, names):
                yield archetype.name
            cards, rules = catalog(self._game).lookup(names), rules_of(self._game)
            leaders = {key for key, entry in cards.items() if not rules.is_drawn(entry.card)}
            elsewhere = {
                key: next((copies for copies, pk in self._playing[key] if pk != archetype.pk), 0)
                for key in names
            }
            yield from naming.card_names(own, elsewhere, names, leaders)
        labels = archetype.variants.filter(kind=Variant.Kind.LABEL, plays__isnull=False)
        if label := labels.values_list("label", flat=True).order_by("pk").first():
            yield from naming.numbered(label)

    @cached_property
    def _playing(self) -> dict[str, list[tuple[float, int]]]:
        """For each card, the mean copies and the id of each archetype, the most copies first."""
        found = defaultdict(list)
        for archetype_id, decks in remembered_lists(self._game.key).items():
            for key, copies in naming.mean_copies(_copies(decks)).items():
                found[key].append((copies, archetype_id))
        return {key: sorted(playing, reverse=True) for key, playing in found.items()}


def _copies(lists: Mapping[int, MainDeck]) -> list[dict[str, int]]:
    return [deck.copies for deck in lists.values()]


def _typed_names(game: AnyGame, variant_ids: Iterable[int]) -> dict[int, list[tuple[int, str]]]:
    """Return the names that players registered these lists under, by archetype."""
    found, placeholders = defaultdict(list), (f"{game.name} deck", DELETED_DECK)
    for batch in batches(variant_ids):
        plays = Play.objects.filter(variant__in=batch).order_by("registration_id")
        for archetype_id, player_id, name in plays.values_list(
            "variant__archetype", "member__player", "registration__name"
        ):
            found[archetype_id].append((player_id, "" if name in placeholders else name))
    return found
