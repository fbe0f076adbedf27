/* Sweeps under mpirun, with real ranks on this machine. */
#include "config.h"
#include "tests/cli/mpi.h"
#include "tests/cli/sweep/script.h"

#include <string.h>

/* Open MPI itself leaks. */
static const char launcher[] =
    "launch() { ASAN_OPTIONS=detect_leaks=0 " TEST_MPIRUN " \"$@\" </dev/null; }\n";

/* NULL if the test is skipped. */
static TestRun *run_with_mpi(const char *script)
{
    if (!test_needs_mpi())
        return NULL;
    g_autofree char *whole = g_strconcat(launcher, script, NULL);
    return test_sweep(whole);
}

/* The first points go round the ranks, so each of them runs some. */
TEST(ranks_resume_a_lone_sweep_and_change_no_byte)
{
    g_autoptr(TestRun) run = run_with_mpi(
        "indexed; grid='i.yaml --vary cluster.mode=sync,async machine.disk.size=1B,1GB'\n"
        "sweep $grid cluster.p=1..4 -o alone.json >alone.txt\n"
        "sweep $grid cluster.p=1 -o r.json >/dev/null\n"
        "launch -np 3 \"$WPSE\" sweep $grid cluster.p=1..4 -o r.json --threads 2 >r.txt &&\n"
        "cmp r.txt alone.txt && cmp r.json alone.json && grep -c '{\"point\"' r.json.journal");
    if (!run)
        return;
    CU_ASSERT_STRING_EQUAL(run->out, "8\n");
    ASSERT_CONTAINS(run->err, "already has 2 of the 16");
}

/* Rank 1 works in a copy of the folder, as on another machine. */
#define WITH_OTHER_FILES(change)                                                                   \
    "mkdir other; cp *.tcpn other; " change "\n"                                                   \
    "launch -np 1 \"$WPSE\" sweep n.tcpn --vary a=1,2 :"                                           \
    " -np 1 --wdir other \"$WPSE\" sweep n.tcpn --vary a=1,2"

static void check_refused_once(const char *script, int status, const char *message)
{
    g_autoptr(TestRun) run = run_with_mpi(script);
    if (!run)
        return;
    ASSERT_CONTAINS(run->err, message);
    CU_ASSERT(strstr(run->err, "wpse: ") == g_strrstr(run->err, "wpse: "));
    CU_ASSERT_STRING_EQUAL(run->out, "");
    CU_ASSERT_EQUAL(run->status, status);
}

TEST(a_rank_with_other_files_is_refused)
{
    check_refused_once(WITH_OTHER_FILES("echo >>other/b.tcpn"), 1,
                       "rank 1: its model, options, files or wpse differ");
}

TEST(a_rank_that_cannot_read_the_model_ends_them_all)
{
    check_refused_once(WITH_OTHER_FILES("rm other/b.tcpn"), 1, "rank 1: n.tcpn:1:");
}

TEST(bad_input_is_reported_by_one_rank)
{
    check_refused_once("launch -np 3 \"$WPSE\" sweep s.yaml --vary cluster.p=2..1", 2, "is empty");
}

TEST(a_wpse_without_mpi_does_not_run_a_copy_on_each_rank)
{
    if (HAVE_MPI && g_file_test(MODULE_FOLDER "/wpse-mpi.so", G_FILE_TEST_EXISTS)) {
        test_skip("way to hide the installed module");
        return;
    }
    g_autoptr(TestRun) run = test_sweep(
        "cp \"$WPSE\" alone; export OMPI_COMM_WORLD_SIZE=2\n"
        "for r in 0 1; do OMPI_COMM_WORLD_RANK=$r ./alone sweep n.tcpn --vary a=1; echo $?; done");
    CU_ASSERT_STRING_EQUAL(run->out, "1\n0\n");
    ASSERT_CONTAINS(run->err, "so 2 ranks would each run the whole sweep");
}
