from django.urls import path, re_path

from cards.images import NAME_PATTERN
from cards.views import browsing, editing, formats, images, playtests, printing, sets, uploads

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
    path("sets/<int:pk>/print/", printing.print_set, name="print_set"),
    path("sets/<int:pk>/print/proxies.pdf", printing.proxies, name="proxies"),
    path("sets/<int:pk>/playtest/", playtests.make_link, name="make_playtest"),
    path("sets/<int:pk>/playtest/end/", playtests.end_link, name="end_playtest"),
    path("sets/<int:pk>/add/", editing.add, name="add_card"),
    path("sets/<int:pk>/preview/", editing.preview, name="preview"),
    path("printings/<int:pk>/", editing.change, name="edit_card"),
    path("printings/<int:pk>/remove/", editing.remove, name="remove_card"),
    path("imports/<int:pk>/", uploads.review, name="upload"),
    re_path(rf"^images/(?P<name>{NAME_PATTERN})$", images.image, name="image"),
    path("<game:game>/", browsing.browse, name="browse"),
    path("<game:game>/help/", browsing.search_help, name="help"),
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
