from tests.security.people import ADMIN, ANYONE
from tests.security.table.rows import DELETE, PATCH, PUT, form, read, under

ROWS = under(
    "/shop/",
    form("", ADMIN, {"name": "The Keep", "colour": "#1a6b8c", "logo": "{picture}"}),
    read(ANYONE, "colour-1a6b8c.css", "{logo}"),
) + under(
    "/api/v1/shop/",
    read(ANYONE, ""),
    PATCH("", ADMIN, {"name": "The Keep", "colour": "#1a6b8c"}),
    PUT("logo/", ADMIN, {"logo": "{picture}"}),
    DELETE("logo/", ADMIN),
)
ROWS += read(ANYONE, "/events/calendar/", "/events/{finished}/share/", "/events/{running}/share/")
ROWS += read(ANYONE, "/api/v1/calendar/?game=mythrel", "/api/v1/events/{finished}/share/discord/")
for events in ("/events/", "/api/v1/events/"):
    ROWS += under(
        events,
        read(ANYONE, "{coming}/event.ics", "{finished}/share/standings.png"),
        read(ANYONE, "{running}/share/event.html", "{finished}/share/event.html"),
    )
ROWS += read(ANYONE, "/events/calendar.ics", "/api/v1/calendar.ics")
