from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.actors import get_actor
from accounts.decorators import permission_required
from accounts.permissions import Permission
from hall.forms import errors_on_form
from shop.brand import current_brand
from shop.colours import stylesheet_of
from shop.forms import BrandForm
from shop.selectors import stored_brand

_DAY = 24 * 60 * 60


@permission_required(Permission.MANAGE_SHOP, "change the shop's name, logo and colour")
def edit(request: HttpRequest) -> HttpResponse:
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = BrandForm(stored_brand(), *sent)
    if form.is_valid():
        with errors_on_form(request, form):
            form.save(get_actor(request))
            messages.success(request, "Saved. Pages that are open show it when they next load.")
            return redirect("shop:edit")
    return render(request, "shop/edit.html", {"form": form})


@require_safe
@cache_control(public=True, max_age=_DAY)
def stylesheet(request: HttpRequest, colour: str) -> HttpResponse:
    """The address names the colour, so this reads neither the session nor the database."""
    return HttpResponse(stylesheet_of(f"#{colour}"), content_type="text/css")


@require_safe
@cache_control(public=True, max_age=365 * _DAY, immutable=True)
def logo(request: HttpRequest, name: str) -> FileResponse:
    brand = current_brand()
    if name != brand.logo or not (path := brand.logo_file):
        raise Http404
    return FileResponse(path.open("rb"), content_type="image/png")
