# shellcheck shell=bash
# What the benchmarks share. Each reads this first.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C.UTF-8

root=$(cd "$(dirname "$0")/.." && pwd)
build=$root/${BUILD_DIR:-build}
# shellcheck disable=SC2034 # for those that read this
wpse=$build/wpse
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch/cache

fail() {
    echo "$0: $*" >&2
    exit 1
}

# Prints the usage from the head of the script, and stops.
usage() {
    sed -n 's/^# Usage/usage/p' "$0" >&2
    exit 2
}

# need PACKAGE COMMAND...: names the package, and stops, unless the command succeeds.
need() {
    "${@:2}" >/dev/null 2>&1 || fail "this needs Debian's package $1"
}

# Builds those named, of wpse and the programs of bench/files.am.
build_programs() {
    "$root/scripts/build" --silent "$@" >&2
}

# Runs a command, leaving what it writes in $scratch/output, and prints its elapsed seconds and its
# peak kilobytes.
measure() {
    need time env time true
    env time -f '%e %M' -o "$scratch/measured" "$@" >"$scratch/output" 2>"$scratch/errors" ||
        fail "$1 failed: $(cat "$scratch/errors")"
    cat "$scratch/measured"
}

# The same for a command or a function, of which it prints the processor seconds.
processor_seconds() {
    local TIMEFORMAT='%U %S'
    { time "$@" >"$scratch/output" 2>&3; } 3>&2 2>&1 | awk '{ print $1 + $2 }'
}

# Runs a command ROUNDS times (by default, $1), and prints each round's output as one line. Rivals
# take turns within a round, so that a change in the machine's speed falls on all of them.
repeat() {
    local round
    for ((round = 0; round < ${ROUNDS:-$1}; round++)); do
        "${@:2}" | paste -s -d ' '
    done
}

# summarise FORMAT EXPRESSION: works out an awk expression on each line of standard input, and
# prints the median, the least and the greatest, or as many of them as the format takes.
summarise() {
    awk "{ printf \"%f\\n\", $2 }" | sort -g |
        awk -v format="$1" '{ x[NR] = $1 } END { printf format, x[int((NR + 1) / 2)], x[1], x[NR] }'
}

# A row of a Markdown table.
row() {
    printf '| %s ' "$@"
    echo '|'
}

# The bytes of the files that are named, or are in the folders named.
bytes_in() {
    find "$@" -type f -printf '%s\n' | awk '{ sum += $1 } END { printf "%.0f\n", sum }'
}

files_in() {
    find "$@" -type f | wc -l
}
