import asyncio
import signal
import threading
from contextlib import ExitStack, closing

import pytest

from prowl import AsyncClient, Client

pytest.register_assert_rewrite("games", "server", "worlds")

from awaited import Awaited  # noqa: E402
from games import Example  # noqa: E402
from relay import Relay  # noqa: E402
from server import Server  # noqa: E402

HANG_SECONDS = 120


@pytest.fixture(autouse=True)
def cleanup():
    """Undoes what a test set up, last first, and fails a test that hangs."""
    signal.signal(signal.SIGALRM, lambda *_: pytest.fail("the test hangs"))
    signal.alarm(HANG_SECONDS)
    with ExitStack() as stack:
        yield stack
    signal.alarm(0)


@pytest.fixture
def serve(cleanup, tmp_path):
    def serve(*flags, keys=False):
        server = Server(tmp_path / "server.log", flags, keys)
        cleanup.callback(server.kill)
        server.start()
        return server

    return serve


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def stored_server(serve, tmp_path):
    return serve("--data", tmp_path / "data", "--fsync", "false")


@pytest.fixture
def example(tmp_path, stored_server, cleanup):
    return lambda name: Example(name, tmp_path, stored_server, cleanup)


@pytest.fixture
def relay_to(cleanup):
    return lambda server: cleanup.enter_context(closing(Relay(server)))


@pytest.fixture(scope="session")
def loop():
    with closing(asyncio.new_event_loop()) as loop:
        thread = threading.Thread(target=loop.run_forever, daemon=True)
        thread.start()
        yield loop
        loop.call_soon_threadsafe(loop.stop)
        thread.join()


@pytest.fixture(params=["blocking", "asyncio"])
def connect(request, cleanup, loop):
    """A test that takes this runs once with each kind of client."""

    def connect(server, **options):
        if request.param == "blocking":
            client = Client(server.address, **options)
        else:
            client = Awaited(AsyncClient(server.address, **options), loop)
        return cleanup.enter_context(closing(client))

    return connect


@pytest.fixture
def client(connect, server):
    return connect(server)
