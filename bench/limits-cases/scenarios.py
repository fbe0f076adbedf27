"""Scenarios, workflows and the paper."""
from trial import MIB, MISUSE, REFUSED, STEADY, STOPPED, Case, End, each, padded

SERVICE, INDEX, WORKFLOW = (f"wpse simulate {name}.yaml " for name in "sgw")
MANY = "--set run.queries=1000 --set run.replications=@ "
INDEXING = "--set load.indexing.time=1ns --set load.indexing.rate=@/s "
BASE = "work: {service: 1 ms}\nload: {rate: 100/s}\nrun: {queries: 20}\n"
PROFILE = '{"format": "wpse-profile", "version": 1, "keys": {"costs.l": "1 us"}, %s}'
REPLAY = SERVICE + "--set load.replay.file=in.txt"
SLOW = "--set load.rate=1/s --set run.queries=2 "


def key(name: str, limit: int, start: str = SERVICE, unit: str = "", past: End = MISUSE) -> Case:
    return Case(name, limit, f"{start}--set {name}=@{unit}", past)


def classes(count: int) -> str:
    return BASE + "load.classes:\n" + each(count, f"  c@: {{share: {1 / count}}}")


def curve(levels: int) -> str:
    return BASE + f"load.daily.curve: [{each(levels, '1', ', ')}]"


