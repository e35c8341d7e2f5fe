from django import forms


class LadderQueryForm(forms.Form):
    q = forms.CharField(required=False)
    game = forms.CharField(required=False)
    ladder = forms.CharField(required=False)
    resting = forms.BooleanField(required=False)
