from collections.abc import Collection
from functools import cached_property
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import Group, PermissionsMixin
from django.db import models, transaction
from django.utils import timezone

from accounts.permissions import Permission, Role
from accounts.sentences import Sentence, naming
from files.contacts import UNNAMED, kind_of_contact, public_name
from files.names import clean_text, normalize_name
from hall import steady
from hall.prepared import prepared

MAX_NAME_LENGTH = 60
MAX_REASON_LENGTH = 300


class UserManager(BaseUserManager["User"]):
    def get_queryset(self) -> models.QuerySet["User"]:
        """Join the player, which every signed-in request needs."""
        return super().get_queryset().select_related("player")

    def get(self, *args: Any, **kwargs: Any) -> "User":
        """Django's backend asks for a login by its id alone, at every request."""
        by_id = self is User.objects and not args and list(kwargs) == ["pk"]
        by_id = by_id and isinstance(kwargs["pk"], int)
        return (by_id and _login.first(kwargs["pk"])) or super().get(*args, **kwargs)

    @transaction.atomic
    def create_user(
        self,
        username: str,
        password: str | None = None,
        roles: Collection[str] = (Role.PLAYER,),
        **fields: Any,
    ) -> "User":
        user = self.model(username=clean_text(username), **fields)
        user.set_password(password)
        user.save()
        user.set_roles(roles)
        # `createsuperuser` may be given an email address.
        name = public_name(user.username)
        Player.objects.create(name=f"{name} {user.pk}" if name == UNNAMED else name, user=user)
        return user

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "User":
        SecretLink.objects.filter(kind=SecretLink.Kind.FIRST).delete()
        return self.create_user(username, password, roles=[Role.ADMINISTRATOR], **fields)

    def get_by_natural_key(self, username: str | None) -> "User":
        """Find a login by its player's name, or by the address that it was made under."""
        name = username or ""
        if kind_of_contact(name):
            logins = self.filter(username__folded_contains=name)
            same = (u for u in logins if normalize_name(u.username) == normalize_name(name))
            if login := next(same, None):
                return login
        return self.get(player__key=normalize_name(name))


class User(AbstractBaseUser, PermissionsMixin):
    """A login. Decks, results and ratings belong to its player."""

    username = models.CharField("name", max_length=MAX_NAME_LENGTH, unique=True)
    email = models.EmailField(blank=True)
    is_active = models.BooleanField(default=True)
    joined_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        permissions = [*Permission.choices]

    @property
    def is_staff(self) -> bool:
        """Whether the login may open /admin/."""
        return self.has_perm(f"accounts.{Permission.EDIT_CARDS}")

    def has_perm(self, perm: str, obj: Any = None) -> bool:
        """Answer as Django's backend does, from one prepared query and not two ordinary ones."""
        return self.is_active and (self.is_superuser or (obj is None and perm in self._permissions))

    @cached_property
    def _permissions(self) -> set[str]:
        return {f"{app}.{name}" for app, name in _permissions_of(self.pk)}

    @property
    def roles(self) -> list[Role]:
        held = {group.name for group in self.groups.all()}
        if self.is_superuser:
            held.add(Role.ADMINISTRATOR)
        return [role for role in Role if role in held]

    def set_roles(self, roles: Collection[str]) -> None:
        self.is_superuser = Role.ADMINISTRATOR in roles
        self.save(update_fields=["is_superuser"])
        self.groups.set(Group.objects.filter(name__in=roles))


@prepared
def _login(pk: int) -> models.QuerySet[User]:
    return User.objects.filter(pk=pk)


@prepared
def _permissions_of(user_id: int) -> models.QuerySet[Any, tuple[str, str]]:
    names = ("permission__content_type__app_label", "permission__codename")
    by_role = Group.permissions.through.objects.filter(group__user=user_id).values_list(*names)
    own = User.user_permissions.through.objects.filter(user=user_id).values_list(*names)
    return by_role.union(own, all=True)


