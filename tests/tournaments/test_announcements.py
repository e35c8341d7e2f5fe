import pytest
from django.core.exceptions import ValidationError

from matches.models import Match
from matches.selectors import match_version
from tests.fixtures.people import api_for, client_for
from tournaments.selectors.versions import entry_version, lists_version
from tournaments.services import announcements, events


def test_an_announcement_reaches_every_open_page_and_leaves_it_again(day):
    friday = day(2)
    friday.pair()
    entry, match, url = friday.entry("Ana"), friday.table("Ana").match_id, f"/events/{friday.pk}/"
    phone, api = client_for(friday.actor("Ana")), api_for(friday.by)

    def polls():
        return [
            f"{entry.get_absolute_url()}?v={entry_version(friday.pk, entry.pk)}",
            f"{url}?v={lists_version(friday.pk)}",
            f"{url}projector/?v={lists_version(friday.pk)}",
            f"/matches/{match}/table/position/?v={match_version(match)}",
        ]

    shown = polls()
    api.put(f"/api/v1{url}announcement/", {"text": " Lunch\nis <b>at</b> one "})
    assert all("Lunch is &lt;b&gt;at&lt;/b&gt; one" in phone.get(poll).text for poll in shown)
    shown = polls()
    api.delete(f"/api/v1{url}announcement/")
    answers = [phone.get(poll) for poll in shown]
    assert {(answer.status_code, "Lunch" in answer.text) for answer in answers} == {(200, False)}


def test_it_reaches_the_next_rounds_tables_and_ends_with_the_event(day):
    friday = day(2)
    announcements.announce(friday.pk, "Welcome", by=friday.by)
    friday.play(2)
    assert list(Match.objects.values_list("announcement", flat=True)) == ["Welcome"] * 2
    events.finish_event(friday.pk, by=friday.by)
    assert {friday.event.announcement, *Match.objects.values_list("announcement", flat=True)} == {
        ""
    }


@pytest.mark.parametrize("text", ["\u200b ", "x" * 201])
def test_an_empty_or_long_text_is_refused(day, text):
    friday = day()
    with pytest.raises(ValidationError, match="1 to 200 characters"):
        announcements.announce(friday.pk, text, by=friday.by)
