from django.urls import path

from decks.views import builder, editing, files, history, listing, tabs

app_name = "decks"
urlpatterns = [
    path("", listing.index, name="index"),
    path("new/", listing.new, name="new"),
    path("new/<game:game>/", listing.from_sample, name="from_sample"),
    path("notices/dismiss/", listing.dismiss, name="dismiss"),
    path("find/<game:game>/", builder.results, name="results"),
    path("face/<game:game>/", tabs.face, name="face"),
    path("<int:deck_id>/build/", builder.builder, name="builder"),
    path("<int:deck_id>/build/draft/", builder.draft, name="draft"),
    path("<int:deck_id>/build/change/", builder.change, name="change"),
    path("<int:deck_id>/build/card/", builder.card, name="card"),
    path("<int:deck_id>/paste/", editing.paste, name="paste"),
    path("<int:deck_id>/details/", editing.details, name="details"),
    path("<int:deck_id>/delete/", editing.delete, name="delete"),
    path("<int:deck_id>/save/", history.save, name="save"),
    path("<int:deck_id>/versions/<int:number>/restore/", history.restore, name="restore"),
    # `ref` is a deck's id, or the secret of its link.
    path("<slug:ref>/", tabs.deck, name="deck"),
    path("<slug:ref>/cards/", tabs.gallery, name="gallery"),
    path("<slug:ref>/hand/", tabs.hand, name="hand"),
    path("<slug:ref>/odds/", tabs.odds, name="odds"),
    path("<slug:ref>/versions/", history.versions, name="versions"),
    path("<slug:ref>/compare/", history.compare, name="compare"),
    path("<slug:ref>/copy/", listing.copy, name="copy"),
    path("<slug:ref>/print/", files.printing, name="print"),
    path("<slug:ref>/registration.pdf", files.pdf, {"kind": "registration"}, name="registration"),
    path("<slug:ref>/proxies.pdf", files.pdf, {"kind": "proxies"}, name="proxies"),
    path("<slug:ref>/list.<slug:kind>", files.export, name="export"),
]
