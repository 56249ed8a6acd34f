"""A request's GQL, as the structured query that it stands for."""

from google.cloud.datastore_v1 import types

from entitygroups.core.errors import BadQueryError
from entitygroups.gql import cloud
from entitygroups.gql.cloud_literals import Fields
from entitygroups.server.api.messages import Message


def query_of(gql_query: Message, partition: Message) -> Message:
    fields = translate(gql_query, partition)
    if "aggregations" in fields:
        raise BadQueryError("this GQL is an aggregation; send it with runAggregationQuery")
    return types.Query.pb()(**fields)


def aggregation_query_of(gql_query: Message, partition: Message) -> Message:
    fields = translate(gql_query, partition)
    if "aggregations" not in fields:
        raise BadQueryError("this GQL has no aggregation; send it with runQuery")
    return types.AggregationQuery.pb()(**fields)


def translate(gql_query: Message, partition: Message) -> Fields:
    return cloud.translate(
        gql_query.query_string,
        {field.name: value for field, value in partition.ListFields()},
        {name: parameter(message) for name, message in gql_query.named_bindings.items()},
        [parameter(message) for message in gql_query.positional_bindings],
        gql_query.allow_literals,
    )


def parameter(message: Message) -> cloud.Parameter:
    chosen = message.WhichOneof("parameter_type")
    if chosen is None:
        raise BadQueryError("a binding needs a value or a cursor")
    return getattr(message, chosen)
