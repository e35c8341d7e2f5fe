"""The people who try every route, and the groups of them that the table of routes names."""

STRANGER = {"stranger"}  # not signed in
SPECTATOR = {"spectator"}  # a login with no role
GUEST = {"guest"}  # a player with no login, and no part in anything
PLAYER = {"player"}  # a login with no part in anything
OWNER = {"owner"}  # has the decks, the entries and the first seats
OPPONENT = {"opponent"}  # sits across from the owner
EDITOR = {"editor"}  # a card editor
JUDGE = {"judge"}  # the hall's judge
STEWARD = {"steward"}  # a judge of the owner's events, with no role in the hall but player
ORGANISER = {"organiser"}  # organises the owner's events
RIVAL = {"rival"}  # organises another event
ADMIN = {"administrator"}

NOBODY = set()
EDITORS = EDITOR | ADMIN
HALL_ORGANISERS = ORGANISER | RIVAL | ADMIN
HALL_JUDGES = JUDGE | ADMIN
ORGANISERS = ORGANISER | ADMIN
STAFF = ORGANISERS | JUDGE | STEWARD
SEATED = OWNER | OPPONENT
PLAYERS = GUEST | PLAYER | SEATED | EDITOR | STAFF | RIVAL
KNOWN = PLAYERS | SPECTATOR
LOGINS = KNOWN - GUEST
ANYONE = KNOWN | STRANGER
#: The API takes changes only from logins, since a guest has no token.
API_PLAYERS = PLAYERS - GUEST
