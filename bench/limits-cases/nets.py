"""Nets: their text, their runs and their graphs."""
from trial import GIB, MIB, MISUSE, REFUSED, STOPPED, Case, End, each, padded

RUN, STATES = "wpse simulate in.tcpn --firings 10", "wpse states in.tcpn"
ONCE = "place go = 1\n%s\ntransition t { take go\n%s\n}\n"  # declarations, and the rest of t
COUNTING = "place p : int = 0\ntransition t { take p(x) when x < %d give p(x + 1) }\n"
COMPILED = "rm -rf $XDG_CACHE_HOME; export WPSE_COMPILE=always; "
CACHE = "$XDG_CACHE_HOME/wpse"


def ring(count: int) -> str:
    return "place p0 = 1\n" + "".join(f"place p{i}\n" for i in range(1, count)) + "".join(
        f"transition t{i} {{ take p{i} give p{(i + 1) % count} after 1 }}\n" for i in range(count))


def doubled(body: str, times: int) -> str:
    """2 to the power of `times` copies of a module."""
    return f"module M0() {{ {body} }}\n" + "".join(
        f"module M{i + 1}() {{ use M{i}() as a use M{i}() as b }}\n" for i in range(times)
    ) + f"use M{times}()\n"


def sum_of(terms: int) -> str:
    if terms == 1:
        return "x"
    return f"({sum_of(terms // 2)} + {sum_of(terms - terms // 2)})"


def operations(count: int) -> str:
    """A variable counts as one, and so does each operator."""
    total = sum_of((count + 1) // 2)
    return ONCE % ("place p : real = 1", f"take p(x) give p({'' if count % 2 else 'sqrt'}{total})")


CASES = [
    Case("a net's size", 4 * MIB, RUN, REFUSED, lambda n: padded(ring(55000) + "@", n)),
    Case("expanded size", 512, RUN, End(1, "512 MiB"), lambda _: doubled("place p", 40), None),
    Case("instructions", 1 << 22, RUN, REFUSED, at=None, make=lambda _: ONCE % (
        "place p : int\n" + each(1500, "monitor m@ = count(p(@))"),
        "take p(x)\n" + each(1500, "give p(x + @)"))),
    # The whole expression is the first level.
    Case("nesting", 400, RUN, REFUSED,
         lambda n: ONCE % ("const C = " + "(" * (n - 1) + "1" + ")" * (n - 1), "")),
    Case("operations", 10**4, RUN, REFUSED, operations),
    Case("numbers in a token", 64, RUN, REFUSED,
         lambda n: ONCE % (f"place p : ({each(n, 'int', ', ')})", f"give p({each(n, '@', ', ')})")),
    Case("input arcs", 4096, RUN, REFUSED,
         lambda n: ONCE % (each(n - 1, "place p@ = 1"), each(n - 1, "take p@"))),
    Case("arcs with a variable", 128, RUN, REFUSED,
         lambda n: ONCE % (each(n, "place p@ : int = 1"), each(n, "take p@(x@)"))),
    Case("values of a pick", 1 << 20, RUN, REFUSED,
         lambda n: ONCE % (f"colour C = 1 .. {n}", f"pick c in C when c >= {n}")),
    Case("priorities", 63, RUN, REFUSED,
         lambda n: "place p = 1\n" + each(n, "transition t@ priority @ { take p }")),
    Case("monitors", 4096, "wpse simulate in.tcpn --firings 1000", REFUSED,
         lambda n: ONCE % ("", "give go after 1\n" + each(n, "observe m@ = exponential(1)"))),
    Case("a distribution's numbers", 256, RUN, REFUSED,
         lambda n: ONCE % ("", f"observe m = empirical({each(n, '@', ', ')})")),
    Case("keys of a counter", 1 << 22, RUN, End(1, "4194303"),
         lambda n: ONCE % ("", f"charge c(i) += 1 for i in 0 ..< {n}")),
    Case("firings at one instant", 10**7, "wpse simulate in.tcpn --until 1", REFUSED,
         lambda n: COUNTING % n),
    Case("tokens in a replication", 2, RUN, End(3, "2 GiB|2048 MiB"), at=None, make=lambda _:
         ONCE % ("place p : int", "give p(i) after i for i in 1 .. 1000000000")),
    Case("replications", 1000, "wpse simulate tick.tcpn --replications @", MISUSE),
    Case("firings to a precision", 4 * 10**8, "wpse simulate tick.tcpn --precision 0.0001%",
         STOPPED, at=None),
    # This ring is the largest within 20,000 instructions. A compiler that fails shows who calls it.
    Case("transitions offered to the compiler", 3984, COMPILED + "CC=false " + RUN,
         End(0, "!false failed"), ring, End(0, "false failed")),
    Case("transitions compiled", 1000, COMPILED + RUN, None, ring, End(0, "!warning"), cap_s=300),
    # The compiler is one that never ends, so this takes five idle minutes.
    Case("the compiler's time", 300, COMPILED + "CC='bash in.sh' wpse simulate tick.tcpn",
         End(0, "stopped after 5.00 min"), lambda _: "exec sleep 400", None),
    Case("compiled nets in the cache", 256, COMPILED + f"mkdir -p -m 700 {CACHE}; "
         f"touch -d yesterday {CACHE}/{{2..@}}.so; wpse simulate tick.tcpn >/dev/null; "
         f"ls {CACHE} | wc -l", End(0, "#"), at=End(0, "#")),
    # A graph's memory grows with it, so the run ends at the bound that it is given.
    Case("states", 4 * 10**9, STATES + " --max-states @ --max-memory 200MB", MISUSE,
         lambda _: each(40, "place p@ = 1 transition t@ { take p@ }"), End(3, "memory")),
    Case("--max-states", 10**6, STATES + " --max-states 1000000", STOPPED,
         lambda n: COUNTING % (n - 1)),
    Case("--max-time", 1, STATES + " --max-time 1s", End(3, "time"), lambda _: COUNTING % GIB,
         None),
    Case("conditions", 64, STATES + " $(yes -- --always=true | head -@)", MISUSE,
         lambda _: ring(3)),
    Case("results of a firing", 65536, STATES, REFUSED,
         lambda n: ONCE % ("place p : int", f"give p(discrete(1, {n}))")),
    Case("loops in a firing", 10**7, STATES, REFUSED,
         lambda n: ONCE % ("place p : int", f"give p(i mod 2) for i in 1 .. {n}")),
    Case("loops in a firing, giving in descending order", 10**6, STATES, None,
         lambda n: ONCE % ("place p : int", f"give p(-i) for i in 1 .. {n}")),
    Case("equal tokens", 1 << 60, STATES, End(1, r"2\^60"),
         lambda n: ONCE % ("place p = 1", f"give p for i in 2 .. {n}")),
    Case("tokens on an arc", 2**31 - 1, STATES, REFUSED,
         lambda n: ONCE % ("place p", f"give {n} of p")),
    Case("successors", 512, STATES, End(3, "512 MiB"), at=None, make=lambda _:
         "place p : int = i for i in 1 .. 20000\ntransition t { take p(x) }"),
    Case("rivals for one token", 2000, "wpse simulate in.tcpn --firings 200", None,
         lambda n: "place p = 1\n" + each(n, "transition t@ { take p give p after 1 }")),
]
