import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from accounts import hooks
from accounts.actors import SPECTATOR, Actor
from accounts.models import AuditEntry, Player, SecretLink, User
from accounts.services.bans import ban_player
from accounts.services.guests import create_guest, issue_guest_link, revoke_guest_links
from accounts.services.merging import claim_by_link, merge_players
from accounts.services.players import get_or_create_players
from tests.fixtures.people import PASSWORD, client_for, who_is
from tests.fixtures.running import at_once

pytestmark = pytest.mark.django_db


@pytest.fixture
def cleo(db):
    return create_guest("Cleo", address="192.0.2.7")


@pytest.fixture
def merges(monkeypatch):
    """The (kept, duplicate) names that the other apps are told of."""
    told = []
    listeners = [*hooks.players_merged._listeners, lambda *two: told.append(tuple(map(str, two)))]
    monkeypatch.setattr(hooks.players_merged, "_listeners", listeners)
    return told


def phone_of(guest):
    client = client_for()
    client.post(guest.path)
    return client


def test_a_guests_link_signs_in_when_tapped_and_not_when_previewed(client, cleo):
    assert "Are you Cleo?" in client.get(cleo.path).text
    assert who_is(client) == SPECTATOR
    client.post(cleo.path)
    assert who_is(client).player == cleo.player


def test_a_guests_secret_is_stored_nowhere(cleo):
    session = dict(phone_of(cleo).session)
    assert cleo.secret not in str(
        [session, *SecretLink.objects.values(), *AuditEntry.objects.values()]
    )


def test_joining_as_a_guest_never_adopts_a_known_name(cleo, ana):
    for name in ("cleo", "ANA"):
        with pytest.raises(ValidationError, match="already plays here"):
            create_guest(name, address="192.0.2.7")


def test_revoking_ends_the_link_and_its_sessions(cleo, organiser):
    phone = phone_of(cleo)
    revoke_guest_links(cleo.player.pk, by=organiser)
    issue_guest_link(cleo.player.pk, by=organiser)
    assert who_is(phone) == SPECTATOR
    assert phone.post(cleo.path).status_code == 403


def test_only_an_organiser_or_the_guest_makes_a_link_and_never_to_a_login(cleo, ana, organiser):
    for stranger in (ana, SPECTATOR):
        for service in (issue_guest_link, revoke_guest_links):
            with pytest.raises(PermissionDenied):
                service(cleo.player.pk, by=stranger)
    with pytest.raises(ValidationError, match="has a login"):
        issue_guest_link(ana.player_id, by=organiser)
    again = issue_guest_link(cleo.player.pk, by=Actor.of(cleo.player))
    assert who_is(phone_of(again)).player == cleo.player


def test_a_guest_who_signs_up_keeps_their_player_and_their_links_die(cleo):
    phone, old_phone = phone_of(cleo), phone_of(cleo)
    phone.post("/sign-up/", {"name": "Cleo M", "password": PASSWORD})
    assert (who_is(phone).player_id, who_is(phone).name) == (cleo.player.pk, "Cleo M")
    assert who_is(old_phone) == SPECTATOR
    assert old_phone.post(cleo.path).status_code == 403


@pytest.mark.parametrize(("claim", "merged"), [("on", [("Ana", "Cleo")]), ("", [])])
def test_signing_in_claims_a_guests_history_only_when_asked(cleo, ana, merges, claim, merged):
    phone = phone_of(cleo)
    phone.post("/sign-in/", {"name": "Ana", "password": PASSWORD, "claim": claim})
    assert (who_is(phone), merges) == (ana, merged)


def test_a_login_claims_a_guest_by_their_link(cleo, ana, merges):
    old_phone = phone_of(cleo)
    assert client_for().post(cleo.path, {"claim": ""}).status_code == 403
    client_for(ana).post(cleo.path, {"claim": ""})
    assert merges == [("Ana", "Cleo")]
    assert who_is(old_phone) == SPECTATOR
    assert AuditEntry.objects.get(action="guest").player == ana.player


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_two_logins_cannot_both_claim_one_guest(cleo, ana, ben, merges):
    at_once(lambda: claim_by_link(cleo.secret, by=ana), lambda: claim_by_link(cleo.secret, by=ben))
    assert len(merges) == 1


def test_a_duplicates_phone_follows_the_merge_to_a_guest(cleo, organiser):
    phone, [pasted] = phone_of(cleo), get_or_create_players(["Cleo Marsh"])
    merge_players(pasted.pk, cleo.player.pk, by=organiser)
    assert who_is(phone).player == pasted
    assert not Player.objects.filter(name="Cleo").exists()


def test_who_may_merge_whom(cleo, ana, ben, organiser, administrator):
    guest = cleo.player.pk
    for kept, duplicate, by, refusal in [
        (ana.player_id, guest, ana, "organiser role"),
        (ana.player_id, ben.player_id, organiser, "administrator role"),
        (guest, ana.player_id, organiser, "keep them"),
        (guest, guest, organiser, "two different"),
        (ana.player_id, administrator.player_id, administrator, "that you are using"),
    ]:
        with pytest.raises((PermissionDenied, ValidationError), match=refusal):
            merge_players(kept, duplicate, by=by)
    merge_players(ana.player_id, ben.player_id, by=administrator)
    assert not User.objects.filter(username="Ben").exists()


def test_a_merge_does_not_wash_off_a_ban(cleo, ana, organiser):
    ban_player(cleo.player.pk, "Marked cards", by=organiser)
    with pytest.raises(ValidationError, match="Cleo is banned"):
        merge_players(ana.player_id, cleo.player.pk, by=organiser)
    with pytest.raises(PermissionDenied):
        claim_by_link(cleo.secret, by=ana)


def test_an_apps_refusal_undoes_the_whole_merge(cleo, ana, organiser, monkeypatch):
    def refuse(kept, duplicate):
        duplicate.links.all().delete()
        raise ValidationError("They have played each other.")

    monkeypatch.setattr(hooks.players_merged, "_listeners", [refuse])
    page = client_for(organiser).post(f"/people/{ana.player_id}/merge/", {"duplicate": "cleo"})
    assert "They have played each other." in page.text
    assert who_is(phone_of(cleo)).player == cleo.player
