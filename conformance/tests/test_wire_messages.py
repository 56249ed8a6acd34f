"""The translation to Datastore v1, checked against Google's own message classes."""

import re
from datetime import UTC

import pytest
from google.cloud.datastore_v1 import types
from google.protobuf.json_format import MessageToDict, ParseDict
from hypothesis import given, settings
from hypothesis import strategies as st

from entitygroups_conformance.cases.query import decode_query
from entitygroups_conformance.cases.values import Geo, Key, decode, encode
from entitygroups_conformance.targets.options import Options
from entitygroups_conformance.targets.wire import v1
from entitygroups_conformance.targets.wire.answers import ReplyReader
from entitygroups_conformance.targets.wire.api import Api
from entitygroups_conformance.targets.wire.partitions import Partitions
from entitygroups_conformance.targets.wire.requests import RequestWriter
from entitygroups_conformance.targets.wire.session import Session
from entitygroups_conformance.targets.wire.transports.protos import to_json, to_proto
from entitygroups_conformance.targets.wire.transports.statuses import Refusal

OPTIONS = Options(project="p")
integers = st.integers(-(2**63), 2**63 - 1)
keys = st.builds(Key, st.tuples(st.text(), st.text() | integers), st.sampled_from(["", "blue"]))
values = st.recursive(
    st.one_of(
        st.none(),
        st.booleans(),
        integers,
        st.floats(),
        st.text(),
        st.binary(),
        st.datetimes().map(lambda moment: moment.replace(tzinfo=UTC, fold=0)),
        keys,
        st.builds(Geo, st.sampled_from([0.0, -23.5]), st.sampled_from([0.0, 180.0])),
    ),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("a"), inner),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(values)
def test_a_value_comes_back_through_protobuf(value):
    partitions = Partitions(OPTIONS)
    put = {"op": "put", "key": {"path": []}, "value": {"v": encode(value)}}
    body = {"mutations": [RequestWriter(partitions).mutation(put)]}
    message = to_proto("commit", body, "")
    assert str(message) == str(ParseDict(body, types.CommitRequest.pb()()))
    for convert in (MessageToDict, to_json):
        entity = v1.read_entity(convert(message.mutations[0].upsert))
        back = ReplyReader(partitions).properties(entity.properties)
        assert repr(decode(back["v"])) == repr(value)


@pytest.mark.parametrize(
    ("spelling", "value"),
    [
        ({"integerValue": 9007199254740993}, {"int": "9007199254740993"}),
        ({"doubleValue": "1.5"}, {"float": 1.5}),
        ({"doubleValue": 2}, {"float": 2.0}),
        ({"blobValue": "-_8"}, {"bytes": "+/8="}),
        ({"nullValue": 0}, None),
        ({"doubleValue": None}, {"entity": {"(no type)": None}}),
        ({"timestampValue": "2009-08-01T09:30:00-03:00"}, {"time": "2009-08-01T12:30:00.000000Z"}),
    ],
)
def test_the_other_spellings_of_protobuf_json(spelling, value):
    assert repr(ReplyReader(Partitions(OPTIONS)).value(v1.read_value(spelling))) == repr(value)


@pytest.mark.parametrize(
    "name",
    ["blue", "a b", "é", "__x__", "____", "___", "__x", "x__", "__" + "x" * 96 + "__"]
    + [start + "n" * size for start in ("", " ") for size in (60, 69, 70, 99, 100, 101)],
)
def test_a_moved_namespace_is_as_legal_as_the_original(name):
    def verdict(text):
        return [bool(re.fullmatch(rule, text)) for rule in (r"[A-Za-z0-9._-]{1,100}", "__.*__")]

    partitions = Partitions(OPTIONS)
    moved = partitions.on_server({"namespace": name})
    assert partitions.home in moved.namespace
    assert verdict(moved.namespace) == verdict(name)
    assert partitions.in_case(moved) == {"namespace": name}


@pytest.mark.parametrize("place", [{"project_id": "other"}, {"database_id": "other"}])
def test_only_a_disposable_server_is_asked_about_other_partitions(place):
    with pytest.raises(Refusal, match="--disposable"):
        Partitions(OPTIONS).on_server(place)
    partitions = Partitions(Options(disposable=True, database="other"))
    assert partitions.on_server(place) != partitions.own
    assert partitions.in_case(partitions.on_server(place)) == place