CASES = [
    key("cluster.n", 65536),
    key("cluster.p", 65536),
    Case("searchers", 1 << 20, SERVICE + "-n 1024 -p $((@ / 1024))", REFUSED, step=1024),
    Case("brokers", 1 << 20, SERVICE + "-n 1024 -k $((@ / 1024))", REFUSED, step=1024),
    key("cluster.machines", 10**6),
    key("load.users", 10**6),
    key("machine.cores", 65536),
    key("cluster.threads", 65536),
    key("machine.disk.parallel", 65536, INDEX + "--set machine.ram=1GB "),
    *(Case(f"{name} in all", 1 << 22, INDEX + f"-n 128 --set machine.ram=1GB "
           f"--set {name}=$((@ / 128))", REFUSED, step=128)
      for name in ("machine.cores", "cluster.threads", "machine.disk.parallel")),
    Case("run.queries", 10**12, SERVICE + "--set run.queries=@", MISUSE, at=STEADY, cap_s=6),
    key("run.precision", 50, unit="%", past=End(2, r"50%|0\.5")),
    Case("run.precision, least", 100, SERVICE + "--set run.precision=@e-6",
         End(2, r"0\.01%|0\.0001"), at=STEADY, step=-1, cap_s=6),
    key("run.seed", 2**63 - 1),
    Case("queries to a precision", 10**8, SERVICE + "--set run.precision=0.01%", STOPPED,
         at=None),
    Case("run.replications", 1000, SERVICE + "--set run.precision=5% --set run.replications=@",
         MISUSE),
    Case("replications of users", 16, SERVICE + MANY + "--set load.users=1e6", REFUSED),
    Case("replications of searchers", 16, SERVICE + MANY + "-n 65536 -p 16", REFUSED),
    Case("replications of periods", 200, "wpse simulate in.yaml " + MANY, REFUSED,
         lambda _: curve(10)),
    Case("in flight", 1, SERVICE + "-p 64 --set load.rate=1e9/s --set run.queries=1e9 "
         "--set run.replications=1", End(0, "stopped early.*1024 MiB"), at=None),
    Case("page caches", 8 * 10**6, INDEX + "-n 20 -p 100 --set work.generate.queries=20000 "
         "--set work.scale_to=1e11 --set machine.ram=100GB", REFUSED, at=None),
    Case("result caches", 8 * 10**6, "wpse simulate g.yaml -n 1000 --set work.queries=in.txt "
         "--set work.index=d.idx --set cluster.result_cache=$((@ / 1000))", REFUSED,
         lambda _: each(9000, "w@"), step=1000),
    key("policy.retries", 30, SERVICE + "--set policy.timeout=1us "),
    key("work.rounds", 1000, SERVICE + "--protocol ranker "),
    key("work.top", 10**4, INDEX),
    key("work.K", 10**6, INDEX + "--protocol ranker "),
    Case("generated documents", 10**7, INDEX + "--set work.generate.document_words=1 "
         "--set work.generate.documents=@", MISUSE),
    Case("generated words", 10**8, INDEX + "--set work.generate.document_words=1000 "
         "--set work.generate.documents=$((@ / 1000))", REFUSED, step=1000),
    key("work.generate.queries", 10**6, INDEX),
    key("work.scale_to", 10**13, INDEX, past=End(1, r"1e\+13")),
    Case("fixed pieces", 10**6, INDEX + "--protocol ranker --set work.pieces=fixed "
         "--set work.K=1 --set work.scale_to=@", REFUSED),
    key("costs.l", 10**15, unit="s", past=End(2, r"1e\+15")),
    Case("costs.l, least", 1000, SERVICE + "--set costs.l=@e-18s", End(2, "1e-15"), step=-1),
    key("costs.spread", 1000, unit="%"),
    key("costs.crowding", 1000, INDEX + "--protocol ranker ", "%"),
    key("cluster.fetch_size", 10**6, SERVICE + "-p 4 "),
    Case("failures for a query", 10**5, SERVICE + SLOW + "--set faults.repair=0 "
         "--set faults.failure=$((10**15 / @))e-15s --set work.service=1ns", REFUSED),
    Case("pauses for a query", 10**5, SERVICE + SLOW + "--set faults.pause.takes=1us "
         "--set faults.pause.every=$((10**15 / @ - 10**9))e-15s", REFUSED),
    Case("batches for a query", 10**5, SERVICE + SLOW + INDEXING, REFUSED),
    Case("bursts for a query", 1000, SERVICE + SLOW + "--set load.bursts.factor=2 "
         "--set load.bursts.lasts=1us --set load.bursts.every=$((10**9 / @))ns", REFUSED),
    Case("levels of a curve", 168, "wpse simulate in.yaml --set run.queries=1e4", REFUSED, curve),
    Case("classes", 32, "wpse simulate in.yaml", REFUSED, classes),
    Case("a scenario's size", MIB, "wpse simulate in.yaml", REFUSED,
         lambda n: padded(BASE + "@", n, "#\n")),
    # No key takes a value so deep, so at the limit there is another complaint.
    Case("a scenario's nesting", 16, "wpse simulate in.yaml", End(1, "limit of #"),
         lambda n: BASE + "costs: " + "[" * (n - 1) + "]" * (n - 1), End(1, "!limit")),
    Case("keys of one's own", 1000, "wpse simulate in.yaml", REFUSED,
         lambda n: BASE + "plan.target:\n" + each(n, "  p50.@: 1 s")),
    Case("empirical's file", 16 * MIB, SERVICE + "--set 'work.service=empirical(in.txt)'",
         MISUSE, lambda n: padded("@", n, "1ms\n")),
    Case("a profile's size", 16 * MIB, SERVICE + "--set profile=in.json", REFUSED,
         lambda n: padded(PROFILE % '"notes": [@""]', n, '"a",')),
    Case("a profile's nesting", 16, SERVICE + "--set profile=in.json", REFUSED,
         lambda n: PROFILE % ('"observed": ' + "[" * (n - 1) + "]" * (n - 1))),
    Case("profiles", 64, SERVICE + "--set profile=[$(yes in.json | head -@ | paste -sd,)]",
         REFUSED, lambda _: PROFILE % '"notes": []'),
    Case("timestamps", 10**7, REPLAY, REFUSED, lambda n: each(n, "@")),
    Case("timestamps' size", 512 * MIB, REPLAY, End(1, "512 MiB"),
         lambda n: padded("1\n2\n3\n@", n, "#" * 99 + "\n")),
    Case("a workflow's files", 10**9, WORKFLOW + "--set workflow.size=@MB", REFUSED, at=STEADY,
         cap_s=6),
    Case("a workflow's shards", 10**6, WORKFLOW + "--set workflow.size=@MB "
         "--set workflow.shard=100kB", REFUSED),
    key("workflow.drives", 10**5, WORKFLOW + "--set workflow.size=200GB "),
    key("workflow.builders", 4096, WORKFLOW),
    key("workflow.fat_nodes", 4096, WORKFLOW + "--set workflow.shard=100kB "
        "--set workflow.optimise=100B/s "),
    Case("paper: P", 1024, "wpse paper sync -p @", MISUSE),
    Case("paper: steps", 10**4, "wpse paper sync --steps @", MISUSE),
    Case("paper: symbolic steps", 1000, "wpse paper sync --symbolic --steps @", MISUSE),
    Case("paper: P x P x steps", 2 * 10**8, "wpse paper sync -p 1000 --steps $((@ / 10**6))",
         MISUSE, step=10**6),
    Case("paper: with an index", 4 * 10**6, "wpse paper sync --index d.idx --queries q.txt "
         "-p 10 --set q=100 --steps $((@ / 10**4))", MISUSE, step=10**4),
]
