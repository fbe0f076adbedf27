/* Every command in a bad spot: a closed pipe, a full disk, a kill, and a decimal comma. */
#include "tests/cli/results.h"
#include "tests/cli/workshop.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <math.h>
#include <signal.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* Leaves descriptor 4 as a pipe that nothing reads. */
#define CLOSED_PIPE "rm -f pipe; mkfifo pipe; exec 3<>pipe 4>pipe 3<&-\n"

typedef struct {
    const char *words, *file;
} Write;

/* Each way in which a file is written. The first is by MPI's rank 0. */
static const Write writes[] = {
    {"measure cluster.yaml --set run.queries=3 -o", "out.json"},
    {"simulate net.tcpn --plot", "out.svg"},
    {"simulate net.tcpn --trace", "out.csv"},
    {"simulate cluster.yaml --trace", "out.json"},
    {"simulate cluster.yaml --answers", "out.run"},
    {"plan plan.yaml --quick --report", "out.html"},
    {"plan workflow.yaml --report", "out.html"},
    {"sweep net.tcpn --vary delay=0.5,1.5 --plot", "out.txt"},
    {"calibrate measured.json -o", "out.json"},
    {"validate plan.yaml measured.json --plot", "out.svg"},
    {"states net.tcpn --trace", "out.txt"},
    {"states net.tcpn --dot", "out.dot"},
    {"step net.tcpn --walk 2 --trace", "out.txt"},
    {"draw net.tcpn -o", "out.svg"},
    {"convert still.tcpn -o", "out.pnml"},
    {"generate --documents 5 -o", "out.jsonl"},
    {"generate --query-count 5 --queries", "out.txt"},
    {"search pets.idx --queries pets.txt --run", "out.run"},
    {"import access.log -o", "out.json"},
    {"import access.log --arrivals", "out.txt"},
    {"import access.log --queries", "out.txt"},
};

TEST(a_closed_pipe_ends_a_command_without_a_word)
{
    for (const TestUse *use = test_uses; use->name; use++) {
        if (!test_can_run(use->name))
            continue;
        g_autoptr(TestRun) run =
            test_in_workshop(CLOSED_PIPE "wpse %s %s >&4", use->name, use->arguments);
        CU_ASSERT(test_ended(run, use->name, 141, *run->err ? "wpse: warning: " : ""));
        CU_ASSERT(!strstr(run->err, "cannot write"));
    }
}

TEST(a_closed_pipe_loses_no_file_and_ends_what_is_endless)
{
    g_autoptr(TestRun) saved = test_in_workshop(
        CLOSED_PIPE "wpse step net.tcpn --walk 1 --trace moves.txt >&4; cat moves.txt");
    CU_ASSERT_STRING_EQUAL(saved->out, "t\n");
    g_autoptr(TestRun) game = test_in_workshop(CLOSED_PIPE "yes show | wpse step net.tcpn >&4");
    CU_ASSERT_EQUAL(game->status, 141);
    g_autoptr(TestRun) made =
        test_in_workshop(CLOSED_PIPE "wpse generate -o /dev/stdout --documents 1e12 >&4");
    CU_ASSERT(test_ended(made, "generate", 141, ""));
}

LONG_TEST(standard_output_on_a_full_disk_is_a_failure_that_is_reported_once)
{
    for (const TestUse *use = test_uses; use->name; use++) {
        if (!test_can_run(use->name))
            continue;
        g_autoptr(TestRun) run =
            test_in_workshop("wpse %s %s >/dev/full", use->name, use->arguments);
        CU_ASSERT(test_ended(run, use->name, 1, ": No space left on device\n"));
        CU_ASSERT_PTR_EQUAL(strstr(run->err, "cannot write"), g_strrstr(run->err, "cannot write"));
    }
}

TEST(a_file_that_takes_no_byte_is_named)
{
    for (const Write *write = writes; write < writes + G_N_ELEMENTS(writes); write++) {
        if (!test_can_run(write->words))
            continue;
        g_autoptr(TestRun) run = test_in_workshop("ln -sf /dev/full full-%s; wpse %s full-%s",
                                                  write->file, write->words, write->file);
        g_autofree char *message =
            g_strdup_printf("wpse: cannot write full-%s: No space left on device\n", write->file);
        CU_ASSERT(test_ended(run, write->words, 1, message));
    }
}

/* A file is synchronised after its last byte and before it takes its name. From here on the kernel
 * answers that call with `*action`. */
static void spoil_fsync(void *action)
{
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_fsync, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, *(unsigned *)action),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){G_N_ELEMENTS(steps), steps});
}

