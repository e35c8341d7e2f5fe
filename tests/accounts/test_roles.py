import pytest
from django.contrib.auth.models import Group

from accounts.actors import Actor
from accounts.groups import install_groups
from accounts.models import Player, User
from accounts.permissions import Permission, Role
from accounts.services.roles import set_roles


def test_a_role_is_a_group_and_an_administrator_a_superuser(ana, administrator):
    set_roles(ana.player_id, [Role.ADMINISTRATOR, Role.JUDGE], by=administrator)
    user = User.objects.get(player=ana.player)
    assert (user.is_superuser, [group.name for group in user.groups.all()]) == (True, ["judge"])


def test_a_card_editor_has_the_permissions_of_cards_and_no_others(editor):
    user = editor.player.user
    assert user.has_perm("cards.change_printing")
    assert not user.has_perm("cards.no_such_permission")
    assert not user.has_perm("decks.view_deck")


@pytest.mark.parametrize("permission", Permission)
def test_a_guest_may_only_play(db, permission):
    guest = Actor.of(Player.objects.create(name="Cleo"))
    assert guest.has_perm(permission) == (permission is Permission.PLAY)


def test_groups_that_lost_their_permissions_get_them_back(ana):
    Group.objects.get(name=Role.PLAYER).permissions.all().delete()
    install_groups()
    assert User.objects.get(player=ana.player).get_all_permissions() == {"accounts.play"}
