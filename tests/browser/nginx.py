"""Real nginx on the loopback address, with a file of docs/nginx/ changed only in its ports."""

import os
import shutil

import psutil
import pytest

from benchmarks.live_app import _wait_until_listening, free_port
from w2v_ui.paths import ROOT

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx:
    def __init__(self, folder, name, *servers):
        self.program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
        if self.program is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx was not found.")
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        site = (ROOT / "docs" / "nginx" / name).read_text("utf-8")
        site = site.replace("listen 80;", f"listen 127.0.0.1:{self.port};")
        site = site.replace("/var/log/nginx", str(folder))
        for port, server in enumerate(servers, 8501):
            site = site.replace(f":{port};", f":{server.port};")
        assert ":850" not in site
        paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in TEMPORARY)
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
            f"http {{ access_log off; {paths}\n{site}}}"
        )

    def start(self):
        log = self.folder / "errors.log"
        self.process = psutil.Popen([self.program, "-c", self.folder / "nginx.conf", "-e", log])
        _wait_until_listening(self.port, self.process, log)
        return self

    def stop(self, *_):
        """Every connection is lost, as when the Wi-Fi goes."""
        self.process.terminate()
        self.process.wait()

    __enter__, __exit__ = start, stop
