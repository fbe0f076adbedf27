"""What a case is, and how it is run and judged."""
import re
import signal
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Callable

KIB, MIB, GIB = 1 << 10, 1 << 20, 1 << 30
OUT_OF_TIME = 128 + signal.SIGXCPU


@dataclass(frozen=True)
class End:
    """An exit status, and a pattern that the output must hold or, after a "!", must lack.
    In the pattern, # stands for the limit, with or without commas."""
    status: int = 0
    says: str = ""


# Too long to wait for: the run must be under way, in steady memory, when its time is up.
STEADY = End(OUT_OF_TIME)
REFUSED, MISUSE, STOPPED = End(1, "#"), End(2, "#"), End(3, "#")


@dataclass(frozen=True)
class Case:
    """`command` is for the shell, with @ for the size. What `make` gives for that size is saved
    as the command's file in.*. An end of None is not tried. A case with nothing `at` its limit
    has an input that is far past it, whatever the size."""
    name: str
    limit: int
    command: str
    past: End | None
    make: Callable[[int], str | bytes] | None = None
    at: End | None = End()
    step: int = 1  # from the limit to the nearest size that is past it
    cap_s: int = 120
    cap_bytes: int = 4 * GIB


@dataclass(frozen=True)
class Run:
    status: int
    output: str
    time_s: float
    peak_mb: float


def each(count: int, text: str, between: str = "\n") -> str:
    """Copies of the text, with @ for 0, 1 and so on."""
    return between.join(text.replace("@", str(i)) for i in range(count))


def padded(text: str, size: int, filler: str = " ") -> str:
    """The text with its @ filled out to make that size: whole fillers, and then spaces."""
    count, rest = divmod(size - len(text) + 1, len(filler))
    return text.replace("@", filler * count + " " * rest)


def run(case: Case, size: int, cap_s: int) -> Run:
    # A child of this process would inherit its peak memory, so `time` stands between.
    command = ["time", "-q", "-o", "measured", "-f", "%U %S %M", "prlimit", "--core=0",
               f"--as={case.cap_bytes}", f"--cpu={cap_s}:",
               "bash", "-c", case.command.replace("@", str(size))]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, encoding="utf-8", errors="replace")
    user_s, system_s, peak_kib = map(float, Path("measured").read_text().split())
    return Run(done.returncode, done.stdout, user_s + system_s, peak_kib * KIB / 1e6)


def fault(result: Run, end: End, limit: int) -> str:
    pattern = end.says.replace("#", rf"(?<![\d,])({limit}|{limit:,})(?!,?\d)")
    if result.status != end.status:
        return "out of time" if result.status == OUT_OF_TIME else f"status {result.status}"
    if bool(re.search(pattern.removeprefix("!"), result.output)) == pattern.startswith("!"):
        return f"the output does not fit {end.says}"
    return ""


def attempt(case: Case, size: int, end: End) -> tuple[Run, str]:
    """The run, and what was wrong with it, if anything."""
    if case.make:
        made = case.make(size)
        path = Path(re.findall(r"\bin\.\w+", case.command)[0])
        path.write_bytes(made.encode() if isinstance(made, str) else made)
    if end is not STEADY:
        result = run(case, size, case.cap_s)
        return result, fault(result, end, case.limit)
    # A compiler that set in halfway would count as growth.
    interpreted = replace(case, command="WPSE_COMPILE=never exec " + case.command)
    early, late = (run(interpreted, size, case.cap_s // part) for part in (3, 1))
    if late.peak_mb > 1.25 * early.peak_mb + 10:
        return late, f"the memory grew from {early.peak_mb:.0f} MB"
    return late, fault(late, end, case.limit)
