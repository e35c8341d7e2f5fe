from django.urls import path

from accounts.api import urls as api
from accounts.views import door, own, people

app_name = "accounts"
urlpatterns = [
    path("sign-up/", door.signup, name="signup"),
    path("sign-in/", door.login, name="login"),
    path("sign-out/", door.logout, name="logout"),
    path("forgotten-password/", door.forgotten, name="forgotten"),
    # Logs leave out whatever follows /link/.
    path("link/first/<slug:secret>/", door.first_administrator, name="first_administrator"),
    path("link/guest/<slug:secret>/", door.guest_link, name="guest_link"),
    path("link/password/<slug:secret>/", door.password_link, name="password_link"),
    path("account/", own.account, name="account"),
    path("account/password/", own.password, name="password"),
    path("account/email/", own.email, name="email"),
    path("account/delete/", own.delete, name="delete"),
    path("account/tokens/", own.tokens, name="tokens"),
    path("account/tokens/<int:token_id>/revoke/", own.token_revoke, name="token_revoke"),
    path("audit/", people.audit_log, name="audit"),
    path("people/", people.index, name="people"),
    path("people/<int:player_id>/", people.person, name="person"),
    path("people/<int:player_id>/export/", own.export, name="export"),
    path("people/<int:player_id>/erase/", people.erase, name="erase"),
    path("people/<int:player_id>/roles/", people.set_roles, name="roles"),
    path("people/<int:player_id>/rename/", people.rename, name="rename"),
    path("people/<int:player_id>/merge/", people.merge, name="merge"),
    path("people/<int:player_id>/ban/", people.ban, name="ban"),
    path("people/<int:player_id>/lift-ban/", people.lift_ban, name="lift_ban"),
    path("people/<int:player_id>/guest-link/", people.guest_link, name="issue_guest_link"),
    path("people/<int:player_id>/revoke-links/", people.revoke_links, name="revoke_links"),
    path("people/<int:player_id>/password-link/", people.password_link, name="issue_password_link"),
]
api_urlpatterns = api.urlpatterns
