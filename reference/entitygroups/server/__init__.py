"""The Datastore v1 API, over gRPC, HTTP protobuf and REST JSON on one port.

``listener`` passes each connection to ``grpc_door`` or ``http_door``. Both call ``service``, which
translates messages for ``core`` and ``query``. The rules are there, not here.
"""
