"""A slow network: a relay on loopback that can hold back the reply to a form."""

import socket
import socketserver
import threading
from contextlib import suppress

LONGEST_HOLD = 3  # seconds


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.upstream = ("127.0.0.1", server.port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.will_hold = False
        self.holding, self.sent_again = threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def hold_next_reply(self):
        """The next POST reaches the server, but its reply waits until the browser has sent another."""
        self.holding.clear()
        self.sent_again.clear()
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
                if data.startswith(b"POST ") and self.server.will_hold:
                    self.server.will_hold, self.must_hold = False, True
                elif data.startswith(b"POST "):
                    self.server.sent_again.set()
                upstream.sendall(data)

    def pass_replies(self, upstream):
        with suppress(OSError):
            while data := upstream.recv(65536):
                if self.must_hold:
                    self.must_hold = False
                    self.server.holding.set()
                    self.server.sent_again.wait(LONGEST_HOLD)
                self.request.sendall(data)
            self.request.shutdown(socket.SHUT_RDWR)
