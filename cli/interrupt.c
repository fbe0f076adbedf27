#include "cli/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

/* A signal handler can reach nothing but a global. */
static atomic_bool interrupted; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

/* timeout(1) sends its signal twice, to the process and to its group, so a second one from another
 * program is not impatience. */
static void note_interrupt(int signal_number, siginfo_t *origin, void *context)
{
    (void)context;
    if (atomic_exchange(&interrupted, true) && origin->si_code != SI_USER) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
}

static void catch_signal(int signal_number)
{
    struct sigaction action = {.sa_sigaction = note_interrupt, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(signal_number, &action, NULL);
}

void cli_catch_interrupt(void)
{
    catch_signal(SIGINT);
}

void cli_catch_termination(void)
{
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
}

bool cli_interrupted(void)
{
    return interrupted;
}
