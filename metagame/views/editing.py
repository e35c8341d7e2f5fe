from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.actors import get_actor
from accounts.decorators import permission_required
from accounts.permissions import Permission
from hall.forms import errors_on_form
from hall.http import get_page
from metagame.forms import MergeForm, MoveForm, NameForm
from metagame.selectors.archetypes import public_archetypes
from metagame.selectors.variants import described, variants_of
from metagame.services.editing import merge_archetypes, move_variants, name_archetype

VARIANTS_PER_PAGE = 30


@permission_required(Permission.EDIT_CARDS, "edit an archetype")
def edit(request: HttpRequest, archetype_id: int) -> HttpResponse:
    archetype, by = get_object_or_404(public_archetypes(), pk=archetype_id), get_actor(request)
    others = (
        public_archetypes().filter(game=archetype.game).exclude(pk=archetype_id).order_by("key")
    )
    sent = {request.POST.get("form"): request.POST}
    name = NameForm(sent.get("name"), initial={"name": archetype.name})
    merge, move = MergeForm(sent.get("merge"), others), MoveForm(sent.get("move"))
    if name.is_valid():
        with errors_on_form(request, name):
            return redirect(name_archetype(archetype_id, name.cleaned_data["name"], by=by))
    if merge.is_valid():
        with errors_on_form(request, merge):
            into = merge_archetypes(archetype_id, merge.cleaned_data["into"], by=by)
            messages.success(request, f"{archetype} is now part of {into}.")
            return redirect(into)
    if move.is_valid():
        with errors_on_form(request, move):
            data = move.cleaned_data
            target = move_variants(archetype_id, data["variants"], data["to"], by=by)
            messages.success(request, f"Moved to {target}.")
            return redirect("metagame:edit", target.pk)
    page = get_page(request, variants_of(archetype), VARIANTS_PER_PAGE)
    context = {"archetype": archetype, "others": others, "page": page}
    context |= {"variants": described(archetype, page), "name": name, "merge": merge, "move": move}
    context["ticked"] = move.cleaned_data.get("variants", ()) if move.is_bound else ()
    return render(request, "metagame/edit.html", context)
