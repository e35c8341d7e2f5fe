from django.urls import include, path

from firmware_bridge.views import pages, panel, scripts

app_name = "firmware_bridge"

_panel = [
    path("", panel.panel, name="panel"),
    path("teams/<int:side>/pair/", panel.pair, name="pair"),
    path("teams/<int:side>/pair-browser/", scripts.pair_browser, name="pair_browser"),
    path("teams/<int:side>/totals/", panel.type_totals, name="type_totals"),
    path("teams/<int:side>/take-back/", panel.take_back, name="take_back"),
    path("<int:counter_id>/unpair/", panel.unpair, name="unpair"),
    path("<int:counter_id>/press/", scripts.press, name="press"),
    path("<int:counter_id>/line/", scripts.line, name="line"),
    path("<int:counter_id>/set/", panel.set_totals, name="set"),
    path("<int:counter_id>/record-stands/", panel.record_stands, name="record_stands"),
    path("<int:counter_id>/counter-stands/", panel.counter_stands, name="counter_stands"),
    path("readings/<int:reading_id>/confirm/", panel.confirm, name="confirm"),
    path("readings/<int:reading_id>/dismiss/", panel.dismiss, name="dismiss"),
]
urlpatterns = [
    path("", pages.index, name="index"),
    path("wiring.svg", pages.wiring, name="wiring"),
    path("myth_counter.zip", pages.sketch, name="sketch"),
    path("<int:counter_id>/", pages.readings, name="readings"),
    path("<int:counter_id>/log/", pages.log, name="log"),
    path("matches/<int:match_id>/", include(_panel)),
]
