"""Who takes the seats of an event's entries, and with which decks."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from accounts.sentences import Sentence, joined, naming
from matches.services.seating import SeatIds
from tournaments.models import Member, Registration
from tournaments.models.entries import deck_to_play


class Roster:
    """The players of some entries, read in two queries."""

    def __init__(self, entry_ids: Collection[int]) -> None:
        self._players: dict[int, list[int]] = defaultdict(list)
        names: dict[int, list[Sentence]] = defaultdict(list)
        members = Member.objects.filter(entry__in=entry_ids)
        for entry, player, name in members.values_list("entry", "player", "player__name"):
            self._players[entry].append(player)
            names[entry].append(naming(player, name))
        #: Each entry's name, for a sentence that is stored.
        self.names = {entry: joined(" & ", team) for entry, team in names.items()}
        self._decks: dict[int, list[Registration]] = defaultdict(list)
        accepted = Registration.objects.filter(member__entry__in=entry_ids, accepted=True)
        for deck in accepted.select_related("member"):
            self._decks[deck.member.player_id].append(deck)

    def seats(self, places: Sequence[tuple[int, Sequence[str]]]) -> list[SeatIds]:
        """Return a table's seats in turn order, given each entry and the sides of its players."""
        teams = [self._team(entry, sides) for entry, sides in places]
        return [seat for row in zip(*teams, strict=True) for seat in row]

    def _team(self, entry_id: int, sides: Sequence[str]) -> list[SeatIds]:
        players, seats = self._players[entry_id], []
        for player, side in zip(players, sides or [""] * len(players), strict=True):
            deck = deck_to_play(self._decks[player], side) if player in self._decks else None
            seats.append(SeatIds(player, deck.version_id if deck else None, side))
        return seats
