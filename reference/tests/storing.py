"""What the tests of the stores share: a fixture for each store, and short ways to use one."""

import itertools
import sys
from contextlib import closing, contextmanager

import pytest

from entitygroups.core.keys import partition_of
from entitygroups.core.mutations import Mutation
from entitygroups.core.values import frozen
from entitygroups.query import Query, run
from entitygroups.stores import cancellation
from entitygroups.stores.opening import open_datastore

HOME = partition_of("example")
DURABLE = ["sqlite", pytest.param("mongodb", marks=pytest.mark.mongodb)]
durable_only = pytest.mark.parametrize("spec", DURABLE, indirect=True)
local_only = pytest.mark.parametrize("spec", ["memory", "sqlite"], indirect=True)


@pytest.fixture(params=["memory", *DURABLE])
def spec(request, tmp_path):
    if request.param == "mongodb":
        return request.getfixturevalue("url")
    return str(tmp_path / "data.db") if request.param == "sqlite" else None


@pytest.fixture
def datastore(spec):
    with opened(spec) as datastore:
        yield datastore


@contextmanager
def opened(spec, edition="datastore", app=None, **options):
    datastore = open_datastore(spec, edition, app, **options)
    with closing(datastore.storage):
        yield datastore


def put(datastore, entities):
    """Write properties, or None to delete, and return the time of the commit."""
    mutations = [
        Mutation(key, None if properties is None else frozen(properties))
        for key, properties in entities.items()
    ]
    return datastore.write(mutations).time


def put_many(datastore, entities):
    pairs = list(entities.items())
    for at in range(0, len(pairs), 500):
        put(datastore, dict(pairs[at : at + 500]))


def get(view, *keys):
    return [entity and dict(entity.properties) for entity in view.get(keys)]


def contents(source, query=Query(HOME)):  # noqa: B008 - a frozen value
    return {entity.key: dict(entity.properties) for entity in run(query, source).entities}


@contextmanager
def between_steps(function):
    """Call the function between the steps of each call, but not of the calls that it makes."""

    def check():
        with between_steps(None):
            function()

    token = cancellation.current.set(function and check)
    try:
        yield
    finally:
        cancellation.current.reset(token)


def interrupted_at(step, function, *arguments):
    """Raise KeyboardInterrupt at one of the places where Python looks for signals.

    Those are the start of a function, and the return from one written in C. Return False if the
    call ended first. Since Python 3.14 a profiler also sees a ``with`` statement take its lock,
    before the statement can release it. No program can guard that place, so it is passed over.
    """
    steps = itertools.count()

    def interrupt(frame, event, argument):
        if event == "c_return" and argument.__name__ == "__enter__":
            return
        if event in ("call", "c_return") and next(steps) == step:
            raise KeyboardInterrupt

    try:
        sys.setprofile(interrupt)
        function(*arguments)
    except KeyboardInterrupt:
        return True
    finally:
        sys.setprofile(None)
    return next(steps) > step
