"""The real server and a real browser, for the benchmarks and the browser tests."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from w2v_ui.paths import ROOT

PROJECTOR = {"width": 1366, "height": 768}
BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET_BROWSER = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]


@dataclass(frozen=True)
class Server:
    url: str
    port: int
    process: psutil.Process
    log: Path


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(
    *flags: str, env: Mapping[str, str] | None = None, installed: Path | None = None
) -> Iterator[Server]:
    """`w2v app` on a free port of the loopback address: the checkout's, or an `installed` w2v."""
    port = free_port()
    w2v = [str(installed)] if installed else [sys.executable, "-m", "w2v_ui.cli"]
    command = [*w2v, "app", "--server.headless=true"]
    command += ["--server.address=127.0.0.1", f"--server.port={port}", *flags]
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "server.log")
        with log.open("w") as output:
            process = psutil.Popen(
                command,
                cwd=folder if installed else ROOT,
                env={**os.environ, **(env or {})},
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        try:
            _wait_until_listening(port, process, log)
            yield Server(f"http://127.0.0.1:{port}", port, process, log)
        finally:
            if process.poll() is None:
                for member in [*process.children(recursive=True), process]:
                    member.kill()
                process.wait()


def _wait_until_listening(port: int, process: psutil.Popen, log: Path) -> None:
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.03)
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")


def teachers_link(server: Server) -> str:
    """As the terminal of `w2v app --classroom` shows it."""
    while not (printed := re.search(r"http\S+/teach/\S+(?=\n)", server.log.read_text())):
        server.process.status()  # raises if the server has gone
        time.sleep(0.03)
    return printed[0]


def chromium_path() -> str | None:
    """The CHROMIUM environment variable, or a browser on the PATH."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSER_NAMES)), None)


def firefox_path() -> str | None:
    return os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=QUIET_BROWSER)


@contextmanager
def firefox() -> Iterator[Browser]:
    """The stock browser, over WebDriver BiDi. Playwright's usual protocol needs its own build."""
    with sync_playwright() as playwright:
        yield playwright.firefox.launch(channel="moz-firefox", executable_path=firefox_path())


def settle(page: Page, timeout: float = 120_000) -> None:
    """Wait until the page's script has ended and stayed idle for a moment."""
    page.evaluate("window.idleSince = undefined")
    page.wait_for_function(
        """() => {
          const idle = document.querySelector('[data-test-script-state="notRunning"]')
            && document.querySelector('.st-key-toolbar');
          window.idleSince = idle ? window.idleSince ?? performance.now() : undefined;
          return idle && performance.now() - window.idleSince > 400;
        }""",
        timeout=timeout,
        polling=25,
    )
