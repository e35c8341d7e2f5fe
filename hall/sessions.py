"""Django's sessions, on steady time. A wrong date on the laptop must not sign every guest out."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.base_session import AbstractBaseSession
from django.contrib.sessions.models import Session
from django.db.models import QuerySet

from hall import steady
from hall.prepared import prepared


@prepared
def _live_session(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)


class SessionStore(db.SessionStore):
    def get_expiry_date(self, **kwargs: Any) -> datetime:
        return super().get_expiry_date(**{"modification": steady.now(), **kwargs})

    def _get_session_from_db(self) -> AbstractBaseSession | None:
        session = _live_session.first(self.session_key or "", steady.now())
        if session is None:
            self._session_key = None
        return session

    @classmethod
    def clear_expired(cls) -> None:
        cls.get_model_class().objects.filter(expire_date__lt=steady.now()).delete()
