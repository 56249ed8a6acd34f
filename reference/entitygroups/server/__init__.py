"""The Datastore v1 API, over gRPC, HTTP protobuf and REST JSON on one port.

``transport`` is an ASGI application that turns requests into calls. ``api`` answers them, by
translating messages for ``core`` and ``query``. The rules are there, not here.
"""
