#include "tests/cli/mpi.h"

#include "config.h"

bool test_has_mpi(void)
{
    g_autofree char *mpirun = g_find_program_in_path("mpirun");
    return mpirun && HAVE_MPI;
}

bool test_needs_mpi(void)
{
    if (test_has_mpi())
        return true;
    test_skip(HAVE_MPI ? "mpirun" : "MPI in this build");
    return false;
}
