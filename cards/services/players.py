from accounts.models import Player
from cards.models import Upload


def merge_uploads(kept: Player, duplicate: Player) -> None:
    Upload.objects.filter(player=duplicate).update(player=kept)


def export_uploads(player: Player) -> dict[str, object]:
    uploads = Upload.objects.filter(player=player).order_by("pk")
    return {"card_files": list(uploads.values("file_name", "game", "code", "created_at"))}


def erase_uploads(player: Player, old_name: str) -> None:
    """Delete the rows. A periodic task deletes the files within a day."""
    Upload.objects.filter(player=player).delete()
