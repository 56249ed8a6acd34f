"""From the replies of Datastore v1 to the answers of the adapter protocol."""

from typing import Any

from ...cases.values import encode, format_time
from ..protocol import Message
from . import v1
from .partitions import Partitions, describes_namespace
from .replies import EntityResult, MutationResult
from .requests import ISSUED


class ReplyReader:
    """Reads the parts of one case's replies."""

    def __init__(self, partitions: Partitions) -> None:
        self._partitions = partitions

    def key(self, key: v1.Key | None) -> Message:
        """A KEY."""
        if key is None:
            return {"path": []}
        if describes_namespace(key) and (name := self._partitions.identifier_in_case(key)):
            key = key.with_identifier(name)
        return self._partitions.in_case(key.partition) | {"path": v1.write_key(key)["path"]}

    def is_own(self, result: EntityResult) -> bool:
        """False for the metadata of a namespace that is not the case's."""
        if result.key and describes_namespace(result.key):
            return self._partitions.identifier_in_case(result.key) is not None
        return True

    def properties(self, properties: dict[str, v1.Value]) -> Message:
        """PROPERTIES."""
        return {name: self.value(value) for name, value in properties.items()}

    def value(self, value: v1.Value) -> Any:
        """A VALUE, with its meaning and its index flag."""
        plain = self._content(value)
        if value.meaning:
            plain = {"meaning": value.meaning, "value": plain}
        return {"unindexed": plain} if value.excluded else plain

    def details(self, result: EntityResult | MutationResult) -> Message:
        """An item of ``results``."""
        details: Message = {"version": str(result.version)} if result.version else {}
        details |= time_field("created", result.create_time)
        details |= time_field("updated", result.update_time)
        if isinstance(result, EntityResult):
            return details | cursor_field("cursor", result.cursor)
        transformed = [self.value(value) for value in result.transform_results]
        return details | {"conflicted": result.conflict, "transformed": transformed}

    def _content(self, value: v1.Value) -> Any:
        content = value.content
        match value.type:
            case "keyValue":
                return {"key": self.key(content)}
            case "timestampValue":
                return encode(v1.as_datetime(content))
            case "geoPointValue":
                return {"geo": list(content)}
            case "arrayValue":
                return [self.value(element) for element in content]
            case "entityValue":
                key = {"key": self.key(content.key)} if content.key else {}
                return {"entity": self.properties(content.properties)} | key
            case "":  # a wrong answer, which must match no expectation
                return {"entity": {"(no type)": None}}
        return encode(content)


def time_field(name: str, time: int | None) -> Message:
    """The field for a time, if the server gave one."""
    return {} if time is None else {name: format_time(v1.as_datetime(time))}


def cursor_field(name: str, cursor: str) -> Message:
    """The field for a cursor, if the server gave one."""
    return {name: ISSUED + cursor} if cursor else {}
