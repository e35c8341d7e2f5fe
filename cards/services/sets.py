import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts import audit
from accounts.actors import Actor
from accounts.permissions import Permission
from cards.importing.rows import CardRow, replace_unprintable
from cards.models import MAX_CODE_LENGTH, CardSet
from cards.plans import PlannedPrinting
from cards.selectors import set_values
from cards.services.changes import changing_cards
from cards.services.contents import write_printings
from cards.services.recompiling import recompile_affected
from cards.services.samples import get_or_create_sample_set, sync_samples
from cards.services.versions import CardUpdate, end_printings
from cards.storage import decode_card
from cards.vocabulary import load_vocabulary
from files.names import clean_text
from games.core.game import AnyGame
from games.core.samples import SAMPLE_SET
from games.core.schema import MAX_NAME_LENGTH
from games.registry import get_game
from hall.errors import Conflict
from hall.revisions import require_revision

_CODE = re.compile(rf"[^\W_][\w.-]{{0,{MAX_CODE_LENGTH - 1}}}")


def clean_code(code: str) -> str:
    code = clean_text(code).upper()
    if not _CODE.fullmatch(code):
        message = f"A set's code is up to {MAX_CODE_LENGTH} letters, digits and dashes, as in CORE."
        raise ValidationError({"code": message})
    if code == SAMPLE_SET:
        raise ValidationError({"code": f"{SAMPLE_SET} is reserved for the unofficial samples."})
    return code


def create_set(
    game: AnyGame, code: str, name: str = "", *, released: bool = False, by: Actor
) -> CardSet:
    with changing_cards(game, "make a set", by=by):
        code = clean_code(code)
        _ensure_code_is_free(game, code)
        card_set = CardSet.objects.create(
            game=game.key,
            code=code,
            name=_clean_name(name) or code,
            released_at=timezone.now() if released else None,
        )
        audit.record(card_set, "set.create", f"Made the set {card_set}.", by=by)
    return card_set


def rename_set(set_id: int, code: str, name: str, *, revision: str = "", by: Actor) -> CardSet:
    with changing_own_set(set_id, by=by) as (update, card_set):
        require_revision(revision, set_values(card_set))
        code, before = clean_code(code), str(card_set)
        if code != card_set.code:
            if not card_set.is_draft:
                message = "A released set keeps its code, because deck lists name it."
                raise ValidationError({"code": message})
            _ensure_code_is_free(update.game, code)
        card_set.code, card_set.name = code, _clean_name(name) or code
        card_set.save()
        if str(card_set) != before:
            audit.record(card_set, "set.rename", f"Renamed {before} to {card_set}.", by=by)
    return card_set


def release_set(set_id: int, *, by: Actor) -> CardSet:
    """Release a draft set. A card that rewords a released card becomes an erratum."""
    with changing_own_set(set_id, by=by) as (update, card_set):
        if not card_set.is_draft:
            raise Conflict(f"{card_set} is already released.")
        drafts = {p: decode_card(update.game, p.draft) for p in card_set.printings.order_by("pk")}
        before, steps = load_vocabulary(update.game), []
        words = before.after(drafts.values())
        for draft, card in drafts.items():
            row = CardRow(0, draft.key, words.read(card), draft.as_value())
            steps.append(
                PlannedPrinting(row, row.printing, None, None, draft.image, flavour=draft.flavour)
            )
        card_set.printings.all().delete()
        card_set.released_at, card_set.playtest_secret = timezone.now(), ""
        card_set.save()
        update = update.with_note(f"Reworded in {card_set}.")
        write_printings(update, card_set, steps, before=before, read_with=words)
        audit.record(card_set, "set.release", f"Released {card_set}.", by=by)
    return card_set


def remove_set(set_id: int, *, by: Actor) -> None:
    """Delete a draft, or take a released set out of play. Running events keep its cards."""
    with _changing_set(set_id, by) as (update, card_set):
        audit.record(card_set, "set.remove", f"Removed {card_set}.", by=by)
        if card_set.is_draft:
            card_set.delete()
            return
        before = load_vocabulary(update.game)
        end_printings(update, card_set.printings.live().values_list("pk", flat=True))
        card_set.removed_at = update.at
        card_set.save()
        sync_samples(update)
        recompile_affected(update, before)


def restore_samples(game: AnyGame, *, by: Actor) -> CardSet:
    with changing_cards(game, "bring the samples back", by=by) as update:
        before, card_set = load_vocabulary(game), get_or_create_sample_set(update)
        card_set.removed_at = None
        card_set.save()
        sync_samples(update)
        recompile_affected(update, before)
        audit.record(card_set, "set.restore", f"Brought back the samples of {game.name}.", by=by)
    return card_set


@contextmanager
def changing_own_set(set_id: int, *, by: Actor) -> Iterator[tuple[CardUpdate, CardSet]]:
    """Begin a change to a set, and refuse the sample set."""
    with _changing_set(set_id, by) as (update, card_set):
        if card_set.is_sample:
            raise ValidationError(
                "The samples come with the program. To replace one, add a card of the same name "
                "to a set of your own."
            )
        yield update, card_set


@contextmanager
def _changing_set(set_id: int, by: Actor) -> Iterator[tuple[CardUpdate, CardSet]]:
    by.require(Permission.EDIT_CARDS, "change a set")
    sets = CardSet.objects.live().filter(pk=set_id)
    if game := sets.values_list("game", flat=True).first():
        with changing_cards(get_game(game), "change a set", by=by) as update:
            if card_set := sets.first():
                yield update, card_set
                return
    raise Conflict("This set has been removed.")


def _ensure_code_is_free(game: AnyGame, code: str) -> None:
    if CardSet.objects.live().filter(game=game.key, code=code).exists():
        raise ValidationError({"code": f"{game.name} already has a set with the code {code}."})


def _clean_name(name: str) -> str:
    return replace_unprintable(clean_text(name))[:MAX_NAME_LENGTH]
