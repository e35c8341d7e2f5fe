from tests.security.people import ANYONE, ORGANISERS, STAFF
from tests.security.table.rows import DELETE, GET, POST, read, under

ROWS = under(
    "/events/",
    GET("{settled}/advance/?top=2", ORGANISERS),
    POST("{settled}/advance/", ORGANISERS, {"top": 2}),
    POST("{advanced}/advance/undo/", ORGANISERS),
    POST("{paired}/first-table/", ORGANISERS, {"first_table": 21}),
    GET("{finished}/prizes/", STAFF),
    POST("{finished}/entries/{finished_entry}/prize/", STAFF),
    read(ANYONE, "{finished}/places.csv", "{finished}/report/"),
    read(ANYONE, "projector/", "projector/{running},{coming}/"),
) + under(
    "/api/v1/events/",
    GET("{settled}/advance/?points=0", STAFF),
    POST("{settled}/advance/", ORGANISERS, {"top": 2}),
    DELETE("{advanced}/advance/", ORGANISERS),
    read(STAFF, "{running}/clashes/", "{finished}/prizes/"),
    POST("{finished}/entries/{finished_entry}/prize/", STAFF),
    GET("{finished}/places.csv", ANYONE),
)
