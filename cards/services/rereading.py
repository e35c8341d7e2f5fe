"""Reads stored cards again when the grammar or the words that they use have changed.

Its callers hold the game's lock. A released card gets a new version, so that events that have
begun and stored games keep the program that they had.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping

from cards.models import Printing
from cards.services.versions import CardUpdate, put_cards
from cards.storage import decode_card, encode_card
from cards.words import CardWords, mentions, released_cards
from files.names import normalize_name
from games.core.cards import CardData
from games.core.game import AnyGame
from games.core.schema import BadCard


def read_all_again(update: CardUpdate) -> None:
    game, cards = update.game, list(released_cards(update.game))
    words = CardWords.of(game, cards)
    _read_released(update, cards, words)
    for drafts in _draft_sets(game).values():
        _read_drafts(game, drafts, CardWords.of(game, drafts.values(), words))


def follow_words(
    update: CardUpdate,
    before: CardWords,
    written: Collection[str] = (),
    read_with: CardWords | None = None,
) -> None:
    """After a change to released cards, reads those again that use a word which came or went.

    The cards with the folded names in `written` have just been read, with the words `read_with`.
    """
    game, cards = update.game, list(released_cards(update.game))
    words = CardWords.of(game, cards)
    is_stale = _staleness(words, before, written, read_with)
    _read_released(update, list(filter(is_stale, cards)), words)
    if changed := words.differences(before):
        for drafts in _draft_sets(game).values():
            stale = {pk: card for pk, card in drafts.items() if mentions(card, changed)}
            _read_drafts(game, stale, CardWords.of(game, drafts.values(), words))


def follow_draft_words(
    game: AnyGame,
    set_id: int,
    before: CardWords,
    written: Collection[str],
    read_with: CardWords | None,
) -> None:
    """As `follow_words`, after a change to a draft set, which touches no other set."""
    drafts = _draft_sets(game, set=set_id)[set_id]
    words = CardWords.of(game, drafts.values(), before.released)
    is_stale = _staleness(words, before, written, read_with)
    _read_drafts(game, {pk: card for pk, card in drafts.items() if is_stale(card)}, words)


def _staleness(
    words: CardWords, before: CardWords, written: Collection[str], read_with: CardWords | None
) -> Callable[[CardData], bool]:
    changed = words.differences(before)
    unforeseen = words.differences(read_with) if read_with else changed
    return lambda card: mentions(
        card, unforeseen if normalize_name(card.name) in written else changed
    )


def _draft_sets(game: AnyGame, **which: int) -> dict[int, dict[int, CardData]]:
    """Each set's cards, by the ids of their printings."""
    drafts = Printing.objects.filter(set__game=game.key, card=None, **which)
    sets: dict[int, dict[int, CardData]] = defaultdict(dict)
    for pk, set_id, data in drafts.values_list("pk", "set", "draft"):
        sets[set_id][pk] = decode_card(game, data)
    return sets


def _read_drafts(game: AnyGame, cards: Mapping[int, CardData], words: CardWords) -> None:
    changed = [
        Printing(pk=pk, draft=encode_card(again))
        for pk, card in cards.items()
        if (again := _read_again(game, card, words)) != card
    ]
    Printing.objects.bulk_update(changed, ["draft"], batch_size=200)


def _read_released(update: CardUpdate, cards: list[CardData], words: CardWords) -> None:
    """A sample is left as its sheet has it."""
    changed = {
        normalize_name(card.name): again
        for card in cards
        if not card.sample and (again := _read_again(update.game, card, words)) != card
    }
    put_cards(update, changed)


def _read_again(game: AnyGame, card: CardData, words: CardWords) -> CardData:
    try:
        return words.read(game.schema.read_columns(game.schema.write(card)))
    except BadCard:
        return card  # it stays as it is, rather than stop the hall
