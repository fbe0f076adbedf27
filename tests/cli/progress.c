/* A long run as someone at a terminal sees it: a line of progress, and results after Ctrl-C. */
#include "tests/cli/results.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Appends what the terminal shows until it matches `pattern`, or with NULL until it is closed. */
static void watch(int terminal, GString *shown, const char *pattern)
{
    char bytes[256];
    while (!pattern || !g_regex_match_simple(pattern, shown->str, 0, 0)) {
        ssize_t count = read(terminal, bytes, sizeof bytes);
        if (count <= 0)
            return;
        g_string_append_len(shown, bytes, count);
    }
}

static GPid start_on(int terminal, const char *scenario)
{
    CU_ASSERT_FATAL(grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    int screen = open(ptsname(terminal), O_RDWR | O_NOCTTY);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TERM", "xterm", true);
    char *words[] = {(char *)g_getenv("WPSE"), "simulate", (char *)scenario, NULL};
    GPid child = 0;
    CU_ASSERT_FATAL(g_spawn_async_with_fds(NULL, words, environment, G_SPAWN_DO_NOT_REAP_CHILD,
                                           NULL, NULL, &child, -1, screen, screen, NULL));
    close(screen);
    return child;
}

TEST(a_long_run_shows_progress_and_an_interrupt_gives_the_results_so_far)
{
    int terminal = posix_openpt(O_RDWR | O_NOCTTY), status = 0;
    GPid child = start_on(terminal, test_write("long.yaml", "work: {service: 10 ms}\n"
                                                            "load: {users: 3}\n"
                                                            "run: {queries: 1e12}\n"));
    g_autoptr(GString) shown = g_string_new(NULL);
    watch(terminal, shown, "\\d,\\d{3} queries answered");
    kill(child, SIGINT);
    watch(terminal, shown, NULL);
    waitpid(child, &status, 0);
    close(terminal);

    CU_ASSERT(WIFEXITED(status) && WEXITSTATUS(status) == 3);
    ASSERT_CONTAINS(shown->str, "queries answered (0%, about ");
    /* The line of progress is erased first. */
    ASSERT_CONTAINS(shown->str, "\r\033[Kwpse: warning: interrupted; these are the results so far");
    ASSERT_CONTAINS(shown->str, "mean          30.0 ms");
}
