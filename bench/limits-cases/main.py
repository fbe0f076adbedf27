"""Prints a row for each case that bench/limits is asked for, and fails if any went wrong."""
import subprocess
import sys
from pathlib import Path

import documents
import logs
import nets
import pictures
import plans
import pnml
import scenarios
import servers
from trial import STEADY, Case, End, attempt

GROUPS = [scenarios, nets, pnml, documents, logs, plans, servers, pictures]

# What many cases start from.
FILES = {
    "s.yaml": "work: {service: exponential(1 ms)}\nload: {rate: 100/s}\nrun: {queries: 20}\n",
    "g.yaml": "work: {generate: {documents: 500}}\nload: {rate: 100/s}\nrun: {queries: 20}\n",
    "p.yaml": "work: {service: 1 ms}\nload: {rate: 100/s}\nplan: {target: {p99: 1 s}}\n",
    "w.yaml": "workflow: {size: 10 GB, file: 1 MB, parse: 1 MB/s, build: 1 MB/s}\n",
    "tick.tcpn": "place p = 1\ntransition t { take p give p after exponential(1)\n"
                 "observe x = exponential(1) }\n",
}


def prepare() -> None:
    for name, text in FILES.items():
        Path(name).write_text(text)
    subprocess.run("wpse generate --documents 500 -o d.jsonl --queries q.txt && "
                   "wpse index -o d.idx d.jsonl", shell=True, check=True, capture_output=True)


def cell(case: Case, size: int, end: End | None) -> str:
    if not end:
        return "not tried"
    result, fault = attempt(case, size, end)
    cost = f"{result.time_s:.1f} s, {result.peak_mb:.0f} MB"
    if fault:
        print(f"{case.name}, at {size}: {result.output[-500:]}", file=sys.stderr)
        return f"WRONG: {fault}; {cost}"
    return f"steady for {cost}" if end is STEADY else cost


def main(words: list[str]) -> int:
    cases = [case for group in GROUPS for case in group.CASES
             if any(word in f"{group.__name__}: {case.name}" for word in words or [""])]
    if not cases:
        sys.exit("bench/limits: no case holds such a word")
    prepare()
    print("| Case | Limit | At it | Past it |\n| --- | ---: | --- | --- |")
    wrong = False
    with servers.mock():
        for case in cases:
            cells = cell(case, case.limit, case.at), cell(case, case.limit + case.step, case.past)
            print(f"| {case.name} | {case.limit:,} | {cells[0]} | {cells[1]} |", flush=True)
            wrong |= any(text.startswith("WRONG") for text in cells)
    return int(wrong)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
