"""Pictures, charts and the token game."""
from trial import MIB, MISUSE, REFUSED, STOPPED, Case, End, each, padded

LOOP = "place p = 1\ntransition t { take p give p }\n"
STEP = "wpse step tick.tcpn --json "
SWEEP = "wpse sweep s.yaml --set run.queries=2000 --plot out.svg --vary "
NOTED, WHOLE = End(0, "first #"), End(0, r"!first \d+ (of|monitors|are)")


def chain(parts: int) -> str:
    """A graph of so many nodes and edges: a line of states, whose last may have a loop."""
    last = (parts - 1) // 2
    return (f"place p : int = 0\ntransition t {{ take p(x) when x < {last + 1 - parts % 2}\n"
            f"give p(min(x + 1, {last})) }}")


def stalling(program: str) -> str:
    """Puts a program that never ends first on the path."""
    return f"install -D in.sh stalling/{program}; PATH=$PWD/stalling:$PATH "


CASES = [
    Case("--threads", 4096, "wpse simulate tick.tcpn --threads @", MISUSE),
    Case("parts of a picture", 1000, "wpse states in.tcpn -o out.svg", STOPPED, chain),
    Case("parts in DOT", 2 * 10**6, "wpse states in.tcpn --dot out.dot", STOPPED, chain),
    Case("dot's time", 30, stalling("dot") + "wpse draw tick.tcpn -o out.svg", STOPPED,
         lambda _: "#!/bin/sh\nexec sleep 99", None),
    Case("gnuplot's time", 60, stalling("gnuplot") + "wpse simulate tick.tcpn --plot out.svg",
         End(3, r"1\.00 min"), lambda _: '#!/bin/sh\n[ "$1" = --version ] || exec sleep 99', None),
    Case("a label", 3000, "wpse draw in.tcpn", End(0, "…"), lambda n: "place " + "p" * n,
         End(0, "!…"), step=1000),
    Case("kinds of token", 8, "wpse states in.tcpn --dot out.dot >/dev/null; cat out.dot",
         End(0, "and 1 more"), lambda n: f"place p : 1 .. {n} = all", End(0, "!and . more")),
    Case("--walk", 10**6, STEP + "--walk @", MISUSE),
    Case("moves in a game", 10**6, "wpse step in.tcpn --json --replay <(yes t | head -@)", STOPPED,
         lambda _: LOOP),
    Case("moves to choose from", 10**6, "wpse step in.tcpn --walk 1", STOPPED,
         lambda n: f"place p = 1\ntransition t {{ take p pick x in 1 .. {n} }}"),
    Case("a typed line", MIB, STEP + "<in.txt", End(1, "1 MiB"), lambda n: padded("t@", n) + "\n"),
    Case("a trace", 256 * MIB, STEP + "--replay in.txt", REFUSED,
         lambda n: padded("t\n@", n, "#" * 99 + "\n")),
    Case("traced firings", 10**5, "wpse simulate tick.tcpn --firings @ --trace out.csv",
         End(0, "warning.*only the first"), at=End(0, "!warning")),
    Case("monitors in a chart", 12, "wpse simulate in.tcpn --firings 1000 --plot", NOTED,
         lambda n: "place p = 1\ntransition t { take p give p after 1\n" +
         each(n, "observe m@ = exponential(1)") + "}", WHOLE),
    Case("series in a chart", 8, SWEEP + "load.rate=1/s..20/s cluster.n=1..@; cat out.svg", NOTED,
         at=WHOLE),
    Case("categories in a chart", 12, SWEEP + "work.service=$(seq -s, -f 'exponential(%gms)' @); "
         "cat out.svg", NOTED, at=WHOLE),
    Case("paper compare --vary", 32, "wpse paper compare -p 2 --users 4 --vary l=1..@", MISUSE),
    Case("paper graph: queries", 1000, "wpse paper graph async --query-count @", MISUSE,
         at=End(3, "100,000")),
    Case("init --survive", 1000, "wpse init plan@ --survive @", MISUSE),
]
