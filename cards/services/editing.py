"""Adding, changing and removing one card of a set."""

from collections.abc import Mapping
from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts import audit
from accounts.actors import Actor
from accounts.permissions import Permission
from cards.differences import in_words
from cards.images import store_image
from cards.importing.mapping import sheet_columns
from cards.importing.rows import CardRow, printable, read_card
from cards.models import Printing
from cards.plans import Holdings, Step
from cards.rulebook import missing_facts
from cards.selectors import printed
from cards.services.contents import write_steps
from cards.services.sets import open_set
from cards.words import stored_words
from files.errors import UnreadableInput
from files.names import normalize_name
from games.core.game import AnyGame
from games.core.language.cards import PLAYS_AS
from games.core.schema import BadCard
from hall.errors import Conflict

_MOVED_ON = "Someone has changed or removed this card meanwhile. Open it again from its set."


def ensure_columns(game: AnyGame, cells: Mapping[str, str]) -> None:
    known = [column.name for column in sheet_columns(game.schema)]
    if unknown := [printable(name) for name in cells if name not in known]:
        raise ValidationError(f'A card has no "{unknown[0]}"; it has {", ".join(known)}.')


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
    """Adds a printing, or changes one. `image` of None keeps the picture, and b"" removes it.

    Rewording a released card is an erratum, and needs a `note` unless only `plays_as` changes.
    """
    update, card_set = open_set(set_id, by=by)
    game, update = update.game, update.noted(note, dated)
    present = card_set.printings.live().filter(pk=printing_id).first() if printing_id else None
    if printing_id and (present is None or stamp not in ("", printed(present).stamp)):
        raise Conflict(_MOVED_ON)
    ensure_columns(game, cells)
    try:
        card, printing = read_card(game.schema, {**cells, **missing_facts(game, cells)})
    except BadCard as error:
        raise ValidationError(dict(error.problems)) from error
    before = stored_words(game, card_set)
    words = before.after([card])
    row = CardRow(0, normalize_name(card.name), words.read(card), printing)
    holdings = Holdings(game, card_set, [row.key], whole_set=False)
    if any(p != present and p.as_value() == printing for p in holdings.printings[row.key]):
        message = f"{card_set} already has this printing of {card.name}."
        raise ValidationError({"name": message})
    step = holdings.step(row, printing, present)
    if not card_set.is_draft and not update.note:
        update = update.noted(_unasked_note(game, step), dated)
    if image is not None:
        step.image = _stored(image)
    [saved] = write_steps(update, card_set, [step], before=before, read_with=words)
    renamed = present is not None and present.key != row.key
    if step.outcome != "unchanged" or renamed:
        verb = "Changed" if present else "Added"
        text = f"{verb} {card.name} in {card_set}. {in_words(step.differences(game))}"
        audit.record(card_set, "card.save", text.strip(), by=by)
    return saved


@transaction.atomic
def remove_card(printing_id: int, *, by: Actor) -> None:
    by.require(Permission.EDIT_CARDS, "remove a card")
    printings = Printing.objects.live().filter(pk=printing_id)
    if set_id := printings.values_list("set", flat=True).first():
        update, card_set = open_set(set_id, by=by)
        if printing := printings.first():
            audit.record(card_set, "card.remove", f"Removed {printing} from {card_set}.", by=by)
            before = stored_words(update.game, card_set)
            write_steps(update, card_set, [], [printing], before=before)
            return
    raise Conflict(_MOVED_ON)


def _unasked_note(game: AnyGame, step: Step) -> str:
    """Only a change to `plays_as` alone is an erratum that needs no reason from its editor."""
    if step.was and step.rewords and not step.was.sample:
        if [each.column for each in step.rewordings(game)] == [PLAYS_AS.name]:
            return "What is printed on the card is the same."
        message = (
            f"{step.was.name} is released, so this is an erratum. "
            f"{in_words(step.differences(game))} Say why: owners of decks with it are told."
        )
        raise ValidationError({"note": message})
    return ""


def _stored(image: bytes) -> str:
    try:
        return store_image(image) if image else ""
    except UnreadableInput as error:
        raise ValidationError({"image": error.message}) from error
