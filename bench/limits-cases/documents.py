"""Documents, indexes and queries."""
import gzip

from trial import GIB, KIB, MISUSE, REFUSED, STEADY, Case, End, each, padded

SEARCH = "wpse search d.idx "
BOTH = End(0, r'"documents" ?: 2\b')  # each archive has a plain document too
ONE = End(0, r'"documents" ?: 1\b')
FOUND, MISSED = End(0, "example.org/a"), End(0, "!example.org/a")


def index(name: str) -> str:
    return f"wpse index -o out.idx --json {name}"


def response(headers: str = "", body: bytes = b"needle") -> bytes:
    return f"HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n{headers}\r\n".encode() + body


def record(block: bytes, url: str = "http://example.org/a", header_bytes: int = 6000) -> bytes:
    header = (f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: {url}\r\nX: x@\r\n"
              f"Content-Length: {len(block)}\r\n\r\n")
    return padded(header, header_bytes, "x").encode() + block + b"\r\n\r\n"


def warc(last: bytes) -> bytes:
    return record(response(body=b"hay"), "http://example.org/b") + last


def arc(line_bytes: int) -> bytes:
    line = "http://example.org/a 1.2.3.4 20200101000000 text/plain;@ %d\n" % len(response())
    return b"filedesc://a.arc 0.0.0.0 20200101000000 text/plain 6\n1 0 a\n\n" + b"".join(
        padded(line, size, "x").encode() + response() + b"\n" for size in (100, line_bytes))


def layered(layers: int, *names: str) -> bytes:
    """So many layers under the first header, and four under any other."""
    body, counts = b"needle", [layers] + [4] * (len(names) - 1)
    for _ in range(sum(counts)):
        body = gzip.compress(body)
    return warc(record(response("".join(f"{name}-Encoding: {each(count, 'gzip', ', ')}\r\n"
                                        for name, count in zip(names, counts)), body)))


def pruned(terms: int) -> str:
    """Only the first term is rare, so pruning can pass over most of the others' postings."""
    common = each(terms - 1, "w@", " ")
    return "".join(f'{{"id": "{i}", "text": "{"rare " * 9 * (i < 10)}{common}"}}\n'
                   for i in range(2000))


def workers(options: str) -> str:
    """Counts the threads while the indexer waits for the end of a pipe."""
    return (f"wpse index -o out.idx {options} <(cat d.jsonl; sleep 2) >/dev/null & "
            "sleep 1; echo $(($(ls /proc/$!/task | wc -l) - 1)) workers; wait $!")


STREAM = """--memory 30MB <(ulimit -St hard; seq @ | sed 's/.*/{"id": "&", "text": "%s"}/')"""
LOOK = " >/dev/null; wpse search out.idx needle"
COUNTED = End(0, "# workers")

CASES = [
    Case("documents", 5 * 10**8, index(STREAM % "same"), None, at=STEADY, cap_s=6),
    Case("terms", 2 * 10**9, index(STREAM % "w&"), None, at=STEADY, cap_s=6),
    Case("a document's size", 64 * 10**6, index("in.warc"), End(0, r'"too_large" ?: 1'),
         lambda n: warc(record(response(body=padded("@", n, "some words ").encode()))), BOTH),
    Case("a word", 255, index("in.txt"), End(0, "longer than # bytes"), lambda n: "a " + "b" * n,
         End(0, "!longer")),
    Case("a URL", 4096, index("in.warc"), ONE,
         lambda n: warc(record(response(), padded("http://example.org/@", n, "a"))), BOTH),
    Case("a WARC header", 64 * KIB, index("in.warc"), End(0, "damaged"),
         lambda n: warc(record(response(), header_bytes=n)), BOTH),
    Case("an ARC header", 8 * KIB, index("in.arc"), End(0, "damaged"), arc, BOTH),
    Case("layers of content", 4, index("in.warc") + LOOK, MISSED,
         lambda n: layered(n, "Content", "Transfer"), FOUND),
    Case("layers of transfer", 4, index("in.warc") + LOOK, MISSED,
         lambda n: layered(n, "Transfer", "Content"), FOUND),
    Case("nesting of HTML", 10**7, index("in.html"), None, lambda n: "<div>" * n + "word", ONE),
    Case("nesting of JSON", 10**7, index("in.jsonl"), None,
         lambda n: f'{{"id": "a", "text": "word", "more": {"[" * n}{"]" * n}}}', ONE),
    Case("--memory", 10**6, index("d.jsonl --memory @B"), End(2, "1 MB"), step=-1),
    Case("--memory over ulimit -v", 300, index("in.jsonl --memory 100GB"), None,
         lambda _: each(2 * 10**6, '{"id": "@", "text": "a@ b@ c@"}'), cap_bytes=300 * 10**6),
    Case("workers", 64, workers("--threads @"), COUNTED, at=COUNTED, cap_bytes=32 * GIB),
    Case("workers for --memory", 4, workers("--threads @ --memory 8MiB"), COUNTED, at=COUNTED),
    Case("workers for ulimit -v", 4, workers("--threads @"), COUNTED, at=COUNTED, cap_bytes=GIB),
    Case("a query", 16384, SEARCH + '"$(cat in.txt)"', MISUSE,
         lambda n: each(n, "w@", " ")[:n]),
    Case("brackets", 64, SEARCH + '--match boolean "$(cat in.txt)"', REFUSED,
         lambda n: "(" * n + "a" + ")" * n),
    Case("pruned terms", 64, index("in.jsonl") + " >/dev/null; wpse search out.idx --json "
         "\"rare $(seq -f w%g 0 $((@ - 2)))\"", End(0, r'"ranked" ?: 128010'), pruned,
         End(0, r'"ranked" ?: \d{1,5}\b')),
    Case("a query file", 256 * 10**6, "wpse simulate s.yaml --set work.index=d.idx "
         "--set work.queries=in.txt", REFUSED, lambda n: padded("@", n, "three usual words\n")),
    Case("-p", 65536, SEARCH + '-p @ "$(head -1 q.txt)"', MISUSE),
    Case("--top", 10**6, SEARCH + "--top @ -p 8 --queries q.txt --run out.run", MISUSE),
    Case("-K", 2 * 10**6, SEARCH + "--protocol ranker -K @ --queries q.txt --run out.run", MISUSE),
]
