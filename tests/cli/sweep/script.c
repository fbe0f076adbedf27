#include "tests/cli/sweep/script.h"

static const char preamble[] =
    "cd \"$(mktemp -d sweep-XXXXXX)\"\n"
    "cat >s.yaml <<END\n"
    "work: {service: exponential(10 ms)}\n"
    "load: {rate: 50/s}\n"
    "run: {queries: 300}\n"
    "END\n"
    "echo 'param b : 1 .. 100 = 1' >b.tcpn\n"
    "cat >n.tcpn <<END\n"
    "include \"b.tcpn\"\n"
    "param a : int = 1\n"
    "place start : int = a\n"
    "transition go {\n take start(x)\n observe product = x * b\n}\n"
    "final count(start) == 0\n"
    "END\n"
    "sweep() { \"$WPSE\" sweep \"$@\"; }\n"
    "indexed() {\n"
    "  mkdir -p d; echo red fish >d/1.txt; echo blue fish >d/2.txt; echo red fish >q.txt\n"
    "  \"$WPSE\" index -o i.idx d >/dev/null 2>&1\n"
    "  sed 's/service:.*)/index: i.idx, queries: q.txt/' s.yaml >i.yaml\n"
    "}\n"
    "await() {\n"
    "  for _ in $(seq 6000); do\n"
    "    [ -f $1 ] && [ $(wc -l <$1) -ge $2 ] && return; sleep 0.01\n"
    "  done; echo \"gave up on $1\"\n"
    "}\n";

TestRun *test_sweep(const char *script)
{
    g_autofree char *whole = g_strconcat(preamble, script, NULL);
    return test_shell(whole);
}