class Player(models.Model):
    """A person who plays here. One with no login is a guest."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    #: The normalized name. It is unique, so a pasted name finds one player.
    key = models.TextField(unique=True, editable=False)
    user = models.OneToOneField(User, models.SET_NULL, null=True, blank=True, related_name="player")
    created_at = models.DateTimeField(default=timezone.now)
    banned_at = models.DateTimeField(null=True, blank=True)
    ban_reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)
    #: When the account was deleted. The row stays, without the name, for opponents' results.
    erased_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ("key",)
        indexes = [
            models.Index(
                fields=["id"], condition=models.Q(erased_at__isnull=False), name="erased_players"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name = clean_text(self.name)
        self.key = normalize_name(self.name)
        super().save(*args, **kwargs)

    def as_sentence(self) -> Sentence:
        return naming(self.pk, self.name)

    @property
    def banned(self) -> bool:
        return self.banned_at is not None

    @property
    def is_guest(self) -> bool:
        return self.user_id is None

    @property
    def can_be_asked(self) -> bool:
        """Whether the player has a way in of their own: a login, a guest link or a pass."""
        return not self.is_guest or bool(_links_of(self.pk))


class SecretLinkQuerySet(models.QuerySet["SecretLink"]):
    def of_guests(self) -> "SecretLinkQuerySet":
        """Return the guest links and passes that sign someone in."""
        kinds = (SecretLink.Kind.GUEST, SecretLink.Kind.PASS)
        usable = self.filter(kind__in=kinds, player__user=None, player__banned_at=None)
        return usable.select_related("player")


class SecretLink(models.Model):
    """A secret URL that lets its holder in. Only its hash is stored."""

    class Kind(models.TextChoices):
        GUEST = "guest", "Signs a guest in, until it is revoked"
        PASS = "pass", "Lets a guest act in one event, until it ends"
        PASSWORD = "password", "Sets a password, once"
        FIRST = "first", "Creates the first administrator"

    kind = models.CharField(max_length=10, choices=Kind)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="links")
    #: The event of a pass. It is no foreign key, because events are in a higher app.
    event_id = models.PositiveBigIntegerField(null=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = SecretLinkQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.kind} link {self.pk}"

    @property
    def owner(self) -> Player:
        assert self.player is not None, "only the first administrator's link belongs to nobody"
        return self.player


@prepared
def _links_of(player_id: int) -> models.QuerySet[SecretLink, int]:
    return SecretLink.objects.filter(player=player_id).values_list("pk", flat=True)


class Token(models.Model):
    """An API token. Only its hash is stored."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    read_only = models.BooleanField(default=False)
    #: The event that it is held to. It is no foreign key, because events are in a higher app.
    event_id = models.PositiveBigIntegerField(null=True)
    #: In steady time.
    expires_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.label

    @property
    def is_limited(self) -> bool:
        return self.read_only or self.event_id is not None or self.expires_at is not None

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= steady.now()


class AuditEntry(models.Model):
    """Who changed what. It is written in the transaction of the change."""

    at = models.DateTimeField(default=timezone.now)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    #: What was changed, as `app.model:id`.
    subject = models.CharField(max_length=80, db_index=True)
    action = models.CharField(max_length=40)
    text = models.TextField()

    class Meta:
        ordering = ("-id",)
        verbose_name_plural = "audit entries"

    def __str__(self) -> str:
        return self.text


class Mention(models.Model):
    """The characters of an audit entry's text that are a player's name."""

    entry = models.ForeignKey(AuditEntry, models.CASCADE, related_name="mentions")
    player = models.ForeignKey(Player, models.PROTECT, related_name="mentions")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"mention {self.pk}"


class LimitedAttempt(models.Model):
    """One attempt that counts towards a rate limit. See `accounts.limits`."""

    #: A hash of the limit's name and of who tried, since people type passwords into name fields.
    key = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"attempt {self.pk}"