/* The command is killed as it writes, or else finds the disk full. */
static void check_spoiled(const char *words, const char *file, bool kills)
{
    g_autofree char *script = g_strdup_printf("exec \"$WPSE\" %s %s >/dev/null", words, file);
    unsigned action = kills ? SECCOMP_RET_KILL_PROCESS : SECCOMP_RET_ERRNO | ENOSPC;
    g_autoptr(TestRun) run = g_new0(TestRun, 1);
    int status = 0;
    CU_ASSERT_FATAL(g_spawn_sync(test_path("workshop"), (char *[]){"/bin/sh", "-c", script, NULL},
                                 NULL, G_SPAWN_DEFAULT, spoil_fsync, &action, NULL, &run->err,
                                 &status, NULL));
    run->status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    bool is_by_a_rank = g_str_has_prefix(words, "measure");
    CU_ASSERT(!kills         ? test_ended(run, words, 1, ": No space left on device\n")
              : is_by_a_rank ? test_ended(run, words, 1, "rank 0 (the load generator) died")
                             : test_ended(run, words, -SIGSYS, run->err));
}

LONG_TEST(an_old_file_outlives_a_kill_and_a_full_disk_and_no_litter_stays)
{
    for (const Write *write = writes; write < writes + G_N_ELEMENTS(writes); write++) {
        if (!test_can_run(write->words))
            continue;
        test_run_free(test_in_workshop("echo old >%s", write->file));
        check_spoiled(write->words, write->file, true);
        check_spoiled(write->words, write->file, false);
        g_autoptr(TestRun) after = test_in_workshop("cat %s; ls -A | grep ^.wpse", write->file);
        CU_ASSERT_STRING_EQUAL(after->out, "old\n");
    }
}

TEST(a_new_folder_gets_no_part_of_a_file_and_can_be_filled_afterwards)
{
    static const Write fills[] = {{"init --index pets.idx --queries pets.txt", "start"},
                                  {"nets", "copies"}};
    for (const Write *fill = fills; fill < fills + G_N_ELEMENTS(fills); fill++) {
        test_run_free(test_in_workshop("mkdir %s", fill->file));
        check_spoiled(fill->words, fill->file, true);
        check_spoiled(fill->words, fill->file, false);
        g_autoptr(TestRun) after =
            test_in_workshop("ls %s; wpse %s %s >/dev/null && ls -A %s | grep -c ^.wpse",
                             fill->file, fill->words, fill->file, fill->file);
        CU_ASSERT_STRING_EQUAL(after->out, "0\n");
    }
}

#define IN_GERMAN "export LOCPATH=$PWD/locales LC_ALL=de_DE.UTF-8; "

static void check_locales_agree(const char *script)
{
    g_autoptr(TestRun) point = test_in_workshop("export LC_ALL=C; %s", script);
    g_autoptr(TestRun) comma = test_in_workshop(IN_GERMAN "%s", script);
    CU_ASSERT(test_ended(comma, script, 0, point->err) && *point->out);
    ASSERT_TEXT(comma->out, point->out);
}

/* Two measurements differ, so one is read for itself. A comma may only part thousands. */
static void check_measurement_keeps_its_points(void)
{
    static const char decimal_comma[] = "\\d,\\d\\d?\\b|\\b0,\\d";
    g_autoptr(TestRun) text = test_in_workshop(IN_GERMAN "wpse %s de.json", writes[0].words);
    CU_ASSERT(text->status == 0 &&
              g_regex_match_simple("mean +\\d+(\\.\\d+)? [um]?s", text->out, 0, 0));
    ASSERT_CONTAINS(text->out, "500.5/s");
    CU_ASSERT(!g_regex_match_simple(decimal_comma, text->out, 0, 0));
    g_autoptr(TestRun) saved = test_in_workshop("cat de.json");
    double mean_s = test_result_number(saved, "latency.mean.value");
    CU_ASSERT(mean_s > 0 && mean_s != floor(mean_s));
    CU_ASSERT(!g_regex_match_simple(decimal_comma, saved->out, 0, 0));
    check_locales_agree("wpse calibrate de.json --json");
}

LONG_TEST(a_decimal_comma_in_the_locale_changes_no_byte)
{
    g_autoptr(TestRun) german =
        test_in_workshop("mkdir locales; localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8\n"
                         "LOCPATH=$PWD/locales LC_ALL=de_DE.UTF-8 locale decimal_point");
    if (!g_str_equal(german->out, ",\n")) {
        test_skip("source of the locale de_DE, from the package locales");
        return;
    }
    /* Two runs of measure differ, and so do the folders of init. */
    for (const TestUse *use = test_uses; use->name; use++) {
        g_autofree char *script = g_strdup_printf("wpse %s %s", use->name, use->arguments);
        if (!g_strv_contains((const char *[]){"measure", "init", NULL}, use->name))
            check_locales_agree(script);
    }
    if (test_can_run("measure"))
        check_measurement_keeps_its_points();
    check_locales_agree("rm -rf de; wpse init de --size 1.5e4 --rate 0.5/s; cat de/*");
    for (const Write *write = writes + 1; write < writes + G_N_ELEMENTS(writes); write++) {
        g_autofree char *script = g_strdup_printf("wpse %s %s >/dev/null && cat %s", write->words,
                                                  write->file, write->file);
        check_locales_agree(script);
    }
}
