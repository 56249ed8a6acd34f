"""The names of the SDK's ``db`` that have no counterpart here, and what to do without them."""

from typing import NoReturn

LEFT_OUT = {
    "allocate_ids_async delete_async get_async put_async create_rpc": "use the plain calls",
    "BlobKey": "there is no blobstore",
    "polymodel": "PolyModel is not provided; each subclass of a model is a kind of its own",
    "Index get_indexes get_indexes_async": "there are no composite indexes",
    "model_from_protobuf model_to_protobuf": "pickle the instance",
    "websafe_decode_cursor websafe_encode_cursor": "pass the result of cursor() as it is",
    "READ_CAPABILITY WRITE_CAPABILITY": "there is no capabilities service",
    "datastore datastore_errors datastore_query datastore_rpc datastore_types": (
        "the low-level API is not provided"
    ),
}


def explain_missing(name: str) -> NoReturn:
    for names, advice in LEFT_OUT.items():
        if name in names.split():
            raise AttributeError(f"db.{name} is left out of entitygroups: {advice}")
    raise AttributeError(f"module 'entitygroups.db' has no attribute {name!r}")
