"""A reader of standard error that stalls."""

import fcntl
import http.client
import json
import re
import subprocess
import urllib.request

import pytest

from served import HANG_SECONDS, JSON, PROWL

# Each refusal logs about 700 bytes, since the id is escaped.
REFUSALS = 600
REQUEST = json.dumps({"worldId": "\x01" * 128})


@pytest.fixture
def stalled(spawn):
    """A server that has been made to log more than its pipe and its queue hold, and its ports."""

    def start(*flags):
        words = ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", "--data", "off", *flags]
        words += ["--log-level", "debug", "--log-format", "json", "--workers", "2"]
        server = spawn(PROWL, "serve", *words, stderr=subprocess.PIPE, text=True)
        fcntl.fcntl(server.stderr, fcntl.F_SETPIPE_SZ, 4096)
        log = ""
        while "listening on" not in log:
            assert server.poll() is None, log
            log += server.stderr.readline()
        addresses = dict(re.findall(r"(\w+) are at http://([\d.:]+)", log))
        gateway = http.client.HTTPConnection(addresses["gateway"], timeout=HANG_SECONDS)
        for _ in range(REFUSALS):
            gateway.request("POST", "/prowl.v1.WorldService/CreateWorld", REQUEST, JSON)
            assert json.load(gateway.getresponse())["code"] == "invalid_argument"
        gateway.close()
        return server, addresses

    return start


def test_calls_and_a_stop_do_not_wait_for_the_log(stalled):
    server, _ = stalled()
    server.terminate()
    assert server.wait(HANG_SECONDS) == 0


def test_each_line_is_either_written_or_counted(stalled):
    server, addresses = stalled("--metrics", "127.0.0.1:0")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"http://{addresses['metrics']}/metrics") as page:
        counted = re.search(rb"\nprowl_log_dropped_lines_total (\d+)", page.read())
    written = 0
    for line in server.stderr:
        message = json.loads(line)["message"]
        written += message.startswith("did not create")
        if gap := re.match(r"dropped (\d+) lines", message):
            break
    assert int(gap[1]) == int(counted[1]) > 0
    assert written + int(gap[1]) == REFUSALS
