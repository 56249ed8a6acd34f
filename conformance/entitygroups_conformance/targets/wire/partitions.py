"""Where a case's namespaces, projects and databases lie on the server."""

import re
import secrets

from ...i18n import _
from ..options import Options
from ..protocol import Message
from .transports.statuses import Refusal
from .v1 import Key, Partition

MAX_NAMESPACE = 100
NAMESPACE_KIND = "__namespace__"
DEFAULT_NAMESPACE_ID = 1  # its identifier in metadata, since a name cannot be empty


def fresh_namespace() -> str:
    """A name that no other run or application uses."""
    return f"conformance-{secrets.token_hex(8)}"


class Partitions:
    """One case's corner of a server. Its namespaces all start with `home`, and keep their order.

    With `real_default`, the case's default namespace is the server's.
    """

    def __init__(self, options: Options, real_default: bool = False) -> None:
        self.home = fresh_namespace()
        self._options = options
        self._namespaces = {"": "" if real_default else self.home}
        self._projects = {"": options.project}
        self._databases = {"": options.database}

    @property
    def own(self) -> Partition:
        """The partition of a key that names none."""
        return self.on_server({})

    def on_server(self, place: Message) -> Partition:
        """The partition of a case's key or query."""
        project, database = place.get("project_id", ""), place.get("database_id", "")
        if (project or database) and not self._options.disposable:
            raise Refusal("UNIMPLEMENTED", _("another project or database needs --disposable"))
        if project not in self._projects:
            self._projects[project] = f"{self._options.project}-{project}"
        if database not in self._databases:
            taken = database == self._options.database
            self._databases[database] = f"{database}-other" if taken else database
        namespace = self.namespace(place.get("namespace", ""))
        return Partition(self._projects[project], self._databases[database], namespace)

    def in_case(self, partition: Partition) -> Message:
        """What a case calls a partition. A namespace that is not its own matches none of them."""
        namespace = _name_of(partition.namespace, self._namespaces)
        place = {
            "project_id": _name_of(partition.project, self._projects),
            "database_id": _name_of(partition.database, self._databases),
            "namespace": f"(foreign {partition.namespace})" if namespace is None else namespace,
        }
        return {field: name for field, name in place.items() if name}

    def namespace(self, name: str) -> str:
        """A name that nobody else uses, and that is as legal or illegal as the given one."""
        if name not in self._namespaces:
            edge = "__" if re.fullmatch("__.*__", name) else ""
            prefix, rest = f"{edge}{self.home}.", name
            if len(prefix + name) > MAX_NAMESPACE:  # keep its length, and any illegal character
                prefix = f"{edge}{self.home}_{len(self._namespaces)}."
                rest = re.sub(r"[A-Za-z0-9._-]", "", name, count=len(prefix))
            self._namespaces[name] = prefix + rest
        return self._namespaces[name]

    def identifier_on_server(self, identifier: int | str) -> int | str:
        """The identifier of the metadata entity of one of the case's namespaces."""
        name = "" if identifier == DEFAULT_NAMESPACE_ID else identifier
        if isinstance(name, int):
            return name
        return self.namespace(name) or DEFAULT_NAMESPACE_ID

    def identifier_in_case(self, key: Key) -> int | str | None:
        """The reverse, or None if this metadata describes somebody else's namespace."""
        identifier = key.path[-1][1]
        name = _name_of("" if identifier == DEFAULT_NAMESPACE_ID else identifier, self._namespaces)
        return DEFAULT_NAMESPACE_ID if name == "" else name


def describes_namespace(key: Key | None) -> bool:
    """Whether this is the key of a namespace's metadata."""
    return key is not None and len(key.path) == 1 and key.path[0][0] == NAMESPACE_KIND


def _name_of(found: object, names: dict[str, str]) -> str | None:
    return next((name for name, on_server in names.items() if on_server == found), None)
