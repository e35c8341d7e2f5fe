"""The pages that explain how to build a counter, and that list its readings."""

from io import BytesIO

from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from firmware_bridge.models import Counter
from firmware_bridge.sketch import SKETCH_FOLDER, sketch_archive

READINGS_A_PAGE = 100


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    """Show the sketch's own README, so that the page and the download cannot disagree."""
    source = (SKETCH_FOLDER / "README.md").read_text(encoding="utf-8")
    guide = mark_safe(MarkdownIt("js-default").render(source))
    return render(request, "firmware_bridge/index.html", {"guide": guide})


@require_safe
def wiring(request: HttpRequest) -> HttpResponse:
    return HttpResponse((SKETCH_FOLDER / "wiring.svg").read_bytes(), "image/svg+xml")


@require_safe
def sketch(request: HttpRequest) -> FileResponse:
    return FileResponse(
        BytesIO(sketch_archive()),
        as_attachment=True,
        filename=f"{SKETCH_FOLDER.name}.zip",
        content_type="application/zip",
    )


@require_safe
def readings(request: HttpRequest, counter_id: int) -> HttpResponse:
    counter = get_object_or_404(Counter, pk=counter_id)
    page = Paginator(counter.readings.reverse(), READINGS_A_PAGE).get_page(request.GET.get("page"))
    team = counter.match.side_names[counter.side]
    context = {"counter": counter, "match": counter.match, "team": team, "page": page}
    return render(request, "firmware_bridge/readings.html", context)


@require_safe
def log(request: HttpRequest, counter_id: int) -> FileResponse:
    """Download the readings as a log that `counter_bridge` reads."""
    lines = get_object_or_404(Counter, pk=counter_id).readings.values_list("text", flat=True)
    text = "".join(f"{line}\r\n" for line in lines)
    return FileResponse(
        BytesIO(text.encode()),
        as_attachment=True,
        filename=f"counter-{counter_id}.log",
        content_type="text/plain; charset=utf-8",
    )
