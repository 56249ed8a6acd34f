"""The API's messages, as the plain protobuf classes inside ``google-cloud-datastore``."""

from enum import IntEnum
from typing import Any, NamedTuple

from google.cloud.datastore_v1 import types

Message = Any  # the classes are built at import, so a type checker cannot see their fields

SERVICE = "google.datastore.v1.Datastore"
MAX_REPLY_BYTES = (4 << 20) - (256 << 10)  # a gRPC client takes 4 MiB unless told otherwise


class Method(NamedTuple):
    request: Any
    reply: Any


METHODS = {
    name: Method(getattr(types, f"{name}Request").pb(), getattr(types, f"{name}Response").pb())
    for name in (
        "AllocateIds",
        "BeginTransaction",
        "Commit",
        "Lookup",
        "ReserveIds",
        "Rollback",
        "RunAggregationQuery",
        "RunQuery",
    )
}


def plain(enumeration: Any) -> Any:
    """The library's enumerations compare in Python code, which is slow."""
    return IntEnum(enumeration.__name__, {member.name: member.value for member in enumeration})


Combiner = plain(types.CompositeFilter.Operator)
Consistency = plain(types.ReadOptions.ReadConsistency)
Direction = plain(types.PropertyOrder.Direction)
Mode = plain(types.CommitRequest.Mode)
MoreResults = plain(types.QueryResultBatch.MoreResultsType)
Operator = plain(types.PropertyFilter.Operator)
Resolution = plain(types.Mutation.ConflictResolutionStrategy)
ResultType = plain(types.EntityResult.ResultType)
ServerValue = plain(types.PropertyTransform.ServerValue)
