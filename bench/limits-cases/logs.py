"""What `wpse import` reads."""
from datetime import datetime, timedelta

from trial import MIB, STEADY, Case, End, padded

IMPORT = "wpse import --json in.log"
BOTH = End(0, r'"used" ?: 2\b')
MALFORMED = End(0, r'"malformed" ?: 1\b')
JSON = '{"status": 200, "request": "GET /?q=a HTTP/1.1", "more": %s}\n'
SAMPLE = '<httpSample t="5" ts="1718000000000" s="true" lb="a"/>'
IPERF = ('{"start": {"connected": [], "test_start": {"protocol": "TCP"}}, "intervals": [@0], '
         '"end": {"sum_received": {"bits_per_second": 1e9}}}')


def line(hour: int = 0, agent: str = "-", duration_s: int = 0) -> str:
    time = datetime(2020, 1, 1, 0, 30) + timedelta(hours=hour)
    return (f'::1 - - [{time:%d/%b/%Y:%H:%M:%S} +0000] "GET /?q=a HTTP/1.1" 200 9 "-" "{agent}" '
            f"rt={duration_s}.000\n")


CASES = [
    Case("a log's size", 0, 'wpse import - < <(yes "$(cat in.log)")', None, lambda _: line(),
         STEADY, cap_s=3),
    Case("a line", MIB, IMPORT, End(0, r'"too_long" ?: 1\b'),
         lambda n: line() + padded(line(agent="@"), n + 1, "x"), BOTH),
    Case("no request", 256 * MIB, IMPORT, End(1, "unknown format"),
         lambda n: padded("@\n", n - MIB, "x" * 999 + "\n") + line(), step=MIB),
    Case("nesting of JSON", 200, IMPORT, MALFORMED,
         lambda n: JSON % 0 + JSON % ("[" * (n - 1) + "]" * (n - 1)), BOTH),
    Case("nesting of XML", 200, IMPORT, End(1, "#|too deep"),
         lambda n: '<?xml version="1.0"?>\n<testResults>\n' + SAMPLE +
         "<a>" * (n - 1) + "</a>" * (n - 1) + "</testResults>"),
    Case("a benchmark's JSON", 32 * MIB, IMPORT, End(1, "32 MiB"),
         lambda n: padded(IPERF, n, "0,")),
    Case("a duration", 10**6, IMPORT, MALFORMED, lambda n: line() + line(duration_s=n), BOTH),
    Case("hours", 32768, IMPORT, End(0, "!hourly_rates"), lambda n: "".join(map(line, range(n))),
         End(0, "hourly_rates")),
]
