"""The rules page says nothing that the engine does not do."""

import re
from pathlib import Path

from games.core.judging import judge_record
from games.core.references import find_seat
from tests.games.battlegrounds.table import Table

PAGE = (Path(__file__).parents[3] / "docs/games/battlegrounds.md").read_text(encoding="utf-8")
RECORD = PAGE.split("```")[1]


def judged(text):
    judged = judge_record(text, lambda game: game.samples.catalog)
    assert judged.refusal is None, text.splitlines()[judged.line - 1]
    return judged.state


def test_the_record_is_a_whole_legal_game():
    state = judged(RECORD)
    assert state.ending == "Ben has no stamina left: Ana wins."
    ana, ben = (
        {n: [p.card.name for p in z.pieces] for n, z in s.zones.items()} for s in state.seats
    )
    assert ana["crypt"] == ["Priest of Cthulu", "Dreamstealer Succubus", "Obsidian-Wing Succubus"]
    assert ben["annihilated"] == ["Roadside Sellsword", "Levy Spearman"]
    assert ben["field"] == ["Garrison Sword", "Skyhook Charm"]


def test_the_totals_in_the_records_comments_are_right():
    claims = list(re.finditer(r"^(\w+): .*# \((\d+), (\d+), (\d+)\)", RECORD, re.MULTILINE))
    assert len(claims) > 10
    for claim in claims:
        values = find_seat(judged(RECORD[: claim.end()]), claim[1]).values
        totals = tuple(str(values[key]) for key in ("stamina", "gold", "honor"))
        assert totals == claim.groups()[1:], claim[0]


def test_the_page_lists_every_move():
    told = Table().refuses("Ana: dance").message.split("The moves are ")[1]
    verbs = set(re.findall(r"\w+", told)) - {"and"}
    section = PAGE.split("## Moves")[1].split("###")[0]
    assert verbs == set(re.findall(r"`([a-z]+)", section))


def test_the_app_shows_the_page(client, db):
    page = client.get("/games/battlegrounds/").content.decode()
    assert ">Legal targets</h3>" in page
    assert "Ben: defend Levy Spearman" in page
