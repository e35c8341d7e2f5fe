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
