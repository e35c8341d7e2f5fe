from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

import msgspec
from django.db.models import prefetch_related_objects
from django.template.defaultfilters import pluralize
from msgspec import Struct

from cards import models
from cards.automation import LocatedCard, SetReport, build_set_report, describe_program, plays_as_of
from cards.batches import batches
from cards.carrying import HistoryPlanner, NewHistory, renames_in
from cards.consequences import Consequences
from cards.differences import CardDifference, printing_cells
from cards.flavour import flavour_cells
from cards.images import decode_image, is_stored_as
from cards.importing.card_file import CardFile, FolderReader
from cards.importing.guessing import Guess
from cards.importing.mapping import (
    ImportChoices,
    ensure_no_misspelled_heading,
    headings_of,
    map_columns,
)
from cards.importing.renames import recognize_cards
from cards.importing.rows import CardRow, RowError, RowReader, has_new_text, replace_unprintable
from cards.importing.set_history import SetHistory
from cards.plans import PlannedPrinting, SetPlanner
from cards.rulebook import RulebookCell
from cards.vocabulary import CardVocabulary, former_names, load_vocabulary, pool_revision, renamed
from files.errors import UnreadableInput
from files.names import join_names, normalize_name
from files.tables import Columns
from games.core.cards import CardData
from games.core.game import AnyGame

MAX_PRINTINGS = 100
#: The most changes that are listed. All are still counted.
MAX_LISTED = 500
MAX_UNKNOWN_WORDS = 20
MAX_GUESSES = 200

#: Opens the file, given our headings and the code of the set that is wanted from it.
FileOpener: TypeAlias = Callable[[Columns, str], CardFile]


class ImportChange(Struct, frozen=True):
    line: int | None
    name: str
    #: "added", "changed" or "removed".
    outcome: str
    differences: list[CardDifference] = []
    erratum: bool = False
    replaces_sample: bool = False
    manual: str = ""
    plays_as: str = ""
    #: The values of an added card, apart from blank ones.
    cells: dict[str, str] = {}

    @property
    def values(self) -> list[tuple[str, str]]:
        return [(column.replace("_", " "), cell) for column, cell in self.cells.items()]


class ImportSummary(Struct, kw_only=True):
    """The report of an import. If there is any error, nothing is imported and the counts are 0."""

    kind: str = ""
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    removed: int = 0
    #: Printings of the set that the file lacks, and that stay.
    kept: int = 0
    errata: int = 0
    #: Of the errata above, those whose reason and date the file gives.
    explained_errata: int = 0
    #: What the file carries beside its cards, and the hall lacks. A ban is a limit.
    carried_errata: int = 0
    carried_rulings: int = 0
    carried_limits: int = 0
    manual: list[str] = []
    #: Each card's program in English, by its name.
    plays_as: dict[str, str] = {}
    #: Covers only the file's cards.
    report: SetReport = SetReport()
    errors: list[RowError] = []
    notes: list[str] = []
    guesses: list[Guess] = []
    from_rulebook: list[RulebookCell] = []
    changes: list[ImportChange] = []
    #: The file's heading for each of our columns that it has.
    columns: dict[str, str] = {}
    ignored: list[str] = []
    #: Each heading of the file, with the first cell under it.
    examples: dict[str, str] = {}
    strange: dict[str, list[str]] = {}
    #: The revision of the game's cards that this was worked out against.
    revision: str = ""
    #: The cards go into a draft set, so they are not in play yet.
    draft: bool = False
    consequences: Consequences = msgspec.field(default_factory=Consequences)
    applied: bool = False

    @property
    def has_changes(self) -> bool:
        return bool(self.added or self.changed or self.removed or self.carried)

    @property
    def carried(self) -> str:
        counts = (
            (self.carried_errata, "erratum,errata"),
            (self.carried_rulings, "ruling,rulings"),
            (self.carried_limits, "change to a ban or limit,changes to bans or limits"),
        )
        parts = [f"{count:,} {pluralize(count, words)}" for count, words in counts if count]
        return f"The file brings {join_names(parts)}." if parts else ""


@dataclass
class ImportPreview:
    summary: ImportSummary
    title: str = ""
    folder: FolderReader | None = None
    #: Only the printings that change.
    steps: list[PlannedPrinting] = field(default_factory=list)
    #: The printings whose picture is not stored yet.
    pictured: list[PlannedPrinting] = field(default_factory=list)
    removed: list[models.Printing] = field(default_factory=list)
    #: The set's vocabulary before and after the import.
    words_before: CardVocabulary | None = None
    words: CardVocabulary | None = None
    #: All the errata, rulings and bans that the file carries, and those that are new.
    carried: SetHistory | None = None
    history: NewHistory = field(default_factory=NewHistory)


def preview_import(
    game: AnyGame, code: str, opener: FileOpener, choices: ImportChoices
) -> ImportPreview:
    preview = ImportPreview(ImportSummary(revision=pool_revision(game)))
    try:
        _fill_preview(preview, game, code, opener, choices)
    except UnreadableInput as error:
        preview.summary.errors = [RowError(error.line, replace_unprintable(error.message))]
    return preview


