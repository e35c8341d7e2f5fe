from metagame.models import MetagameLock


def lock_metagame() -> None:
    """Lock the archetypes and tallies. It comes after events' versions in the order of locks."""
    MetagameLock.objects.select_for_update().get_or_create(pk=1)
