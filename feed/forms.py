from django import forms

from feed.models import MAX_LABEL_LENGTH, MAX_URL_LENGTH, Change
from tournaments.models import Event


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="Address",
        max_length=MAX_URL_LENGTH,
        help_text="For Discord: the channel's settings → Integrations → Webhooks → Copy Webhook "
        "URL. Any other address gets signed JSON.",
        widget=forms.URLInput({"autocomplete": "off", "placeholder": "https://"}),
    )
    label = forms.CharField(label="What is it for?", max_length=MAX_LABEL_LENGTH, required=False)
    event = forms.ModelChoiceField(
        Event.objects.exclude(status=Event.Status.FINISHED),
        label="Tell it of",
        required=False,
        empty_label="Every event",
    )
    kinds = forms.MultipleChoiceField(
        label="Only these changes",
        choices=[(kind, kind) for kind in Change.Kind.values],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
