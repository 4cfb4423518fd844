"""A slow network: a relay on loopback that can hold back the reply to a write."""

import socket
import socketserver
import threading
from contextlib import suppress

LONGEST_HOLD = 3  # seconds
WRITES = (b"POST ", b"PUT ", b"DELETE ")


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.upstream = ("127.0.0.1", server.port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.will_hold = False
        self.holding, self.let_go = threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def hold_next_reply(self):
        """The next write reaches the server, but its reply waits for another write, or for `let_go`."""
        self.holding.clear()
        self.let_go.clear()
        self.will_hold = True

    def __exit__(self, *error):
        self.shutdown()
        super().__exit__(*error)


class _Connection(socketserver.BaseRequestHandler):
    must_hold = False

    def handle(self):
        with suppress(OSError), socket.create_connection(self.server.upstream) as upstream:
            threading.Thread(target=self.pass_replies, args=[upstream], daemon=True).start()
            while data := self.request.recv(65536):
                if data.startswith(WRITES) and self.server.will_hold:
                    self.server.will_hold, self.must_hold = False, True
                elif data.startswith(WRITES):
                    self.server.let_go.set()
                upstream.sendall(data)

    def pass_replies(self, upstream):
        with suppress(OSError):
            while data := upstream.recv(65536):
                if self.must_hold:
                    self.must_hold = False
                    self.server.holding.set()
                    self.server.let_go.wait(LONGEST_HOLD)
                self.request.sendall(data)
            self.request.shutdown(socket.SHUT_RDWR)