def _fill_preview(
    preview: ImportPreview, game: AnyGame, code: str, opener: FileOpener, choices: ImportChoices
) -> None:
    summary, reader = preview.summary, _open_reader(preview, game, code, opener, choices)
    card_set = models.CardSet.objects.live().filter(game=game.key, code=code).first()
    planner = SetPlanner(game, card_set, reader.named)
    summary.draft = draft = card_set.is_draft if card_set else choices.draft
    held, name_notes = planner.real, list[str]()
    if not choices.new_names:
        told = renames_in(preview.carried or SetHistory())
        held, name_notes = recognize_cards(game, planner, reader, told, prune=choices.prune)
    reading = reader.read(held, renamed(former_names(game), planner.renames))
    summary.notes, summary.errors = [*reading.notes, *name_notes], reading.errors
    summary.strange = {n: sorted(words)[:MAX_UNKNOWN_WORDS] for n, words in reading.strange.items()}
    _list_guesses(reading.guesses, summary)
    rows = _without_repeats(reading.rows, summary)
    steps = planner.steps(rows, {*summary.columns, *choices.meanings})
    preview.pictured = [step for step in steps if _has_new_picture(step, preview)]
    if summary.errors:
        summary.errors.sort(key=lambda error: error.line or 0)
        return
    summary.from_rulebook = [
        RulebookCell(step.row.line, step.row.card.name, column, value)
        for step in steps
        for column, value in step.row.from_rulebook.items()
        # A file with no column for it leaves a known printing's rarity as it is.
        if column != "rarity" or value == step.printing.rarity
    ]
    left_out = planner.left_out(steps)
    preview.removed = left_out if choices.prune else []
    before = load_vocabulary(game, card_set)
    if draft and card_set is None:
        before = CardVocabulary.of(game, [], before)
    gone = _removed_card_keys(preview.removed, planner)
    words = before.after((row.card for row in rows), gone, planner.renames)
    preview.words_before, preview.words = before, words
    _read_texts(game, steps, words, summary)
    preview.steps = [step for step in steps if step.outcome != "unchanged"]
    counts = Counter(step.outcome for step in preview.steps)
    summary.added, summary.changed = counts["added"], counts["changed"]
    summary.unchanged = len(reading.rows) - len(preview.steps)
    summary.removed, summary.kept = len(preview.removed), len(left_out) - len(preview.removed)
    summary.notes += _plays_as_notes(game, preview.steps)
    _list_changes(preview, game, draft=draft)
    _plan_history(preview, game, steps, held)


def _plan_history(
    preview: ImportPreview,
    game: AnyGame,
    steps: Sequence[PlannedPrinting],
    held: Mapping[str, CardData],
) -> None:
    summary = preview.summary
    if preview.carried is None or (summary.draft and preview.carried == SetHistory()):
        return
    if summary.draft:
        summary.notes.append(
            "A draft has no errata, rulings or bans. To add the file's, import it again once the "
            "set is released."
        )
        return
    keys = {key: normalize_name(card.name) for key, card in held.items()}
    preview.history = new = HistoryPlanner(game, steps, keys).plan(preview.carried)
    summary.notes += map(replace_unprintable, new.notes)
    summary.explained_errata = len(new.explained)
    summary.carried_errata = sum(map(len, new.errata.values()))
    summary.carried_rulings = len(new.rulings)
    summary.carried_limits = sum(len(format.limits) for format in new.formats)


def _removed_card_keys(removed: Sequence[models.Printing], planner: SetPlanner) -> set[str]:
    """Return the normalized names of the cards that lose their last printing."""
    gone = set(removed)
    keys = {p.key for p in removed if gone.issuperset(planner.printings[p.key])}
    for batch in batches(p for p in removed if p.card_id):
        others = models.Printing.objects.live().exclude(set=batch[0].set_id)
        elsewhere = others.filter(card__in=[p.card_id for p in batch])
        keys -= set(elsewhere.values_list("key", flat=True))
    return keys


def _read_texts(
    game: AnyGame, steps: Sequence[PlannedPrinting], words: CardVocabulary, summary: ImportSummary
) -> None:
    """Compile the texts. This comes last, since a text may name a card or species of any row."""
    first: dict[str, LocatedCard] = {}
    for step in steps:
        row = step.row
        if row.key not in first:
            first[row.key] = LocatedCard(words.read(row.card), line=row.line)
        step.row = replace(row, card=first[row.key].card)
    cards = [each.card for each in first.values()]
    summary.manual = [card.name for card in cards if card.manual]
    summary.plays_as = {card.name: describe_program(game, card) for card in cards}
    summary.report = build_set_report(game, len(cards), first.values(), words)