def test_an_index_flag_stays_where_the_case_put_it():
    value = {"unindexed": [{"entity": {"inner": "text"}}]}
    entity = {"properties": {"inner": {"stringValue": "text"}}}
    assert RequestWriter(Partitions(OPTIONS)).value(value) == {
        "arrayValue": {"values": [{"entityValue": entity, "excludeFromIndexes": True}]}
    }


def test_a_request_in_the_form_of_v1_stays_in_the_namespace_of_its_case():
    theirs = {"projectId": "theirs", "namespaceId": "theirs"}
    key = {"partitionId": theirs, "path": [{"kind": "Note", "name": "a"}]}
    body = {"projectId": "theirs", "databaseId": "theirs", "mutations": [{"delete": key}]}
    with pytest.raises(Refusal, match="cannot name a project"):
        converse({"op": "v1", "method": "commit", "body": body}, [])
    request = {"op": "v1", "method": "commit", "body": {"mutations": [{"delete": key}]}}
    _answer, sent = converse(request, [{"mutationResults": [{}]}])
    assert "theirs" not in str(sent)


def test_a_query_with_every_field_is_a_v1_query():
    story = {"path": [{"kind": "Story", "id": "7"}]}
    either = {"or": [{"property": "tag", "op": "in", "value": ["a"]}]}
    fields = {"kind": "Page", "ancestor": story, "where": [either], "start": "made up"}
    fields |= {"order": [{"property": "n", "descending": True}], "offset": 2, "limit": 0}
    fields |= {"project": ["n"], "distinct_on": ["n"]}
    partitions = Partitions(OPTIONS)
    body = {"query": RequestWriter(partitions).query(decode_query(fields))}
    assert to_proto("runQuery", body, "") == ParseDict(body, types.RunQueryRequest.pb()())
    query = types.Query.wrap(to_proto("runQuery", body, "").query)
    first, second = query.filter.composite_filter.filters
    assert first.composite_filter.filters[0].property_filter.op.name == "IN"
    assert second.property_filter.op.name == "HAS_ANCESTOR"
    assert second.property_filter.value.key_value.partition_id.namespace_id == partitions.home
    assert (query.start_cursor, query.offset, query.limit) == (b"made up", 2, 0)
    assert query.order[0].direction.name == "DESCENDING"
    assert query.projection[0].property.name == query.distinct_on[0].name == "n"


def entity(number):
    path = [{"kind": "Note", "id": str(number)}]
    return {"entity": {"key": {"partitionId": {"projectId": "p"}, "path": path}}}


def converse(request, replies):
    sent, replies = [], iter(replies)

    def call(method, body):
        sent.append(body)
        return next(replies)

    session = Session(Partitions(OPTIONS, real_default=True))
    return session.answer({"client": "A", **request}, Api(call, session.history, "p"))["ok"], sent


def test_an_unfinished_query_goes_on_with_what_is_left_of_its_offset_and_limit():
    batches = [
        {"skippedResults": 3, "endCursor": "AQ==", "moreResults": "NOT_FINISHED"},
        {"skippedResults": 2, "entityResults": [entity(1)], "endCursor": "Ag", "moreResults": 1},
        {"entityResults": [entity(2)], "endCursor": "Aw==", "moreResults": "NO_MORE_RESULTS"},
    ]
    request = {"op": "query", "query": {"offset": 5, "limit": 3}}
    answer, sent = converse(request, [{"batch": batch} for batch in batches])
    assert [body["query"] for body in sent[1:]] == [
        {"offset": 2, "limit": 3, "startCursor": "AQ=="},
        {"offset": 0, "limit": 2, "startCursor": "Ag=="},
    ]
    assert (len(answer["entities"]), answer["more"]) == (2, False)


def test_deferred_keys_are_asked_for_again():
    one, two = (entity(number)["entity"]["key"] for number in (1, 2))
    replies = [{"missing": [entity(2)], "deferred": [one]}, {"found": [entity(1)]}]
    answer, sent = converse({"op": "get", "keys": [one, two, one]}, replies)
    assert answer == [{}, None, {}]
    assert [len(body["keys"]) for body in sent] == [3, 1]
