"""Applies rulebook values to stored cards. Callers must hold the game's lock."""

from contextlib import suppress

from cards.models import Printing
from cards.plans import released_wordings
from cards.rulebook import named_cards, rulebook_cells_for
from cards.services.versions import CardUpdate, add_printings, end_printings, save_wordings
from cards.storage import decode_card, encode_card
from cards.vocabulary import CardVocabulary, load_vocabulary
from games.core.cards import CardData
from games.core.game import AnyGame
from games.core.samples import SAMPLE_SET
from games.core.schema import BadCard


def fill_blank_cells(update: CardUpdate) -> None:
    """Fill blank cells. A released card gets an erratum, so deck owners are notified."""
    game, keys = update.game, list(named_cards(update.game))
    real = {key: card for key, card in released_wordings(game, keys).items() if not card.sample}
    words = load_vocabulary(game)
    save_wordings(
        update.with_note("The rulebook says so of this card."),
        {key: _fill_card(game, card, words) for key, card in real.items()},
    )
    for draft in Printing.objects.filter(set__game=game.key, card=None, key__in=keys):
        draft.draft = encode_card(_fill_card(game, decode_card(game, draft.draft), words))
        draft.save()


def replace_default_rarities(update: CardUpdate) -> None:
    """Correct printings from releases that stored a blank rarity as the game's first rarity."""
    game = update.game
    real = Printing.objects.live().filter(set__game=game.key).exclude(set__code=SAMPLE_SET)
    for key, cells in named_cards(game).items():
        if rarity := cells.get("rarity"):
            # If the set also has the right rarity, the other one was intended.
            sets = real.filter(key=key, rarity=rarity).values("set")
            blank = real.filter(key=key, rarity=game.schema.rarities[0]).exclude(set__in=sets)
            released = list(blank.exclude(card=None))
            blank.filter(card=None).update(rarity=rarity)
            end_printings(update, [printing.pk for printing in released])
            for printing in released:
                printing.pk, printing.rarity = None, rarity
            add_printings(update, released)


def _fill_card(game: AnyGame, card: CardData, words: CardVocabulary) -> CardData:
    cells = game.schema.write(card)
    if facts := rulebook_cells_for(game, cells):
        with suppress(BadCard):  # keep the old card, so that the hall still starts
            card = words.read(game.schema.read_columns(cells | facts))
    return card
