"""What must hold of an event after every step."""

from itertools import combinations

from django.db import transaction

from feed.models import Change
from matches.models import Match
from tests.tournaments.generated import model
from tournaments.models import Place
from tournaments.selectors.exports import export_event
from tournaments.selectors.placings import placings_of
from tournaments.selectors.standings import standings_of
from tournaments.services.imports import import_event


def sides_of(entry):
    return [member.playable_sides for member in entry.members.all()]


def is_playing(event, entry):
    return entry.active and (entry.checked_in or not event.needs_check_in)


def everyone_can_be_seated(event, entries, tables):
    game = event.definition
    for entry in entries if game.sides else ():
        anyone = [[()] * event.team_size] * (event.table_size - 1)
        assert entry.has_left or model.can_share_a_table(game, [sides_of(entry), *anyone]), entry
    for table in (table for table in tables if table.in_play):
        seats = list(table.match.seats.all())
        assert not game.sides_problem([s.plays_as for s in seats], [s.side for s in seats])
        assert not (event.online and event.has_decks) or all(seat.deck_id for seat in seats), table


def nobody_has_a_bye_for_want_of_a_table(event, entries, tables):
    """Call it when a round has just been published."""
    playing = {entry.pk: sides_of(entry) for entry in entries if is_playing(event, entry)}
    for table in tables if event.definition.sides else ():
        if table.kind == "bye" and table.round == tables[-1].round:
            others = [sides for pk, sides in playing.items() if pk != table.entries[0]]
            assert model.has_opponents(event, playing[table.entries[0]], others)


def places_follow_from_results(event, entries, tables, part_way, *, bracket_is_as_played):
    seated = {entry for table in tables for entry in table.entries}
    seated |= {e.pk for e in entries if e.seed and any(table.knockout for table in tables)}
    seated |= {entry.pk for entry in entries if entry.out_after}
    assert not any(entry.active and entry.out_after for entry in entries)
    ranked = [entry for entry in entries if entry.pk in seated or is_playing(event, entry)]
    expected = model.standings(event, ranked, tables, part_way)
    rows = standings_of(event)
    assert [(row.entry, row.points) for row in rows] == expected
    for row in rows:
        lines = model.lines_of(event, row.entry, tables, part_way)
        assert [list(r.opponents) for r in row.rounds] == [line.opponents for line in lines]

    placings = placings_of(event)
    order = [placing.standing.entry for placing in placings]
    barred = {entry.pk for entry in entries if entry.status == "disqualified"}
    in_cut = {e.pk for e in entries if e.seed and any(table.knockout for table in tables)}
    assert order == sorted(order, key=lambda pk: (pk in barred, pk not in in_cut))
    others = [pk for pk, _ in expected if pk not in in_cut | barred]
    assert [pk for pk in order if pk not in in_cut | barred] == others
    lives = 2 if (event.cut_structure if event.cut_size else event.structure) == "double" else 1
    out = list(model.knocked_out(tables, lives)) if bracket_is_as_played else []
    assert all(order.index(won) < order.index(lost) for won, lost in out if won not in barred)

    stored = Place.objects.filter(event=event)
    assert {
        place.entry_id: (place.place, place.champion, place.disqualified) for place in stored
    } == {
        row.entry: (place, champion, row.entry in barred)
        for place, row, champion in (placings if event.finished else ())
    }
    for place in stored:
        own = [table for table in tables if place.entry_id in table.entries]
        assert event.is_knockout or place.points == dict(expected)[place.entry_id]
        assert place.played or not any(table.score and not table.score.forfeit for table in own)

    champions = [placing.standing.entry for placing in placings if placing.champion]
    assert champions in ([], order[:1])
    for champion in champions:
        own = [table for table in tables if champion in table.entries and table.score]
        assert event.finished
        assert any(not table.score.forfeit for table in own), "a champion has played"
        assert champion not in barred | {lost for _, lost in out}
    return bool(champions)


def everyone_has_met(entries, tables):
    met = model.meetings(tables)
    assert all(met[frozenset(pair)] for pair in combinations([e.pk for e in entries], 2))


def exports_read_back(event, by):
    def places(event):
        names = {entry.pk: entry.name for entry in event.entries.prefetch_related("members")}
        return [
            (place, names[row.entry], row.points, row.omw, row.gw, row.ogw, row.h2h, champion)
            for place, row, champion in placings_of(event)
        ]

    before = transaction.savepoint()
    copy = import_event(export_event(event, "json", by=by)[1], event.definition, by=by).event
    assert places(copy) == places(event)
    transaction.savepoint_rollback(before)


def the_feed_tells_every_entry_and_score(event, entries):
    """A bot that has read only the feed knows who is in the event, and each result that counts."""
    statuses, scores = {}, {}
    for change in Change.objects.filter(event_id=event.pk):
        subject, _, verb = change.kind.partition(".")
        if subject == "entry":
            statuses[change.entries[0]] = {"admitted": "active"}.get(verb, verb)
        elif subject == "advance":
            statuses |= {pk: "added" for pk, told in statuses.items() if told == "active"}
        elif subject == "result":
            assert (verb == "confirmed") == (not scores.get(change.match_id, (0, None))[1])
            scores[change.match_id] = change.round, change.score and change.score["wins"]
        elif verb == "taken_back":
            scores = {match: told for match, told in scores.items() if told[0] != change.round}
    assert {pk for pk, told in statuses.items() if told != "removed"} == {e.pk for e in entries}
    for entry in entries:
        untold = entry.status in ("active", "waiting", "not_advanced") or entry.out_after
        assert statuses[entry.pk] == entry.status or (statuses[entry.pk] == "added" and untold)
    counted = Match.objects.filter(pairing__round__event=event, result__status="confirmed")
    assert {match: wins for match, (_, wins) in scores.items() if wins} == dict(
        counted.values_list("pk", "result__wins")
    )
