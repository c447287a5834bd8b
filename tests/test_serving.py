"""The real server, started as the README says, and asked under other names."""

import asyncio
import http.client
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from streamlit import cli_util, config
from streamlit.testing.v1.util import patch_config_options
from streamlit.web import skills

from benchmarks.live_app import _wait_until_listening, free_port
from w2v_core.memory import BUDGET
from w2v_ui.paths import ROOT
from w2v_ui.server import asgi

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


def test_start_up_keeps_uploads_in_memory_hides_the_advert_and_opens_the_browser(monkeypatch):
    opened = []
    monkeypatch.setattr(cli_util, "open_browser", opened.append)
    monkeypatch.setattr(config, "set_option", lambda name, value: None)
    monkeypatch.setattr(tempfile, "TemporaryFile", pytest.fail)
    monkeypatch.setattr(MultiPartParser, "spool_max_size", MultiPartParser.spool_max_size)
    monkeypatch.setattr(skills, "nudge_suppression_reason", lambda app_dir: "")
    monkeypatch.setattr(BUDGET, "limit", None)

    async def body():
        yield b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n'
        yield b"a" * 3_000_000 + b"\r\n--x--\r\n"

    async def upload():
        async with asgi.lifespan(None):
            headers = Headers({"content-type": "multipart/form-data; boundary=x"})
            return (await MultiPartParser(headers, body()).parse())["file"].size

    options = {"server.headless": False, "server.address": "localhost", "server.port": 8501}
    with patch_config_options(options), ThreadPoolExecutor() as own_loop:
        assert own_loop.submit(asyncio.run, upload()).result() == 3_000_000
    assert skills.nudge_suppression_reason(".") and opened == ["http://localhost:8501"]
