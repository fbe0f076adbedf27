/* Shorthand for the tests of `wpse sweep`. */
#pragma once

#include "tests/cli/results.h"

/* Runs a shell script in a folder of its own, which has these files:
 *
 *   s.yaml    one M/M/1 searcher of 10 ms at 50 queries a second, for 300 queries
 *   n.tcpn    observes a * b once as "product"; it includes b.tcpn, which has the parameter b
 *
 * and these commands:
 *
 *   sweep ...      wpse sweep
 *   indexed        makes i.yaml, with its index i.idx and its log q.txt
 *   await FILE N   waits until the file has N lines */
TestRun *test_sweep(const char *script);
