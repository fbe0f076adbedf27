/* Real ranks on this machine. */
#pragma once

#include "tests/harness.h"

/* A user's own launcher, whose ranks keep to shared memory and the loopback. */
#define TEST_MPIRUN                                                                                \
    "mpirun --allow-run-as-root --oversubscribe --quiet --timeout 120 --mca plm isolated"          \
    " --mca ras ^slurm,gridengine --mca pml ob1 --mca btl self,vader"                              \
    " --mca oob_tcp_if_include 127.0.0.0/8 --mca odls_base_sigkill_timeout 0"

bool test_has_mpi(void);

/* The same, but without it the test is reported as skipped. */
bool test_needs_mpi(void);