def _plays_as_notes(game: AnyGame, steps: Sequence[PlannedPrinting]) -> list[str]:
    """Return notes about the cards that had a `plays_as` and whose text changes."""
    lost, kept, write = dict[str, None](), dict[str, None](), game.schema.write
    for step in steps:
        was, card = step.was, step.row.card
        if was and plays_as_of(was) and not was.sample and has_new_text(write(card), write(was)):
            if not plays_as_of(card):
                lost[card.name] = None
            elif plays_as_of(card) == plays_as_of(was):
                kept[card.name] = None
    notes = (
        ('The text is new, so it is read in place of the old "plays as" wording', lost),
        ('The text is new, but the "plays as" wording is the same, and it decides', kept),
    )
    return [f"{note}: {join_names(names, 20)}." for note, names in notes if names]


def _open_reader(
    preview: ImportPreview, game: AnyGame, code: str, opener: FileOpener, choices: ImportChoices
) -> RowReader:
    schema, summary = game.schema, preview.summary
    source = opener(headings_of(schema), choices.only or code)
    preview.title, preview.folder, summary.kind = source.title, source.folder, source.kind
    preview.carried, summary.examples = source.history, _examples(source)
    if not source.table.headings:
        raise UnreadableInput("The file has no cards.", 1)
    summary.columns = mapping = map_columns(source, schema, choices)
    summary.ignored = [h for h in summary.examples if h not in mapping.values()]
    reader = RowReader(game, source, mapping, choices)
    ensure_no_misspelled_heading(source, schema, mapping, choices)
    return reader


def _examples(source: CardFile) -> dict[str, str]:
    top = [cells for _, cells in source.table.records[:200]]
    return {
        heading: replace_unprintable(next((c[n] for c in top if len(c) > n and c[n]), "")[:40])
        for n, heading in enumerate(source.table.headings)
        if heading
    }


def _list_guesses(guesses: Sequence[Guess], summary: ImportSummary) -> None:
    """List the guesses by column. If there are too many, keep those that affect most rows."""
    columns, commonest = list(summary.columns), sorted(guesses, key=lambda guess: -guess.rows)
    summary.guesses = sorted(commonest[:MAX_GUESSES], key=lambda g: columns.index(g.column))
    if unlisted := len(guesses) - len(summary.guesses):
        summary.notes.append(f"Further guesses, which are not listed: {unlisted:,}.")


def _without_repeats(rows: Iterable[CardRow], summary: ImportSummary) -> list[CardRow]:
    first: dict[object, CardRow] = {}
    printings: Counter[str] = Counter()
    repeats = []
    for row in rows:
        if (row.key, row.printing) in first:
            repeats.append(row.line)
            continue
        printings[row.key] += 1
        if printings[row.key] > MAX_PRINTINGS:
            message = f"{row.card.name} has more than the limit of {MAX_PRINTINGS} printings."
            raise UnreadableInput(message, row.line)
        first[row.key, row.printing] = row
    if repeats:
        lines = f"line{pluralize(repeats)} {join_names(list(map(str, repeats)), 10)}"
        summary.notes.append(f"Rows that repeat an earlier one add nothing: {lines}.")
    return list(first.values())


def _has_new_picture(step: PlannedPrinting, preview: ImportPreview) -> bool:
    row = step.row
    if not row.image or preview.folder is None:
        return False
    try:
        data = None if "://" in row.image else preview.folder(row.image)
        if data is None:
            if len(preview.summary.notes) < MAX_UNKNOWN_WORDS:
                note = f'Line {row.line}: the picture "{row.image}" is not with the file.'
                preview.summary.notes.append(note)
            return False
        if step.image and is_stored_as(data, step.image):
            return False
        decode_image(data)
    except UnreadableInput as error:
        preview.summary.errors.append(RowError(row.line, f"{row.card.name}, image: {error}"))
        return False
    step.image = "new"
    return True


def _list_changes(preview: ImportPreview, game: AnyGame, *, draft: bool) -> None:
    def is_erratum(step: PlannedPrinting) -> bool:
        return not draft and step.rewords and not (step.was and step.was.sample)

    # Changes and removals come first, so that a long list of additions cannot hide them.
    steps = sorted(preview.steps, key=lambda s: s.outcome == "added" and not is_erratum(s))
    removed = preview.removed[:MAX_LISTED]
    prefetch_related_objects(removed, "card")
    changes = [ImportChange(None, str(each), "removed") for each in removed]
    for step in steps[: MAX_LISTED - len(changes)]:
        card, sample = step.row.card, bool(step.was and step.was.sample)
        found = [] if sample else step.differences(game)
        cells = (
            game.schema.write(card) | printing_cells(step.printing) | flavour_cells(step.flavour)
        )
        cells = {n: cell for n, cell in cells.items() if cell and n != "name" and not step.present}
        changes.append(
            ImportChange(
                step.row.line, card.name, step.outcome, found, is_erratum(step), sample,
                card.manual, describe_program(game, card), cells,
            )
        )  # fmt: skip
    preview.summary.changes = changes
    preview.summary.errata = len({step.row.key for step in steps if is_erratum(step)})
