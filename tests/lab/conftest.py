from collections import deque

import pytest

from decks.services.decks import create_deck
from lab.services.batches import present_turn
from lab.tasks import play_turn


@pytest.fixture
def mythrel(samples):
    return samples("mythrel")


@pytest.fixture
def deck(mythrel, ana):
    """The id of Ana's copy of Ember Rush, as the lab's services take it."""
    return str(create_deck(mythrel, "", mythrel.samples.decks[0].text, by=ana).deck_id)


@pytest.fixture
def work(db, monkeypatch):
    """`work()` is one worker, which takes turns until none is sent, or until it has had `most`."""
    queue = deque()
    monkeypatch.setattr(play_turn, "apply_async", lambda args, **_: queue.append(args))

    def take_turns(most=1000):
        queue.append((present_turn(),))
        for _ in range(most):
            if queue:
                play_turn(*queue.popleft())

    return take_turns
