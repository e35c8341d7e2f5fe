from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from cards.models import Upload
from cards.services.uploads import forget_old_uploads, work_on
from hall.background import enqueue, every, heavy

#: A file up to this size is read while its editor waits. A larger one would slow other pages.
SMALL_FILE_BYTES = 300_000
#: Work that has not finished in this time is taken to be lost.
PATIENCE = timedelta(minutes=3)


def start_work(upload: Upload) -> None:
    if upload.file.size <= SMALL_FILE_BYTES:
        work_on(upload.pk)
        upload.refresh_from_db()
    else:
        enqueue(work_on_upload, upload.pk)


@heavy
@shared_task
def work_on_upload(upload_id: int) -> None:
    work_on(upload_id)


@every(seconds=60)
@shared_task
def sweep_uploads() -> None:
    forget_old_uploads()
    owed = Upload.objects.filter(state__in=[Upload.State.READING, Upload.State.IMPORTING])
    for upload in owed.filter(updated_at__lt=timezone.now() - PATIENCE):
        enqueue(work_on_upload, upload.pk)
