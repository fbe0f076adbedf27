/* Shorthand for the tests of workflows. */
#pragma once

#include "tests/models/scenarios.h"

/* Twelve files. Each takes 1 s to parse and 10 s to build, and its index has 1 MB. */
#define WORKFLOW "workflow: {size: 120 MB, file: 10 MB, parse: 10 MB/s, build: 1 MB/s}\n"
