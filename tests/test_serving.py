"""The real server, started as the README says, and asked under other names."""

import http.client
import subprocess
import sys

import psutil
import pytest

from benchmarks.live_app import _wait_until_listening, free_port
from w2v_ui.paths import ROOT

WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
}


@pytest.fixture(scope="module", params=["streamlit run app.py", "w2v_ui.cli app"])
def port(request, tmp_path_factory):
    port, log = free_port(), tmp_path_factory.mktemp("server") / "log"
    flags = [f"--server.port={port}", "--server.headless=true", "--browser.serverAddress=w2v.test"]
    with log.open("w") as output:
        command = [sys.executable, "-m", *request.param.split(), *flags]
        server = psutil.Popen(command, cwd=ROOT, stdout=output, stderr=subprocess.STDOUT)
    try:
        _wait_until_listening(port, server, log)
        yield port
    finally:
        server.terminate()
        server.wait(60)


def status(port, host, path, headers=()):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("GET", path, headers={"Host": f"{host}:{port}", **dict(headers)})
    with connection.getresponse() as response:
        return response.status


@pytest.mark.parametrize(
    ("host", "answers"),
    [
        *((own, (200, 101)) for own in ("localhost", "127.0.0.1", "[::1]", "W2V.test")),
        *((other, (403, 403)) for other in ("other.test", "localhost.other.test")),
    ],
)
def test_on_localhost_only_the_servers_own_names_are_answered(port, host, answers):
    assert (status(port, host, "/"), status(port, host, "/_stcore/stream", WEBSOCKET)) == answers
