from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    form_template_name = "hall/_form.html"
    field_template_name = "hall/_field.html"
