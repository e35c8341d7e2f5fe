"""Tokens and secret links. They are shown once, and stored as hashes."""

import hashlib
import secrets


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def digest(secret: str) -> str:
    """Return a secret's hash. A fast hash is safe, because the secret is 192 random bits."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
