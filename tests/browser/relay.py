"""A reverse proxy on the loopback address, whose cable can be pulled."""

import contextlib
import select
import socket
import socketserver
import threading


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, target_port):
        super().__init__(("127.0.0.1", 0), Pipe)
        self.target_port = target_port
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.unplugged = threading.Event()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def server_close(self):
        self.unplugged.set()
        self.shutdown()
        super().server_close()


class Pipe(socketserver.BaseRequestHandler):
    def handle(self):
        target = socket.create_connection(("127.0.0.1", self.server.target_port))
        other = {self.request: target, target: self.request}
        with target, contextlib.suppress(ConnectionError):
            while not self.server.unplugged.is_set():
                for end in select.select(other, [], [], 0.05)[0]:
                    if not (data := end.recv(65536)):
                        return
                    other[end].sendall(data)
