from collections import Counter
from datetime import timedelta
from functools import partial

import pytest
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts.actors import SYSTEM
from hall.errors import Conflict
from matches.models import Match, Seat
from realms.models import LedgerEntry, MatchClock, Placing, Ticket
from realms.registry import get_realm
from realms.selectors.collection import holdings, scales_of
from realms.services.collection import buy_cosmetic, give_cards, open_booster
from realms.services.invitations import accept_invitation, invite
from realms.services.leaving import leave_match
from realms.services.lobby import update_realm
from realms.services.queue import join_queue, pair_queues
from realms.services.seasons import close_seasons
from realms.services.timeouts import handle_timeout
from tests.fixtures.running import at_once
from tests.realms.conftest import beat, give_scales, grant, meet, own
from tests.realms.test_seasons import weeks_pass, winnings

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def failures(*calls):
    return Counter(type(each) for each in at_once(*calls) if isinstance(each, Exception))


def total(actor, kind):
    return sum(holding.count for holding in holdings(actor.player, kind))


def test_cards_are_not_given_twice_and_opposite_gifts_do_not_deadlock(mythrel, ana, ben):
    with transaction.atomic():
        whelp, ox = own(ana, mythrel, Ember_Whelp=3), own(ben, mythrel, Quarry_Ox=5)
    gifts = [
        partial(give_cards, whelp.pk, 1, "Ben", by=ana),
        partial(give_cards, ox.pk, 1, "Ana", by=ben),
    ]
    assert failures(*gifts * 5) == {ValidationError: 2}
    assert (total(ana, "card"), total(ben, "card")) == (5, 3)


def test_boosters_are_not_opened_twice(mythrel, ana, ben):
    booster = grant(mythrel, ana, 2)
    grant(mythrel, ben, 3)
    anas = [partial(open_booster, booster.pk, by=ana)] * 4
    repeats = [partial(open_booster, booster.pk, key="one", by=ben)] * 4
    assert failures(*anas, *repeats) == {ValidationError: 2}
    assert (total(ana, "card"), total(ben, "card")) == (16, 8)


def test_scales_are_not_spent_twice(mythrel, ana):
    with transaction.atomic():
        give_scales(ana, 12)
    buys = [partial(buy_cosmetic, key, by=ana) for key in ("frost-back", "tide-mat")]
    assert failures(*buys * 3) == {ValidationError: 3}
    assert (total(ana, "cosmetic"), scales_of(ana.player) in (0, 4)) == (1, True)


def test_both_players_leaving_at_once_makes_one_winner(mythrel, ana, ben):
    table = meet(mythrel, "gauntlet", ana, ben)
    assert failures(*(partial(leave_match, table.pk, by=by) for by in (ana, ben) * 2)) == {}
    assert LedgerEntry.objects.count() == table.match.results.count() == 1


def test_a_crowd_in_the_queue_gets_one_seat_each(mythrel, person):
    realm = get_realm(mythrel, "vortex")
    joins = [partial(join_queue, mythrel, realm, by=person(name)) for name in "ABCDEFG"]
    assert failures(*joins, pair_queues, pair_queues) == {}
    assert (Match.objects.count(), Ticket.objects.count()) == (3, 1)
    assert Seat.objects.values("player").distinct().count() == 6


def test_the_last_seat_of_an_invitation_goes_to_one_player(mythrel, ana, person):
    secret = invite(mythrel, by=ana).secret
    accepts = [partial(accept_invitation, secret, by=person(name)) for name in "BCDE"]
    assert failures(*accepts) == {Conflict: 3}
    assert Match.objects.count() == 1


def test_several_workers_run_a_clock_out_once(mythrel, ana, ben):
    table = meet(mythrel, "origin", ana, ben)
    MatchClock.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    assert failures(*[partial(handle_timeout, table.pk)] * 4) == {}
    assert sorted(table.lines) == ["Ana: keep", "Ben: keep"]


def test_several_workers_give_the_prizes_once(mythrel, ana, ben):
    update_realm(mythrel, get_realm(mythrel, "league"), least_level=1, by=SYSTEM)
    beat(mythrel, "league", ana, ben)
    weeks_pass()
    assert failures(*[close_seasons] * 4) == {}
    assert (winnings(ana), Placing.objects.count()) == ({"booster": 5, "promo": 1}, 2)
