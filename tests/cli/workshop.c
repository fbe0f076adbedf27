#include "tests/cli/workshop.h"

#include "tests/cli/mpi.h"

#include <stdio.h>
#include <string.h>

const TestUse test_uses[] = {
    {"simulate", "net.tcpn", true},
    {"simulate", "cluster.yaml", true},
    {"simulate", "workflow.yaml", true},
    {"simulate", "plan.yaml --capacity p99=1.5ms --set run.precision=50%", true},
    {"plan", "plan.yaml --quick", true},
    {"plan", "workflow.yaml", true},
    {"sweep", "net.tcpn --vary delay=0.5,1.5", true},
    {"measure", "cluster.yaml --set run.queries=3", true},
    {"calibrate", "measured.json", false},
    {"validate", "plan.yaml measured.json", true},
    {"states", "net.tcpn", true},
    {"step", "net.tcpn --walk 2", false},
    {"draw", "net.tcpn", false},
    {"paper sync", "--steps 2", true},
    {"paper async", "--steps 2", true},
    {"paper graph", "async --query-count 1", true},
    {"paper errata", "--steps 4", false},
    {"paper compare", "-p 1 --vary P=1 --users 1", true},
    {"check", "net.tcpn", false},
    {"convert", "still.tcpn -o stdout.pnml", false},
    {"nets", "nets", false},
    {"generate", "-o /dev/stdout --documents 5", false},
    {"index", "-o again.idx pets.trec", false},
    {"init", "new-$$ --index pets.idx --queries pets.txt", false},
    {"search", "pets.idx cat", false},
    {"import", "access.log", false},
    {0},
};

static const char *const inputs[][2] = {
    {"net.tcpn", "include \"part.tcpn\"\nparam delay : time = 0.5\n"
                 "transition t { take a give b after delay }\nfinal count(b) == 2\n"},
    {"part.tcpn", "place a = 2\nplace b\n"},
    {"still.tcpn", "place a = 2 place b transition t { take a give b }\n"},
    {"pets.trec", "<DOC><DOCNO>1</DOCNO>cat dog</DOC><DOC><DOCNO>2</DOCNO>cat</DOC>\n"},
    {"pets.txt", "cat\ndog\n"},
    {"cluster.yaml", "work: {index: pets.idx, queries: pets.txt}\nload.rate: 500.5/s\n"
                     "run.queries: 20\n"},
    {"plan.yaml", "work.service: 1 ms\nload.rate: 10.5/s\nrun.queries: 4000\n"
                  "plan: {target: {mean: 50.5 ms}, catalogue: prices.csv}\n"},
    {"prices.csv", "name,cores,price\nsmall,2,$10.50\n"},
    {"workflow.yaml", "workflow: {size: 3 MB, file: 1 MB, build: 1.5 MB/s}\n"
                      "plan.target.duration: 1 h\n"},
    {"measured.json",
     "{\"format\": \"wpse-measurement\", \"version\": 1, \"system\": \"server\", \"cores\": 2,\n"
     " \"queries\": 1000, \"verdict\": \"stable\", \"throughput\": {\"value\": 70.5},\n"
     " \"inputs\": {\"load.users\": {\"value\": \"1\"}}, \"processor\": {\"server\": 0.012},\n"
     " \"latency\": {\"mean\": null, \"p99\": null}, \"timeline\": [], \"endings\": {\"answered\": "
     "1000,\n"
     " \"partial\": 0, \"refused\": 0, \"timed_out\": 0, \"error\": 0},\n"
     " \"latencies\": [0.01, 0.012, 0.02]}\n"},
    {"access.log",
     "::1 - - [10/Oct/2023:13:55:36 +0000] \"GET /search?q=cat HTTP/1.1\" 200 9 \"-\" \"-\" 0.012\n"
     "::1 - - [10/Oct/2023:13:55:39 +0000] \"GET /search?q=dog HTTP/1.1\" 200 9 \"-\" \"-\" "
     "0.015\n"},
};

/* Open MPI itself leaks. */
#define PRELUDE                                                                                    \
    "cd workshop; wpse() { [ \"$1\" != measure ] || export ASAN_OPTIONS=detect_leaks=0\n"          \
    "\"$WPSE\" \"$@\"; }\n"

static void furnish(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        g_autofree char *name = g_build_filename("workshop", inputs[i][0], NULL);
        test_write(name, inputs[i][1]);
    }
    g_autoptr(TestRun) run =
        test_shell(PRELUDE "ln -s /dev/stdout stdout.pnml && wpse index -o pets.idx pets.trec");
    CU_ASSERT(test_ended(run, "index", 0, ""));
}

TestRun *test_in_workshop(const char *format, ...)
{
    if (!g_file_test(test_path("workshop"), G_FILE_TEST_EXISTS))
        furnish();
    va_list arguments;
    va_start(arguments, format);
    TestRun *run = test_shell_after(PRELUDE, format, arguments);
    va_end(arguments);
    return run;
}

bool test_can_run(const char *command)
{
    return !g_str_has_prefix(command, "measure") || test_has_mpi();
}

bool test_ended(const TestRun *run, const char *what, int status, const char *message)
{
    if (run->status == status && (*message ? strstr(run->err, message) != NULL : !*run->err))
        return true;
    printf("\n    %s: wanted %d and \"%s\", but got %d and: %s\n", what, status, message,
           run->status, run->err);
    return false;
}
