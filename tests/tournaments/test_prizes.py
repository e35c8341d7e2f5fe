"""The prize table, the places' file and the final report."""

import csv
import io

import pytest
from django.core.exceptions import ValidationError

from hall.errors import Conflict
from tests.fixtures.people import api_for, client_for
from tournaments.prizes import prize_for, read_prizes, write_prizes
from tournaments.selectors.prizes import prize_rows
from tournaments.services import conduct, events
from tournaments.services.advancing import advance
from tournaments.services.prizes import hand_out_prize

TABLE = "1: A box\n2: 12 packs\n3-4: 6 packs"


@pytest.mark.parametrize(
    "typed",
    [
        TABLE,
        "1st: A box\r\n2nd: 12 packs\r\n3rd-4th: 6 packs\r\n\r\n",
        "\ufeffPrizes:\n- 1st place – A box\n- 2nd place – 12 packs\n- 3rd – 4th place – 6 packs",
        "Place\tPrize\n1\tA box\n2\t12 packs\n3–4\t6 packs",
        "Winner: A box\nRunner-up: 12 packs\nTop 4: 6 packs",
        "1. A box\n2 - 12 packs\n3 - 4: 6 packs",
        "#1 A box\n2nd 12 packs\n3rd & 4th 6 packs",
        "3 to 4) 6 packs\n1)\u00a0A  box\n２: 12 packs",
        "1st-A box\n2nd-12 packs\n3rd-4th-6 packs",
        "🥇 1st Prize: A box\n🥈 2nd Place Prize: 12 packs\n🥉 3rd / 4th: 6 packs",
        "**Winner**: A box\nRunner up = 12 packs\nTop 3-4: 6 packs",
        "First: A box\nSecond: 12 packs\nThird through fourth: 6 packs",
        "1 - A box\n2 - 12 packs\n3 - 4 - 6 packs",
        "1,A box\n2, 12 packs\n3rd, 4th: 6 packs",
        "1st: A box\n2nd: 12 packs\n3rd place - 4th place: 6 packs",
        "1st: A box\nTop 2-12 packs\nTop 4 players: 6 packs",
    ],
)
def test_a_table_as_people_type_it(typed):
    assert write_prizes(read_prizes(typed)) == TABLE


@pytest.mark.parametrize(
    "line", ["A box", "10 packs", "10% off", "1.5 boxes", "1:", "4-2: A pack", "0: A", "9999: A"]
)
def test_a_line_that_names_no_place_is_refused(line):
    with pytest.raises(ValidationError, match="Line 2"):
        read_prizes(f"1: A box\n{line}")


@pytest.mark.parametrize(
    "line", ["1st = 40%, 2nd = 25%", "1st and 3rd: A", "1st, 2nd, 3rd: A", "1st - 25th year tin"]
)
def test_a_line_whose_places_are_unclear_is_refused(line):
    with pytest.raises(ValidationError, match=r"a line of its own|put a colon"):
        read_prizes(line)


@pytest.mark.parametrize("prize", ["Winner playmat", "Prize pack", "Top 8 pin"])
def test_a_prize_keeps_all_its_words(prize):
    assert write_prizes(read_prizes(f"1st {prize}")) == f"1: {prize}"


@pytest.mark.parametrize("rest", ["Everyone else", "5+", "5th+"])
def test_a_prize_for_taking_part(rest):
    saved = write_prizes(read_prizes(f"Participation: A pin\nTop 4: A mat\n{rest} - A die"))
    assert saved == "1-4: A mat\n5+: A die\nEveryone: A pin"
    assert [prize.places for prize in read_prizes(saved)] == ["1st–4th", "From 5th", "Everyone"]
    assert prize_for(read_prizes(saved), 200) == "A die + A pin"


def test_lines_that_overlap_add_up():
    prizes = read_prizes("1: A cup\n1-8: A mat\nTop 8: A pin")
    assert [prize_for(prizes, place) for place in (1, 8, 9)] == [
        *("A cup + A mat + A pin", "A mat + A pin", "")
    ]


