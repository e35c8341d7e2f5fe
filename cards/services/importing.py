import re
from dataclasses import replace
from datetime import date

from accounts import audit
from accounts.actors import Actor
from accounts.permissions import Permission
from cards.images import NAME_PATTERN, is_whole, shown_as, store_image
from cards.importing.mapping import ImportChoices
from cards.importing.rows import RowError
from cards.models import CardSet
from cards.previews import FileOpener, ImportPreview, ImportSummary, preview_import
from cards.services.carrying import save_history
from cards.services.changes import changing_cards, one_change
from cards.services.contents import write_printings
from cards.services.sets import clean_code, create_set
from cards.services.versions import ensure_not_future
from files.errors import UnreadableInput
from games.core.game import AnyGame
from hall.errors import Conflict


def import_cards(
    game: AnyGame,
    code: str,
    opener: FileOpener,
    choices: ImportChoices | None = None,
    *,
    name: str = "",
    note: str = "",
    dated: date | None = None,
    dry_run: bool = False,
    revision: str | None = None,
    by: Actor,
) -> ImportSummary:
    """Import a file, creating the set if needed. `note` and `dated` are for any errata.

    Given a preview's `revision`, raise Conflict if the cards have changed since that preview.
    """
    by.require(Permission.EDIT_CARDS, "import cards")
    code, choices = clean_code(code), choices or ImportChoices()
    ensure_not_future(dated)
    # Preview before taking the lock, as it is slow. Repeat it only if the cards change meanwhile.
    preview = preview_import(game, code, opener, choices)
    if preview.summary.errors or not preview.summary.has_changes:
        return preview.summary
    if dry_run and preview.summary.draft:
        return preview.summary
    if not dry_run:
        _store_pictures(preview)
    with (
        one_change(keep=lambda _: not (dry_run or preview.summary.errors)) as consequences,
        changing_cards(game, "import cards", by=by) as update,
    ):
        if not dry_run and revision not in (None, update.revision):
            raise Conflict("The game's cards have changed since the preview. Look at it again.")
        if preview.summary.revision != update.revision:
            preview = preview_import(game, code, opener, choices)
            preview.summary.revision = update.revision
            if preview.summary.errors or not preview.summary.has_changes:
                return preview.summary
            if not dry_run:
                _store_pictures(preview)
        card_set = CardSet.objects.live().filter(game=game.key, code=code).first() or create_set(
            game, code, name or preview.title, released=not choices.draft, by=by
        )
        update = update.with_note(note or f"Reworded in {card_set}.", dated)
        update = replace(update, reasons=preview.history.reasons)
        assert preview.words_before is not None
        write_printings(
            update, card_set, preview.steps, preview.removed,
            before=preview.words_before, read_with=preview.words,
        )  # fmt: skip
        try:
            save_history(game, preview.history, by=by)
        except UnreadableInput as error:
            preview.summary = ImportSummary(errors=[RowError(None, error.message)])
            return preview.summary
        summary = preview.summary
        counts = f"{summary.added} added, {summary.changed} changed, {summary.removed} removed"
        text = f"Imported into {card_set}: {counts}. {summary.carried}"
        audit.record(card_set, "set.import", text.strip(), by=by)
    summary.consequences, summary.applied = consequences, not dry_run
    return summary


def _store_pictures(preview: ImportPreview) -> None:
    for step in preview.pictured:
        if preview.folder and (data := preview.folder(step.row.image)):
            step.image = store_image(data)
            # An export names each picture for how it is shown, whatever its shape.
            if re.fullmatch(NAME_PATTERN, step.row.image):
                step.image = shown_as(step.image, whole=is_whole(step.row.image))
