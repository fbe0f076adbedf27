#include "measure/machine.h"

#include <glib.h>
#include <malloc.h>
#include <stdbool.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* The columns of a processor's line in /proc/stat. Later ones repeat parts of these. */
enum { USER, NICE, SYSTEM, IDLE, IOWAIT, IRQ, SOFTIRQ, STEAL, COLUMNS };

static double read_clock(clockid_t clock)
{
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double measure_now_s(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

double measure_thread_s(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

double measure_process_s(void)
{
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

void measure_keep_memory(void)
{
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
}

/* The list reads "0-3,8". Without one, every processor is allowed. */
static bool is_allowed(const char *status, guint64 processor)
{
    static const char heading[] = "Cpus_allowed_list:";
    char *at = strstr(status, heading);
    if (!at)
        return true;
    at += strlen(heading);
    do {
        guint64 first = g_ascii_strtoull(at, &at, 10);
        guint64 last = *at == '-' ? g_ascii_strtoull(at + 1, &at, 10) : first;
        if (first <= processor && processor <= last)
            return true;
    } while (*at++ == ',');
    return false;
}

MeasureMachine measure_machine_parse(const char *stat, const char *status, double ticks_per_s)
{
    MeasureMachine machine = {0};
    for (char *at = strstr(stat, "\ncpu"); at; at = strstr(at, "\ncpu")) {
        if (!is_allowed(status, g_ascii_strtoull(at + strlen("\ncpu"), &at, 10)))
            continue;
        machine.cores++;
        for (int column = 0; column < COLUMNS; column++) {
            double time_s = (double)g_ascii_strtoull(at, &at, 10) / ticks_per_s;
            machine.total_s += time_s;
            machine.busy_s += column == IDLE || column == IOWAIT ? 0 : time_s;
        }
    }
    return machine;
}

MeasureMachine measure_machine_read(void)
{
    g_autofree char *stat = NULL, *status = NULL;
    MeasureMachine machine = {0};
    if (g_file_get_contents("/proc/stat", &stat, NULL, NULL) &&
        g_file_get_contents("/proc/self/status", &status, NULL, NULL))
        machine = measure_machine_parse(stat, status, (double)sysconf(_SC_CLK_TCK));
    return machine.cores > 0 ? machine : (MeasureMachine){.cores = g_get_num_processors()};
}
