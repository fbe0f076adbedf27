"""Catalogues, plans and sweeps."""
from trial import MIB, MISUSE, OUT_OF_TIME, REFUSED, Case, End, each, padded

PRICED = "wpse plan p.yaml --quick --set plan.catalogue=in.csv "
HEAD, ROW = "name,cores,price,notes\n", "a,4,100,\n"

CASES = [
    Case("a catalogue's size", MIB, PRICED, REFUSED,
         lambda n: padded(HEAD + "a,4,100,@\n", n, "x")),
    Case("machines", 1000, PRICED, REFUSED, lambda n: HEAD + each(n, "m@,4,1@,")),
    Case("filled rows", 5000, PRICED, REFUSED, lambda n: HEAD + ROW + each(n - 2, "# @")),
    Case("columns", 200, PRICED, REFUSED, lambda n: f"{HEAD[:-1]},{each(n - 4, 'x@', ',')}\n{ROW}"),
    Case("a machine's name", 200, PRICED, REFUSED, lambda n: f"{HEAD}{'é' * n},4,100,"),
    Case("a price", 10**12, PRICED, End(1, r"1e\+12"), lambda n: f"{HEAD}a,4,{n},"),
    Case("cores", 65536, PRICED, REFUSED, lambda n: f"{HEAD}a,{n},100,"),
    Case("disk parallel", 65536, PRICED, REFUSED,
         lambda n: f"name,cores,price,disk parallel\na,4,100,{n}"),
    Case("candidates", 250000, PRICED + "--set plan.vary.cluster.n=1..500 "
         "--set plan.vary.cluster.p=1..$((@ / 500))", REFUSED, lambda _: HEAD + ROW, step=500),
    # A sweep keeps its rows, so its memory is not steady.
    Case("points, until the time is up", 10**6, "wpse sweep s.yaml --vary run.seed=1..@", MISUSE,
         at=End(OUT_OF_TIME), cap_s=10),
]
