"""Calls that the Go client made on production Datastore in August 2019, made again on the server.

The recording is taken from the client's Go module. Production's IDs are put in place of new ones.
Times, versions, cursors, transaction handles and the texts of errors are not compared.
"""

import json
import shutil
import struct
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest
from google.protobuf import any_pb2, empty_pb2, json_format
from google.protobuf.unknown_fields import UnknownFieldSet
from google.rpc import code_pb2, status_pb2

from entitygroups.server.api.messages import METHODS
from serving import Api, RefusedError

MODULE = "cloud.google.com/go/datastore@v1.29.0"
MAGIC = b"RPCReplay"
KIND, METHOD, MESSAGE, IS_ERROR, REQUEST_INDEX = range(1, 6)  # the fields of an entry
REQUEST = 1
TOKENS = {"transaction", "previousTransaction", "cursor", "startCursor", "endCursor"}
TOKENS |= {"skippedCursor"}
IGNORED = TOKENS | {"version", "snapshotVersion", "indexUpdates"}
IGNORED |= {"createTime", "updateTime", "readTime", "commitTime"}
DIFFERENCES = {
    22: "a keys-only query with no possible result was labelled FULL",
    106: "an EVENTUAL ancestor query lagged",
}


class Call(NamedTuple):
    """The reply is a message in its JSON form, or the name of a status."""

    method: str
    request: dict
    reply: dict | str


def download_recording(folder):
    go = shutil.which("go") or pytest.fail("this test needs Go")
    module = json.loads(
        subprocess.check_output([go, "mod", "download", "-json", MODULE], cwd=folder)
    )
    return Path(module["Dir"], "datastore.replay").read_bytes()


def records(data):
    assert data.startswith(MAGIC)
    position = len(MAGIC)
    while position < len(data):
        [length] = struct.unpack_from("<I", data, position)
        position += 4 + length
        yield data[position - length : position]


def recorded_calls(data):
    _header, *entries = records(data)
    calls = {}
    for index, entry in enumerate(entries, 1):
        fields = {
            f.field_number: f.data for f in UnknownFieldSet(empty_pb2.Empty.FromString(entry))
        }
        payload = any_pb2.Any.FromString(fields[MESSAGE]).value
        if fields[KIND] == REQUEST:
            method = fields[METHOD].decode().rpartition("/")[2]
            request = json_format.MessageToDict(METHODS[method].request.FromString(payload))
            calls[index] = Call(method, request, "")
            continue
        call = calls[fields[REQUEST_INDEX]]
        if fields.get(IS_ERROR):
            reply = code_pb2.Code.Name(status_pb2.Status.FromString(payload).code)
        else:
            reply = json_format.MessageToDict(METHODS[call.method].reply.FromString(payload))
        calls[fields[REQUEST_INDEX]] = call._replace(reply=reply)
    return list(calls.values())


def use_recorded_ids(call):
    """Complete each new key as production did, so that later calls find it."""
    if call.method == "Commit" and isinstance(call.reply, dict):
        results = call.reply.get("mutationResults", [])
        for mutation, result in zip(call.request.get("mutations", []), results, strict=True):
            if "key" in result:
                [entity] = mutation.values()
                entity["key"] = result.pop("key")


def pair_tokens(recorded, ours, tokens):
    """Learn which of our cursors and handles stands for each of production's."""
    if isinstance(recorded, list):
        for pair in zip(recorded, ours, strict=False):
            pair_tokens(*pair, tokens)
    elif isinstance(recorded, dict) and isinstance(ours, dict):
        for name in recorded.keys() & ours.keys():
            if name in TOKENS:
                tokens[recorded[name]] = ours[name]
            else:
                pair_tokens(recorded[name], ours[name], tokens)


def with_our_tokens(value, tokens):
    if not isinstance(value, dict):
        return value
    return {
        name: tokens[inner] if name in TOKENS else with_our_tokens(inner, tokens)
        for name, inner in value.items()
    }


def without(value, names):
    if isinstance(value, list):
        return [without(element, names) for element in value]
    if isinstance(value, dict):
        return {name: without(inner, names) for name, inner in value.items() if name not in names}
    return value


def comparable(method, reply):
    reply = without(reply, IGNORED | {"id"} if method == "AllocateIds" else IGNORED)
    if method == "Lookup":  # the order of its results is undefined
        return {name: sorted(json.dumps(r, sort_keys=True) for r in reply[name]) for name in reply}
    return reply


@pytest.mark.clients
def test_the_server_gives_productions_recorded_replies(datastore_server, tmp_path):
    calls = recorded_calls(download_recording(tmp_path))
    api, tokens, differences = Api(datastore_server, "grpc"), {}, {}
    for number, call in enumerate(calls, 1):
        use_recorded_ids(call)
        try:
            reply = api.call(call.method, **with_our_tokens(call.request, tokens))
        except RefusedError as error:
            reply = str(error).partition(":")[0]
        pair_tokens(call.reply, reply, tokens)
        if comparable(call.method, reply) != comparable(call.method, call.reply):
            differences[number] = (call, reply)
    assert len(calls) == 201
    assert differences.keys() == DIFFERENCES.keys(), differences
