"""Saves planned printings into a set. Callers are inside `changing_cards`."""

from collections.abc import Sequence

from cards.batches import batches
from cards.models import Card, CardSet, Printing
from cards.plans import PlannedPrinting
from cards.services.recompiling import recompile_affected, recompile_affected_drafts
from cards.services.renaming import rename_card
from cards.services.samples import sync_samples
from cards.services.versions import CardUpdate, add_printings, end_printings, save_wordings
from cards.storage import encode_card
from cards.vocabulary import CardVocabulary


def write_printings(
    update: CardUpdate,
    card_set: CardSet,
    steps: Sequence[PlannedPrinting],
    removed: Sequence[Printing] = (),
    *,
    before: CardVocabulary,
    read_with: CardVocabulary | None = None,
) -> list[Printing]:
    """Save the planned printings and return them.

    `before` is the set's current vocabulary, and `read_with` the one that the new cards were
    compiled with. Cards that use an added or removed word are recompiled.
    """
    game, written = update.game, {step.row.key for step in steps}
    if not card_set.is_draft:
        printings = _write_released(update, card_set, steps, removed)
        recompile_affected(update, before, written, read_with)
        return printings
    printings = _write_draft(card_set, steps, removed)
    recompile_affected_drafts(game, card_set.pk, before, written, read_with)
    return printings


def _write_draft(
    card_set: CardSet, steps: Sequence[PlannedPrinting], removed: Sequence[Printing]
) -> list[Printing]:
    # Delete and recreate with the same ids, since two printings may swap numbers.
    gone = [*removed, *(step.present for step in steps if step.present)]
    for batch in batches(printing.pk for printing in gone):
        Printing.objects.filter(pk__in=batch).delete()
    for step in steps:
        if step.was not in (None, step.row.card):
            others = card_set.printings.filter(key=step.renames or step.row.key)
            others.update(key=step.row.key, draft=encode_card(step.row.card))
    printings = [_printing(card_set, step) for step in steps]
    for printing, step in zip(printings, steps, strict=True):
        printing.pk = step.present.pk if step.present else None
        printing.draft = encode_card(step.row.card)
    return Printing.objects.bulk_create(printings, batch_size=1000)


def _write_released(
    update: CardUpdate,
    card_set: CardSet,
    steps: Sequence[PlannedPrinting],
    removed: Sequence[Printing],
) -> list[Printing]:
    for key in sorted({step.row.key for step in steps if step.renames}):
        _rename(update, card_set, [step for step in steps if step.row.key == key])
    ids = save_wordings(update, {step.row.key: step.row.card for step in steps})
    printings, ended, redrawn = [], [printing.pk for printing in removed], []
    stored = Printing.objects.in_bulk([step.present.pk for step in steps if step.present])
    for step in steps:
        present = stored[step.present.pk] if step.present else None
        if present and step.present and step.image == step.present.image:
            step.image = present.image  # the erratum may have put it into the frame
        if present and not step.reprints and present.key == step.row.key:
            if (present.image, present.flavour) != (step.image, step.flavour):
                present.image = step.image
                present.flavour_text, present.artist = step.flavour.text, step.flavour.artist
                redrawn.append(present)
            printings.append(present)
        else:
            ended += [present.pk] if present else []
            printings.append(_printing(card_set, step, ids[step.row.key]))
    Printing.objects.bulk_update(redrawn, ["image", "flavour_text", "artist"], batch_size=200)
    end_printings(update, ended)
    add_printings(update, [printing for printing in printings if printing.pk is None])
    if ended:
        sync_samples(update)  # a sample comes back once the real card of its name is gone
    return printings


def _rename(update: CardUpdate, card_set: CardSet, steps: Sequence[PlannedPrinting]) -> None:
    """Rename the card of these steps. If it joins another card, its printings get new ids."""
    card = Card.objects.get(game=update.game.key, key=next(s.renames for s in steps if s.renames))
    rename_card(update, card.pk, steps[0].row.key)
    now = {p.as_value(): p for p in card_set.printings.live().filter(key=steps[0].row.key)}
    for step in steps:
        step.present = step.present and now[step.present.as_value()]


def _printing(card_set: CardSet, step: PlannedPrinting, card_id: int | None = None) -> Printing:
    return Printing(
        set_id=card_set.pk,
        card_id=card_id,
        key=step.row.key,
        number=step.printing.number,
        rarity=step.printing.rarity,
        kind=step.printing.kind.value,
        image=step.image,
        flavour_text=step.flavour.text,
        artist=step.flavour.artist,
    )
