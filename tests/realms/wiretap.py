"""A relay in front of the test's own server, which keeps every byte that it passes back."""

import socket
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread


def pump(source, sink, kept):
    with suppress(OSError):
        while chunk := source.recv(65536):
            kept += chunk
            sink.sendall(chunk)
        sink.shutdown(socket.SHUT_WR)


@contextmanager
def wiretap(port):
    """Gives the relay's port, and a list that holds what each connection was sent."""
    streams = []

    class Relay(BaseRequestHandler):
        def handle(self):
            streams.append(sent := bytearray())
            with socket.create_connection(("localhost", port)) as server:
                Thread(target=pump, args=(self.request, server, bytearray()), daemon=True).start()
                pump(server, self.request, sent)

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield relay.server_address[1], streams
        finally:
            relay.shutdown()
