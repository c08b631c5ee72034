import subprocess

import pytest

from served import HANG_SECONDS, PROWL, Server


@pytest.fixture
def serve(tmp_path):
    """Starts servers in the test's folder. Those that still run at its end must stop cleanly."""
    servers = []

    def start(*flags, key=None, variables=None):
        log = tmp_path / f"{len(servers)}.log"
        servers.append(Server(log, ["--workers", "2", *flags], key, variables))
        return servers[-1]

    yield start
    for server in servers:
        if server.process.returncode is None:
            server.stop()


@pytest.fixture
def prowl(tmp_path):
    """Runs a command to its end, in the test's folder."""

    def run(*words, **variables):
        return subprocess.run(
            [PROWL, *words],
            cwd=tmp_path,
            env=variables,
            capture_output=True,
            text=True,
            timeout=HANG_SECONDS,
            check=False,
        )

    return run


@pytest.fixture
def spawn(tmp_path):
    """Starts programs, and kills those that outlive the test."""
    processes = []

    def start(*words, **options):
        processes.append(subprocess.Popen(words, cwd=tmp_path, env={}, **options))
        return processes[-1]

    yield start
    for process in processes:
        with process:
            process.kill()
