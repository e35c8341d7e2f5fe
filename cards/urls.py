from django.urls import path, re_path, register_converter
from django.urls.converters import StringConverter

from cards.api import cards as cards_api
from cards.api import formats as formats_api
from cards.api import sets as sets_api
from cards.api import transfer as transfer_api
from cards.exporting import KINDS
from cards.images import NAME_PATTERN
from cards.views import browsing, editing, formats, images, sets, uploads


class FileKind(StringConverter):
    regex = "|".join(KINDS)


register_converter(FileKind, "card_file")

app_name = "cards"
urlpatterns = [
    path("", browsing.index, name="index"),
    path("<int:pk>/", browsing.card, name="card"),
    path("<int:pk>/rulings/", browsing.add_ruling, name="add_ruling"),
    path("rulings/<int:pk>/withdraw/", browsing.withdraw_ruling, name="withdraw_ruling"),
    path("sets/<int:pk>/", sets.set_page, name="set"),
    path("sets/<int:pk>/rename/", sets.rename_set, name="rename_set"),
    path("sets/<int:pk>/release/", sets.release_set, name="release_set"),
    path("sets/<int:pk>/remove/", sets.remove_set, name="remove_set"),
    path("sets/<int:pk>/export.<card_file:kind>", sets.export_set, name="export"),
    path("sets/<int:pk>/add/", editing.add, name="add_card"),
    path("sets/<int:pk>/preview/", editing.preview, name="preview"),
    path("printings/<int:pk>/", editing.change, name="edit_card"),
    path("printings/<int:pk>/remove/", editing.remove, name="remove_card"),
    path("imports/<int:pk>/", uploads.review, name="upload"),
    re_path(rf"^images/(?P<name>{NAME_PATTERN})$", images.image, name="image"),
    path("<game:game>/", browsing.browse, name="browse"),
    path("<game:game>/help/", browsing.guide, name="help"),
    path("<game:game>/template.<card_file:kind>", sets.template, name="template"),
    path("<game:game>/import/", uploads.choose_file, name="import"),
    path("<game:game>/sets/", sets.set_list, name="sets"),
    path("<game:game>/sets/new/", sets.new_set, name="new_set"),
    path("<game:game>/sets/samples/", sets.restore_samples, name="restore_samples"),
    path("<game:game>/formats/", formats.format_list, name="formats"),
    path("<game:game>/formats/new/", formats.edit, name="new_format"),
    path("<game:game>/formats/<str:key>/edit/", formats.edit, name="edit_format"),
    path("<game:game>/formats/<str:key>/remove/", formats.remove, name="remove_format"),
]
api_urlpatterns = [
    path("cards/", cards_api.Cards.as_view(), name="cards"),
    path("cards/<int:pk>/", cards_api.OneCard.as_view(), name="card"),
    path("cards/<int:pk>/rulings/", cards_api.Rulings.as_view()),
    path("cards/preview/", cards_api.Understanding.as_view()),
    path("cards/import/", transfer_api.Import.as_view()),
    path("cards/template.<card_file:kind>", transfer_api.Template.as_view()),
    path("rulings/<int:pk>/", cards_api.OneRuling.as_view()),
    path("sets/", sets_api.Sets.as_view()),
    path("sets/samples/", sets_api.Samples.as_view()),
    path("sets/<int:pk>/", sets_api.OneSet.as_view()),
    path("sets/<int:pk>/release/", sets_api.Release.as_view()),
    path("sets/<int:pk>/report/", sets_api.Report.as_view()),
    path("sets/<int:pk>/cards/", sets_api.SetCards.as_view()),
    path("sets/<int:pk>/export.<card_file:kind>", transfer_api.Export.as_view()),
    path("printings/<int:pk>/", sets_api.OnePrinting.as_view()),
    path("printings/<int:pk>/image/", sets_api.Picture.as_view()),
    path("formats/", formats_api.Formats.as_view()),
    path("formats/<game:game>/<str:key>/", formats_api.OneFormat.as_view()),
]
