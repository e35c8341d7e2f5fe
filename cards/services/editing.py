from collections.abc import Mapping
from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts import audit
from accounts.actors import Actor
from accounts.permissions import Permission
from cards.differences import describe_differences
from cards.images import store_image
from cards.importing.mapping import sheet_columns
from cards.importing.rows import CardRow, read_card, replace_unprintable
from cards.models import Printing
from cards.plans import PlannedPrinting, SetPlanner
from cards.rulebook import rulebook_cells_for
from cards.selectors import get_printed_card
from cards.services.contents import write_printings
from cards.services.sets import lock_editable_set
from cards.vocabulary import load_vocabulary
from files.names import normalize_name
from games.core.cards import CardData, PrintingData
from games.core.game import AnyGame
from games.core.language.cards import PLAYS_AS
from games.core.schema import BadCard
from hall.errors import Conflict, as_validation_error

_CONFLICT = "Someone has changed or removed this card meanwhile. Open it again from its set."


def read_cells(game: AnyGame, cells: Mapping[str, str]) -> tuple[CardData, PrintingData]:
    """Return the card and printing that an editor typed, with blanks filled from the rulebook."""
    known = [column.name for column in sheet_columns(game.schema)]
    if unknown := [replace_unprintable(name) for name in cells if name not in known]:
        raise ValidationError(f'A card has no "{unknown[0]}"; it has {", ".join(known)}.')
    try:
        return read_card(game.schema, {**cells, **rulebook_cells_for(game, cells)})
    except BadCard as error:
        raise ValidationError(dict(error.problems)) from error


@transaction.atomic
def save_card(
    set_id: int,
    cells: Mapping[str, str],
    *,
    printing_id: int | None = None,
    stamp: str = "",
    image: bytes | None = None,
    note: str = "",
    dated: date | None = None,
    by: Actor,
) -> Printing:
    """Add or change a printing. `image=None` keeps the picture, and b"" removes it.

    Rewording a released card is an erratum, and needs a `note` unless only `plays_as` changes.
    """
    update, card_set = lock_editable_set(set_id, by=by)
    game, update = update.game, update.with_note(note, dated)
    present = card_set.printings.live().filter(pk=printing_id).first() if printing_id else None
    if printing_id and (present is None or stamp not in ("", get_printed_card(present).stamp)):
        raise Conflict(_CONFLICT)
    card, printing = read_cells(game, cells)
    before = load_vocabulary(game, card_set)
    words = before.after([card])
    row = CardRow(0, normalize_name(card.name), words.read(card), printing)
    planner = SetPlanner(game, card_set, [row.key], whole_set=False)
    if any(p != present and p.as_value() == printing for p in planner.printings[row.key]):
        message = f"{card_set} already has this printing of {card.name}."
        raise ValidationError({"name": message})
    step = planner.step(row, printing, present)
    if not card_set.is_draft and not update.note:
        update = update.with_note(_default_erratum_note(game, step), dated)
    if image is not None:
        with as_validation_error("image"):
            step.image = store_image(image) if image else ""
    [saved] = write_printings(update, card_set, [step], before=before, read_with=words)
    renamed = present is not None and present.key != row.key
    if step.outcome != "unchanged" or renamed:
        verb = "Changed" if present else "Added"
        text = f"{verb} {card.name} in {card_set}. {describe_differences(step.differences(game))}"
        audit.record(card_set, "card.save", text.strip(), by=by)
    return saved


@transaction.atomic
def remove_card(printing_id: int, *, by: Actor) -> None:
    by.require(Permission.EDIT_CARDS, "remove a card")
    printings = Printing.objects.live().filter(pk=printing_id)
    if set_id := printings.values_list("set", flat=True).first():
        update, card_set = lock_editable_set(set_id, by=by)
        if printing := printings.first():
            audit.record(card_set, "card.remove", f"Removed {printing} from {card_set}.", by=by)
            before = load_vocabulary(update.game, card_set)
            write_printings(update, card_set, [], [printing], before=before)
            return
    raise Conflict(_CONFLICT)


def _default_erratum_note(game: AnyGame, step: PlannedPrinting) -> str:
    """Return the note of an erratum that changes only `plays_as`. Refuse any other erratum."""
    if step.was and step.rewords and not step.was.sample:
        if [each.column for each in step.rewordings(game)] == [PLAYS_AS.name]:
            return "What is printed on the card is the same."
        message = (
            f"{step.was.name} is released, so this is an erratum. "
            f"{describe_differences(step.differences(game))} "
            "Give a reason: the owners of decks with this card will see it."
        )
        raise ValidationError({"note": message})
    return ""
