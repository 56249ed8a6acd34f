"""The API's messages, as the plain protobuf classes inside ``google-cloud-datastore``."""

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

Combiner = types.CompositeFilter.Operator
Consistency = types.ReadOptions.ReadConsistency
Direction = types.PropertyOrder.Direction
Mode = types.CommitRequest.Mode
MoreResults = types.QueryResultBatch.MoreResultsType
Operator = types.PropertyFilter.Operator
Resolution = types.Mutation.ConflictResolutionStrategy
ResultType = types.EntityResult.ResultType
ServerValue = types.PropertyTransform.ServerValue
