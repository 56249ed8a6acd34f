"""The adapter protocol: what a target is, and what counts as a reply."""

from typing import Any, Protocol

from ..errors import TargetError
from ..i18n import _

Message = dict[str, Any]
PROTOCOL = 1


class Target(Protocol):
    """An implementation that speaks the adapter protocol."""

    def send(self, request: Message) -> Message:
        """Answer within the time-out, or raise TargetError."""

    def close(self) -> None:
        """Let go of connections and processes."""


def check_reply(reply: Any) -> Message:
    """A reply is one of ``ok``, ``error`` and ``waiting``."""
    if (
        isinstance(reply, dict)
        and ("ok" in reply) + ("error" in reply) + ("waiting" in reply) == 1
        and isinstance(reply.get("error", ""), str)
        and reply.get("error") not in ("", "ok")
        and reply.get("waiting", True) is True
        and isinstance(reply.get("trace", []), list)
        and isinstance(broken := reply.get("broken", []), list)
        and all(isinstance(each, dict) and isinstance(each.get("clause"), str) for each in broken)
    ):
        return reply
    raise not_a_reply(f"{reply!r:.120}")


def not_a_reply(found: object) -> TargetError:
    """The error for anything that the protocol does not allow as a reply."""
    return TargetError(_("the adapter's reply breaks the protocol: {found}").format(found=found))
