#include "tests/cli/plan/question.h"

TestRun *test_plan(const char *arguments)
{
    test_write("question.csv", "name,cores,price\n"
                               "=1+1,4,$100\n"
                               "six,6,$200\n" TEST_WINNER ",8,$300\n"
                               "R&D's \"big\",16,$700\n");
    test_write("question.yaml", "work: {service: exponential(10 ms)}\n"
                                "load:\n"
                                "  rate: 500/s  # assumed\n"
                                "costs:\n"
                                "  query: 1 ns  # measured\n"
                                "plan: {target: {p99: 54 ms}, catalogue: question.csv}\n");
    g_autofree char *script = g_strconcat("\"$WPSE\" plan question.yaml ", arguments, NULL);
    return test_shell(script);
}
