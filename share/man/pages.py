"""Writes a manual page for wpse and for each of its commands, from what their --help prints.

Usage: pages.py PROGRAM DOCDIR FOLDER
"""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

PROGRAM, DOCDIR, FOLDER = sys.argv[1:]

ESCAPES = {"\\": r"\e", "-": r"\-", "'": r"\(aq", '"': r"\(dq", "`": r"\(ga", "^": r"\(ha",
           "~": r"\(ti", "…": "..."}


def ask(*arguments):
    return subprocess.check_output([PROGRAM, *arguments], encoding="utf-8")


def roff(text):
    """One line of text, none of which is markup."""
    line = "".join(ESCAPES.get(c, c if c.isascii() else rf"\[u{ord(c):04X}]") for c in text)
    return r"\&" + line if line.startswith(".") else line


def read_help(command):
    """The paragraphs without a heading, and the lines under the last word of each heading."""
    prose, under = [], {}
    for paragraph in ask(*command[1:], "--help").strip().split("\n\n"):
        first, *rest = paragraph.split("\n")
        if first.endswith(":") and rest:
            heading = first[:-1].split()[-1].lower()
            under.setdefault(heading, []).extend(line.strip() for line in rest)
        else:
            prose.append(" ".join(paragraph.split()))
    return prose, under


def columns(line):
    """A command or an option, and what it does."""
    return re.fullmatch(r"((?:-., )?\S+) +(.*)", line).groups()


def reference(command, section=1):
    return rf"\%\fB{roff('-'.join(command))}\fR({section})"


def option(line):
    flags, meaning = columns(line)
    flags, equals, value = flags.partition("=")
    return [".TP", rf"\fB{roff(flags)}\fR{equals}\fI{roff(value)}\fR", roff(meaning)]


def write_page(command, version, date):
    prose, under = read_help(command)
    name = "-".join(command)
    lines = [f'.TH {roff(name.upper())} 1 {date} "{version}"', ".nh", ".ad l",
             ".SH NAME", rf"{roff(name)} \- {roff(prose[0].rstrip('.'))}", ".SH SYNOPSIS"]
    for usage in under["usage"]:
        lines += [rf"\fB{' '.join(command)}\fR{roff(usage.removeprefix(' '.join(command)))}", ".br"]
    lines[-1] = ".SH DESCRIPTION"
    lines.append("\n.PP\n".join(map(roff, prose)))
    if "commands" in under:
        lines.append(".SH COMMANDS")
    for part, summary in map(columns, under.get("commands", [])):
        lines += [".TP", reference([*command, part]), roff(summary)]
        write_page([*command, part], version, date)
    lines.append(".SH OPTIONS")
    for line in under["options"]:
        lines += option(line)
    lines += [".SH EXAMPLES", ".EX", *map(roff, under["example"]), ".EE"]
    if any("examples/" in line for line in under["example"]):
        lines += [".PP", rf"The folder \fIexamples\fR is in \fI{roff(DOCDIR)}\fR."]
    if len(command) == 1:
        tail = Path(__file__).with_name("wpse.1.tail").read_text(encoding="utf-8")
        lines.append(tail.rstrip().replace("@docdir@", roff(DOCDIR)))
    else:
        lines += [".SH SEE ALSO", f"{reference(command[:-1])}, {reference(['wpse-formats'], 5)}",
                  ".PP", rf"The whole manual starts at \fI{roff(DOCDIR)}/README.md\fR."]
    Path(FOLDER, f"{name}.1").write_text("\n".join(lines) + "\n", encoding="ascii")


def main():
    built = time.gmtime(int(os.environ.get("SOURCE_DATE_EPOCH", time.time())))
    os.makedirs(FOLDER, exist_ok=True)
    write_page(["wpse"], ask("--version").strip(), time.strftime("%Y-%m-%d", built))


main()
