"""Gathers a set's errata, rulings and bans for its file, and finds which of a file's are new."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from msgspec import json
from msgspec.structs import astuple

from cards import models
from cards.batches import batches
from cards.differences import CardDifference
from cards.histories import errata_of
from cards.importing.set_history import (
    FileDifference,
    FileErratum,
    FileFormat,
    FileRuling,
    SetHistory,
)
from cards.plans import PlannedPrinting
from cards.selectors import formats
from cards.vocabulary import former_names
from files.names import join_names, normalize_name
from games.core.cards import PrintingKind
from games.core.decks import FormatRules
from games.core.game import AnyGame
from games.registry import get_game


def history_to_carry(card_set: models.CardSet) -> SetHistory:
    game = get_game(card_set.game)
    printed = card_set.printings.live().exclude(card=None).values("card")
    names = dict(
        models.Card.objects.filter(pk__in=printed).order_by("key").values_list("pk", "name")
    )
    errata = errata_of(game, names)
    rulings = models.Ruling.objects.filter(card__in=printed).order_by("dated", "pk")
    return SetHistory(
        [
            FileErratum(name, e.dated, e.note, tuple(FileDifference(*d) for d in e.differences))
            for pk, name in names.items()
            for e in errata.get(pk, ())
        ],
        [FileRuling(names[each.card_id], each.dated, each.text) for each in rulings],
        list(_formats_to_carry(game, {normalize_name(name): name for name in names.values()})),
    )


def _formats_to_carry(game: AnyGame, names: Mapping[str, str]) -> Iterator[FileFormat]:
    once_limited, renamed = defaultdict[str, set[str]](set), former_names(game)
    for key, rules in models.FormatVersion.objects.filter(game=game.key).values_list(
        "key", "rules"
    ):
        then = json.decode(rules, type=FormatRules).limits
        once_limited[key] |= {renamed.get(card, card) for card in then}
    for format in formats(game):
        if limited := sorted(names.keys() & {*format.limits, *once_limited[format.key]}):
            yield FileFormat(
                key=format.key,
                name=format.name,
                kinds=tuple(kind for kind in PrintingKind if kind in format.kinds),
                sets=None if format.sets is None else sorted(format.sets),
                promos_in_total=format.promos_in_total,
                limits={names[key]: format.limits.get(key) for key in limited},
            )


def renames_in(history: SetHistory) -> dict[str, str]:
    """Return the present name for each one that an erratum replaced, both normalized."""
    return {
        normalize_name(difference.before): normalize_name(erratum.card)
        for erratum in history.errata
        for difference in erratum.differences
        if difference.column == "name"
    }


class NewLimits(NamedTuple):
    source: FileFormat
    #: The key of the hall's format. Blank if it has none yet.
    key: str
    #: Those that differ from the hall's, by the card's normalized name.
    limits: dict[str, int | None]


@dataclass
class NewHistory:
    """What a file has and the hall lacks. Cards go by their normalized names after the import."""

    errata: dict[str, list[FileErratum]] = field(default_factory=dict)
    #: The cards whose new wording these errata account for.
    explained: set[str] = field(default_factory=set)
    rulings: list[tuple[str, FileRuling]] = field(default_factory=list)
    formats: list[NewLimits] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def reasons(self) -> dict[str, tuple[str, date]]:
        """The note and the date for each card's new version."""
        return {
            key: (" ".join(each.note for each in new), max(each.dated for each in new))
            for key, new in self.errata.items()
            if key in self.explained
        }


class HistoryPlanner:
    """Compares a file's history with the hall's. `keys` has the card for each name in the file."""

    def __init__(
        self, game: AnyGame, steps: Sequence[PlannedPrinting], keys: Mapping[str, str]
    ) -> None:
        self._game, self._keys, self._new = game, keys, NewHistory()
        self._steps = {step.row.key: step for step in steps}
        self._strangers: dict[str, None] = {}
        #: The name that each card has until the import.
        self._until_now = {key: step.renames or key for key, step in self._steps.items()}
        after = {old: new for new, old in self._until_now.items()}
        cards = models.Card.objects.filter(game=game.key).values_list("pk", "key")
        self._stored = {
            pk: after[key] for batch in batches(after) for pk, key in cards.filter(key__in=batch)
        }

    def plan(self, history: SetHistory) -> NewHistory:
        self._plan_errata(history.errata)
        self._plan_rulings(history.rulings)
        for format in history.formats:
            self._plan_limits(format)
        if self._strangers:
            self._new.notes.append(
                "These cards are not imported, so their errata, rulings and bans are left out: "
                f"{join_names(self._strangers, 20)}."
            )
        return self._new

    def _key(self, name: str) -> str:
        key = self._keys.get(normalize_name(name), normalize_name(name))
        if key in self._steps:
            return key
        self._strangers[name] = None
        return ""

    def _plan_errata(self, errata: Sequence[FileErratum]) -> None:
        # Counted, because a card can be changed, changed back and changed again in one day.
        held = Counter(
            (self._stored[pk], each.dated, each.note, tuple(each.differences))
            for pk, known in errata_of(self._game, self._stored).items()
            for each in known
        )
        for erratum in errata:
            key = self._key(erratum.card)
            same = key, erratum.dated, erratum.note, tuple(differences_of(erratum))
            if held[same]:
                held[same] -= 1
            elif key:
                self._new.errata.setdefault(key, []).append(erratum)
        for key, new in self._new.errata.items():
            step, told = self._steps[key], {d.column: d.after for e in new for d in e.differences}
            found = step.rewordings(self._game) if step.was and not step.was.sample else []
            if found and all(told.get(each.column) == each.after for each in found):
                self._new.explained.add(key)
        if undone := {self._steps[k].row.card.name for k, *_ in +held if self._steps[k].rewords}:
            self._new.notes.append(
                "The file rewords these cards, and lacks errata that they have here, so it may be "
                f"out of date: {join_names(sorted(undone), 20)}."
            )

    def _plan_rulings(self, rulings: Sequence[FileRuling]) -> None:
        stored = models.Ruling.objects.values_list("card", "text")
        held = {
            (self._stored[pk], normalize_name(text))
            for batch in batches(self._stored)
            for pk, text in stored.filter(card__in=batch)
        }
        for ruling in rulings:
            same = self._key(ruling.card), normalize_name(ruling.text)
            if all(same) and same not in held:
                held.add(same)
                self._new.rulings.append((same[0], ruling))

    def _plan_limits(self, source: FileFormat) -> None:
        known = sorted(formats(self._game, retired=True), key=lambda each: each.key != source.key)
        name = normalize_name(source.name)
        own = next(
            (f for f in known if f.key == source.key or normalize_name(f.name) == name), None
        )
        if own and own not in formats(self._game):
            self._new.notes.append(f"This hall has removed {own.name}, so its bans are left out.")
            return
        wanted = {key: copies for card, copies in source.limits.items() if (key := self._key(card))}
        present = own.limits if own else {}
        if limits := {k: n for k, n in wanted.items() if n != present.get(self._until_now[k])}:
            self._new.formats.append(NewLimits(source, own.key if own else "", limits))
            if not own:
                self._new.notes.append(f"The format {source.name} is new to this hall.")


def differences_of(erratum: FileErratum) -> list[CardDifference]:
    return [CardDifference(*astuple(each)) for each in erratum.differences]
