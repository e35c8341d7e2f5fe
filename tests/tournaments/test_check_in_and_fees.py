"""The check-in window, and the entry fee."""

from datetime import timedelta
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.actors import SPECTATOR, SYSTEM
from accounts.services.merging import merge_players
from tests.fixtures.people import api_for, client_for
from tournaments.selectors.exports import export_event
from tournaments.services import entries, events, fees
from tournaments.services.imports import import_event
from tournaments.templatetags.events import money


def test_a_player_checks_in_from_an_hour_before_and_an_organiser_at_any_time(day):
    friday = day(3, needs_check_in=True, starts_at=timezone.now() + timedelta(minutes=62))
    ana, ben = friday.entry("Ana"), friday.entry("Ben")
    with pytest.raises(ValidationError, match="Check-in opens on"):
        entries.check_in(ana.pk, by=friday.actor("Ana"))
    seat = client_for(friday.actor("Ana")).get(ana.get_absolute_url())
    assert "You can check in from" in seat.text
    assert entries.check_in(ben.pk, by=friday.by).checked_in
    assert not entries.check_in(ben.pk, by=friday.actor("Ben"), present=False).checked_in
    events.update_event(friday.pk, check_in_minutes=63, by=friday.by)
    assert entries.check_in(ana.pk, by=friday.actor("Ana")).checked_in


def test_the_total_keeps_whoever_paid_and_left_and_asks_only_those_who_play(day):
    friday = day(5, fee="7.50", currency="€", cap=3)
    for name in ("Ana", "Ben", "Ben", "Cleo"):
        fees.mark_paid(friday.entry(name).pk, by=friday.by)
    fees.mark_paid(friday.entry("Cleo").pk, paid=False, by=friday.by)
    friday.drop("Ana")
    totals = api_for(friday.by).get(f"/api/v1/events/{friday.pk}/fees/").json()
    assert totals == {"paid": 2, "unpaid": 2, "taken": "15.00", "due": "15.00"}
    assert "€15 taken" in client_for(friday.by).get(f"/events/{friday.pk}/players/").text


def test_only_the_entry_and_the_staff_see_who_has_paid(day):
    friday = day(2, fee=5)
    ana = fees.mark_paid(friday.entry("Ana").pk, by=friday.by)
    for actor, sees in (friday.actor("Ana"), True), (friday.actor("Ben"), False):
        assert ("fee is paid" in client_for(actor).get(ana.get_absolute_url()).text) == sees
        rows = client_for(actor).get(f"/api/v1/events/{friday.pk}/entries/").json()["results"]
        assert [row["paid_at"] is not None for row in rows] == [sees, False]
    assert b"paid_at" not in export_event(friday.event, "json", by=SPECTATOR)[1]
    content = export_event(friday.event, "json", by=friday.by)[1]
    copy = import_event(content, friday.event.definition, by=friday.by).event
    assert (copy.fee, [entry.paid_at for entry in copy.entries.all()]) == (5, [ana.paid_at, None])


def test_a_merge_keeps_the_payment(day):
    friday = day(["Ana", "Anna"], fee=5)
    for name in ("Ana", "Anna"):
        fees.mark_paid(friday.entry(name).pk, paid=name == "Ana", by=friday.by)
    merge_players(friday.actor("Anna").player_id, friday.actor("Ana").player_id, by=SYSTEM)
    assert friday.event.entries.get().paid_at


@pytest.mark.parametrize(
    ("amount", "currency", "shown"),
    [("5", "£", "£5"), ("1200.5", "kr", "1,200.50\u00a0kr"), ("10", "R$", "R$10"), ("3", "", "3")],
)
def test_an_amount_is_written_with_its_currency(amount, currency, shown):
    assert money(Decimal(amount), currency) == shown
