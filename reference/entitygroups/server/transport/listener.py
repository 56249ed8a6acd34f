"""The application on h2corn, which takes HTTP/1.1 and HTTP/2 on one socket and keeps the limits."""

import asyncio
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from socket import socket

import h2corn

from entitygroups.server.api.service import Service
from entitygroups.server.transport.application import Application
from entitygroups.server.transport.dispatcher import GRACE_SECONDS
from entitygroups.server.transport.origins import Origins

STALL_SECONDS = 30
FIRST_BYTES_SECONDS = 5  # short, since a stop waits for a connection that has sent nothing
IDLE_SECONDS = 3600  # in HTTP/1.1, h2corn counts the wait for the next request as a stall
MAX_HEAD_BYTES = 128 << 10
MAX_STREAMS = 1000  # with few, calls that wait for a lock could shut out the commit that frees it
MAX_CONNECTIONS = 10_000
STDERR = 2


class Listener:
    """Answers on a listening socket until ``stop`` is called, from any thread or a signal."""

    def __init__(self, bound: socket, service: Service, origins: Origins) -> None:
        self._application = Application(service, origins, self.stop)
        self._server = h2corn.Server(self._application, configuration(bound))
        self._loop = asyncio.new_event_loop()
        self._stopped = asyncio.Event()

    def run(self, on_ready: Callable[[], None]) -> None:
        """Return when the calls under way at the stop have been answered."""
        runner = asyncio.Runner(loop_factory=lambda: self._loop)
        with closing(self._application.dispatcher), runner:
            runner.run(self._serve(on_ready))

    def stop(self) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._stopped.set)

    async def _serve(self, on_ready: Callable[[], None]) -> None:
        with silenced_stderr():  # h2corn prints a banner, with advice on options that we lack
            serving = asyncio.create_task(self._server.serve())
            await self._server.wait_started()
        serving.add_done_callback(lambda _: self._stopped.set())
        on_ready()
        await self._stopped.wait()
        self._application.dispatcher.stop()
        self._server.shutdown()
        await serving


def configuration(bound: socket) -> h2corn.Config:
    every_path = h2corn.RequestPolicy(  # without one, a gRPC call could stall for ever
        path="/*",
        max_request_body_size=0,  # the application refuses a large body, in the API's own words
        timeout_request_body_idle=STALL_SECONDS,
        h2_timeout_response_stall=STALL_SECONDS,
    )
    return h2corn.Config(
        bind=(f"fd://{bound.fileno()}",),
        grpc=True,
        lifespan="on",
        access_log=False,
        date_header=False,
        runtime_threads=1,
        request_policies=(every_path,),
        max_concurrent_streams=MAX_STREAMS,
        limit_connections=connection_limit(),
        limit_request_head_size=MAX_HEAD_BYTES,
        h2_max_header_list_size=MAX_HEAD_BYTES,
        timeout_handshake=FIRST_BYTES_SECONDS,
        timeout_request_header=STALL_SECONDS,
        h2_timeout_write=STALL_SECONDS,
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=GRACE_SECONDS + 5,  # so that a call which is cut off says so
    )


def connection_limit() -> int:
    """Raise the limit on open files if need be. Connections get half, and the store the rest."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    wanted = 2 * MAX_CONNECTIONS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed // 2


@contextmanager
def silenced_stderr() -> Iterator[None]:
    original = os.dup(STDERR)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), STDERR)
        yield
    finally:
        os.dup2(original, STDERR)
        os.close(original)
