from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from django.core.exceptions import ValidationError

from accounts import audit
from accounts.actors import Actor
from accounts.permissions import Permission
from cards.differences import describe_differences
from cards.flavour import read_flavour
from cards.images import shown_as, store_image
from cards.importing.mapping import sheet_columns
from cards.importing.rows import CardRow, has_new_text, read_card, replace_unprintable
from cards.models import CardSet, Printing
from cards.plans import PlannedPrinting, SetPlanner
from cards.rulebook import rulebook_cells_for
from cards.selectors import get_printed_card
from cards.services.contents import write_printings
from cards.services.sets import changing_own_set
from cards.vocabulary import load_vocabulary
from files.names import normalize_name
from games.core.cards import CardData, PrintingData
from games.core.game import AnyGame
from games.core.language.cards import PLAYS_AS
from games.core.schema import BadCard
from games.registry import get_game
from hall.errors import Conflict, as_validation_error
from hall.revisions import require_revision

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


def with_known_values(card_set: CardSet, cells: Mapping[str, str]) -> dict[str, str]:
    """Return the cells of a new printing. Those left as they start take the known card's values."""
    game, key = get_game(card_set.game), normalize_name(replace_unprintable(cells.get("name", "")))
    known = SetPlanner(game, card_set, [key], whole_set=False).real.get(key)
    if known is None:
        return dict(cells)
    untouched = {c.name for c in game.schema.columns if cells.get(c.name, "") in ("", c.default)}
    held = game.schema.write(known)
    if "text" not in untouched and has_new_text(cells, held):
        untouched.discard(PLAYS_AS.name)
    return {**cells, **{name: held[name] for name in (*untouched, "name")}}


def save_card(
    set_id: int,
    cells: Mapping[str, str],
    *,
    printing_id: int | None = None,
    stamp: str = "",
    image: bytes | str | None = None,
    whole: bool | None = None,
    note: str = "",
    dated: date | None = None,
    by: Actor,
) -> Printing:
    """Add or change a printing.

    `image` is a picture, or the name of a stored one. None keeps the present one, and an empty one
    removes it. `whole` says whether it shows the whole card, where its shape should not decide.
    Rewording a released card is an erratum, and needs a `note` unless only its name or `plays_as`
    changes.
    """
    with changing_own_set(set_id, by=by) as (update, card_set):
        game, update = update.game, update.with_note(note, dated)
        present = card_set.printings.live().filter(pk=printing_id).first() if printing_id else None
        if present:
            require_revision(stamp, get_printed_card(present).editable_values)
        elif printing_id:
            raise Conflict(_CONFLICT)
        card, printing = read_cells(game, cells if present else with_known_values(card_set, cells))
        before = load_vocabulary(game, card_set)
        row = CardRow(0, normalize_name(card.name), card, printing, flavour=read_flavour(cells))
        step = _plan(card_set, row, present)
        words = before.after([card], renames={step.renames: step.row.key} if step.renames else {})
        step.row = replace(step.row, card=words.read(card))
        if not card_set.is_draft and not update.note:
            update = update.with_note(_default_erratum_note(game, step), dated)
        if isinstance(image, bytes):
            with as_validation_error("image"):
                image = store_image(image) if image else ""
        if image is not None:
            step.image = image
        if step.image and whole is not None:
            step.image = shown_as(step.image, whole=whole)
        outcome, changed = step.outcome, describe_differences(step.differences(game))
        [saved] = write_printings(update, card_set, [step], before=before, read_with=words)
        if outcome != "unchanged":
            text = f"{'Changed' if present else 'Added'} {card.name} in {card_set}. {changed}"
            audit.record(card_set, "card.save", text.strip(), by=by)
    return saved


def remove_card(printing_id: int, *, by: Actor) -> None:
    by.require(Permission.EDIT_CARDS, "remove a card")
    printings = Printing.objects.live().filter(pk=printing_id)
    if set_id := printings.values_list("set", flat=True).first():
        with changing_own_set(set_id, by=by) as (update, card_set):
            if printing := printings.first():
                audit.record(card_set, "card.remove", f"Removed {printing} from {card_set}.", by=by)
                before = load_vocabulary(update.game, card_set)
                write_printings(update, card_set, [], [printing], before=before)
                return
    raise Conflict(_CONFLICT)


def _plan(card_set: CardSet, row: CardRow, present: Printing | None) -> PlannedPrinting:
    keys = [row.key, present.key] if present else [row.key]
    planner = SetPlanner(get_game(card_set.game), card_set, keys, whole_set=False)
    if present and present.key != row.key:
        same = present.card.printings.live().count() if present.card else 0
        has_others = max(same, len(planner.printings[present.key])) > 1
        # Giving one of several printings another card's name moves only that printing.
        if not (has_others and row.key in planner.real):
            planner.rename(present.key, row.key)
    if any(p != present and p.as_value() == row.printing for p in planner.printings[row.key]):
        raise ValidationError({"name": f"{card_set} already has this printing of {row.card.name}."})
    return planner.step(row, row.printing, present)


def _default_erratum_note(game: AnyGame, step: PlannedPrinting) -> str:
    """Return the note of an erratum that changes only the name or `plays_as`. Refuse any other."""
    if step.was and step.rewords and not step.was.sample:
        columns = {each.column for each in step.rewordings(game)}
        if columns <= {"name", PLAYS_AS.name}:
            same = "What is printed on the card is the same."
            return "It is the same card." if "name" in columns else same
        message = (
            f"{step.was.name} is released, so this is an erratum. "
            f"{describe_differences(step.differences(game))} "
            "Give a reason: the owners of decks with this card will see it."
        )
        raise ValidationError({"note": message})
    return ""
