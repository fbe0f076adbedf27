"""Measurements: of a cluster on this machine, and of a mock server on 127.0.0.1."""
import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Iterator

from trial import MIB, MISUSE, REFUSED, Case, End, padded

HEADER = "HTTP/1.1 200 OK\r\nContent-Length: %09d\r\n\r\n"


class Answer(BaseHTTPRequestHandler):
    """To /N?..., a response of N bytes with its header."""
    protocol_version = "HTTP/1.1"

    def do_GET(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        size = int(self.path[1:].partition("?")[0]) - len(HEADER % 0)
        self.wfile.write((HEADER % size + padded('{"took": 1@}', size)).encode())

    do_POST = do_GET


class Server(ThreadingHTTPServer):
    request_queue_size = 2048

    def handle_error(self, *_: object) -> None:
        """A client may hang up, as it does on a response that is too long."""


@contextmanager
def mock() -> Iterator[None]:
    """Serves at $MOCK."""
    with Server(("127.0.0.1", 0), Answer) as server:
        os.environ["MOCK"] = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield
        server.shutdown()


def load(options: str, response: str = "100") -> str:
    return (f'wpse measure --url "$MOCK/{response}?q={{query}}" --queries q.txt --duration 1s '
            + options)


INTERRUPTED = "timeout --preserve-status -s INT 3 "
CLUSTER = "wpse measure s.yaml --set work.service=50us "
BODY = "--users 1 --body $'\\x40'in.json"  # the sign itself would stand for the size

CASES = [
    Case("a saved measurement", 4 * MIB, CLUSTER + "--duration 2s -o run.json >/dev/null && "
         "yes '' | cat run.json - | head -c @ >long.json; wpse validate long.json", REFUSED),
    Case("ranks", 256, CLUSTER + "-p $((@ - 2))", REFUSED, at=None),
    *(Case(option, 86400, INTERRUPTED + CLUSTER + option + " @s", End(2, "24 h"), at=End(3))
      for option in ("--duration", "--warm-up")),
    Case("backlog", 10**6, "wpse measure s.yaml --set load.rate=1e6/s --set work.service=10us "
         "--set run.queries=1e7", End(0, "overloaded"), at=None),
    Case("--rate", 50000, load("--rate @/s --timeout 1s"), MISUSE),
    Case("--users", 1024, load("--users @"), MISUSE),
    Case("--connections", 1024, load("--rate 5000/s --connections @"), MISUSE),
    Case("--timeout", 600, load("--users 1 --timeout @s"), End(2, r"10\.0 min")),
    Case("--max-response", 10**8, load("--users 1 --max-response @B", "@"), End(2, "100 MB")),
    Case("a response", 10**6, load("--users 1 --max-response 1MB", "@"), End(1, r"1(\.00)? MB")),
    Case("--body", MIB, load(BODY), End(1, "1 MiB"), lambda n: padded('{"q": "{query}"@}', n)),
    Case("nesting of --body", 200, load(BODY), MISUSE,
         lambda n: '{"q": ' * n + '"{query}"' + "}" * n),
]
