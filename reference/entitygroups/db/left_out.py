"""The names of the SDK's ``db`` that have no counterpart here, and what to do without them."""

from typing import NoReturn

PACKAGE = "entitygroups.db"
LEFT_OUT = {
    "allocate_ids_async delete_async get_async put_async create_rpc": "use the plain calls",
    "BlobKey BlobReferenceProperty": "there is no blobstore; keep its key in a StringProperty",
    "polymodel": "PolyModel is not provided; each subclass of a model is a kind of its own",
    "metadata": "only the server answers queries for namespaces, kinds and properties",
    "stats": "there are no statistics; count with a query",
    "Index get_indexes get_indexes_async": "connect(index_file=...) lists the needed indexes",
    "model_from_protobuf model_to_protobuf": "pickle the instance",
    "websafe_decode_cursor websafe_encode_cursor": "pass the result of cursor() as it is",
    "READ_CAPABILITY WRITE_CAPABILITY": "there is no capabilities service",
    "datastore datastore_errors datastore_query datastore_rpc datastore_types": (
        "the low-level API is not provided"
    ),
}


def explanation(name: str) -> str | None:
    for names, advice in LEFT_OUT.items():
        if name in names.split():
            return f"db.{name} is left out of entitygroups: {advice}"
    return None


def explain_missing(name: str) -> NoReturn:
    raise AttributeError(explanation(name) or f"module {PACKAGE!r} has no attribute {name!r}")


class LeftOutFinder:
    """An import drops the message of an AttributeError, and then looks for a module of the name.

    So this finder, the last that Python asks, gives the explanation.
    """

    @staticmethod
    def find_spec(fullname: str, path: object = None, target: object = None) -> None:
        package, _, name = fullname.rpartition(".")
        if package == PACKAGE and (message := explanation(name)):
            raise ImportError(message, name=fullname)
