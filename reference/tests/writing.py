"""Short ways to write and read, for the tests of the rules."""

from entitygroups.core.mutations import Mutation
from entitygroups.core.values import frozen


def put(key, properties, **options):
    """A put, or with None a delete."""
    return Mutation(key, None if properties is None else frozen(properties), **options)


def read(source, key):
    [entity] = source.get([key])
    return entity and dict(entity.properties)
