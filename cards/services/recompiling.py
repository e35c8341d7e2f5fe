"""Recompiles stored cards after the grammar or the vocabulary changes.

Callers must hold the game's lock. A released card gets a new version, so that running events and
stored games keep the old program.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping

from cards.models import Printing
from cards.services.versions import CardUpdate, save_wordings
from cards.storage import decode_card, encode_card
from cards.vocabulary import CardVocabulary, mentions, released_cards
from files.names import normalize_name
from games.core.cards import CardData
from games.core.game import AnyGame
from games.core.schema import BadCard


def recompile_all(update: CardUpdate) -> None:
    game, cards = update.game, list(released_cards(update.game))
    words = CardVocabulary.of(game, cards)
    _recompile_released(update, cards, words)
    for drafts in _draft_sets(game).values():
        _recompile_drafts(game, drafts, CardVocabulary.of(game, drafts.values(), words))


def recompile_affected(
    update: CardUpdate,
    before: CardVocabulary,
    written: Collection[str] = (),
    read_with: CardVocabulary | None = None,
) -> None:
    """Recompile the cards that use a word which a change to released cards added or removed.

    The cards named in `written` have just been compiled with the vocabulary `read_with`.
    """
    game, cards = update.game, list(released_cards(update.game))
    words = CardVocabulary.of(game, cards)
    is_stale = _stale_test(words, before, written, read_with)
    _recompile_released(update, list(filter(is_stale, cards)), words)
    if changed := words.differences(before):
        for drafts in _draft_sets(game).values():
            stale = {pk: card for pk, card in drafts.items() if mentions(card, changed)}
            _recompile_drafts(game, stale, CardVocabulary.of(game, drafts.values(), words))


def recompile_affected_drafts(
    game: AnyGame,
    set_id: int,
    before: CardVocabulary,
    written: Collection[str],
    read_with: CardVocabulary | None,
) -> None:
    """Recompile the affected cards of a draft set after a change to that set."""
    drafts = _draft_sets(game, set=set_id)[set_id]
    words = CardVocabulary.of(game, drafts.values(), before.released)
    is_stale = _stale_test(words, before, written, read_with)
    _recompile_drafts(game, {pk: card for pk, card in drafts.items() if is_stale(card)}, words)


def _stale_test(
    words: CardVocabulary,
    before: CardVocabulary,
    written: Collection[str],
    read_with: CardVocabulary | None,
) -> Callable[[CardData], bool]:
    changed = words.differences(before)
    unforeseen = words.differences(read_with) if read_with else changed
    return lambda card: mentions(
        card, unforeseen if normalize_name(card.name) in written else changed
    )


def _draft_sets(game: AnyGame, **which: int) -> dict[int, dict[int, CardData]]:
    """Return the draft cards, by set id and then by printing id."""
    drafts = Printing.objects.filter(set__game=game.key, card=None, **which)
    sets: dict[int, dict[int, CardData]] = defaultdict(dict)
    for pk, set_id, data in drafts.values_list("pk", "set", "draft"):
        sets[set_id][pk] = decode_card(game, data)
    return sets


def _recompile_drafts(game: AnyGame, cards: Mapping[int, CardData], words: CardVocabulary) -> None:
    changed = [
        Printing(pk=pk, draft=encode_card(again))
        for pk, card in cards.items()
        if (again := _recompile(game, card, words)) != card
    ]
    Printing.objects.bulk_update(changed, ["draft"], batch_size=200)


def _recompile_released(update: CardUpdate, cards: list[CardData], words: CardVocabulary) -> None:
    """Recompile released cards. Samples stay as their sheet defines them."""
    changed = {
        normalize_name(card.name): again
        for card in cards
        if not card.sample and (again := _recompile(update.game, card, words)) != card
    }
    save_wordings(update, changed)


def _recompile(game: AnyGame, card: CardData, words: CardVocabulary) -> CardData:
    try:
        return words.read(game.schema.read_columns(game.schema.write(card)))
    except BadCard:
        return card  # keep the old card, so that the hall still starts
