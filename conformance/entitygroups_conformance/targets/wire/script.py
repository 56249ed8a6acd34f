"""A case's calls as lines of Bash that make them again.

A server hands out other transactions, cursors, IDs and versions the second time. So a reply that
holds one is kept in a variable, and later lines take it from there with jq.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..protocol import Message
from .transports import Transport
from .v1 import items, token

_ISSUED = re.compile(
    r'("(?:transaction|previousTransaction|startCursor|endCursor|cursor'
    r'|baseVersion|updateTime|readTime)":"|"kind":"((?:[^"\\]|\\.)*)","id":")([^"]+)'
)
_TOKENS = ("transaction", "endCursor", "skippedCursor", "cursor")
_DETAILS = ("version", "updateTime", "commitTime", "readTime")
_dump = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@dataclass
class Exchange:
    """One call, which may still be out."""

    method: str
    body: Message
    reply: Message | None = None  # empty if it was refused
    job: str = ""  # the variable that holds its process, if it was shown while it was blocked


class Script:
    """The lines of one case."""

    def __init__(self, transport: Transport) -> None:
        self.recalls_details = False  # versions and times, which only some cases send back
        self._transport = transport
        self._sources: dict[tuple[str | None, str], str] = {}
        self._count = 0
        self._unsaid = [f"# bash, jq, {transport.tools}"]

    def lines(self, exchanges: list[Exchange]) -> list[str]:
        """The lines for one step's calls so far, which are taken off the list.

        A blocked call runs in the background. The wait for it goes with the next step after its
        end, since the steps between may be the ones that free it.
        """
        blocked = bool(exchanges and exchanges[0].job)
        while exchanges:
            if exchanges[0].job:
                if exchanges[0].reply is None:
                    break
                self._unsaid.append(f"wait ${exchanges.pop(0).job}")
                continue
            self._unsaid.append(self._line(exchanges[0]))
            if exchanges[0].job:
                break
            del exchanges[0]
        if blocked or not self._count:
            return []
        lines, self._unsaid = self._unsaid, []
        return lines

    def _line(self, exchange: Exchange) -> str:
        body = _dump(exchange.body)  # printable ASCII
        quoted = body.replace("'", "'\\''")
        if self._sources:
            quoted = _ISSUED.sub(self._recall, quoted)
        command = f"{self._transport.command(exchange.method, exchange.body)} <<<'{quoted}'"
        self._count += 1
        if exchange.reply is None:
            exchange.job = f"job{self._count}"
            return f"{command} & {exchange.job}=$!; sleep 0.5"
        variable = f"reply{self._count}"
        try:
            issued = dict(_issued(exchange.body, exchange.reply, self.recalls_details))
        except (AttributeError, LookupError, TypeError, ValueError):
            issued = {}  # the reply is malformed, which the session reports
        for value, path in issued.items():
            self._sources.setdefault(value, f"$(jq -r '{path}' <<<\"${variable}\")")
        return f'{variable}=$({command}); echo "${variable}"' if issued else command

    def _recall(self, found: re.Match[str]) -> str:
        field, kind, value = found.groups()
        source = self._sources.get((kind, value))
        return f"{field}'\"{source}\"'" if source else found[0]


def _issued(body: Any, reply: Any, details: bool) -> Iterator[tuple[tuple[str | None, str], str]]:
    """What a reply holds that a later request may repeat, with the path by which jq finds it."""
    batch = reply.get("batch") or {}
    parts = {"": reply, ".batch": batch}
    for holder, message, name in (
        ("", reply, "mutationResults"),
        ("", reply, "found"),
        (".batch", batch, "entityResults"),
    ):
        results = enumerate(items(message, name))
        parts |= {f"{holder}.{name}[{index}]": result for index, result in results}
    for path, part in parts.items():
        for name in filter(part.get, _TOKENS):
            yield (None, token(part, name)), f"{path}.{name}"
        for name in filter(part.get, _DETAILS if details else ()):
            yield (None, str(part[name])), f"{path}.{name}"

    keys = {f".keys[{index}]": key for index, key in enumerate(items(reply, "keys"))}
    for index, result in enumerate(items(reply, "mutationResults")):
        sent = body["mutations"][index]
        entity = sent.get("upsert") or sent.get("insert")
        if entity and entity["key"]["path"][-1].keys() == {"kind"}:
            keys[f".mutationResults[{index}].key"] = result["key"]
    for path, key in keys.items():
        last = key["path"][-1]
        yield (json.dumps(last["kind"])[1:-1], str(last["id"])), f"{path}.path[-1].id"
