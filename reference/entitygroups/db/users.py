"""Users as property values. The current user comes from the environment, as on App Engine."""

import os
from functools import total_ordering
from typing import Any

__all__ = ["User", "UserNotFoundError", "get_current_user"]


class UserNotFoundError(Exception):
    """No address was given, and USER_EMAIL is not set."""


@total_ordering
class User:
    """A user account, known by its email address."""

    def __init__(
        self,
        email: str | None = None,
        _auth_domain: str | None = None,
        _user_id: str | None = None,
        federated_identity: str | None = None,
        federated_provider: str | None = None,
        _strict_mode: bool = True,
    ) -> None:
        if email is None and federated_identity is None:
            email, _user_id = os.environ.get("USER_EMAIL"), os.environ.get("USER_ID", _user_id)
        if _strict_mode and not (email or federated_identity):
            raise UserNotFoundError("give an email address, or set USER_EMAIL")
        self._email = email or ""
        self._auth_domain = _auth_domain or os.environ.get("AUTH_DOMAIN") or "gmail.com"
        self._user_id = _user_id or None
        self._federated_identity = federated_identity
        self._federated_provider = federated_provider

    def email(self) -> str:
        return self._email

    def auth_domain(self) -> str:
        return self._auth_domain

    def user_id(self) -> str | None:
        return self._user_id

    def federated_identity(self) -> str | None:
        return self._federated_identity

    def federated_provider(self) -> str | None:
        return self._federated_provider

    def nickname(self) -> str:
        local = self._email.removesuffix("@" + self._auth_domain)
        return local if local != self._email else self._federated_identity or local

    def __eq__(self, other: object) -> bool:
        return identity(self) == identity(other) if is_user(type(other)) else NotImplemented

    def __lt__(self, other: object) -> bool:
        return identity(self) < identity(other) if is_user(type(other)) else NotImplemented

    def __hash__(self) -> int:
        return hash(identity(self))

    def __str__(self) -> str:
        return self.nickname()

    def __repr__(self) -> str:
        return f"users.User(email={self._email!r})"


def get_current_user() -> User | None:
    """Return the user that USER_EMAIL and USER_ID describe, if any."""
    return User() if os.environ.get("USER_EMAIL") else None


def is_user(cls: type) -> bool:
    """Google's User counts too, since applications get it from the Users service."""
    google = (cls.__module__, cls.__name__) == ("google.appengine.api.users", "User")
    return google or issubclass(cls, User)


def identity(user: Any) -> tuple[str, str]:
    return user.federated_identity() or user.email(), user.auth_domain()
