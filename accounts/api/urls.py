from django.urls import path

from accounts.api.views import account, people

_PLAYER = "players/<int:player_id>/"
urlpatterns = [
    path("account/", account.AccountView.as_view(), name="account"),
    path("account/sign-up/", account.SignUpView.as_view(), name="sign-up"),
    path("account/sign-in/", account.SignInView.as_view(), name="sign-in"),
    path("account/password/", account.PasswordView.as_view(), name="account-password"),
    path("account/email/", account.EmailView.as_view(), name="account-email"),
    path("account/claim/", account.GuestClaimView.as_view(), name="account-claim"),
    path("account/delete/", account.DeletionView.as_view(), name="account-delete"),
    path("tokens/", account.TokensView.as_view(), name="tokens"),
    path("tokens/<int:token_id>/", account.TokenView.as_view(), name="token"),
    path("players/", people.PeopleView.as_view(), name="players"),
    path(_PLAYER, people.PersonView.as_view(), name="player"),
    path(f"{_PLAYER}export/", account.ExportView.as_view(), name="player-export"),
    path(f"{_PLAYER}roles/", people.RolesView.as_view(), name="player-roles"),
    path(f"{_PLAYER}ban/", people.BanView.as_view(), name="player-ban"),
    path(f"{_PLAYER}merge/", people.MergeView.as_view(), name="player-merge"),
    path(f"{_PLAYER}guest-links/", people.GuestLinksView.as_view(), name="guest-links"),
    path(f"{_PLAYER}password-link/", people.PasswordLinkView.as_view(), name="password-link"),
    path("audit/", people.AuditView.as_view(), name="audit"),
]
