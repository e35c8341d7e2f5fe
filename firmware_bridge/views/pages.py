"""The pages that explain how to build a counter, and that list its readings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from firmware_bridge.models import Counter
from firmware_bridge.sketch import SKETCH_FOLDER, sketch_archive
from hall.http import file_response, get_page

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
def sketch(request: HttpRequest) -> HttpResponse:
    return file_response(sketch_archive(), f"{SKETCH_FOLDER.name}.zip", "application/zip")


@require_safe
def readings(request: HttpRequest, counter_id: int) -> HttpResponse:
    counter = get_object_or_404(Counter, pk=counter_id)
    page = get_page(request, counter.readings.reverse(), READINGS_A_PAGE)
    team = counter.match.side_names[counter.side]
    context = {"counter": counter, "match": counter.match, "team": team, "page": page}
    return render(request, "firmware_bridge/readings.html", context)


@require_safe
def log(request: HttpRequest, counter_id: int) -> HttpResponse:
    """Download the readings as a log that `counter_bridge` reads."""
    lines = get_object_or_404(Counter, pk=counter_id).readings.values_list("text", flat=True)
    text = "".join(f"{line}\r\n" for line in lines)
    return file_response(text, f"counter-{counter_id}.log", "text/plain; charset=utf-8")
