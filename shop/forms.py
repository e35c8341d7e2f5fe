from typing import Any

from django import forms

from accounts.actors import Actor
from cards.images import MAX_IMAGE_BYTES
from hall.revisions import RevisionForm
from shop.brand import Brand
from shop.models import MAX_NAME_LENGTH
from shop.services import change_brand


class BrandForm(RevisionForm):
    name = forms.CharField(
        required=False, max_length=MAX_NAME_LENGTH, help_text="Left blank, it is Mythhall."
    )
    colour = forms.CharField(
        required=False,
        max_length=30,
        widget=forms.TextInput({"placeholder": "#1a6b8c", "autocomplete": "off"}),
        help_text="Any colour will do: it is made darker or lighter wherever text needs that. "
        "Left blank, it is the hall's own.",
    )
    logo = forms.FileField(
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif,image/bmp"}),
        help_text="PNG, JPEG, WebP, GIF or BMP. A square one fits a phone best.",
    )
    no_logo = forms.BooleanField(label="Remove the logo", required=False)

    def __init__(self, brand: Brand, *args: Any) -> None:
        super().__init__(*args)
        self.initial = {"name": brand.name, "colour": brand.colour}
        if not brand.logo:
            del self.fields["no_logo"]

    def present_values(self) -> dict[str, Any]:
        values = super().present_values()
        return {name: values[name] for name in self.initial}

    def save(self, by: Actor) -> Brand:
        data = self.cleaned_data
        kept = b"" if data.get("no_logo") else None
        logo = data["logo"].read(MAX_IMAGE_BYTES + 1) if data["logo"] else kept
        return change_brand(name=data["name"], colour=data["colour"], logo=logo, by=by)
