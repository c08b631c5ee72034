import pytest

from served import Server


@pytest.fixture
def serve(tmp_path):
    servers = []

    def start(*flags, key=None):
        servers.append(Server(tmp_path / f"{len(servers)}.log", flags, key))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def server(serve):
    started = serve()
    started.create()
    return started


@pytest.fixture
def metered(serve):
    """With metrics, whose endpoint takes two seconds to stop."""
    started = serve("--metrics", "127.0.0.1:0")
    started.create()
    return started
