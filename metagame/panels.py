from accounts.actors import Actor
from decks.access import VisibleDeck
from decks.hooks import DeckPanel
from metagame.selectors.decks import deck_record, own_record_with_deck


def deck_panel(by: Actor, visible: VisibleDeck) -> DeckPanel | None:
    if visible.deck.latest_id is None:
        return None
    context = {"events": deck_record(visible), "own": own_record_with_deck(by, visible)}
    return DeckPanel("metagame/_deck_panel.html", context)
