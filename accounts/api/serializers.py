from typing import Any

from rest_framework import serializers

from accounts.forms import MAX_PASSWORD_LENGTH
from accounts.models import MAX_NAME_LENGTH, MAX_REASON_LENGTH, AuditEntry, Player, Token
from accounts.permissions import Role
from accounts.selectors import PLAYER_KINDS
from accounts.services.players import editable_values
from accounts.services.tokens import MAX_LABEL_LENGTH
from hall.api.fields import RevisionField, WallTimeField
from hall.revisions import revision_of
from tournaments.models import Event


def _password(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=MAX_PASSWORD_LENGTH, trim_whitespace=False, **options)


def new_people_field(most: int) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.CharField(max_length=MAX_NAME_LENGTH),
        max_length=most,
        default=list,
        help_text='Those of the names that are new people. A taken one becomes "Sue (2)".',
    )


class PlayerNameSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)


class PlayerRenameSerializer(PlayerNameSerializer):
    revision = RevisionField()


class SignUpSerializer(PlayerNameSerializer):
    password = _password()
    email = serializers.EmailField(max_length=254, required=False, allow_blank=True)


class SignInSerializer(PlayerNameSerializer):
    password = _password()


class TokenLabelSerializer(serializers.Serializer[Any]):
    # A field's own `label` attribute is another thing.
    label = serializers.CharField(max_length=MAX_LABEL_LENGTH)  # type: ignore[assignment]
    read_only = serializers.BooleanField(default=False)  # type: ignore[assignment]
    event = serializers.PrimaryKeyRelatedField(
        queryset=Event.objects.all(),
        pk_field=serializers.IntegerField(min_value=1, max_value=2**53),
        default=None,
        allow_null=True,
        help_text="The only event in which it acts as you.",
    )
    expires_at = serializers.DateTimeField(default=None, allow_null=True)


class PasswordChangeSerializer(serializers.Serializer[Any]):
    current = _password()
    password = _password()


class EmailChangeSerializer(serializers.Serializer[Any]):
    current = _password()
    email = serializers.EmailField(max_length=254, allow_blank=True)


class AccountDeletionSerializer(PlayerNameSerializer):
    current = _password()


class GuestClaimSerializer(serializers.Serializer[Any]):
    secret = serializers.SlugField(max_length=100, help_text="The last part of the guest's link.")


class PlayerRolesSerializer(serializers.Serializer[Any]):
    roles = serializers.ListField(child=serializers.ChoiceField(Role.choices), max_length=len(Role))
    revision = RevisionField()


class PlayerBanSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=MAX_REASON_LENGTH)


class PlayerMergeSerializer(serializers.Serializer[Any]):
    duplicate = serializers.IntegerField(help_text="The id of the player who is merged in.")


class AuditQuerySerializer(serializers.Serializer[Any]):
    q = serializers.CharField(max_length=200, default="", allow_blank=True)


class PeopleQuerySerializer(AuditQuerySerializer):
    kind = serializers.ChoiceField(list(PLAYER_KINDS), default="", allow_blank=True)


class PersonSerializer(serializers.ModelSerializer[Player]):
    guest = serializers.BooleanField(source="is_guest")
    roles = serializers.ListField(source="user.roles", child=serializers.CharField(), default=list)
    revision = serializers.SerializerMethodField(help_text=RevisionField().help_text)

    class Meta:
        model = Player
        fields: tuple[str, ...] = ("id", "name", "guest", "roles", "created_at")
        fields += ("banned_at", "ban_reason", "revision")

    def get_revision(self, player: Player) -> str:
        return revision_of(editable_values(player))


class OwnAccountSerializer(PersonSerializer):
    email = serializers.CharField(source="user.email")

    class Meta(PersonSerializer.Meta):
        fields = (*PersonSerializer.Meta.fields, "email")


class TokenSerializer(serializers.ModelSerializer[Token]):
    event = serializers.IntegerField(source="event_id", allow_null=True)
    expires_at = WallTimeField(allow_null=True)

    class Meta:
        model = Token
        fields = ("id", "label", "created_at", "read_only", "event", "expires_at")


class NewTokenSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    token = serializers.CharField(help_text="Shown only now.")


class SecretLinkSerializer(serializers.Serializer[Any]):
    url = serializers.CharField(help_text="Shown only now.")


class AuditEntrySerializer(serializers.ModelSerializer[AuditEntry]):
    class Meta:
        model = AuditEntry
        fields = ("id", "at", "player", "subject", "action", "text")