@pytest.fixture
def over(day):
    """Ana, Cleo, Ben, Dev."""
    made = day(["Ana", "Ben", "Cleo", "=Dev"], prizes="1st: A box\n2nd: A mat\n4th: A spoon")
    made.pair("Ana Ben", "Cleo =Dev")
    made.score("Ana", 2, 0)
    made.score("Cleo", 2, 1)
    made.pair("Ana Cleo", "Ben =Dev")
    made.score("Ana", 2, 0)
    made.score("Ben", 2, 1)
    conduct.penalise(made.entry("Ben").pk, "warning", "Dawdled", by=made.by)
    events.finish_event(made.pk, by=made.by)
    return made


def winners(day):
    rows = api_for(day.by).get(f"/api/v1/events/{day.pk}/prizes/").json()["results"]
    return [(row["player"], row["prize"], row["prize_given"], row["handed_out"]) for row in rows]


def test_a_correction_shows_what_was_handed_out_already(over):
    hand_out_prize(over.entry("Ana").pk, by=over.by, prize="A box")
    assert winners(over)[:2] == [("Ana", "A box", "A box", True), ("Cleo", "A mat", "", False)]
    over.score("Cleo", 2, 0)
    assert winners(over)[:2] == [("Cleo", "A box", "", False), ("Ana", "A mat", "A box", False)]
    with pytest.raises(Conflict, match="Cleo is due A box"):
        hand_out_prize(over.entry("Cleo").pk, by=over.by, prize="A mat")
    with pytest.raises(ValidationError, match="wins no prize"):
        hand_out_prize(over.entry("Ben").pk, by=over.by)
    hand_out_prize(over.entry("Ana").pk, by=over.by, given=False)
    assert winners(over)[1] == ("Ana", "A mat", "", False)


def test_the_disqualified_win_nothing_and_the_rest_move_up(over):
    conduct.penalise(over.entry("Ana").pk, "disqualification", "Cheated", by=over.by)
    assert [row[:2] for row in winners(over)] == [("Cleo", "A box"), ("Ben", "A mat")]


def test_whoever_is_out_for_good_is_told_their_prize_before_the_finish(day):
    friday = day(5, planned_rounds=2, cut_size=2, prizes="1-5: A promo")
    friday.play()
    last = list(friday.standings())[-1]
    friday.drop(last)
    advance(friday.pk, by=friday.by, top=3)

    def seat_page(name):
        return client_for(friday.actor(name)).get(friday.entry(name).get_absolute_url()).text

    def told():
        names = [name for name in friday.standings() if "Your prize: A promo" in seat_page(name)]
        assert names == [row.placing.entry.name for row in prize_rows(friday.event) if row.final]
        return names

    assert told() == list(friday.standings())[3:]
    friday.play()
    friday.pair()
    assert told() == list(friday.standings())[2:]


def test_the_places_as_csv(over):
    hand_out_prize(over.entry("Ana").pk, by=over.by)

    def read(client, start):
        content = client.get(f"{start}/events/{over.pk}/places.csv").content
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))

    public, staff = read(client_for(), ""), read(api_for(over.by), "/api/v1")
    assert list(public[0].values()) == [
        *("1", "Ana", "champion", "6", "2", "0", "0", "0.500000", "1.000000", "0.400000", "A box")
    ]
    assert [row["player"] for row in public] == ["Ana", "Cleo", "Ben", "'=Dev"]
    assert [row["prize_given"] for row in staff] == ["A box", "", "", ""]


def test_only_the_staffs_report_has_the_penalties(over):
    url, desk = f"/events/{over.pk}/report/", client_for(over.by)
    assert all(words in desk.get(url).text for words in ("Dawdled", "not collected"))
    for public in (client_for(over.actor("Ben")).get(url).text, desk.get(f"{url}?public").text):
        assert all(words in public for words in ("A spoon", "Organiser", over.by.name))
        assert not any(words in public for words in ("Dawdled", "Penalties</h2>", "not collected"))
