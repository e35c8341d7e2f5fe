from collections import deque

import pytest

from decks.services.decks import create_deck
from lab.services.batches import current_turn
from lab.tasks import play_turn


@pytest.fixture
def myth(samples):
    """Its games are the quickest."""
    return samples("myth")


@pytest.fixture
def mythrel(samples):
    return samples("mythrel")


def deck_of(game, name, by, edit=lambda text: text):
    """A copy of a sample deck, as the lab's services name it."""
    sample = next(deck for deck in game.samples.decks if name in deck.name)
    return str(create_deck(game, "", edit(sample.text), by=by).deck_id)


@pytest.fixture
def deck(myth, ana):
    return deck_of(myth, "Greek", ana)


@pytest.fixture
def sent(db, monkeypatch):
    """The messages that workers send one another, held back from the broker."""
    queue = deque()
    monkeypatch.setattr(play_turn, "apply_async", lambda args, **_: queue.append(args))
    return queue


@pytest.fixture
def work(sent):
    """`work()` wakes one worker, which goes on until no message is left, or it has had `most`."""

    def take_turns(most=1000):
        sent.append((current_turn(),))
        for _ in range(most):
            if sent:
                play_turn(*sent.popleft())

    return take_turns
