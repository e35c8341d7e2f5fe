"""The pages on which people browse the API."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from hall.api.reference import operations, search_operations
from hall.forms import valid_fields


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=200)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    query = valid_fields(SearchForm(request.GET)).get("q", "")
    found = sorted(search_operations(query), key=lambda each: each.group)
    return render(request, "hall/api/index.html", {"query": query, "operations": found})


@require_safe
def operation(request: HttpRequest, name: str) -> HttpResponse:
    if (shown := operations().get(name)) is None:
        raise Http404("The API has no such operation.")
    context = {
        "operation": shown,
        "curl": shown.curl(request.build_absolute_uri("/").rstrip("/")),
        "siblings": [each for each in operations().values() if each.path == shown.path],
    }
    return render(request, "hall/api/operation.html", context)
